//! The clipboard, and putting back what a paste has replaced.

use std::ops::RangeInclusive;

use clipboard_win::{ErrorCode, formats, raw};
use computer_core::{Clip, Code, Result};
use computer_portable::calls::ask;
use computer_portable::text::with_crlf;
use parking_lot::Mutex;
use windows::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DestroyWindow, HWND_MESSAGE, WINDOW_EX_STYLE, WINDOW_STYLE,
};
use windows_core::w;

/// Another program may have it open for a moment. They are 5 ms apart.
const ATTEMPTS: usize = 100;
/// Of the standard ones, these are handles to something else, or private to their owner.
const HANDLES: [RangeInclusive<u32>; 6] = [
    formats::CF_BITMAP..=formats::CF_METAFILEPICT,
    formats::CF_PALETTE..=formats::CF_PALETTE,
    formats::CF_ENHMETAFILE..=formats::CF_ENHMETAFILE,
    formats::CF_OWNERDISPLAY..=formats::CF_OWNERDISPLAY,
    formats::CF_DSPBITMAP..=formats::CF_DSPENHMETAFILE,
    formats::CF_PRIVATEFIRST..=formats::CF_GDIOBJLAST,
];
/// Windows makes these from a `CF_DIB`.
const MADE_AGAIN: [u32; 2] = [formats::CF_BITMAP, formats::CF_PALETTE];
/// These point into their owner, which is gone once we have emptied the clipboard.
const LIVE_FORMATS: [&str; 2] = ["DataObject", "Ole Private Data"];

type Content = Vec<(u32, Vec<u8>)>;

#[derive(Default)]
pub struct Clipboard {
    /// What it held, and the text that has taken its place.
    lent: Mutex<Option<(Content, String)>>,
}

/// These two need it open.
fn holds(text: &str) -> bool {
    clipboard_win::get::<String, _>(formats::Unicode).is_ok_and(|held| held == text)
}

/// `None` unless all of it can be copied.
fn copy() -> Option<Content> {
    let is_left_out = |format: &u32| {
        raw::format_name_big(*format).is_some_and(|name| LIVE_FORMATS.contains(&&*name))
            || (MADE_AGAIN.contains(format) && raw::is_format_avail(formats::CF_DIB))
    };
    let read = |format| {
        let mut bytes = vec![];
        let is_memory = !HANDLES.iter().any(|handles| handles.contains(&format));
        (is_memory && raw::get_vec(format, &mut bytes).is_ok()).then_some((format, bytes))
    };
    raw::EnumFormats::new().filter(|format| !is_left_out(format)).map(read).collect()
}

/// On another thread, since the clipboard's owner may be slow to answer.
async fn opened<T: Send + 'static>(
    job: impl FnOnce() -> std::result::Result<T, ErrorCode> + Send + 'static,
) -> Result<T> {
    let failure = |error| Code::RuntimeUnavailable.because(format!("the clipboard failed: {error}"));
    ask(move || {
        // Only a window may set the clipboard. What it has set outlasts it.
        let (plain, extended) = (WINDOW_STYLE(0), WINDOW_EX_STYLE(0));
        let owner = unsafe {
            CreateWindowExW(
                extended,
                w!("STATIC"),
                None,
                plain,
                0,
                0,
                0,
                0,
                Some(HWND_MESSAGE),
                None,
                None,
                None,
            )
        };
        let owner = owner.map_err(crate::failed("opening the clipboard"))?;
        let done = clipboard_win::Clipboard::new_attempts_for(owner.0, ATTEMPTS).and_then(|_open| job());
        _ = unsafe { DestroyWindow(owner) };
        done.map_err(failure)
    })
    .await
}

impl Clipboard {
    pub async fn text(&self) -> Result<Option<String>> {
        let read = || {
            raw::is_format_avail(formats::CF_UNICODETEXT)
                .then(|| clipboard_win::get::<String, _>(formats::Unicode))
        };
        Ok(opened(move || read().transpose()).await?.map(|text| text.replace("\r\n", "\n")))
    }

    pub async fn set_text(&self, text: &str) -> Result<()> {
        let text = with_crlf(text);
        opened(move || raw::set_string(&text)).await
    }

    pub async fn lend(&self, text: String) -> Result<()> {
        let (earlier, text) = (self.lent.lock().take(), with_crlf(&text));
        let own = text.clone();
        let kept =
            opened(move || Ok(earlier.filter(|(_, lent)| holds(lent)).map(|(kept, _)| kept).or_else(copy)));
        let kept = kept.await?.ok_or_else(|| Clip::refusal("one of its formats cannot be copied"))?;
        *self.lent.lock() = Some((kept, own));
        opened(move || raw::set_string(&text)).await
    }

    pub async fn put_back(&self) -> Result<()> {
        let Some((kept, lent)) = self.lent.lock().take() else { return Ok(()) };
        opened(move || {
            if !holds(&lent) {
                return Ok(());
            }
            raw::empty()?;
            kept.iter().try_for_each(|(format, bytes)| raw::set_without_clear(*format, bytes))
        })
        .await
    }
}
