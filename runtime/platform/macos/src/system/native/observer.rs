//! An application's notifications.

use std::ffi::c_void;
use std::ptr::NonNull;

use objc2_application_services::{AXError, AXObserver, AXUIElement};
use objc2_core_foundation::{
    CFRetained, CFRunLoop, CFRunLoopRunResult, CFString, Type, kCFRunLoopDefaultMode,
};

use super::Handle;

/// How often an observer's thread looks whether its application has ended, in seconds.
const LOOK_IN: f64 = 30.0;

type Listener<'a> = &'a dyn Fn(Handle, &str);

/// Runs until the application has ended, or at once if it takes no observer.
pub fn observe(pid: u32, names: &[&str], listener: Listener) -> Option<()> {
    let (app, pid, mut observer) = (super::accessibility::application(pid), pid as i32, std::ptr::null_mut());
    let observer = unsafe {
        _ = AXObserver::create(pid, Some(on_notification), NonNull::from(&mut observer));
        CFRetained::from_raw(NonNull::new(observer)?)
    };
    let context = std::ptr::from_ref(&listener).cast_mut().cast();
    for name in names {
        // SAFETY: the listener outlives the run loop below, which alone calls back.
        if unsafe { observer.add_notification(&app.0, &CFString::from_str(name), context) }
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
    unsafe { (*context.cast::<Listener>())(Handle(element.as_ref().retain()), &name.as_ref().to_string()) }
}
