//! The two permissions that the person grants, and to whom.

use std::sync::Once;

use computer_core::wire::Capability;
use computer_core::{Code, Error, Result};
use computer_portable::macos::bundles::grantee;

use crate::system::{self, Permission};

impl Permission {
    pub fn is_granted(self) -> bool {
        system::is_granted(self)
    }

    /// Only a prompt puts an application into the list of System Settings, so the first refusal shows one.
    pub fn check(self) -> Result<()> {
        static PROMPTS: [Once; 2] = [const { Once::new() }; 2];
        if self.is_granted() {
            return Ok(());
        }
        PROMPTS[self as usize].call_once(|| system::request(self));
        Err(self.missing())
    }

    pub fn missing(self) -> Error {
        let pane = match self {
            Self::Accessibility => "Accessibility",
            Self::ScreenRecording => "Screen Recording",
        };
        let program = system::program(system::responsible_process());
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
