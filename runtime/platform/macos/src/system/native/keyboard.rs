//! Which key makes a character. macOS answers only the other way round, and only on the main thread.

use std::collections::HashMap;
use std::ffi::c_ulong;
use std::ptr::NonNull;

use computer_core::Result;
use objc2_core_foundation::{CFData, CFRetained, CFString, CFType};

use super::appkit;

const KEY_DOWN: u16 = 0;
const NO_DEAD_KEYS: u32 = 1;
/// Carbon's modifiers, shifted as `UCKeyTranslate` takes them.
const COMMAND: u32 = 1;
const SHIFT: u32 = 2;
/// The main block's. The number pad's digits come later, and make other shortcuts.
const KEYS: std::ops::Range<u16> = 0..0x33;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: &'static CFString;
    fn TISCopyCurrentASCIICapableKeyboardLayoutInputSource() -> Option<NonNull<CFType>>;
    fn TISGetInputSourceProperty<'a>(source: &'a CFType, key: &CFString) -> Option<&'a CFData>;
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const u8,
        key: u16,
        action: u16,
        modifiers: u32,
        keyboard: u32,
        options: u32,
        dead_key_state: &mut u32,
        room: c_ulong,
        length: &mut c_ulong,
        text: *mut u16,
    ) -> i32;
}

/// By character and whether Command is down: its key, and whether it needs Shift.
pub type Layout = HashMap<(char, bool), (u16, bool)>;

/// The Latin one that the person uses, by which shortcuts go under a Russian or a Chinese one too.
pub fn layout() -> Result<Layout> {
    appkit::up_to_date(|_| read().unwrap_or_default())
}

fn read() -> Option<Layout> {
    // SAFETY: the source is ours to release, and the data lives as long as it does.
    let source = unsafe { CFRetained::from_raw(TISCopyCurrentASCIICapableKeyboardLayoutInputSource()?) };
    let data = unsafe { TISGetInputSourceProperty(&source, kTISPropertyUnicodeKeyLayoutData)? };
    let character = |key, modifiers| {
        let (mut text, mut length, keyboard) = ([0; 4], 0, unsafe { LMGetKbdType() }.into());
        let status = unsafe {
            UCKeyTranslate(
                data.byte_ptr(),
                key,
                KEY_DOWN,
                modifiers,
                keyboard,
                NO_DEAD_KEYS,
                &mut 0,
                4,
                &mut length,
                text.as_mut_ptr(),
            )
        };
        char::from_u32(text[0].into()).filter(|_| (status, length) == (0, 1))
    };
    let mut layout = Layout::new();
    // With Command down, many layouts ignore Shift, so a shifted character keeps the key that it has without.
    for (in_shortcut, modifiers) in [(false, 0), (false, SHIFT), (true, COMMAND), (true, SHIFT)] {
        for (key, character) in KEYS.filter_map(|key| Some((key, character(key, modifiers)?))) {
            layout.entry((character, in_shortcut)).or_insert((key, modifiers == SHIFT));
        }
    }
    Some(layout)
}
