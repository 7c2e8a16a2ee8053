//! The general pasteboard.

use objc2::rc::autoreleasepool;
use objc2::runtime::ProtocolObject;
use objc2_app_kit::{NSPasteboard, NSPasteboardItem, NSPasteboardTypeString};
use objc2_foundation::{NSArray, NSData, NSString};

use crate::system::Item;

fn with<T>(job: impl FnOnce(&NSPasteboard) -> T) -> T {
    autoreleasepool(|_| job(&NSPasteboard::generalPasteboard()))
}

pub fn text() -> Option<String> {
    with(|board| board.stringForType(unsafe { NSPasteboardTypeString }).map(|text| text.to_string()))
}

/// `None` if one of their types cannot be copied.
pub fn items() -> Option<Vec<Item>> {
    let copy = |item: &NSPasteboardItem| -> Option<Item> {
        item.types().iter().map(|kind| Some((kind.to_string(), item.dataForType(&kind)?.to_vec()))).collect()
    };
    with(|board| board.pasteboardItems().into_iter().flatten().map(|item| copy(&item)).collect())
}

pub fn replace(items: Vec<Item>) -> bool {
    let remake = |kept: Item| {
        let item = NSPasteboardItem::new();
        for (kind, bytes) in kept {
            item.setData_forType(&NSData::with_bytes(&bytes), &NSString::from_str(&kind));
        }
        ProtocolObject::from_retained(item)
    };
    with(|board| {
        board.clearContents();
        let items: Vec<_> = items.into_iter().map(remake).collect();
        items.is_empty() || board.writeObjects(&NSArray::from_retained_slice(&items))
    })
}
