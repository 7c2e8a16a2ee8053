//! What a person does in one application, as lines of JSON. Input to any other is dropped here.

use std::error::Error;
use std::io::Read;

use computer_core::Point;
use serde_json::{Value, json};
use x11rb::connection::Connection;
use x11rb::protocol::record::{self, ConnectionExt as _, Range8};
use x11rb::protocol::shape::SK;
use x11rb::protocol::xfixes::ConnectionExt as _;
use x11rb::protocol::xproto::{
    self, ChangeGCAux, ConnectionExt, CreateGCAux, CreateWindowAux, FocusInEvent, KeyButMask, KeyPressEvent,
    NotifyDetail, Rectangle, WindowClass,
};
use x11rb::x11_utils::TryParse;
use xkeysym::Keysym;

use super::{Reply, X11};

const FROM_SERVER: u8 = 0;
const START_OF_DATA: u8 = 4;
const EVENT_BYTES: usize = 32;
const SECOND_GROUP: u16 = 1 << 13;
const RED: u32 = 0xb3_26_1e;
const MODIFIERS: [(KeyButMask, &str); 4] = [
    (KeyButMask::CONTROL, "ctrl"),
    (KeyButMask::MOD1, "alt"),
    (KeyButMask::SHIFT, "shift"),
    (KeyButMask::MOD4, "super"),
];

/// Watches the application that has a window of that title, until `stop_key` is pressed or stdin closes.
pub fn watch(title: &str, stop_key: &str) -> Result<(), Box<dyn Error>> {
    let x11 = X11::connect(Default::default()).map_err(|error| error.message)?;
    let windows = x11.list_windows()?.unwrap_or_default();
    let window = windows.iter().rfind(|window| window.title == title).ok_or("it is no X11 window")?;
    let pid = x11.process_behind(super::windows::id(window)).ok_or("it runs on another machine")?;
    x11.show_banner(&format!("Recording. Press {stop_key} to stop."))?;
    std::thread::spawn(|| {
        _ = std::io::stdin().read_to_end(&mut vec![]);
        std::process::exit(0)
    });
    // Unlike raw events, RECORD's tell where the pointer was and which modifiers were down at that moment.
    let (stream, _) = x11rb::connect(None)?;
    let device_events = Range8 { first: xproto::KEY_PRESS_EVENT, last: xproto::BUTTON_RELEASE_EVENT };
    let delivered_events = Range8 { first: xproto::FOCUS_IN_EVENT, last: xproto::FOCUS_IN_EVENT };
    let range = record::Range { device_events, delivered_events, ..Default::default() };
    let context = stream.generate_id()?;
    // By the time that a key is read, it may have closed another application's window, and so moved the focus.
    let mut had_focus = true;
    stream.record_create_context(context, 0, &[record::CS::ALL_CLIENTS.into()], &[range])?.check()?;
    for reply in stream.record_enable_context(context)? {
        let reply = reply?;
        if reply.category == START_OF_DATA {
            println!("{}", json!({"kind": "ready"}));
        }
        for bytes in reply.data.chunks(EVENT_BYTES).filter(|_| reply.category == FROM_SERVER) {
            if bytes[0] == xproto::FOCUS_IN_EVENT {
                let (focus, _) = FocusInEvent::try_parse(bytes)?;
                if focus.detail != NotifyDetail::POINTER {
                    had_focus = x11.is_of(focus.event, pid).unwrap_or(false);
                }
                continue;
            }
            // A button's event has the same fields.
            let (event, _) = KeyPressEvent::try_parse(bytes)?;
            if event.response_type == xproto::KEY_PRESS_EVENT && name_of(x11.symbol_of(&event)?) == stop_key {
                return Ok(());
            }
            if event.response_type == xproto::KEY_PRESS_EVENT && !had_focus {
                continue;
            }
            // An error means that a window has closed meanwhile.
            if let Ok(Some(line)) = x11.gesture_of(&event, pid) {
                println!("{line}");
            }
        }
    }
    Ok(())
}

fn name_of(symbol: Keysym) -> String {
    match symbol.key_char().filter(|character| !character.is_control()) {
        Some(character) => character.into(),
        None => symbol.name().unwrap_or_default().trim_start_matches("XK_").into(),
    }
}

impl X11 {
    fn gesture_of(&self, event: &KeyPressEvent, pid: u32) -> Reply<Option<Value>> {
        let held = MODIFIERS.iter().filter(|(mask, _)| event.state.contains(*mask));
        let modifiers: Vec<_> = held.map(|(_, name)| name).collect();
        let point = Point { x: event.root_x.into(), y: event.root_y.into() };
        let button = |kind| json!({"kind": kind, "button": event.detail, "x": point.x, "y": point.y, "modifiers": modifiers});
        Ok(match event.response_type {
            xproto::KEY_PRESS_EVENT if self.has_keyboard(pid)? => {
                let symbol = self.symbol_of(event)?;
                let line = json!({"kind": "key", "key": name_of(symbol), "modifiers": modifiers});
                (!symbol.is_modifier_key()).then_some(line)
            }
            xproto::BUTTON_PRESS_EVENT if self.process_at(point)? == Some(pid) => Some(button("press")),
            xproto::BUTTON_RELEASE_EVENT if self.process_at(point)? == Some(pid) => Some(button("release")),
            _ => None,
        })
    }

    /// A window manager may hear of the focus only on its own frame around the application's window.
    fn is_of(&self, window: u32, pid: u32) -> Reply<bool> {
        let is_own = |id| self.process_behind(id) == Some(pid);
        Ok(is_own(window)
            || window != self.root
                && self.connection.query_tree(window)?.reply()?.children.into_iter().any(is_own))
    }

    /// A screen locker may grab the keyboard and leave the focus where it was.
    fn has_keyboard(&self, pid: u32) -> Reply<bool> {
        let focus = self.connection.get_input_focus()?.reply()?.focus;
        if focus <= 1 || self.process_behind(focus) != Some(pid) {
            return Ok(false);
        }
        let top = self.child_at(self.root, self.geometry(self.frame_of(focus)?)?.centre())?;
        Ok(!self.floating()?.contains(&top) || self.process_behind(top) == Some(pid))
    }

    fn process_at(&self, point: Point) -> Reply<Option<u32>> {
        let mut window = self.root;
        while let child @ 1.. = self.child_at(window, point)? {
            window = child;
        }
        Ok(self.process_behind(window))
    }

    /// The core protocol lists a key's symbols in pairs: the first layout, the second, then the third level.
    fn symbol_of(&self, event: &KeyPressEvent) -> Reply<Keysym> {
        let symbols = self.connection.get_keyboard_mapping(event.detail, 1)?.reply()?.keysyms;
        let at = |column: usize| symbols.get(column).copied().filter(|&raw| raw != 0).map(Keysym::new);
        let has = |mask| event.state.contains(mask);
        let pair = match (has(KeyButMask::MOD5), u16::from(event.state) & SECOND_GROUP != 0) {
            (true, _) => 4,
            (_, true) => 2,
            _ => 0,
        };
        let plain = at(pair).or(at(0)).unwrap_or_default();
        let shifted = at(pair + 1).unwrap_or(plain);
        let is_locked = has(KeyButMask::LOCK) && shifted.key_char().is_some_and(char::is_uppercase)
            || has(KeyButMask::MOD2) && shifted.is_keypad_key();
        Ok(if has(KeyButMask::SHIFT) != is_locked { shifted } else { plain })
    }

    /// It lets clicks through, and goes with our connection.
    fn show_banner(&self, text: &str) -> Result<(), Box<dyn Error>> {
        let connection = &self.connection;
        let id = || connection.generate_id();
        let (window, picture, font, pen, nothing) = (id()?, id()?, id()?, id()?, id()?);
        let screen = connection.get_geometry(self.root)?.reply()?;
        // Every server has this font, whose letters are 6 pixels wide.
        let (width, height) = (text.len() as u16 * 6 + 32, 26);
        connection.open_font(font, b"fixed")?;
        connection.create_pixmap(screen.depth, picture, self.root, width, height)?;
        connection.create_gc(pen, picture, &CreateGCAux::new().foreground(RED).background(RED).font(font))?;
        connection.poly_fill_rectangle(picture, pen, &[Rectangle { x: 0, y: 0, width, height }])?;
        connection.change_gc(pen, &ChangeGCAux::new().foreground(0xff_ff_ff))?;
        connection.image_text8(picture, pen, 16, 17, text.as_bytes())?;
        let (x, class) = (screen.width.saturating_sub(width) as i16 / 2, WindowClass::INPUT_OUTPUT);
        let floating = CreateWindowAux::new().override_redirect(1).background_pixmap(picture);
        connection.create_window(0, window, self.root, x, 0, width, height, 0, class, 0, &floating)?;
        connection.xfixes_query_version(2, 0)?.reply()?;
        connection.xfixes_create_region(nothing, &[])?;
        connection.xfixes_set_window_shape_region(window, SK::INPUT, 0, 0, nothing)?;
        Ok(connection.map_window(window)?.check()?)
    }
}
