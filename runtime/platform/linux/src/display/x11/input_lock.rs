//! Who has the keyboard and the pointer: a window, a screen locker, or one of several runtimes.

use computer_core::{Point, Pointer, Window};
use x11rb::protocol::xinput::{ConnectionExt as _, Device, InputStateData};
use x11rb::protocol::xproto::{self, AtomEnum, ConnectionExt, GrabMode, GrabStatus, KeyButMask};

use super::windows::{id, unless_closed};
use super::{Reply, X11};

/// The window that input is meant for.
#[derive(Clone, Copy)]
pub(super) struct Receiver<'a> {
    pub window: &'a Window,
    /// A menu grabs the keyboard even where it has no window of its own.
    pub has_inner_menu: bool,
}

impl X11 {
    /// A selection serves as the lock, since the server frees it when its owner dies.
    pub(super) fn lock_input(&self) -> Reply<bool> {
        let selection = self.atoms._COMPUTER_USE_INPUT;
        self.connection.grab_server()?;
        let owner = self.connection.get_selection_owner(selection)?.reply().map(|reply| reply.owner);
        let is_free = owner.is_ok_and(|owner| [x11rb::NONE, self.own_window].contains(&owner));
        if is_free {
            self.connection.set_selection_owner(self.own_window, selection, x11rb::CURRENT_TIME)?;
        }
        self.connection.ungrab_server()?;
        self.sync().map(|()| is_free)
    }

    pub(super) fn unlock_input(&self) -> Reply<()> {
        self.connection.set_selection_owner(
            x11rb::NONE,
            self.atoms._COMPUTER_USE_INPUT,
            x11rb::CURRENT_TIME,
        )?;
        self.sync()
    }

    /// The devices through which programs, this one among them, make input.
    pub(super) fn xtest_devices(&self) -> Reply<Vec<u16>> {
        let (mark, any) = (self.atoms.XTEST_DEVICE, AtomEnum::ANY.into());
        let mut devices = vec![];
        for device in self.connection.xinput_xi_query_device(Device::ALL)?.reply()?.infos {
            let property = self.connection.xinput_xi_get_property(device.deviceid, false, mark, any, 0, 1)?;
            devices.extend((property.reply()?.type_ != x11rb::NONE).then_some(device.deviceid));
        }
        Ok(devices)
    }

    /// Asks the server what is down, so that it works for a runtime that has died too.
    pub(super) fn let_go(&self) -> Reply<()> {
        for &device in &self.xtest {
            for class in self.connection.xinput_query_device_state(device as u8)?.reply()?.classes {
                let (kind, down) = match class.data {
                    InputStateData::Button(state) => (xproto::BUTTON_RELEASE_EVENT, state.buttons),
                    InputStateData::Key(state) => (xproto::KEY_RELEASE_EVENT, state.keys),
                    _ => continue,
                };
                let mut codes =
                    (0..=u8::MAX).filter(|code| down[usize::from(code / 8)] >> (code % 8) & 1 == 1);
                codes.try_for_each(|code| self.fake(kind, code))?;
            }
        }
        self.sync()
    }

    pub(super) fn read_pointer(&self) -> Reply<Pointer> {
        let pointer = self.connection.query_pointer(self.root)?.reply()?;
        let modifiers = KeyButMask::SHIFT | KeyButMask::CONTROL | KeyButMask::MOD1 | KeyButMask::MOD4;
        let buttons = KeyButMask::BUTTON1 | KeyButMask::BUTTON2 | KeyButMask::BUTTON3;
        let at = Point { x: pointer.root_x.into(), y: pointer.root_y.into() };
        Ok(Pointer { at, held: pointer.mask.intersects(modifiers | buttons) })
    }

    /// A grab for a window that is not shown always fails, and says whether another client has one.
    fn is_keyboard_grabbed(&self) -> Reply<bool> {
        let (now, mode) = (x11rb::CURRENT_TIME, GrabMode::ASYNC);
        let grab = self.connection.grab_keyboard(false, self.own_window, now, mode, mode)?.reply()?;
        Ok(grab.status == GrabStatus::ALREADY_GRABBED)
    }

    pub(super) fn why_keys_would_miss(&self, receiver: Receiver) -> Reply<Option<&'static str>> {
        let Receiver { window, has_inner_menu } = receiver;
        let has_popup = || self.floating().map(|all| all.iter().any(|&own| self.is_kin(own, id(window))));
        if !has_inner_menu && self.is_keyboard_grabbed()? {
            return Ok(
                (!has_popup()?).then_some("cannot get keys while another application holds the keyboard")
            );
        }
        let mut focus = self.connection.get_input_focus()?.reply()?.focus;
        if focus != id(window) && self.is_kin(focus, id(window)) && self.floating()?.contains(&focus) {
            return Ok(None);
        }
        while focus != id(window) {
            match unless_closed(self.connection.query_tree(focus)?.reply())? {
                Some(tree) => focus = tree.parent,
                None => return Ok(Some("lost the focus")),
            }
        }
        Ok(None)
    }

    /// A locker covers each monitor and holds the keyboard.
    pub(super) fn is_under_a_locker(&self) -> Reply<bool> {
        if !self.is_keyboard_grabbed()? {
            return Ok(false);
        }
        let covers =
            self.floating()?.into_iter().filter_map(|own| self.geometry(own).ok()).collect::<Vec<_>>();
        Ok(self.list_monitors()?.iter().all(|&monitor| covers.iter().any(|own| own.encloses(monitor))))
    }
}
