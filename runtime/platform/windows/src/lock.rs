//! Whether this process has a desktop that the person can see.

use computer_core::{Code, Result, screen_is_locked};
use windows::Win32::Foundation::HANDLE;
use windows::Win32::System::RemoteDesktop::*;
use windows::Win32::System::StationsAndDesktops::*;
use windows::Win32::System::Threading::GetCurrentThreadId;
use windows_core::{Owned, PWSTR};

pub fn session() -> Option<u32> {
    let mut session = 0;
    unsafe { ProcessIdToSessionId(std::process::id(), &mut session) }.ok().map(|()| session)
}

pub fn check() -> Result<()> {
    let denied = |why: &str, next: &str| Err(Code::PermissionDenied.because(why).next(next));
    if session() == Some(0) {
        return denied(
            "the runtime is in session 0, with the services, and has no desktop",
            "start the server from the user's own desktop, not from a service or over SSH",
        );
    }
    match session_state() {
        Some(state) if state.SessionState == WTSDisconnected => {
            denied("the session is disconnected, and draws nothing", "ask the user to connect to it again")
        }
        Some(state) if state.SessionFlags == WTS_SESSIONSTATE_LOCK as i32 => Err(screen_is_locked()),
        _ if !has_the_input_desktop() => denied(
            "another desktop has the screen, such as that of an elevation prompt or a screen saver",
            "ask the user to answer or dismiss it",
        ),
        _ => Ok(()),
    }
}

fn session_state() -> Option<WTSINFOEX_LEVEL1_W> {
    let (mut buffer, mut length) = (PWSTR::null(), 0);
    unsafe {
        WTSQuerySessionInformationW(None, WTS_CURRENT_SESSION, WTSSessionInfoEx, &mut buffer, &mut length)
            .ok()?;
        let info = (length as usize >= size_of::<WTSINFOEXW>())
            .then(|| buffer.0.cast::<WTSINFOEXW>().read_unaligned());
        WTSFreeMemory(buffer.0.cast());
        info.filter(|info| info.Level == 1).map(|info| info.Data.WTSInfoExLevel1)
    }
}

/// The secure desktop cannot even be opened.
fn has_the_input_desktop() -> bool {
    let name = |desktop: HDESK| {
        let mut name = [0u16; 256];
        let (buffer, room) = (name.as_mut_ptr().cast(), size_of_val(&name) as u32);
        unsafe { GetUserObjectInformationW(HANDLE(desktop.0), UOI_NAME, Some(buffer), room, None) }
            .map(|()| name)
    };
    unsafe {
        let input =
            OpenInputDesktop(DESKTOP_CONTROL_FLAGS(0), false, DESKTOP_READOBJECTS).map(|own| Owned::new(own));
        input.is_ok_and(|input| name(*input) == GetThreadDesktop(GetCurrentThreadId()).and_then(name))
    }
}
