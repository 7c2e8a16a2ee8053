//! Real input through XTest, in bursts that no other client can come between.

use computer_core::wire::{Button, Direction};
use computer_core::{Code, Point, Result, Sent};
use computer_portable::handover::Handover;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, ConnectionExt};
use x11rb::protocol::xtest::ConnectionExt as _;
use xkeysym::Keysym;

use super::input_lock::Receiver;
use super::keyboard::Locks;
use super::{Reply, X11, failed};
use crate::display::keys::Fake;

fn number(button: Button) -> u8 {
    match button {
        Button::Left => 1,
        Button::Middle => 2,
        Button::Right => 3,
    }
}

fn wheel_button(direction: Direction) -> u8 {
    match direction {
        Direction::Up => 4,
        Direction::Down => 5,
        Direction::Left => 6,
        Direction::Right => 7,
    }
}

impl X11 {
    pub(super) async fn send_input(&self, to: Option<Receiver<'_>>, all: &[Fake]) -> Result<()> {
        let is_about_locks = all.iter().any(|fake| matches!(fake, Fake::Key(Keysym::Caps_Lock, _)));
        self.keep_pace(all.iter().filter_map(Fake::pressed_key).count()).await?;
        let mut rest = all;
        loop {
            let (burst, count) = self.on_the_layout(rest).map_err(failed)?;
            let sent = self.send_when_ready(to, &burst, is_about_locks).await;
            sent.map_err(|error| if rest.len() < all.len() { error.sent(Sent::Yes) } else { error })?;
            rest = &rest[count..];
            if rest.is_empty() {
                return Ok(());
            }
            let is_stuck = count == 0
                && self.numbers(self.root, self.atoms._COMPUTER_USE_KEYCODES).map_err(failed)?.is_empty();
            if is_stuck {
                let error =
                    Code::Unsupported.because("the layout lacks a character, and has no spare key for it");
                return Err(error.sent(Sent::Unknown).next("pass paste=true"));
            }
            self.return_keycodes().await.map_err(|error| failed(error).sent(Sent::Unknown))?;
        }
    }

    /// As many of them as the spare keycodes suffice for, and their number.
    fn on_the_layout(&self, all: &[Fake]) -> Reply<(Vec<Fake<u8>>, usize)> {
        let (mut keymap, mut burst) = (None, vec![]);
        for (count, &fake) in all.iter().enumerate() {
            match fake {
                Fake::Move(point) => burst.push(Fake::Move(point)),
                Fake::Button(button, down) => burst.push(Fake::Button(button, down)),
                Fake::Notch(direction) => burst.push(Fake::Notch(direction)),
                Fake::Key(symbol, down) => {
                    let keymap = match &mut keymap {
                        Some(keymap) => keymap,
                        unread => unread.insert(self.keymap()?),
                    };
                    let (code, shifted) = match keymap.find(symbol) {
                        Some(found) => found,
                        None => match self.borrow_keycode(keymap, symbol)? {
                            Some(code) => (code, false),
                            None => return Ok((burst, count)),
                        },
                    };
                    let shift = keymap.find(Keysym::Shift_L).filter(|_| shifted).map(|(code, _)| code);
                    let codes = if down { [shift, Some(code)] } else { [Some(code), shift] };
                    burst.extend(codes.into_iter().flatten().map(|code| Fake::Key(code, down)));
                }
            }
        }
        Ok((burst, all.len()))
    }

    async fn send_when_ready(
        &self,
        to: Option<Receiver<'_>>,
        burst: &[Fake<u8>],
        keep_locks: bool,
    ) -> Result<()> {
        let handover = Handover::begin();
        loop {
            // With the server grabbed, nothing can move the focus or a window between the check and the input.
            self.connection.grab_server().map_err(|error| failed(error.into()))?;
            let refusal = self.send_burst(to, burst, keep_locks);
            let freed = self.connection.ungrab_server().map_err(Into::into).and_then(|_| self.sync());
            match freed.and(refusal).map_err(|error| failed(error).sent(Sent::Unknown))? {
                None => return Ok(()),
                Some(why) => handover.wait(why).await?,
            }
        }
    }

    /// Returns why nothing was pressed, if so.
    fn send_burst(
        &self,
        to: Option<Receiver<'_>>,
        burst: &[Fake<u8>],
        keep_locks: bool,
    ) -> Reply<Option<&'static str>> {
        let types = burst.iter().any(|fake| fake.pressed_key().is_some());
        if let Some(receiver) = to.filter(|_| types)
            && let Some(why) = self.why_keys_would_miss(receiver)?
        {
            return Ok(Some(why));
        }
        let mut rest = burst;
        if let [Fake::Move(point), after @ ..] = burst {
            self.send_fake(Fake::Move(*point))?;
            if after.iter().any(Fake::is_aimed) {
                if self.read_pointer()?.at != *point {
                    return Ok(Some("keeps the pointer from that point"));
                }
                if to.map(|to| self.is_on_top_at(to.window, *point)).transpose()? == Some(false) {
                    return Ok(Some("was covered just before the press"));
                }
            }
            rest = after;
        }
        let locks = if types && !keep_locks { self.locks()? } else { Locks::default() };
        let is_locked = locks != Locks::default();
        if is_locked {
            self.set_locks(Locks::default())?;
        }
        rest.iter().try_for_each(|&fake| self.send_fake(fake))?;
        if is_locked {
            self.set_locks(locks)?;
        }
        Ok(None)
    }

    fn send_fake(&self, fake: Fake<u8>) -> Reply<()> {
        match fake {
            Fake::Move(point) => self.fake_at(xproto::MOTION_NOTIFY_EVENT, 0, point),
            Fake::Button(button, true) => self.fake(xproto::BUTTON_PRESS_EVENT, number(button)),
            Fake::Button(button, false) => self.fake(xproto::BUTTON_RELEASE_EVENT, number(button)),
            Fake::Notch(direction) => {
                self.fake(xproto::BUTTON_PRESS_EVENT, wheel_button(direction))?;
                self.fake(xproto::BUTTON_RELEASE_EVENT, wheel_button(direction))
            }
            Fake::Key(code, true) => self.fake(xproto::KEY_PRESS_EVENT, code),
            Fake::Key(code, false) => self.fake(xproto::KEY_RELEASE_EVENT, code),
        }
    }

    pub(super) fn fake(&self, kind: u8, detail: u8) -> Reply<()> {
        self.fake_at(kind, detail, Point::default())
    }

    fn fake_at(&self, kind: u8, detail: u8, Point { x, y }: Point) -> Reply<()> {
        // Locked first, so that its event is not handled before it is noted.
        let mut fakes = self.fakes.lock();
        let sent = self.connection.xtest_fake_input(kind, detail, 0, self.root, x as i16, y as i16, 0)?;
        fakes.push_back(sent.sequence_number());
        Ok(())
    }

    /// The reply comes only once the server has handled all that went before.
    pub fn sync(&self) -> Reply<()> {
        self.connection.flush()?;
        self.connection.get_input_focus()?.reply().map(drop)
    }
}
