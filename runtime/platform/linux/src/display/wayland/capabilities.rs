//! What this compositor allows.

use computer_core::wire::Capability;
use computer_core::{Code, Rect, Result};

use super::person::Person;
use super::{NO_INPUT, Wayland};
use crate::display::Display;

fn asked(part: &'static str, backend: &'static str, permission: Result<&'static str>) -> Capability {
    let known = permission.as_ref().ok().copied();
    let capability = Capability::probed(part, backend, permission);
    Capability { permission: known.unwrap_or(capability.permission), ..capability }
}

impl Wayland {
    pub(super) async fn list_capabilities(&self) -> Vec<Capability> {
        vec![self.of_windows().await, self.of_input().await, self.of_capture().await, self.of_person().await]
    }

    async fn of_windows(&self) -> Capability {
        let listed = self.listed().await;
        match (&self.sway, &self.toplevels) {
            (Some(_), _) => Capability::probed("windows", "sway IPC", listed),
            (_, Some(_)) => Capability::probed("windows", "wlr-foreign-toplevel", listed)
                .noting("native windows have no known position, and cannot be moved"),
            _ => Capability::probed("windows", "AT-SPI", listed).noting(
                "native windows have no known position, are listed only if accessible, and cannot be managed",
            ),
        }
    }

    async fn of_input(&self) -> Capability {
        let keys_alone =
            "native windows take keys and accessibility actions; the pointer needs a point of the desktop";
        if self.devices.is_some() {
            let input = Capability::probed("input", "virtual keyboard and pointer", self.link.sync().await);
            return if self.sway.is_some() { input } else { input.noting(keys_alone) };
        }
        if self.portal.offers_input().await {
            return asked("input", "RemoteDesktop portal", self.portal.input_permission()).noting(keys_alone);
        }
        let refusal =
            || Code::Unsupported.because(NO_INPUT).next("use set_value, plain clicks and named actions");
        Capability::probed("input", "XTest", self.x11.as_ref().ok_or_else(refusal))
            .noting("only to X11 windows; native Wayland windows take accessibility actions alone")
    }

    async fn of_capture(&self) -> Capability {
        let polled = "changes of pixels are polled";
        let desktop_alone = format!("of the desktop and of X11 windows, not of a native window; {polled}");
        if self.screencopy.is_some() {
            let corner = self.link.outputs().first().map(|output| output.area).unwrap_or_default();
            let probe = self.capture(Rect { width: 8, height: 8, ..corner }).await;
            let note = if self.sway.is_some() { polled.into() } else { desktop_alone };
            return Capability::probed("capture", "wlr-screencopy", probe).noting(note);
        }
        match (self.portal.capture_permission().await, &self.x11) {
            ((_, Err(error)), Some(x11)) if error.code == Code::Unsupported => {
                let note = format!("only of X11 windows, since {}; {polled}", error.message);
                Capability::probed("capture", "X11", x11.monitors()).noting(note)
            }
            ((backend, permission), _) => asked("capture", backend, permission).noting(desktop_alone),
        }
    }

    async fn of_person(&self) -> Capability {
        match Person::witness(&self.link).await {
            Some(backend) => Capability::probed("person", backend, Ok(()))
                .noting("their own input is detected, except at the moments when ours is sent"),
            None => {
                let error =
                    Code::Unsupported.because("this compositor does not tell of the person's own input");
                Capability::probed::<()>(
                    "person",
                    "Wayland",
                    Err(error.next("keep off the keyboard and mouse while it acts")),
                )
            }
        }
    }
}
