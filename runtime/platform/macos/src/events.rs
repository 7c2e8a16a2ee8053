//! An application's notifications, passed on to the core as activity.

use std::ffi::c_void;
use std::ptr::NonNull;

use computer_core::Event;
use computer_portable::macos::bundles::is_browser;
use objc2_application_services::{AXError, AXObserver, AXUIElement};
use objc2_core_foundation::{
    CFBoolean, CFRetained, CFRunLoop, CFRunLoopRunResult, CFString, Type, kCFRunLoopDefaultMode,
};

use crate::appkit;
use crate::bus::{Bus, Element};
use crate::value::Value;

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
/// How often an observer's thread looks whether its application has ended, in seconds.
const LOOK_IN: f64 = 30.0;

struct Listener {
    bus: &'static Bus,
    /// The application's, which an element of a system panel does not share.
    pid: u32,
}

/// The first time, starts the application's observer on a run loop of its own, and wakes its tree. Returns
/// whether it has just been woken.
pub fn observe(bus: &'static Bus, pid: u32) -> bool {
    if !bus.observed.lock().insert(pid) {
        return false;
    }
    std::thread::spawn(move || {
        listen(&Listener { bus, pid });
        // One that was still starting is tried again with the next read.
        bus.observed.lock().remove(&pid);
    });
    wake(pid)
}

/// Electron has a switch of its own. The browsers' has side effects, so no other application gets it, and they
/// answer with an error even as they obey.
fn wake(pid: u32) -> bool {
    let switch_on = |attribute| Element::application(pid).set(attribute, Value::of(CFBoolean::new(true)));
    let is_browser = appkit::bundle_identifier(pid).is_some_and(|id| is_browser(&id));
    switch_on(if is_browser { SCREEN_READER } else { "AXManualAccessibility" }).is_ok() || is_browser
}

fn listen(listener: &Listener) -> Option<()> {
    let (pid, mut observer) = (listener.pid as i32, std::ptr::null_mut());
    let observer = unsafe {
        _ = AXObserver::create(pid, Some(on_notification), NonNull::from(&mut observer));
        CFRetained::from_raw(NonNull::new(observer)?)
    };
    let (app, context) = (Element::application(listener.pid), std::ptr::from_ref(listener).cast_mut().cast());
    for name in OF_WINDOWS.into_iter().chain(OF_CONTENT).chain(OTHERS) {
        // SAFETY: the listener outlives the run loop below, which alone calls back.
        if unsafe { observer.add_notification(&app.0, &CFString::from_static_str(name), context) }
            == AXError::CannotComplete
        {
            return None;
        }
    }
    let mode = unsafe { kCFRunLoopDefaultMode };
    CFRunLoop::current()?.add_source(Some(&*unsafe { observer.run_loop_source() }), mode);
    while CFRunLoop::run_in_mode(mode, LOOK_IN, false) == CFRunLoopRunResult::TimedOut
        && unsafe { libc::kill(pid, 0) } == 0
    {}
    Some(())
}

unsafe extern "C-unwind" fn on_notification(
    _: NonNull<AXObserver>,
    element: NonNull<AXUIElement>,
    name: NonNull<CFString>,
    context: *mut c_void,
) {
    // SAFETY: all three live through this call.
    let (&Listener { bus, pid }, element, name) =
        unsafe { (&*context.cast::<Listener>(), element.as_ref(), name.as_ref().to_string()) };
    bus.activity.report(match &*name {
        name if OF_WINDOWS.contains(&name) => Event::Windows,
        name if OF_CONTENT.contains(&name) => {
            Event::Content { pid, key: bus.key(&Element(element.retain())) }
        }
        _ => Event::Changed { pid },
    });
}
