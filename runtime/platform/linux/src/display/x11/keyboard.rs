//! Which key gives a symbol, whatever the layout and its locks.

use std::sync::atomic::Ordering;
use std::time::Duration;

use computer_core::{Code, Result};
use tokio::time::{sleep, timeout};
use x11rb::connection::Connection;
use x11rb::protocol::xkb::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{
    self, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, ModMask, PropMode,
};
use x11rb::wrapper::ConnectionExt as _;
use xkeysym::Keysym;

use super::{Reply, X11};

const CATCH_UP: Duration = Duration::from_secs(2);
const MOST_KEYS_AHEAD: usize = 128;
const IDLE: Duration = Duration::from_millis(20);

/// Each keycode with its symbols: plain, shifted, then those of other levels and groups.
pub struct Keymap(Vec<(u8, Vec<u32>)>);

impl Keymap {
    /// The keycode, and whether it needs Shift.
    pub fn find(&self, symbol: Keysym) -> Option<(u8, bool)> {
        let at_level =
            |level: usize| self.0.iter().find(|(_, symbols)| symbols.get(level) == Some(&symbol.raw()));
        at_level(0).map(|(code, _)| (*code, false)).or(at_level(1).map(|(code, _)| (*code, true)))
    }

    pub fn spare(&mut self) -> Option<&mut (u8, Vec<u32>)> {
        self.0.iter_mut().skip(1).rfind(|(_, symbols)| symbols.iter().all(|&symbol| symbol == 0))
    }
}

/// Caps Lock, and which of several layouts is chosen.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Locks {
    caps: bool,
    group: u8,
}

impl X11 {
    pub(super) fn keymap(&self) -> Reply<Keymap> {
        // The map is that of the keyboard last used, and ours may have another layout than the person's.
        self.fake(xproto::KEY_RELEASE_EVENT, self.connection.setup().min_keycode)?;
        let (first, last) = (self.connection.setup().min_keycode, self.connection.setup().max_keycode);
        let mapping = self.connection.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let keys = mapping.keysyms.chunks(mapping.keysyms_per_keycode.max(1).into()).map(<[u32]>::to_vec);
        Ok(Keymap((first..=last).zip(keys).collect()))
    }

    pub(super) fn locks(&self) -> Reply<Locks> {
        let state = self.connection.xkb_get_state(xkb::ID::USE_CORE_KBD.into())?.reply()?;
        Ok(Locks { caps: state.locked_mods.contains(ModMask::LOCK), group: state.locked_group.into() })
    }

    pub(super) fn set_locks(&self, locks: Locks) -> Reply<()> {
        let (keyboard, none) = (xkb::ID::USE_CORE_KBD.into(), ModMask::default());
        let (caps, group) = (if locks.caps { ModMask::LOCK } else { none }, locks.group.into());
        self.connection.xkb_latch_lock_state(keyboard, ModMask::LOCK, caps, true, group, none, false, 0)?;
        Ok(())
    }

    /// Puts a symbol that the layout lacks on a spare keycode, if one is left.
    pub(super) fn borrow_keycode(&self, keymap: &mut Keymap, symbol: Keysym) -> Reply<Option<u8>> {
        let Some((code, symbols)) = keymap.spare() else { return Ok(None) };
        *symbols = vec![symbol.raw(); 2];
        // Noted on the display, where it can be found if we are killed.
        let (list, kind) = (self.atoms._COMPUTER_USE_KEYCODES, AtomEnum::CARDINAL);
        self.connection.change_property32(PropMode::APPEND, self.root, list, kind, &[(*code).into()])?;
        self.connection.change_keyboard_mapping(1, *code, 2, symbols)?;
        Ok(Some(*code))
    }

    /// Keys that wait in an application's queue can no longer be stopped, so few are let in at a time.
    pub(super) async fn keep_pace(&self, keys: usize) -> Result<()> {
        if self.keys_ahead.fetch_add(keys, Ordering::Relaxed) + keys > MOST_KEYS_AHEAD {
            self.keys_ahead.store(keys, Ordering::Relaxed);
            let behind = |_| Code::NotResponding.because("the application has stopped taking keys");
            timeout(CATCH_UP * 2, self.await_active_window()).await.map_err(behind)?.ok();
        }
        Ok(())
    }

    /// An application reads the map when it handles a key, so it must catch up before the map changes.
    pub(super) async fn return_keycodes(&self) -> Reply<()> {
        let borrowed = self.numbers(self.root, self.atoms._COMPUTER_USE_KEYCODES)?;
        if borrowed.is_empty() {
            return Ok(());
        }
        timeout(CATCH_UP, self.await_active_window()).await.unwrap_or(Ok(()))?;
        for code in borrowed {
            self.connection.change_keyboard_mapping(1, code as u8, 2, &[0, 0])?;
        }
        self.connection.delete_property(self.root, self.atoms._COMPUTER_USE_KEYCODES)?;
        self.sync()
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
        let pid = self.numbers(active, atoms._NET_WM_PID).unwrap_or_default().first().copied();
        let pid = pid.or_else(|| self.process_behind(active)).unwrap_or(0);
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
