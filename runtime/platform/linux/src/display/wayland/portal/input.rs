//! Keys and the pointer through the RemoteDesktop portal.

use ashpd::desktop::remote_desktop::{Axis, KeyState};
use computer_core::wire::Direction;
use computer_core::{Code, Point, Rect, Result};
use xkeysym::Keysym;

use super::{Grant, caps_lock, failed};
use crate::display::keys::Fake;
use crate::display::wayland::layout::{Layout, button_code, us_keys};
use crate::display::wayland::link::Output;

fn state(down: bool) -> KeyState {
    if down { KeyState::Pressed } else { KeyState::Released }
}

/// KDE's portal passes a step on as a distance, in which a notch is 15.
fn steps_in_a_notch() -> i32 {
    if std::env::var("XDG_CURRENT_DESKTOP").is_ok_and(|desktops| desktops.split(':').any(|own| own == "KDE"))
    {
        15
    } else {
        1
    }
}

/// `None` if the compositor finds the key itself. On a layout without Latin letters, applications take a
/// shortcut by the key's place.
fn codes(symbol: Keysym, layout: Option<&Layout>) -> Result<Option<Vec<u16>>> {
    if layout.is_some_and(|layout| layout.gives(symbol)) {
        return Ok(None);
    }
    us_keys(symbol).map(Some).ok_or_else(|| Code::Unsupported.because("the keyboard's layout lacks that key"))
}

impl Grant {
    /// Refuses beforehand what could be sent only in part.
    pub fn check(&self, fakes: &[Fake], layout: Option<&Layout>, outputs: &[Output]) -> Result<()> {
        self.require_devices()?;
        fakes.iter().try_for_each(|fake| match *fake {
            Fake::Key(symbol, true) => codes(symbol, layout).map(drop),
            Fake::Move(point) => self.screen_at(point, outputs).map(drop),
            _ => Ok(()),
        })
    }

    /// What to send so that letters arrive in their own case.
    pub async fn despite_caps_lock(&self, fakes: &[Fake]) -> Vec<Fake> {
        match caps_lock::inverted(fakes) {
            Some(inverted) if caps_lock::is_on(self.remote.connection()).await => inverted,
            _ => fakes.to_vec(),
        }
    }

    fn screen_at(&self, point: Point, outputs: &[Output]) -> Result<(u32, Rect)> {
        self.screens(outputs).into_iter().find(|(_, area)| area.contains(point)).ok_or_else(|| {
            let error = Code::PermissionDenied.because("the monitor at that point has not been shared");
            error.next("use keys, or ask the user to restart this server and share that monitor")
        })
    }

    pub async fn send(
        &self,
        fake: Fake,
        layout: Option<&Layout>,
        outputs: &[Output],
        is_dragging: bool,
    ) -> Result<()> {
        let (remote, session) = (&self.remote, &self.session);
        match fake {
            Fake::Move(point) => return self.move_to(point, outputs, is_dragging).await,
            Fake::Key(symbol, down) => return self.press(symbol, down, layout).await,
            Fake::Button(button, down) => {
                remote
                    .notify_pointer_button(
                        session,
                        button_code(button).into(),
                        state(down),
                        Default::default(),
                    )
                    .await
            }
            Fake::Notch(direction) => {
                let (axis, step) = match direction {
                    Direction::Up => (Axis::Vertical, -1),
                    Direction::Down => (Axis::Vertical, 1),
                    Direction::Left => (Axis::Horizontal, -1),
                    Direction::Right => (Axis::Horizontal, 1),
                };
                remote
                    .notify_pointer_axis_discrete(
                        session,
                        axis,
                        step * steps_in_a_notch(),
                        Default::default(),
                    )
                    .await
            }
        }
        .map_err(failed)
    }

    async fn press(&self, symbol: Keysym, down: bool, layout: Option<&Layout>) -> Result<()> {
        let (remote, session) = (&self.remote, &self.session);
        let Some(mut codes) = codes(symbol, layout)? else {
            let sent =
                remote.notify_keyboard_keysym(session, symbol.raw() as i32, state(down), Default::default());
            return sent.await.map_err(failed);
        };
        if !down {
            codes.reverse();
        }
        for code in codes {
            remote
                .notify_keyboard_keycode(session, code.into(), state(down), Default::default())
                .await
                .map_err(failed)?;
        }
        Ok(())
    }

    /// On a scaled monitor, desktops differ on whether a stream counts in logical pixels or its own. They agree
    /// on its corner, and on relative moves.
    async fn move_to(&self, point: Point, outputs: &[Output], is_dragging: bool) -> Result<()> {
        let (stream, area) = self.screen_at(point, outputs)?;
        let is_scaled = outputs.iter().any(|output| output.area.contains(point) && output.is_scaled());
        let last = self.pointer.lock().replace(point).filter(|_| is_dragging && is_scaled);
        let from = last.unwrap_or(if is_scaled { Point { x: area.x, y: area.y } } else { point });
        let (remote, session) = (&self.remote, &self.session);
        if last.is_none() {
            let (x, y) = ((from.x - area.x).into(), (from.y - area.y).into());
            remote
                .notify_pointer_motion_absolute(session, stream, x, y, Default::default())
                .await
                .map_err(failed)?;
        }
        if from != point {
            let (x, y) = ((point.x - from.x).into(), (point.y - from.y).into());
            remote.notify_pointer_motion(session, x, y, Default::default()).await.map_err(failed)?;
        }
        Ok(())
    }
}
