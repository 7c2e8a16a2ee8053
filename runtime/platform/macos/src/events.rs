//! An application's notifications, passed on to the core as activity.

use computer_core::Event;
use computer_portable::macos::bundles::is_browser;

use crate::bus::{Bus, Element};
use crate::system::{self, Value};

const OF_WINDOWS: [&str; 9] = [
    "AXWindowCreated",
    "AXSheetCreated",
    "AXFocusedWindowChanged",
    "AXWindowMoved",
    "AXWindowResized",
    "AXWindowMiniaturized",
    "AXWindowDeminiaturized",
    "AXApplicationActivated",
    "AXApplicationDeactivated",
];
const OF_CONTENT: [&str; 2] = ["AXValueChanged", "AXTitleChanged"];
const OTHERS: [&str; 11] = [
    "AXUIElementDestroyed",
    "AXFocusedUIElementChanged",
    "AXLayoutChanged",
    "AXMenuOpened",
    "AXMenuClosed",
    "AXRowCountChanged",
    "AXRowExpanded",
    "AXRowCollapsed",
    "AXSelectedChildrenChanged",
    "AXSelectedRowsChanged",
    "AXSelectedTextChanged",
];
/// Tells an application that a screen reader runs.
pub const SCREEN_READER: &str = "AXEnhancedUserInterface";
/// The first time, starts the application's observer on a run loop of its own, and wakes its tree. Returns
/// whether it has just been woken.
pub fn observe(bus: &'static Bus, pid: u32) -> bool {
    if !bus.observed.lock().insert(pid) {
        return false;
    }
    std::thread::spawn(move || {
        // With the application's id, which an element of a system panel does not share.
        system::observe(pid, &[&OF_WINDOWS[..], &OF_CONTENT, &OTHERS].concat(), &|sender, name| {
            bus.activity.report(match name {
                _ if OF_WINDOWS.contains(&name) => Event::Windows,
                _ if OF_CONTENT.contains(&name) => Event::Content { pid, key: bus.key(&Element(sender)) },
                _ => Event::Changed { pid },
            })
        });
        // One that was still starting is tried again with the next read.
        bus.observed.lock().remove(&pid);
    });
    wake(pid)
}

/// Electron has a switch of its own. The browsers' has side effects, so no other application gets it, and they
/// answer with an error even as they obey.
fn wake(pid: u32) -> bool {
    let switch_on = |attribute| Element::application(pid).set(attribute, Value::Flag(true));
    let is_browser = system::bundle_identifier(pid).is_some_and(|id| is_browser(&id));
    switch_on(if is_browser { SCREEN_READER } else { "AXManualAccessibility" }).is_ok() || is_browser
}
