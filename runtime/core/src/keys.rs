//! Key names and chords, in the many spellings that models and people use.

use std::str::FromStr;

use crate::{Code, Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum NamedKey {
    #[strum(serialize = "ctrl", serialize = "control", serialize = "ctl", serialize = "controll")]
    Control,
    #[strum(serialize = "shift", serialize = "shiftl")]
    Shift,
    #[strum(serialize = "alt", serialize = "option", serialize = "opt", serialize = "altl")]
    Alt,
    #[strum(
        serialize = "super",
        serialize = "meta",
        serialize = "cmd",
        serialize = "command",
        serialize = "win"
    )]
    Super,
    #[strum(serialize = "enter", serialize = "return", serialize = "kpenter")]
    Enter,
    #[strum(serialize = "escape", serialize = "esc")]
    Escape,
    Tab,
    Backspace,
    #[strum(serialize = "delete", serialize = "del")]
    Delete,
    #[strum(serialize = "insert", serialize = "ins")]
    Insert,
    Home,
    End,
    #[strum(serialize = "pageup", serialize = "pgup", serialize = "prior")]
    PageUp,
    #[strum(serialize = "pagedown", serialize = "pgdn", serialize = "next")]
    PageDown,
    #[strum(serialize = "up", serialize = "arrowup")]
    Up,
    #[strum(serialize = "down", serialize = "arrowdown")]
    Down,
    #[strum(serialize = "left", serialize = "arrowleft")]
    Left,
    #[strum(serialize = "right", serialize = "arrowright")]
    Right,
    #[strum(serialize = "menu", serialize = "contextmenu")]
    Menu,
    CapsLock,
    #[strum(serialize = "printscreen", serialize = "print")]
    PrintScreen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keystroke {
    Named(NamedKey),
    Function(u8),
    Character(char),
}

impl From<NamedKey> for Keystroke {
    fn from(key: NamedKey) -> Self {
        Self::Named(key)
    }
}

const PUNCTUATION: [(&str, char); 12] = [
    ("space", ' '),
    ("plus", '+'),
    ("minus", '-'),
    ("equal", '='),
    ("comma", ','),
    ("period", '.'),
    ("slash", '/'),
    ("backslash", '\\'),
    ("semicolon", ';'),
    ("asterisk", '*'),
    ("bracketleft", '['),
    ("bracketright", ']'),
];

impl FromStr for Keystroke {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if let Ok(character) = name.parse() {
            return Ok(Self::Character(character));
        }
        let plain = name.to_lowercase().replace(['_', '-'], "");
        if plain == "mod" {
            return Ok(if cfg!(target_os = "macos") { NamedKey::Super } else { NamedKey::Control }.into());
        }
        let function = plain.strip_prefix('f').and_then(|n| n.parse().ok()).filter(|n| (1..=24).contains(n));
        let punctuation = PUNCTUATION.iter().find(|(word, _)| *word == plain);
        (plain.parse().ok().map(Self::Named))
            .or(function.map(Self::Function))
            .or(punctuation.map(|&(_, character)| Self::Character(character)))
            .ok_or_else(|| {
                Code::InvalidArgument.because(format!("unknown key {name:?}")).next(
                    "write chords such as \"ctrl+s\", \"enter\" or \"pagedown\"; text goes to computer_type",
                )
            })
    }
}

/// Keys pressed in order and released in reverse.
pub type Chord = Vec<Keystroke>;

/// Reads `"ctrl+a delete"`. A `+` between two keys joins them; anywhere else it is the plus key.
pub fn parse_chords(text: &str) -> Result<Vec<Chord>> {
    let spaced = text.replace('+', " + ");
    let mut words = spaced.split_whitespace().peekable();
    let mut chords = vec![];
    while let Some(word) = words.next() {
        let mut chord = vec![word.parse()?];
        while chord.last().is_some_and(is_modifier) && words.next_if_eq(&"+").is_some() {
            let missing = || Code::InvalidArgument.because(format!("{text:?} ends before its key"));
            // In a shortcut, `S` names the key and not a shifted letter.
            chord.push(words.next().ok_or_else(missing)?.to_lowercase().parse()?);
        }
        chords.push(chord);
    }
    if chords.is_empty() {
        return Err(Code::InvalidArgument.because("no key was named"));
    }
    Ok(chords)
}

pub fn parse_modifiers(names: &[String]) -> Result<Chord> {
    let modifier = |name: &String| {
        (name.parse().ok().filter(is_modifier)).ok_or_else(|| {
            Code::InvalidArgument
                .because(format!("unknown modifier {name:?}"))
                .next("use ctrl, shift, alt or super")
        })
    };
    names.iter().map(modifier).collect()
}

fn is_modifier(key: &Keystroke) -> bool {
    matches!(key, Keystroke::Named(NamedKey::Control | NamedKey::Shift | NamedKey::Alt | NamedKey::Super))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Keystroke::{Character, Function, Named};
    use super::NamedKey::*;
    use super::*;

    #[test]
    fn spellings_of_one_chord_agree() {
        for text in ["Ctrl+S", "control+s", "CTRL + s", " ctrl+s "] {
            assert_eq!(parse_chords(text).unwrap(), [[Named(Control), Character('s')]]);
        }
    }

    #[test]
    fn chords_follow_each_other() {
        assert_eq!(
            parse_chords("Return ArrowDown Page_Down F5 A").unwrap(),
            [[Named(Enter)], [Named(Down)], [Named(PageDown)], [Function(5)], [Character('A')]]
        );
    }

    #[test]
    fn plus_is_a_key_too() {
        assert_eq!(parse_chords("ctrl++").unwrap(), [[Named(Control), Character('+')]]);
        assert_eq!(parse_chords("1 + 2").unwrap(), [[Character('1')], [Character('+')], [Character('2')]]);
    }

    #[test]
    fn an_unknown_key_is_refused_by_name() {
        assert_eq!(parse_chords("enter ctrl+bogus").unwrap_err().message, "unknown key \"bogus\"");
        assert!(parse_chords("ctrl+").is_err());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn only_modifiers_precede_a_chords_last_key(text in "(ctrl|shift|f1|é|[a-c+ ]){0,8}") {
            for chord in parse_chords(&text).unwrap_or_default() {
                prop_assert!(chord[..chord.len() - 1].iter().all(is_modifier));
            }
        }
    }
}
