//! The two permissions that the person grants, and to whom.

use computer_core::wire::Capability;
use computer_core::{Code, Error, Result};
use computer_portable::macos::bundles::grantee;
use objc2_application_services::AXIsProcessTrusted;
use objc2_core_graphics::CGPreflightScreenCaptureAccess;

#[derive(Clone, Copy)]
pub enum Permission {
    Accessibility,
    ScreenRecording,
}

impl Permission {
    /// Asks without a prompt. For recording, the answer may be that of when this process started.
    pub fn is_granted(self) -> bool {
        match self {
            Self::Accessibility => unsafe { AXIsProcessTrusted() },
            Self::ScreenRecording => CGPreflightScreenCaptureAccess(),
        }
    }

    pub fn check(self) -> Result<()> {
        if self.is_granted() { Ok(()) } else { Err(self.missing()) }
    }

    pub fn missing(self) -> Error {
        let pane = match self {
            Self::Accessibility => "Accessibility",
            Self::ScreenRecording => "Screen Recording",
        };
        let program = responsible_program();
        let app = grantee(&program);
        Code::PermissionDenied.because(format!("{app:?} has not been granted {pane}")).next(format!(
            "ask the user to switch {app:?} on in System Settings > Privacy & Security > {pane}, and to start it again"
        ))
    }

    /// What the system says beforehand, beside what trying has shown.
    pub fn beside(self, tried: Capability) -> Capability {
        Capability { permission: if self.is_granted() { "granted" } else { "denied" }, ..tried }
    }
}

/// Permissions belong to the application that a process descends from, such as a terminal or an MCP host.
fn responsible_program() -> String {
    type Lookup = unsafe extern "C" fn(libc::pid_t) -> libc::pid_t;
    let (own, mut path) = (std::process::id() as i32, [0u8; libc::PROC_PIDPATHINFO_MAXSIZE as usize]);
    // SAFETY: the function has that type wherever it exists. It is not documented, and so is not linked.
    let lookup: Option<Lookup> = unsafe {
        std::mem::transmute(libc::dlsym(
            libc::RTLD_DEFAULT,
            c"responsibility_get_pid_responsible_for_pid".as_ptr(),
        ))
    };
    let pid = lookup.map(|lookup| unsafe { lookup(own) }).filter(|&pid| pid > 0).unwrap_or(own);
    let length = unsafe { libc::proc_pidpath(pid, path.as_mut_ptr().cast(), path.len() as u32) };
    String::from_utf8_lossy(&path[..length.max(0) as usize]).into()
}
