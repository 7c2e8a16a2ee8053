//! The two permissions, and the processes that hold them.

use objc2_application_services::{
    AXIsProcessTrusted, AXIsProcessTrustedWithOptions, kAXTrustedCheckOptionPrompt,
};
use objc2_core_foundation::{CFBoolean, CFDictionary};
use objc2_core_graphics::{CGPreflightScreenCaptureAccess, CGRequestScreenCaptureAccess};

use crate::system::Permission;

/// Asks without a prompt. For recording, the answer may be that of when this process started.
pub fn is_granted(permission: Permission) -> bool {
    match permission {
        Permission::Accessibility => unsafe { AXIsProcessTrusted() },
        Permission::ScreenRecording => CGPreflightScreenCaptureAccess(),
    }
}

/// Shows the system's prompt, and does not wait for its answer.
pub fn request(permission: Permission) {
    _ = match permission {
        Permission::Accessibility => unsafe {
            let options = CFDictionary::from_slices(&[kAXTrustedCheckOptionPrompt], &[CFBoolean::new(true)]);
            AXIsProcessTrustedWithOptions(Some(options.as_opaque()))
        },
        Permission::ScreenRecording => CGRequestScreenCaptureAccess(),
    }
}

/// Permissions belong to the application that a process descends from, such as a terminal or an MCP host.
pub fn responsible_process() -> u32 {
    type Lookup = unsafe extern "C" fn(libc::pid_t) -> libc::pid_t;
    let (own, name) = (std::process::id() as i32, c"responsibility_get_pid_responsible_for_pid");
    // SAFETY: the function has that type wherever it exists. It is not documented, and so is not linked.
    let lookup: Option<Lookup> =
        unsafe { std::mem::transmute(libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr())) };
    lookup.map(|lookup| unsafe { lookup(own) }).filter(|&pid| pid > 0).unwrap_or(own) as u32
}

/// Its path. Empty once it has ended.
pub fn program(pid: u32) -> String {
    let mut path = [0u8; libc::PROC_PIDPATHINFO_MAXSIZE as usize];
    let length = unsafe { libc::proc_pidpath(pid as i32, path.as_mut_ptr().cast(), path.len() as u32) };
    String::from_utf8_lossy(&path[..length.max(0) as usize]).into()
}
