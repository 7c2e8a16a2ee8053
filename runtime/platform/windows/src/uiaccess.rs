//! The UIAccess right, with which the runtime may drive elevated applications.
//!
//! Windows gives it only to a signed program in a secure folder, and only if the shell starts that, which
//! passes no pipes. So the runtime that the server starts has the shell start the signed copy, and that
//! takes over its stdio.

use std::path::Path;
use std::sync::OnceLock;

use computer_core::{Code, Result};
use windows::Win32::Foundation::{DUPLICATE_SAME_ACCESS, DuplicateHandle, HANDLE};
use windows::Win32::System::Console::*;
use windows::Win32::System::Threading::{
    GetCurrentProcess, INFINITE, PROCESS_DUP_HANDLE, PROCESS_SYNCHRONIZE,
};
use windows::Win32::UI::WindowsAndMessaging::SW_HIDE;

use crate::process::{Process, Rights};
use crate::shell::{execute, in_apartment};

const STREAMS: [STD_HANDLE; 3] = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE];

/// Why the signed copy did not start.
static REFUSAL: OnceLock<String> = OnceLock::new();

/// Has that copy serve in our place, and ends with it. Returns only if it did not start.
pub fn hand_over(copy: &Path) {
    let handles = STREAMS.map(|stream| unsafe { GetStdHandle(stream) }.map_or(0, |handle| handle.0 as usize));
    let arguments =
        format!("--stdio-of {},{},{},{} serve", std::process::id(), handles[0], handles[1], handles[2]);
    let why = match in_apartment(|| execute(&copy.to_string_lossy(), &arguments, SW_HIDE)) {
        Ok(Some(process)) => std::process::exit(process.wait(INFINITE).unwrap_or(1) as i32),
        Ok(None) => "it is no program".into(),
        Err(error) => error.to_string(),
    };
    _ = REFUSAL.set(format!("Windows did not start {}: {why}", copy.display()));
}

/// Takes the stdio of the process that handed over, and ends when that does: it is the one that gets killed.
pub fn take_over(pid_and_handles: &[usize]) -> Option<()> {
    let (&pid, handles) = pid_and_handles.split_first()?;
    let first = Process::open_for(pid as u32, PROCESS_DUP_HANDLE | PROCESS_SYNCHRONIZE)?;
    for (stream, &theirs) in STREAMS.into_iter().zip(handles).filter(|(_, theirs)| **theirs != 0) {
        let mut own = HANDLE::default();
        unsafe {
            let (theirs, us) = (HANDLE(theirs as _), GetCurrentProcess());
            DuplicateHandle(first.handle(), theirs, us, &mut own, 0, false, DUPLICATE_SAME_ACCESS).ok()?;
            SetStdHandle(stream, own).ok()?;
        }
    }
    std::thread::spawn(move || {
        first.wait(INFINITE);
        std::process::exit(1)
    });
    Some(())
}

pub(crate) fn check(rights: Rights) -> Result<()> {
    if rights.has_uiaccess {
        return Ok(());
    }
    let lacking = || {
        format!("{} does not hold the UIAccess right", std::env::current_exe().unwrap_or_default().display())
    };
    Err(Code::PermissionDenied.because(REFUSAL.get().cloned().unwrap_or_else(lacking)).next(
        "point COMPUTER_RUNTIME_BIN at a signed copy with the UIAccess manifest under Program Files, or unset COMPUTER_UIACCESS",
    ))
}
