//! The core's input as Quartz events. Each carries what macOS would have added to a person's: the
//! modifiers that are down, the number of a click, and whether a move is a drag.

use std::time::Duration;

use computer_core::wire::{Button, Direction};
use computer_core::{Code, Input, Keystroke, NamedKey, Point, Result};
use serde::Serialize;

/// Buttons have codes beyond the keys', in Quartz's order.
pub const FIRST_BUTTON: u16 = 128;
const BUTTONS: [Button; 3] = [Button::Left, Button::Right, Button::Middle];

const COMMAND: u16 = 0x37;
const SHIFT: u16 = 0x38;
const OPTION: u16 = 0x3a;
const CONTROL: u16 = 0x3b;
/// For a shifted character, so that a chord's own Shift stays down.
const RIGHT_SHIFT: u16 = 0x3c;
const RETURN: u16 = 0x24;
const TAB: u16 = 0x30;
const SPACE: u16 = 0x31;
const FUNCTION_KEYS: [u16; 20] = [
    0x7a, 0x78, 0x63, 0x76, 0x60, 0x61, 0x62, 0x64, 0x65, 0x6d, 0x67, 0x6f, 0x69, 0x6b, 0x71, 0x6a, 0x40,
    0x4f, 0x50, 0x5a,
];
/// LibreOffice's shortcut for its Name Box.
const ADDRESS_FIELD: [u16; 3] = [COMMAND, SHIFT, FUNCTION_KEYS[4]];

const SHIFT_FLAG: u64 = 1 << 17;
const CONTROL_FLAG: u64 = 1 << 18;
const OPTION_FLAG: u64 = 1 << 19;
const COMMAND_FLAG: u64 = 1 << 20;
const NUMBER_PAD_FLAG: u64 = 1 << 21;
const FUNCTION_FLAG: u64 = 1 << 23;
pub const MODIFIER_FLAGS: u64 = SHIFT_FLAG | CONTROL_FLAG | OPTION_FLAG | COMMAND_FLAG;

fn modifier_flag(code: u16) -> u64 {
    match code {
        SHIFT | RIGHT_SHIFT => SHIFT_FLAG,
        CONTROL => CONTROL_FLAG,
        OPTION => OPTION_FLAG,
        COMMAND => COMMAND_FLAG,
        _ => 0,
    }
}

/// A keyboard sets these by itself, and the system's shortcuts ask for them.
fn own_flags(code: u16) -> u64 {
    match code {
        0x7b..=0x7e => FUNCTION_FLAG | NUMBER_PAD_FLAG,
        0x72..=0x75 | 0x77 | 0x79 => FUNCTION_FLAG,
        _ if FUNCTION_KEYS.contains(&code) => FUNCTION_FLAG,
        _ => 0,
    }
}

fn named(key: NamedKey) -> Option<u16> {
    Some(match key {
        NamedKey::Control => CONTROL,
        NamedKey::Shift => SHIFT,
        NamedKey::Alt => OPTION,
        NamedKey::Super => COMMAND,
        NamedKey::Enter => RETURN,
        NamedKey::Escape => 0x35,
        NamedKey::Tab => TAB,
        NamedKey::Backspace => 0x33,
        NamedKey::Delete => 0x75,
        NamedKey::Home => 0x73,
        NamedKey::End => 0x77,
        NamedKey::PageUp => 0x74,
        NamedKey::PageDown => 0x79,
        NamedKey::Left => 0x7b,
        NamedKey::Right => 0x7c,
        NamedKey::Down => 0x7d,
        NamedKey::Up => 0x7e,
        NamedKey::Menu => 0x6e,
        NamedKey::Insert | NamedKey::CapsLock | NamedKey::PrintScreen => return None,
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Kind {
    /// With the button that is down, if any.
    Move(Option<Button>),
    Button {
        button: Button,
        down: bool,
        clicks: i64,
    },
    /// In pixels, by which the content moves right and down.
    Wheel {
        x: i32,
        y: i32,
    },
    /// A character takes the place of what the layout would make of the key.
    Key {
        code: u16,
        down: bool,
        character: Option<char>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fake {
    pub kind: Kind,
    pub at: Point,
    pub flags: u64,
}

impl Fake {
    /// Before the next event. Applications drop those that come closer than cua-driver sends them.
    pub fn pause(&self) -> Duration {
        Duration::from_millis(if matches!(self.kind, Kind::Button { down: true, .. }) { 28 } else { 8 })
    }

    pub fn stroke(&self) -> Option<(u16, bool)> {
        match self.kind {
            Kind::Button { button, down, .. } => Some((code_of(button), down)),
            Kind::Key { code, down, .. } => Some((code, down)),
            _ => None,
        }
    }
}

fn code_of(button: Button) -> u16 {
    FIRST_BUTTON + BUTTONS.iter().position(|&own| own == button).unwrap_or(0) as u16
}

fn button_of(code: u16) -> Option<Button> {
    BUTTONS.get(usize::from(code.checked_sub(FIRST_BUTTON)?)).copied()
}

/// The keyboard and the mouse as they are, and the events made so far.
pub struct Devices<'a> {
    /// A character's key and whether it needs Shift: with Command down, or without.
    layout: &'a dyn Fn(char, bool) -> Option<(u16, bool)>,
    pointer: Point,
    down: Vec<u16>,
    clicks: i64,
    fakes: Vec<Fake>,
}

impl<'a> Devices<'a> {
    pub fn new(
        layout: &'a dyn Fn(char, bool) -> Option<(u16, bool)>,
        pointer: Point,
        down: Vec<u16>,
    ) -> Self {
        Self { layout, pointer, down, clicks: 0, fakes: vec![] }
    }

    pub fn fakes(mut self, inputs: &[Input<'_>]) -> Result<Vec<Fake>> {
        inputs.iter().try_for_each(|input| self.play(input)).map(|()| self.fakes)
    }

    pub fn letting_go(mut self) -> Vec<Fake> {
        while let Some(&code) = self.down.last() {
            self.press(code, false, None);
        }
        self.fakes
    }

    fn flags(&self) -> u64 {
        self.down.iter().fold(0, |flags, &code| flags | modifier_flag(code))
    }

    fn push(&mut self, kind: Kind) {
        let own = if let Kind::Key { code, .. } = kind { own_flags(code) } else { 0 };
        self.fakes.push(Fake { kind, at: self.pointer, flags: self.flags() | own });
    }

    fn press(&mut self, code: u16, down: bool, character: Option<char>) {
        self.down.retain(|&other| other != code);
        self.down.extend(down.then_some(code));
        self.clicks += i64::from(down && code >= FIRST_BUTTON);
        self.push(match button_of(code) {
            Some(button) => Kind::Button { button, down, clicks: self.clicks.max(1) },
            None => Kind::Key { code, down, character },
        });
    }

    fn play(&mut self, input: &Input<'_>) -> Result<()> {
        let missing =
            |key: &dyn std::fmt::Debug| Code::Unsupported.because(format!("macOS takes no key {key:?}"));
        match *input {
            Input::Move(point) => {
                (self.pointer, self.clicks) = (point, 0);
                self.push(Kind::Move(self.down.iter().copied().find_map(button_of)));
            }
            Input::Button(button, down) => self.press(code_of(button), down, None),
            Input::Wheel { direction, pixels, .. } => self.push(match direction {
                Direction::Up => Kind::Wheel { x: 0, y: pixels },
                Direction::Down => Kind::Wheel { x: 0, y: -pixels },
                Direction::Left => Kind::Wheel { x: pixels, y: 0 },
                Direction::Right => Kind::Wheel { x: -pixels, y: 0 },
            }),
            Input::Key(Keystroke::Named(key), down) => {
                self.press(named(key).ok_or_else(|| missing(&key))?, down, None)
            }
            Input::Key(Keystroke::Function(number), down) => {
                let code = FUNCTION_KEYS.get(usize::from(number) - 1);
                self.press(*code.ok_or_else(|| missing(&format_args!("F{number}")))?, down, None);
            }
            Input::Key(Keystroke::Character(character), down) => {
                self.character(character, down).ok_or_else(|| missing(&character))?
            }
            Input::Text(text) => text.chars().for_each(|character| self.type_one(character)),
            Input::AddressField => {
                ADDRESS_FIELD.iter().for_each(|&code| self.press(code, true, None));
                ADDRESS_FIELD.iter().rev().for_each(|&code| self.press(code, false, None));
            }
        }
        Ok(())
    }

    /// `None` for a shortcut whose key the layout lacks, since any other key would be another shortcut.
    fn character(&mut self, character: char, down: bool) -> Option<()> {
        let in_chord = self.down.iter().any(|&code| matches!(code, COMMAND | CONTROL | OPTION | SHIFT));
        let found = (self.layout)(character, self.down.contains(&COMMAND));
        let (code, shifted) = found.or((!in_chord).then_some((0, false)))?;
        if shifted && down {
            self.press(RIGHT_SHIFT, true, None);
        }
        self.press(code, down, (!in_chord).then_some(character));
        if shifted && !down {
            self.press(RIGHT_SHIFT, false, None);
        }
        Some(())
    }

    fn type_one(&mut self, character: char) {
        for down in [true, false] {
            match character {
                '\n' | '\r' => self.press(RETURN, down, None),
                '\t' => self.press(TAB, down, None),
                ' ' => self.press(SPACE, down, Some(' ')),
                _ => self.press(
                    (self.layout)(character, false).map_or(0, |(code, _)| code),
                    down,
                    Some(character),
                ),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use computer_core::Rect;

    use super::*;

    const S: u16 = 1;
    const AT: Point = Point { x: 5, y: 6 };

    fn layout(character: char, _: bool) -> Option<(u16, bool)> {
        character.eq_ignore_ascii_case(&'s').then_some((S, character == 'S'))
    }

    fn fakes(down: &[u16], inputs: &[Input<'_>]) -> Result<Vec<(Kind, u64)>> {
        let fakes = Devices::new(&layout, AT, down.to_vec()).fakes(inputs)?;
        Ok(fakes.into_iter().map(|fake| (fake.kind, fake.flags)).collect())
    }

    fn chord(keys: &[&str]) -> Result<Vec<(Kind, u64)>> {
        let key = |name: &&str, down| Input::Key(name.parse().unwrap(), down);
        let ups = keys.iter().rev().map(|name| key(name, false));
        fakes(&[], &keys.iter().map(|name| key(name, true)).chain(ups).collect::<Vec<_>>())
    }

    fn key(code: u16, down: bool) -> Kind {
        Kind::Key { code, down, character: None }
    }

    #[test]
    fn a_shortcuts_events_carry_its_modifier_until_that_is_up() {
        let held = [key(COMMAND, true), key(S, true), key(S, false)].map(|kind| (kind, COMMAND_FLAG));
        assert_eq!(chord(&["cmd", "s"]).unwrap(), [&held[..], &[(key(COMMAND, false), 0)]].concat());
        assert_eq!(chord(&["ctrl", "left"]).unwrap()[1].1, CONTROL_FLAG | FUNCTION_FLAG | NUMBER_PAD_FLAG);
    }

    #[test]
    fn any_character_can_be_typed_but_no_shortcut_is_guessed() {
        let typed = fakes(&[], &[Input::Text("🙂\n")]).unwrap();
        assert_eq!(typed[0].0, Kind::Key { code: 0, down: true, character: Some('🙂') });
        assert_eq!(typed[2].0, key(RETURN, true));
        assert_eq!(
            chord(&["S"]).unwrap()[1],
            (Kind::Key { code: S, down: true, character: Some('S') }, SHIFT_FLAG)
        );
        for keys in [&["cmd", "é"][..], &["f21"], &["insert"]] {
            assert_eq!(chord(keys).unwrap_err().code, Code::Unsupported);
        }
    }

    #[test]
    fn clicks_are_counted_and_a_move_with_a_button_down_is_a_drag() {
        let click = [Input::Button(Button::Left, true), Input::Button(Button::Left, false)];
        let counts: Vec<_> = (fakes(&[], &[click.clone(), click].concat()).unwrap().into_iter())
            .map(|(kind, _)| if let Kind::Button { clicks, .. } = kind { clicks } else { 0 })
            .collect();
        assert_eq!(counts, [1, 1, 2, 2]);
        assert_eq!(
            fakes(&[FIRST_BUTTON], &[Input::Move(AT)]).unwrap(),
            [(Kind::Move(Some(Button::Left)), 0)]
        );
    }

    #[test]
    fn scrolling_down_moves_the_content_up() {
        let wheel = Input::Wheel { direction: Direction::Down, pixels: 90, pane: Rect::default() };
        assert_eq!(fakes(&[], &[wheel]).unwrap(), [(Kind::Wheel { x: 0, y: -90 }, 0)]);
    }

    #[test]
    fn letting_go_releases_everything_and_ends_with_no_modifier() {
        let fakes = Devices::new(&layout, AT, vec![SHIFT, FIRST_BUTTON + 1]).letting_go();
        assert_eq!(
            fakes.iter().filter_map(Fake::stroke).collect::<Vec<_>>(),
            [(FIRST_BUTTON + 1, false), (SHIFT, false)]
        );
        assert_eq!(fakes[1].flags, 0);
    }
}
