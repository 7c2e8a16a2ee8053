//! Input as single presses and moves, which every display sends in its own way.

use computer_core::wire::{Button, Direction};
use computer_core::{Input, Keystroke, NamedKey, Point};
use xkeysym::Keysym;

const MOST_NOTCHES: f64 = 500.0;
/// LibreOffice's shortcut for its Name Box.
const ADDRESS_FIELD: [Keystroke; 3] =
    [Keystroke::Named(NamedKey::Control), Keystroke::Named(NamedKey::Shift), Keystroke::Function(5)];

#[derive(Clone, Copy, PartialEq)]
pub enum Fake<K = Keysym> {
    Move(Point),
    Button(Button, bool),
    Notch(Direction),
    Key(K, bool),
}

impl<K: Copy> Fake<K> {
    pub fn pressed_key(&self) -> Option<K> {
        if let Self::Key(key, true) = *self { Some(key) } else { None }
    }

    /// Whether it acts on what lies under the pointer.
    pub fn is_aimed(&self) -> bool {
        matches!(self, Self::Button(_, true) | Self::Notch(_))
    }
}

/// `notch` tells how many pixels one notch of the wheel scrolls a pane of the given length.
pub fn fakes(inputs: &[Input<'_>], notch: impl Fn(i32) -> f64) -> Vec<Fake> {
    let each = |input: &Input<'_>| match *input {
        Input::Move(point) => vec![Fake::Move(point)],
        Input::Button(button, down) => vec![Fake::Button(button, down)],
        Input::Wheel { direction, pixels, pane } => {
            let length =
                if matches!(direction, Direction::Up | Direction::Down) { pane.height } else { pane.width };
            let notches = (f64::from(pixels) / notch(length)).round().clamp(1.0, MOST_NOTCHES);
            vec![Fake::Notch(direction); notches as usize]
        }
        Input::Key(key, down) => vec![Fake::Key(keysym(key), down)],
        Input::Text(text) => text.chars().flat_map(|each| stroke(&[Keystroke::Character(each)])).collect(),
        Input::AddressField => stroke(&ADDRESS_FIELD),
    };
    inputs.iter().flat_map(each).collect()
}

/// Cut between the clicks of a double click, which must not arrive together: Qt and File Roller would see none.
pub fn bursts(fakes: &[Fake]) -> impl Iterator<Item = &[Fake]> {
    fakes.chunk_by(|last, next| !matches!((last, next), (Fake::Button(_, false), Fake::Button(_, true))))
}

fn stroke(chord: &[Keystroke]) -> Vec<Fake> {
    let keys = || chord.iter().map(|&key| keysym(key));
    keys().map(|key| Fake::Key(key, true)).chain(keys().rev().map(|key| Fake::Key(key, false))).collect()
}

pub fn keysym(key: Keystroke) -> Keysym {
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
