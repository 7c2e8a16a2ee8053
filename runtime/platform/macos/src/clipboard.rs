//! The pasteboard, and putting back what a paste has replaced.

use computer_core::{Clip, Code, Result};
use computer_portable::calls::ask;
use objc2::rc::autoreleasepool;
use objc2::runtime::ProtocolObject;
use objc2_app_kit::{NSPasteboard, NSPasteboardItem, NSPasteboardTypeString};
use objc2_foundation::{NSArray, NSData, NSString};
use parking_lot::Mutex;

/// An item in each of its types.
type Item = Vec<(String, Vec<u8>)>;

/// It is not made for two threads at once.
static TURN: Mutex<()> = Mutex::new(());

/// On another thread, since the pasteboard's owner may be slow to answer.
async fn with<T: Send + 'static>(job: impl FnOnce(&NSPasteboard) -> T + Send + 'static) -> Result<T> {
    ask(move || {
        let _turn = TURN.lock();
        Ok(autoreleasepool(|_| job(&NSPasteboard::generalPasteboard())))
    })
    .await
}

async fn replace(write: impl FnOnce(&NSPasteboard) -> bool + Send + 'static) -> Result<()> {
    let written = with(|board| {
        board.clearContents();
        write(board)
    });
    written.await?.then_some(()).ok_or_else(|| Code::RuntimeUnavailable.because("the pasteboard refused"))
}

pub async fn text() -> Result<Option<String>> {
    with(|board| board.stringForType(unsafe { NSPasteboardTypeString }).map(|text| text.to_string())).await
}

pub async fn set_text(text: String) -> Result<()> {
    replace(move |board| {
        board.setString_forType(&NSString::from_str(&text), unsafe { NSPasteboardTypeString })
    })
    .await
}

#[derive(Default)]
pub struct Clipboard {
    /// What it held, and the text that has taken its place.
    lent: Mutex<Option<(Vec<Item>, String)>>,
}

impl Clipboard {
    /// `None` if the person has copied something else since.
    async fn take_kept(&self) -> Result<Option<Vec<Item>>> {
        let Some((kept, lent)) = self.lent.lock().take() else { return Ok(None) };
        Ok((text().await? == Some(lent)).then_some(kept))
    }

    pub async fn lend(&self, text: String) -> Result<()> {
        let copy = |item: &NSPasteboardItem| -> Option<Item> {
            item.types()
                .iter()
                .map(|kind| Some((kind.to_string(), item.dataForType(&kind)?.to_vec())))
                .collect()
        };
        let all = move |board: &NSPasteboard| {
            board.pasteboardItems().into_iter().flatten().map(|item| copy(&item)).collect::<Option<Vec<_>>>()
        };
        let kept = match self.take_kept().await? {
            Some(kept) => kept,
            None => with(all).await?.ok_or_else(|| Clip::refusal("one of its types cannot be copied"))?,
        };
        *self.lent.lock() = Some((kept, text.clone()));
        set_text(text).await
    }

    pub async fn put_back(&self) -> Result<()> {
        let Some(kept) = self.take_kept().await? else { return Ok(()) };
        let remake = |kept: Item| {
            let item = NSPasteboardItem::new();
            for (kind, bytes) in kept {
                item.setData_forType(&NSData::with_bytes(&bytes), &NSString::from_str(&kind));
            }
            ProtocolObject::from_retained(item)
        };
        replace(move |board| {
            board.writeObjects(&NSArray::from_retained_slice(
                &kept.into_iter().map(remake).collect::<Vec<_>>(),
            ))
        })
        .await
    }
}
