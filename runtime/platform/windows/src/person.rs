//! The person's own input, which is all that does not carry our mark.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use computer_core::{Activity, Gesture};
use parking_lot::Mutex;
use windows::Win32::Foundation::{LPARAM, LRESULT, POINT, WPARAM};
use windows::Win32::System::LibraryLoader::GetModuleHandleW;
use windows::Win32::System::SystemInformation::GetTickCount;
use windows::Win32::UI::Input::KeyboardAndMouse::{GetLastInputInfo, LASTINPUTINFO};
use windows::Win32::UI::WindowsAndMessaging::*;

use crate::events::on_a_thread_with_messages;
use crate::input::MARK;

/// A hook's procedure is given nothing of ours.
static ACTIVITY: OnceLock<Arc<Activity>> = OnceLock::new();
/// Remote desktops and virtual machines echo our own moves as the mouse's.
static LAST_PLACE: Mutex<Option<POINT>> = Mutex::new(None);

pub fn watch(activity: Arc<Activity>) {
    let mut last = LASTINPUTINFO { cbSize: size_of::<LASTINPUTINFO>() as u32, dwTime: 0 };
    if unsafe { GetLastInputInfo(&mut last) }.as_bool() {
        let idle = Duration::from_millis(unsafe { GetTickCount() }.wrapping_sub(last.dwTime).into());
        Instant::now().checked_sub(idle).inspect(|&at| activity.person.note_remote(Gesture::Typing, at));
    }
    if ACTIVITY.set(activity).is_ok() {
        on_a_thread_with_messages(|| unsafe {
            let program = GetModuleHandleW(None).ok().map(Into::into);
            _ = SetWindowsHookExW(WH_KEYBOARD_LL, Some(on_key), program, 0);
            _ = SetWindowsHookExW(WH_MOUSE_LL, Some(on_mouse), program, 0);
        });
    }
}

fn note(gesture: Gesture) {
    ACTIVITY.get().inspect(|activity| activity.person.note(gesture, Instant::now()));
}

unsafe extern "system" fn on_key(code: i32, message: WPARAM, event: LPARAM) -> LRESULT {
    if code == HC_ACTION as i32 {
        // SAFETY: with that code, it points at this structure.
        let key = unsafe { &*(event.0 as *const KBDLLHOOKSTRUCT) };
        if key.dwExtraInfo != MARK && !key.flags.contains(LLKHF_UP) {
            note(Gesture::Typing);
        }
    }
    unsafe { CallNextHookEx(None, code, message, event) }
}

unsafe extern "system" fn on_mouse(code: i32, message: WPARAM, event: LPARAM) -> LRESULT {
    if code == HC_ACTION as i32 {
        // SAFETY: with that code, it points at this structure.
        let mouse = unsafe { &*(event.0 as *const MSLLHOOKSTRUCT) };
        let has_moved = LAST_PLACE.lock().replace(mouse.pt) != Some(mouse.pt);
        match message.0 as u32 {
            _ if mouse.dwExtraInfo == MARK => {}
            WM_LBUTTONUP | WM_MBUTTONUP | WM_RBUTTONUP | WM_XBUTTONUP => {}
            WM_MOUSEMOVE if !has_moved => {}
            WM_MOUSEMOVE => note(Gesture::Moving),
            _ => note(Gesture::Clicking),
        }
    }
    unsafe { CallNextHookEx(None, code, message, event) }
}
