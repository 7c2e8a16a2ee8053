//! Real input through XTest.

use std::time::Duration;

use computer_core::wire::{Button, Direction};
use computer_core::{Input, Keystroke, NamedKey};
use tokio::time::{sleep, timeout};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, ClientMessageEvent, ConnectionExt, EventMask};
use x11rb::protocol::xtest::ConnectionExt as _;
use xkeysym::Keysym;

use super::{Reply, X11};
use crate::display::Notch;

const MOST_NOTCHES: f64 = 500.0;
const CATCH_UP: Duration = Duration::from_secs(2);
const IDLE: Duration = Duration::from_millis(20);
/// LibreOffice's shortcut for its Name Box.
const ADDRESS_FIELD: [Keystroke; 3] =
    [Keystroke::Named(NamedKey::Control), Keystroke::Named(NamedKey::Shift), Keystroke::Function(5)];

fn keysym(key: Keystroke) -> Keysym {
    match key {
        Keystroke::Character('\n') => Keysym::Return,
        Keystroke::Character(character) => Keysym::from_char(character),
        Keystroke::Function(number) => Keysym::new(Keysym::F1.raw() + u32::from(number) - 1),
        Keystroke::Named(key) => match key {
            NamedKey::Control => Keysym::Control_L,
            NamedKey::Shift => Keysym::Shift_L,
            NamedKey::Alt => Keysym::Alt_L,
            NamedKey::Super => Keysym::Super_L,
            NamedKey::Enter => Keysym::Return,
            NamedKey::Escape => Keysym::Escape,
            NamedKey::Tab => Keysym::Tab,
            NamedKey::Backspace => Keysym::BackSpace,
            NamedKey::Delete => Keysym::Delete,
            NamedKey::Insert => Keysym::Insert,
            NamedKey::Home => Keysym::Home,
            NamedKey::End => Keysym::End,
            NamedKey::PageUp => Keysym::Page_Up,
            NamedKey::PageDown => Keysym::Page_Down,
            NamedKey::Up => Keysym::Up,
            NamedKey::Down => Keysym::Down,
            NamedKey::Left => Keysym::Left,
            NamedKey::Right => Keysym::Right,
            NamedKey::Menu => Keysym::Menu,
            NamedKey::CapsLock => Keysym::Caps_Lock,
            NamedKey::PrintScreen => Keysym::Print,
        },
    }
}

/// Each keycode with its symbols: plain, shifted, then those of other levels and groups.
struct Keymap(Vec<(u8, Vec<u32>)>);

impl Keymap {
    /// The keycode, and whether it needs Shift.
    fn find(&self, symbol: Keysym) -> Option<(u8, bool)> {
        let at_level =
            |level: usize| self.0.iter().find(|(_, symbols)| symbols.get(level) == Some(&symbol.raw()));
        at_level(0).map(|(code, _)| (*code, false)).or(at_level(1).map(|(code, _)| (*code, true)))
    }

    fn spare(&mut self) -> Option<&mut (u8, Vec<u32>)> {
        self.0.iter_mut().skip(1).rfind(|(_, symbols)| symbols.iter().all(|&symbol| symbol == 0))
    }
}

impl X11 {
    pub(super) async fn send_input(&self, inputs: &[Input<'_>], notch: Notch<'_>) -> Reply<()> {
        let mut keymap = self.keymap()?;
        for input in inputs {
            match *input {
                Input::Move(point) => {
                    self.connection.xtest_fake_input(
                        xproto::MOTION_NOTIFY_EVENT,
                        0,
                        0,
                        self.root,
                        point.x as i16,
                        point.y as i16,
                        0,
                    )?;
                }
                Input::Button(button, down) => {
                    let number = match button {
                        Button::Left => 1,
                        Button::Middle => 2,
                        Button::Right => 3,
                    };
                    // Qt takes two presses in the same millisecond for no double click.
                    let (kind, delay_ms) = if down {
                        (xproto::BUTTON_PRESS_EVENT, 2)
                    } else {
                        (xproto::BUTTON_RELEASE_EVENT, 0)
                    };
                    self.connection.xtest_fake_input(kind, number, delay_ms, x11rb::NONE, 0, 0, 0)?;
                }
                Input::Wheel { direction, pixels, pane } => {
                    let (number, length) = match direction {
                        Direction::Up => (4, pane.height),
                        Direction::Down => (5, pane.height),
                        Direction::Left => (6, pane.width),
                        Direction::Right => (7, pane.width),
                    };
                    for _ in 0..(f64::from(pixels) / notch(length)).round().clamp(1.0, MOST_NOTCHES) as u32 {
                        self.fake(xproto::BUTTON_PRESS_EVENT, number)
                            .and(self.fake(xproto::BUTTON_RELEASE_EVENT, number))?;
                    }
                }
                Input::Key(key, down) => self.key(&mut keymap, key, down).await?,
                Input::Text(text) => {
                    for character in text.chars() {
                        self.stroke(&mut keymap, &[Keystroke::Character(character)]).await?;
                    }
                }
                Input::AddressField => self.stroke(&mut keymap, &ADDRESS_FIELD).await?,
            }
        }
        // The reply comes only once the server has handled all that went before.
        self.connection.get_input_focus()?.reply().map(drop)
    }

    fn fake(&self, kind: u8, detail: u8) -> Reply<()> {
        self.connection.xtest_fake_input(kind, detail, 0, x11rb::NONE, 0, 0, 0)?;
        Ok(())
    }

    async fn stroke(&self, keymap: &mut Keymap, chord: &[Keystroke]) -> Reply<()> {
        for &key in chord {
            self.key(keymap, key, true).await?;
        }
        for &key in chord.iter().rev() {
            self.key(keymap, key, false).await?;
        }
        Ok(())
    }

    async fn key(&self, keymap: &mut Keymap, key: Keystroke, down: bool) -> Reply<()> {
        let (code, shifted) = match keymap.find(keysym(key)) {
            Some(found) => found,
            None => (self.borrow_keycode(keymap, keysym(key)).await?, false),
        };
        let shift = keymap.find(Keysym::Shift_L).filter(|_| shifted).map(|(code, _)| code);
        let (kind, codes) = if down {
            (xproto::KEY_PRESS_EVENT, [shift, Some(code)])
        } else {
            (xproto::KEY_RELEASE_EVENT, [Some(code), shift])
        };
        codes.into_iter().flatten().try_for_each(|code| self.fake(kind, code))
    }

    fn keymap(&self) -> Reply<Keymap> {
        let (first, last) = (self.connection.setup().min_keycode, self.connection.setup().max_keycode);
        let mapping = self.connection.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let keys = mapping.keysyms.chunks(mapping.keysyms_per_keycode.max(1).into()).map(<[u32]>::to_vec);
        Ok(Keymap((first..=last).zip(keys).collect()))
    }

    /// Puts a symbol that the layout lacks on a spare keycode.
    async fn borrow_keycode(&self, keymap: &mut Keymap, symbol: Keysym) -> Reply<u8> {
        if keymap.spare().is_none() {
            self.return_keycodes().await?;
            *keymap = self.keymap()?;
        }
        let (code, symbols) = keymap.spare().ok_or(x11rb::errors::ConnectionError::InsufficientMemory)?;
        *symbols = vec![symbol.raw(); 2];
        self.connection.change_keyboard_mapping(1, *code, 2, symbols)?;
        self.borrowed.lock().push(*code);
        Ok(*code)
    }

    /// An application reads the map when it handles a key, so it must catch up before the map changes.
    pub(super) async fn return_keycodes(&self) -> Reply<()> {
        if !self.borrowed.lock().is_empty() {
            timeout(CATCH_UP, self.await_active_window()).await.unwrap_or(Ok(()))?;
        }
        for code in self.borrowed.lock().drain(..) {
            self.connection.change_keyboard_mapping(1, code, 2, &[0, 0])?;
        }
        Ok(self.connection.flush()?)
    }

    /// Waits until the active window has handled the input sent so far.
    async fn await_active_window(&self) -> Reply<()> {
        let atoms = &self.atoms;
        let active =
            self.numbers(self.root, atoms._NET_ACTIVE_WINDOW)?.first().copied().unwrap_or(x11rb::NONE);
        if self.numbers(active, atoms.WM_PROTOCOLS).unwrap_or_default().contains(&atoms._NET_WM_PING) {
            let pong = self.pong.notified();
            let ping = ClientMessageEvent::new(
                32,
                active,
                atoms.WM_PROTOCOLS,
                [atoms._NET_WM_PING, 0, active, 0, 0],
            );
            self.connection.send_event(false, active, EventMask::NO_EVENT, ping)?;
            self.connection.flush()?;
            pong.await;
            return Ok(());
        }
        // One that answers no ping has caught up once it stays asleep while the X server is idle too.
        let pid = self.numbers(active, atoms._NET_WM_PID).unwrap_or_default().first().copied().unwrap_or(0);
        let read = |file: &str| std::fs::read_to_string(format!("/proc/{pid}/{file}")).unwrap_or_default();
        loop {
            let before = read("schedstat");
            sleep(IDLE).await;
            self.connection.get_input_focus()?.reply()?;
            if !read("status").contains("State:\tR") && read("schedstat") == before {
                return Ok(());
            }
        }
    }
}
