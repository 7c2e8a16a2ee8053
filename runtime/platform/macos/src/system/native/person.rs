//! The person's own input, which is all that does not carry our mark.

use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use computer_core::{Activity, Gesture};
use objc2_core_foundation::{CFMachPort, CFRunLoop, CFRunLoopRunResult, kCFRunLoopDefaultMode};
use objc2_core_graphics::*;

use super::quartz::{ANY_INPUT, MARK};
use crate::system::Permission;

const GESTURES: [(CGEventType, Gesture); 10] = [
    (CGEventType::KeyDown, Gesture::Typing),
    (CGEventType::FlagsChanged, Gesture::Typing),
    (CGEventType::MouseMoved, Gesture::Moving),
    (CGEventType::LeftMouseDragged, Gesture::Moving),
    (CGEventType::RightMouseDragged, Gesture::Moving),
    (CGEventType::OtherMouseDragged, Gesture::Moving),
    (CGEventType::LeftMouseDown, Gesture::Clicking),
    (CGEventType::RightMouseDown, Gesture::Clicking),
    (CGEventType::OtherMouseDown, Gesture::Clicking),
    (CGEventType::ScrollWheel, Gesture::Clicking),
];

static ACTIVITY: OnceLock<Arc<Activity>> = OnceLock::new();
static WAS_REFUSED: AtomicBool = AtomicBool::new(false);

pub fn is_blind_to_the_person() -> bool {
    WAS_REFUSED.load(Ordering::Relaxed)
}

pub fn watch_person(activity: Arc<Activity>) {
    let idle = CGEventSource::seconds_since_last_event_type(CGEventSourceStateID::HIDSystemState, ANY_INPUT);
    let since = Duration::try_from_secs_f64(idle).ok().and_then(|idle| Instant::now().checked_sub(idle));
    since.inspect(|&at| activity.person.note_remote(Gesture::Typing, at));
    if ACTIVITY.set(activity).is_ok() {
        // Without either, macOS keeps only the keys from the tap, and says nothing.
        let gets_keys = CGPreflightListenEventAccess() || Permission::Accessibility.is_granted();
        WAS_REFUSED.store(!gets_keys, Ordering::Relaxed);
        std::thread::spawn(|| {
            listen();
            WAS_REFUSED.store(true, Ordering::Relaxed);
        });
    }
}

/// The tap only listens, and so never delays the person. Returns if macOS refuses it or takes it away.
fn listen() -> Option<()> {
    let (place, order) = (CGEventTapLocation::SessionEventTap, CGEventTapPlacement::TailAppendEventTap);
    let mask = GESTURES.iter().fold(0, |mask, (kind, _)| mask | 1 << kind.0);
    let tap = unsafe {
        CGEvent::tap_create(
            place,
            order,
            CGEventTapOptions::ListenOnly,
            mask,
            Some(on_event),
            std::ptr::null_mut(),
        )?
    };
    let mode = unsafe { kCFRunLoopDefaultMode };
    CFRunLoop::current()?.add_source(CFMachPort::new_run_loop_source(None, Some(&tap), 0).as_deref(), mode);
    while CFRunLoop::run_in_mode(mode, f64::from(u32::MAX), false) != CFRunLoopRunResult::Finished {
        CGEvent::tap_enable(&tap, true);
    }
    None
}

unsafe extern "C-unwind" fn on_event(
    _: CGEventTapProxy,
    kind: CGEventType,
    event: NonNull<CGEvent>,
    _: *mut c_void,
) -> *mut CGEvent {
    match GESTURES.iter().find(|(own, _)| *own == kind) {
        // The tap has been switched off, and `listen` switches it on again.
        None => _ = CFRunLoop::current().inspect(|own| own.stop()),
        Some(&(_, gesture)) => {
            // SAFETY: it lives through this call.
            if CGEvent::integer_value_field(
                Some(unsafe { event.as_ref() }),
                CGEventField::EventSourceUserData,
            ) != MARK
            {
                ACTIVITY.get().inspect(|activity| activity.person.note(gesture, Instant::now()));
            }
        }
    }
    event.as_ptr()
}
