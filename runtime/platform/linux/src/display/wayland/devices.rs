//! Our own keyboard and pointer, where the compositor lets a client add them.

use std::collections::BTreeSet;
use std::io::Write;
use std::os::fd::AsFd;
use std::sync::OnceLock;

use computer_core::wire::Direction;
use computer_core::{Rect, Result};
use parking_lot::Mutex;
use rustix::time::{ClockId, clock_gettime};
use wayland_client::delegate_noop;
use wayland_client::protocol::wl_keyboard::KeymapFormat;
use wayland_client::protocol::wl_pointer::{Axis, ButtonState};
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_protocols_misc::zwp_virtual_keyboard_v1::client::zwp_virtual_keyboard_manager_v1::ZwpVirtualKeyboardManagerV1;
use wayland_protocols_misc::zwp_virtual_keyboard_v1::client::zwp_virtual_keyboard_v1::ZwpVirtualKeyboardV1;
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_manager_v1::ZwlrVirtualPointerManagerV1;
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_v1::ZwlrVirtualPointerV1;
use xkeysym::Keysym;

use super::layout::{MODIFIERS, OwnLayout, button_code};
use super::link::{Link, Listener, lost, shared_file};
use crate::display::keys::Fake;

/// The distance that goes with one notch of a wheel. GTK counts it as one step.
const NOTCH: f64 = 10.0;

delegate_noop!(Listener: ZwpVirtualKeyboardManagerV1);
delegate_noop!(Listener: ZwpVirtualKeyboardV1);
delegate_noop!(Listener: ZwlrVirtualPointerManagerV1);
delegate_noop!(Listener: ZwlrVirtualPointerV1);

#[derive(Default)]
struct State {
    layout: OwnLayout,
    has_keymap: bool,
    down: BTreeSet<u16>,
    time: u32,
}

pub struct Devices {
    seat: WlSeat,
    makers: (ZwpVirtualKeyboardManagerV1, ZwlrVirtualPointerManagerV1),
    made: OnceLock<(ZwpVirtualKeyboardV1, ZwlrVirtualPointerV1)>,
    state: Mutex<State>,
}

impl Devices {
    pub fn offered(link: &Link) -> Option<Self> {
        let (seat, makers) = (link.seat.clone()?, (link.bind(1..=1)?, link.bind(1..=1)?));
        let devices = Self { seat, makers, made: OnceLock::new(), state: Mutex::default() };
        // Applications take a moment to listen to a kind of device that the seat did not have.
        if !link.told.lock().has_devices {
            devices.prepare(link, &[]).and_then(|()| link.flush()).ok()?;
        }
        Some(devices)
    }

    fn made(&self, link: &Link) -> &(ZwpVirtualKeyboardV1, ZwlrVirtualPointerV1) {
        self.made.get_or_init(|| {
            let (keyboards, pointers) = &self.makers;
            let keyboard = keyboards.create_virtual_keyboard(&self.seat, &link.queue, ());
            (keyboard, pointers.create_virtual_pointer(Some(&self.seat), &link.queue, ()))
        })
    }

    pub fn has_room_for(&self, symbols: &[Keysym]) -> bool {
        self.state.lock().layout.has_room_for(symbols)
    }

    pub fn make_room(&self) {
        self.state.lock().layout = OwnLayout::default();
    }

    /// The compositor may have given our keyboard the person's keymap.
    pub fn doubt_keymap(&self) {
        self.state.lock().has_keymap = false;
    }

    /// Sees to it that the keyboard has keys for them.
    pub fn prepare(&self, link: &Link, symbols: &[Keysym]) -> Result<()> {
        let mut state = self.state.lock();
        if state.layout.add(symbols) || !state.has_keymap {
            let (keymap, mut file) = (state.layout.keymap(), shared_file()?);
            file.write_all(keymap.as_bytes()).map_err(lost)?;
            self.made(link).0.keymap(KeymapFormat::XkbV1.into(), file.as_fd(), keymap.len() as u32);
            state.has_keymap = true;
        }
        Ok(())
    }

    pub fn send(&self, link: &Link, fake: Fake) {
        let ((keyboard, pointer), mut state) = (self.made(link), self.state.lock());
        let time = state.tick();
        match fake {
            Fake::Key(symbol, down) => return state.press(keyboard, symbol, down),
            Fake::Move(point) => {
                let all = Rect::around(&link.outputs().iter().map(|output| output.area).collect::<Vec<_>>());
                let [x, y, width, height] =
                    [point.x - all.x, point.y - all.y, all.width, all.height].map(|n| n.max(0) as u32 * 8);
                // Twice, in eighths of the pixel: the first move may only enter a menu, which then takes no click.
                pointer.motion_absolute(time, x + 3, y + 3, width, height);
                pointer.frame();
                pointer.motion_absolute(time, x + 2, y + 2, width, height);
            }
            Fake::Button(button, down) => {
                let state = if down { ButtonState::Pressed } else { ButtonState::Released };
                pointer.button(time, button_code(button).into(), state);
            }
            Fake::Notch(direction) => {
                let (axis, step) = match direction {
                    Direction::Up => (Axis::VerticalScroll, -1),
                    Direction::Down => (Axis::VerticalScroll, 1),
                    Direction::Left => (Axis::HorizontalScroll, -1),
                    Direction::Right => (Axis::HorizontalScroll, 1),
                };
                pointer.axis_discrete(time, axis, NOTCH * f64::from(step), step);
            }
        }
        pointer.frame();
    }
}

impl State {
    /// The time of real devices, in milliseconds that wrap around.
    fn tick(&mut self) -> u32 {
        let now = clock_gettime(ClockId::Monotonic);
        self.time = (now.tv_sec * 1000 + now.tv_nsec / 1_000_000) as u32;
        self.time
    }

    fn press(&mut self, keyboard: &ZwpVirtualKeyboardV1, symbol: Keysym, down: bool) {
        let mut codes = self.layout.keys(symbol).unwrap_or_default();
        if !down {
            codes.reverse();
        }
        for code in codes {
            if !(if down { self.down.insert(code) } else { self.down.remove(&code) }) {
                continue;
            }
            keyboard.key(self.time, code.into(), down.into());
            // The compositor does not work these out for a virtual keyboard.
            if MODIFIERS.iter().any(|&(modifier, _)| modifier == code) {
                let held = MODIFIERS.iter().filter(|(modifier, _)| self.down.contains(modifier));
                keyboard.modifiers(held.map(|(_, mask)| mask).sum(), 0, 0, 0);
            }
        }
    }
}
