//! Keyboard layouts: the person's, and that of our own keyboard. Codes are the kernel's.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use computer_core::wire::Button;
use kbvm::xkb::Context;
use kbvm::xkb::diagnostic::Diagnostic;
use xkeysym::Keysym;

pub const SHIFT: u16 = 42;
pub const THIRD_LEVEL: u16 = 84;
/// Each modifier key with its mask.
pub const MODIFIERS: [(u16, u32); 5] = [(SHIFT, 1), (29, 4), (56, 8), (125, 64), (THIRD_LEVEL, 128)];
pub const BUTTONS: [(Button, u16); 3] =
    [(Button::Left, 0x110), (Button::Right, 0x111), (Button::Middle, 0x112)];

/// The US layout: each row's name, first code, and plain and shifted characters.
const ROWS: [(&str, u16, &str, &str); 4] = [
    ("AE", 2, "1234567890-=", "!@#$%^&*()_+"),
    ("AD", 16, "qwertyuiop[]", "QWERTYUIOP{}"),
    ("AC", 30, "asdfghjkl;'", "ASDFGHJKL:\""),
    ("AB", 44, "zxcvbnm,./", "ZXCVBNM<>?"),
];
const SHIFTED: [(Keysym, u16); 2] = [(Keysym::asciitilde, 41), (Keysym::bar, 43)];
const PLAIN: [(Keysym, u16); 26] = [
    (Keysym::Escape, 1),
    (Keysym::BackSpace, 14),
    (Keysym::Tab, 15),
    (Keysym::Return, 28),
    (Keysym::Control_L, 29),
    (Keysym::grave, 41),
    (Keysym::Shift_L, SHIFT),
    (Keysym::backslash, 43),
    (Keysym::Alt_L, 56),
    (Keysym::space, 57),
    (Keysym::Caps_Lock, 58),
    (Keysym::F11, 87),
    (Keysym::F12, 88),
    (Keysym::Print, 99),
    (Keysym::Home, 102),
    (Keysym::Up, 103),
    (Keysym::Page_Up, 104),
    (Keysym::Left, 105),
    (Keysym::Right, 106),
    (Keysym::End, 107),
    (Keysym::Down, 108),
    (Keysym::Page_Down, 109),
    (Keysym::Insert, 110),
    (Keysym::Delete, 111),
    (Keysym::Super_L, 125),
    (Keysym::Menu, 127),
];
const F1: u16 = 59;

pub fn button_code(button: Button) -> u16 {
    BUTTONS.iter().find(|(own, _)| *own == button).map_or(0, |&(_, code)| code)
}

/// The keys of the rows: name, code, and the two symbols.
fn row_keys() -> impl Iterator<Item = (String, u16, [Keysym; 2])> {
    ROWS.into_iter().flat_map(|(row, first, plain, shifted)| {
        (0..).zip(plain.chars().zip(shifted.chars())).map(move |(at, (plain, shifted))| {
            (format!("{row}{:02}", at + 1), first + at, [plain, shifted].map(Keysym::from_char))
        })
    })
}

/// The keys that give a symbol on the US layout, in the order in which they go down.
pub fn us_keys(symbol: Keysym) -> Option<Vec<u16>> {
    let functions = (0..10).map(|at| (Keysym::new(Keysym::F1.raw() + u32::from(at)), F1 + at));
    let level = |level: usize| row_keys().map(move |(_, code, symbols)| (symbols[level], code));
    let is_it = |(own, _): &(Keysym, u16)| *own == symbol;
    let plain = PLAIN.into_iter().chain(functions).chain(level(0)).find(is_it).map(|(_, code)| vec![code]);
    plain.or_else(|| SHIFTED.into_iter().chain(level(1)).find(is_it).map(|(_, code)| vec![SHIFT, code]))
}

/// The US layout, with any other symbols on the third and fourth levels. Applications that go by codes, such
/// as browsers, so meet the keys that they expect.
#[derive(Default)]
pub struct OwnLayout {
    extras: Vec<Keysym>,
}

impl OwnLayout {
    pub fn keys(&self, symbol: Keysym) -> Option<Vec<u16>> {
        us_keys(symbol).or_else(|| {
            let at = self.extras.iter().position(|&extra| extra == symbol)?;
            let (_, code, _) = row_keys().nth(at / 2)?;
            Some(if at % 2 == 0 { vec![THIRD_LEVEL, code] } else { vec![THIRD_LEVEL, SHIFT, code] })
        })
    }

    pub fn lacking(&self, symbols: &[Keysym]) -> HashSet<Keysym> {
        symbols.iter().copied().filter(|&symbol| self.keys(symbol).is_none()).collect()
    }

    pub fn has_room_for(&self, symbols: &[Keysym]) -> bool {
        self.extras.len() + self.lacking(symbols).len() <= row_keys().count() * 2
    }

    /// No key changes its meaning by this. Returns whether any was lacking.
    pub fn add(&mut self, symbols: &[Keysym]) -> bool {
        let (lacking, before) = (self.lacking(symbols), self.extras.len());
        self.extras.extend(lacking);
        self.extras.len() > before
    }

    pub fn keymap(&self) -> String {
        let key = |((name, _, own), extras): ((String, u16, [Keysym; 2]), &[Keysym])| {
            let symbols: Vec<_> = own.iter().chain(extras).map(|each| format!("{:#x}", each.raw())).collect();
            format!("key <{name}> {{ type = \"FOUR_LEVEL\", [ {} ] }};\n", symbols.join(", "))
        };
        let keys: String = row_keys().zip(self.extras.chunks(2)).map(key).collect();
        format!(
            "xkb_keymap {{\nxkb_keycodes {{ include \"evdev\" }};\nxkb_types {{ include \"complete\" }};\n\
             xkb_compat {{ include \"complete\" }};\nxkb_symbols {{ include \"pc+us\"\n{keys}}};\n}};\n\0"
        )
    }
}

/// The person's keymap, which may hold several layouts. Nothing tells us which of them is chosen.
pub struct Layout {
    text: Vec<u8>,
    /// For each layout, the level at which each symbol first stands.
    levels: OnceLock<Vec<HashMap<u32, usize>>>,
}

impl Layout {
    pub fn new(text: Vec<u8>) -> Self {
        Self { text, levels: OnceLock::new() }
    }

    /// Whether the compositor finds a key for it on every layout. Mutter drops it otherwise, and reaches no
    /// level beyond the third.
    pub fn gives(&self, symbol: Keysym) -> bool {
        let layouts = self.levels.get_or_init(|| self.parse().unwrap_or_default());
        !layouts.is_empty()
            && layouts.iter().all(|own| own.get(&symbol.raw()).is_some_and(|&level| level < 3))
    }

    fn parse(&self) -> Option<Vec<HashMap<u32, usize>>> {
        let text = self.text.split(|&byte| byte == 0).next()?;
        let keymap = Context::default().keymap_from_bytes(Vec::<Diagnostic>::new(), None, text).ok()?;
        let mut keys: Vec<_> = keymap.keys().collect();
        keys.sort_by_key(|key| key.keycode());
        let mut layouts = vec![HashMap::new(); keys.iter().map(|key| key.groups().count()).max()?];
        for key in keys {
            // A key with fewer groups, such as Enter, is the same on the other layouts.
            for (layout, group) in layouts.iter_mut().zip(key.groups().collect::<Vec<_>>().iter().cycle()) {
                for (level, own) in group.iter().flat_map(|group| group.levels()).enumerate() {
                    own.symbols().iter().for_each(|symbol| _ = layout.entry(symbol.0).or_insert(level));
                }
            }
        }
        Some(layouts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn symbols(text: &str) -> Vec<Keysym> {
        text.chars().map(Keysym::from_char).collect()
    }

    #[test]
    fn every_printable_ascii_character_has_keys_of_its_own() {
        let keys: HashSet<_> = (' '..='~').map(|each| us_keys(Keysym::from_char(each)).unwrap()).collect();
        assert_eq!(keys.len(), 95);
    }

    #[test]
    fn added_symbols_leave_the_earlier_ones_where_they_are() {
        let mut layout = OwnLayout::default();
        assert!(layout.add(&symbols("aé")) && !layout.add(&symbols("éa")));
        let before = layout.keys(Keysym::eacute);

        layout.add(&symbols("日本"));

        assert_eq!(layout.keys(Keysym::eacute), before);
        assert!(!layout.has_room_for(&symbols(&('一'..).take(88).collect::<String>())));
    }

    #[test]
    fn a_symbol_is_given_only_if_every_layout_has_it_within_three_levels() {
        let keymap = r#"xkb_keymap {
            xkb_keycodes { <A> = 38; <B> = 39; <RTRN> = 36; };
            xkb_types { type "FOUR" { modifiers = Shift+Mod5; map[Shift] = 2; map[Mod5] = 3; map[Shift+Mod5] = 4; }; };
            xkb_compat { };
            xkb_symbols {
                key <A> { [ a ], [ Cyrillic_ef ] };
                key <B> { type = "FOUR", [ 1, 2, 3, 4 ], [ 1, 2, 3, 4 ] };
                key <RTRN> { [ Return ] };
            };
        };"#;
        let layout = Layout::new(format!("{keymap}\0").into());
        let given = [Keysym::a, Keysym::_3, Keysym::_4, Keysym::Return].map(|symbol| layout.gives(symbol));
        assert_eq!(given, [false, true, false, true]);
    }
}
