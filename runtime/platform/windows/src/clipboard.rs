//! The clipboard, and putting back what a paste has replaced.

use clipboard_win::{ErrorCode, formats, raw};
use computer_core::{Code, Result};
use computer_portable::calls::ask;
use computer_portable::text::with_crlf;
use parking_lot::Mutex;
use windows::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DestroyWindow, HWND_MESSAGE, WINDOW_EX_STYLE, WINDOW_STYLE,
};
use windows_core::w;

/// Another program may have it open for a moment. They are 5 ms apart.
const ATTEMPTS: usize = 100;
/// From here on, formats are those that applications register, and are blocks of memory.
const FIRST_REGISTERED: u32 = 0xc000;
/// Of the standard ones, these are. Windows makes most of the others from them.
const PLAIN_FORMATS: [u32; 5] =
    [formats::CF_UNICODETEXT, formats::CF_HDROP, formats::CF_DIB, formats::CF_DIBV5, formats::CF_LOCALE];
/// These point into their owner, which is gone once we have emptied the clipboard.
const LIVE_FORMATS: [&str; 2] = ["DataObject", "Ole Private Data"];

#[derive(Default)]
pub struct Clipboard {
    kept: Mutex<Vec<(u32, Vec<u8>)>>,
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

    pub async fn keep(&self) -> Result<()> {
        let can_be_kept = |format: &u32| {
            let is_live = raw::format_name_big(*format).is_some_and(|name| LIVE_FORMATS.contains(&&*name));
            PLAIN_FORMATS.contains(format) || (*format >= FIRST_REGISTERED && !is_live)
        };
        let read = |format| {
            let mut bytes = vec![];
            raw::get_vec(format, &mut bytes).ok().map(|_| (format, bytes))
        };
        let kept = opened(move || Ok(raw::EnumFormats::new().filter(can_be_kept).filter_map(read).collect()))
            .await?;
        *self.kept.lock() = kept;
        Ok(())
    }

    pub async fn put_back(&self) -> Result<()> {
        let kept = std::mem::take(&mut *self.kept.lock());
        opened(move || {
            raw::empty()?;
            kept.iter().try_for_each(|(format, bytes)| raw::set_without_clear(*format, bytes))
        })
        .await
    }
}
