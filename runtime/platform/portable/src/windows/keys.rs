//! The core's input as the events that `SendInput` takes.

use computer_core::wire::{Button, Direction};
use computer_core::{Input, Keystroke, NamedKey, Point};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;

const MOST_NOTCHES: f64 = 500.0;
/// About how far a notch scrolls, in pixels at 96 DPI.
const NOTCH_PIXELS: f64 = 60.0;
const NOTCH: i32 = 120;
/// Excel's shortcut for its Name Box.
const ADDRESS_FIELD: [VIRTUAL_KEY; 2] = [VK_LMENU, VK_F3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fake {
    Move(Point),
    Wheel {
        sideways: bool,
        delta: i32,
    },
    /// A key or a physical button of the mouse, going down or up.
    Key(VIRTUAL_KEY, bool),
    /// A UTF-16 unit, whatever the layout.
    Unit(u16, bool),
}

impl Fake {
    pub fn stroke(&self) -> Option<(VIRTUAL_KEY, bool)> {
        if let Self::Key(key, down) = *self { Some((key, down)) } else { None }
    }

    pub fn clicks(&self) -> bool {
        matches!(*self, Self::Key(key, true) if button_flags(key, true).is_some())
    }

    pub fn types(&self) -> bool {
        matches!(self, Self::Key(_, true) | Self::Unit(_, true)) && !self.clicks()
    }
}

/// `None` for a key of the keyboard.
pub fn button_flags(key: VIRTUAL_KEY, down: bool) -> Option<MOUSE_EVENT_FLAGS> {
    let (press, release) = match key {
        VK_LBUTTON => (MOUSEEVENTF_LEFTDOWN, MOUSEEVENTF_LEFTUP),
        VK_MBUTTON => (MOUSEEVENTF_MIDDLEDOWN, MOUSEEVENTF_MIDDLEUP),
        VK_RBUTTON => (MOUSEEVENTF_RIGHTDOWN, MOUSEEVENTF_RIGHTUP),
        _ => return None,
    };
    Some(if down { press } else { release })
}

/// Without that mark, these are taken for keys of the number pad.
pub fn is_extended(key: VIRTUAL_KEY) -> bool {
    matches!(key, VK_PRIOR..=VK_DOWN | VK_SNAPSHOT | VK_INSERT | VK_DELETE | VK_LWIN | VK_APPS)
}

fn named(key: NamedKey) -> VIRTUAL_KEY {
    match key {
        NamedKey::Control => VK_LCONTROL,
        NamedKey::Shift => VK_LSHIFT,
        NamedKey::Alt => VK_LMENU,
        NamedKey::Super => VK_LWIN,
        NamedKey::Enter => VK_RETURN,
        NamedKey::Escape => VK_ESCAPE,
        NamedKey::Tab => VK_TAB,
        NamedKey::Backspace => VK_BACK,
        NamedKey::Delete => VK_DELETE,
        NamedKey::Insert => VK_INSERT,
        NamedKey::Home => VK_HOME,
        NamedKey::End => VK_END,
        NamedKey::PageUp => VK_PRIOR,
        NamedKey::PageDown => VK_NEXT,
        NamedKey::Up => VK_UP,
        NamedKey::Down => VK_DOWN,
        NamedKey::Left => VK_LEFT,
        NamedKey::Right => VK_RIGHT,
        NamedKey::Menu => VK_APPS,
        NamedKey::CapsLock => VK_CAPITAL,
        NamedKey::PrintScreen => VK_SNAPSHOT,
    }
}

fn stroke(chord: &[VIRTUAL_KEY]) -> Vec<Fake> {
    let presses = chord.iter().map(|&key| Fake::Key(key, true));
    presses.chain(chord.iter().rev().map(|&key| Fake::Key(key, false))).collect()
}

fn typed(character: char) -> Vec<Fake> {
    match character {
        '\n' | '\r' => stroke(&[VK_RETURN]),
        '\t' => stroke(&[VK_TAB]),
        _ => (character.encode_utf16(&mut [0; 2]).iter())
            .flat_map(|&unit| [Fake::Unit(unit, true), Fake::Unit(unit, false)])
            .collect(),
    }
}

/// The keyboard and the mouse as they are set up.
pub struct Devices<'a> {
    /// A character's key on the layout, and whether it needs Shift.
    pub layout: &'a dyn Fn(char) -> Option<(VIRTUAL_KEY, bool)>,
    pub caps_lock: bool,
    /// The right button is the main one.
    pub left_handed: bool,
    /// The monitor's DPI over 96.
    pub scale: f64,
    /// What we hold down.
    pub down: Vec<VIRTUAL_KEY>,
}

impl Devices<'_> {
    pub fn fakes(mut self, inputs: &[Input<'_>]) -> Vec<Fake> {
        inputs.iter().flat_map(|input| self.play(input)).collect()
    }

    fn play(&mut self, input: &Input<'_>) -> Vec<Fake> {
        match *input {
            Input::Move(point) => vec![Fake::Move(point)],
            Input::Button(Button::Middle, down) => vec![Fake::Key(VK_MBUTTON, down)],
            Input::Button(button, down) => {
                let is_left = (button == Button::Left) != self.left_handed;
                vec![Fake::Key(if is_left { VK_LBUTTON } else { VK_RBUTTON }, down)]
            }
            Input::Wheel { direction, pixels, .. } => {
                let notches =
                    (f64::from(pixels) / NOTCH_PIXELS / self.scale).round().clamp(1.0, MOST_NOTCHES);
                let sideways = matches!(direction, Direction::Left | Direction::Right);
                let delta =
                    if matches!(direction, Direction::Up | Direction::Right) { NOTCH } else { -NOTCH };
                vec![Fake::Wheel { sideways, delta }; notches as usize]
            }
            Input::Key(Keystroke::Named(key), down) => {
                self.down.retain(|&other| other != named(key));
                self.down.extend(down.then_some(named(key)));
                vec![Fake::Key(named(key), down)]
            }
            Input::Key(Keystroke::Function(number), down) => {
                vec![Fake::Key(VK_F1 + u16::from(number) - 1, down)]
            }
            Input::Key(Keystroke::Character(character), down) => self.character(character, down),
            Input::Text(text) => text.chars().flat_map(typed).collect(),
            Input::AddressField => stroke(&ADDRESS_FIELD),
        }
    }

    fn character(&self, character: char, down: bool) -> Vec<Fake> {
        let in_shortcut = self.down.iter().any(|key| matches!(*key, VK_LCONTROL | VK_LMENU | VK_LWIN));
        let found = match character {
            // Shortcuts go by these codes on every layout, a Russian or a French one too.
            'a'..='z' | '0'..='9' if in_shortcut => Some((character.to_ascii_uppercase() as u16, false)),
            _ => (self.layout)(character)
                .map(|(key, shifted)| (key, shifted != (self.caps_lock && character.is_alphabetic()))),
        };
        match found {
            // The right one, so that a chord's own Shift stays down.
            Some((key, true)) if down => vec![Fake::Key(VK_RSHIFT, true), Fake::Key(key, true)],
            Some((key, true)) => vec![Fake::Key(key, false), Fake::Key(VK_RSHIFT, false)],
            Some((key, false)) => vec![Fake::Key(key, down)],
            None if down => typed(character),
            None => vec![],
        }
    }
}

#[cfg(test)]
mod tests {
    use computer_core::Rect;

    use super::*;

    fn english(character: char) -> Option<(VIRTUAL_KEY, bool)> {
        character
            .is_ascii_alphabetic()
            .then(|| (character.to_ascii_uppercase() as u16, character.is_uppercase()))
    }

    fn devices() -> Devices<'static> {
        Devices { layout: &english, caps_lock: false, left_handed: false, scale: 1.0, down: vec![] }
    }

    fn chord(keys: &[&str]) -> Vec<Input<'static>> {
        let key = |name: &&str, down| Input::Key(name.parse().unwrap(), down);
        keys.iter()
            .map(|name| key(name, true))
            .chain(keys.iter().rev().map(|name| key(name, false)))
            .collect()
    }

    #[test]
    fn text_goes_as_utf16_but_for_its_line_breaks() {
        let fakes = devices().fakes(&[Input::Text("é🙂\n")]);
        let pressed: Vec<_> = fakes.iter().copied().filter(Fake::types).collect();
        let units = [0xe9, 0xd83d, 0xde42].map(|unit| Fake::Unit(unit, true));
        assert_eq!((pressed, fakes.len()), ([&units[..], &[Fake::Key(VK_RETURN, true)]].concat(), 8));
    }

    #[test]
    fn a_shortcut_works_on_a_layout_that_lacks_its_letter() {
        let russian = || Devices { layout: &|_| None, ..devices() };
        assert_eq!(russian().fakes(&chord(&["ctrl", "s"])), stroke(&[VK_LCONTROL, VK_S]));
        assert_eq!(russian().fakes(&chord(&["s"])), typed('s'));
        assert_eq!(Devices { down: vec![VK_LCONTROL], ..russian() }.fakes(&chord(&["s"])), stroke(&[VK_S]));
    }

    #[test]
    fn caps_lock_does_not_change_a_letter() {
        let locked = || Devices { caps_lock: true, ..devices() };
        assert_eq!(devices().fakes(&chord(&["A"])), stroke(&[VK_RSHIFT, VK_A]));
        assert_eq!(locked().fakes(&chord(&["A"])), stroke(&[VK_A]));
        assert_eq!(locked().fakes(&chord(&["a"])), stroke(&[VK_RSHIFT, VK_A]));
    }

    #[test]
    fn named_keys_have_their_codes() {
        assert_eq!(devices().fakes(&chord(&["shift", "f24"])), stroke(&[VK_LSHIFT, VK_F24]));
        assert!([NamedKey::Left, NamedKey::PageUp, NamedKey::Delete].map(named).into_iter().all(is_extended));
        assert!(!is_extended(VK_RETURN));
    }

    #[test]
    fn a_left_click_is_the_main_button_for_the_left_handed_too() {
        let fakes = Devices { left_handed: true, ..devices() }.fakes(&[Input::Button(Button::Left, true)]);
        assert_eq!(fakes, [Fake::Key(VK_RBUTTON, true)]);
        assert!(fakes[0].clicks() && !fakes[0].types());
    }

    #[test]
    fn the_wheel_turns_toward_the_person_to_go_down() {
        let wheel = Input::Wheel { direction: Direction::Down, pixels: 360, pane: Rect::default() };
        let fakes = Devices { scale: 2.0, ..devices() }.fakes(&[wheel]);
        assert_eq!(fakes, [Fake::Wheel { sideways: false, delta: -120 }; 3]);
    }
}
