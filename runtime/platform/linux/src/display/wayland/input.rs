//! Real input through the compositor: by our own devices, or else through the portal.

use std::sync::atomic::Ordering;
use std::time::Duration;

use computer_core::{Code, Rect, Result, Sent, Window};
use computer_portable::handover::Handover;
use xkeysym::Keysym;

use super::Wayland;
use super::idle::await_idle_beside;
use super::layout::{BUTTONS, button_code};
use crate::display::keys::Fake;
use crate::display::{Display, is_native};

/// A compositor disconnects an application that leaves a few hundred events unread.
const MOST_KEYS_AHEAD: usize = 64;
/// How long input may take from the portal to the compositor.
const PORTAL_LAG: Duration = Duration::from_millis(500);

impl Wayland {
    pub(super) async fn send_input(
        &self,
        window: Option<&Window>,
        popups: &[Rect],
        fakes: &[Fake],
    ) -> Result<()> {
        let symbols: Vec<_> = fakes.iter().filter_map(Fake::pressed_key).collect();
        self.keep_pace(window, &symbols).await?;
        if let Some(window) = window {
            let handover = Handover::begin();
            while let Some(why) = self.why_it_would_miss(window, popups, fakes).await? {
                handover.wait(why).await?;
            }
        }
        self.send(fakes).await
    }

    async fn keep_pace(&self, window: Option<&Window>, symbols: &[Keysym]) -> Result<()> {
        let full = self.devices.as_ref().filter(|devices| !devices.has_room_for(symbols));
        let ahead = self.keys_ahead.fetch_add(symbols.len(), Ordering::Relaxed) + symbols.len();
        if ahead <= MOST_KEYS_AHEAD && full.is_none() {
            return Ok(());
        }
        self.keys_ahead.store(symbols.len(), Ordering::Relaxed);
        let pid = match window {
            Some(window) => window.pid,
            None => self.listed().await?.iter().find(|window| window.active).map_or(0, |window| window.pid),
        };
        // An X11 application also sleeps while its keys are still with XWayland.
        let relay = self.x11.as_ref().filter(|_| window.is_some_and(|window| !is_native(window)));
        if !await_idle_beside(pid, || relay.is_none_or(|x11| x11.sync().is_ok())).await {
            return Err(Code::NotResponding.because("the application has stopped taking keys"));
        }
        // Only now, since an X11 application reads the keymap as it handles each key.
        full.inspect(|devices| devices.make_room());
        Ok(())
    }

    async fn why_it_would_miss(
        &self,
        window: &Window,
        popups: &[Rect],
        fakes: &[Fake],
    ) -> Result<Option<&'static str>> {
        let x11 = self.old_for(Some(window));
        if let [Fake::Move(point), rest @ ..] = fakes
            && rest.iter().any(Fake::is_aimed)
        {
            let is_reached = match x11 {
                // XWayland learns where the pointer is only while that is over one of its windows.
                Some(x11) => {
                    self.send(&fakes[..1]).await?;
                    x11.pointer()?.is_some_and(|own| own.at == *point) && x11.is_exposed(window, *point)?
                }
                None => {
                    popups.iter().any(|popup| popup.contains(*point))
                        || self.owner_at(*point)?.as_ref() == Some(&window.key)
                }
            };
            if !is_reached {
                return Ok(Some("was covered just before the press"));
            }
        }
        let types = fakes.iter().any(|fake| fake.pressed_key().is_some());
        let is_active = |other: &Window| other.key == window.key && other.active;
        let misses =
            types && (self.lists_windows() || x11.is_some()) && !self.listed().await?.iter().any(is_active);
        Ok(misses.then_some("lost the focus"))
    }

    async fn send(&self, fakes: &[Fake]) -> Result<()> {
        let Some(devices) = &self.devices else {
            let (grant, layout) = (self.portal.grant().await?, self.link.told.lock().layout.clone());
            let outputs = self.link.outputs();
            grant.check(fakes, layout.as_deref(), &outputs)?;
            let fakes = grant.despite_caps_lock(fakes).await;
            let _ours = self.person.ignore(PORTAL_LAG);
            for fake in fakes {
                let is_dragging = self.held.lock().iter().any(|held| matches!(held, Fake::Button(..)));
                self.note(fake, true);
                let sent = grant.send(fake, layout.as_deref(), &outputs, is_dragging).await;
                sent.map_err(|error| error.sent(Sent::Unknown))?;
                self.note(fake, false);
            }
            // The portal does not wait for the compositor. One that lags would take what follows first.
            return self.link.sync().await.map_err(|error| error.sent(Sent::Unknown));
        };
        if self.sway.as_ref().is_some_and(|sway| sway.has_configured_devices()) {
            devices.doubt_keymap();
        }
        let _ours = self.person.ignore(Duration::ZERO);
        devices.prepare(&self.link, &fakes.iter().filter_map(Fake::pressed_key).collect::<Vec<_>>())?;
        // The compositor releases the keys of a runtime that dies, and not its buttons.
        let buttons = fakes.iter().filter_map(|fake| match *fake {
            Fake::Button(button, down) => Some((button_code(button), down)),
            _ => None,
        });
        let sent = self.input_lock.record(&buttons.collect::<Vec<_>>(), || {
            for &fake in fakes {
                self.note(fake, true);
                devices.send(&self.link, fake);
                self.note(fake, false);
            }
            self.link.flush()
        });
        sent.and(self.link.sync().await).map_err(|error| error.sent(Sent::Unknown))
    }

    /// A key counts as held from before it is pressed until after it is released.
    fn note(&self, fake: Fake, is_before: bool) {
        let mut held = self.held.lock();
        match fake {
            Fake::Key(symbol, true) if is_before => held.push(Fake::Key(symbol, false)),
            Fake::Button(button, true) if is_before => held.push(Fake::Button(button, false)),
            _ if !is_before => held.retain(|release| *release != fake),
            _ => {}
        }
    }

    pub(super) async fn let_go(&self) {
        let mut releases = std::mem::take(&mut *self.held.lock());
        for (button, code) in BUTTONS {
            if self.input_lock.down().contains(&code) && !releases.contains(&Fake::Button(button, false)) {
                releases.push(Fake::Button(button, false));
            }
        }
        releases.reverse();
        // A session of the portal that has ended has let go of everything.
        if !releases.is_empty() && (self.devices.is_some() || self.portal.is_granted()) {
            _ = self.send(&releases).await;
        }
    }
}
