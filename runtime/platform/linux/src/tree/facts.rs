//! AT-SPI's roles and states, and what they are in ARIA.

use std::collections::HashMap;

use computer_core::{Result, Role, State, States};

use crate::bus::{ACCESSIBLE, Bus, Link, Object};

pub mod relation {
    pub const LABELLED_BY: u32 = 2;
    pub const CONTROLLER_FOR: u32 = 3;
    pub const NODE_CHILD_OF: u32 = 7;
    pub const FLOWS_TO: u32 = 10;
    pub const FLOWS_FROM: u32 = 11;
}

/// An `AtspiRole`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kind(u32);

impl Kind {
    pub const CANVAS: Self = Self(6);
    pub const DRAWING_AREA: Self = Self(18);
    pub const FILLER: Self = Self(20);
    pub const FRAME: Self = Self(23);
    pub const MENU: Self = Self(33);
    pub const PANEL: Self = Self(39);
    pub const PASSWORD_TEXT: Self = Self(40);
    pub const POPUP_MENU: Self = Self(41);
    pub const ROOT_PANE: Self = Self(46);
    pub const SCROLL_PANE: Self = Self(49);
    pub const TABLE: Self = Self(55);
    pub const TABLE_CELL: Self = Self(56);
    pub const TERMINAL: Self = Self(60);
    pub const TOGGLE_BUTTON: Self = Self(62);
    pub const TOOL_TIP: Self = Self(64);
    pub const VIEWPORT: Self = Self(68);
    pub const WINDOW: Self = Self(69);
    pub const PARAGRAPH: Self = Self(73);
    pub const HEADING: Self = Self(83);
    pub const SECTION: Self = Self(85);
    pub const DOCUMENT_SPREADSHEET: Self = Self(92);
    pub const DOCUMENT_TEXT: Self = Self(94);

    pub fn role(self) -> Role {
        match self.0 {
            2 | 101 | 102 => Role::Alert,  // alert, notification, info bar
            43 | 62 | 129 => Role::Button, // push, toggle, menu button
            56 => Role::Cell,
            7 => Role::Checkbox,
            10 | 57 => Role::ColumnHeader,
            11 => Role::Combobox,
            82 | 93 | 95 | 96 => Role::Document, // frame, presentation, web, email
            83 => Role::Heading,
            3 | 26 | 27 | 80 => Role::Img, // animation, icon, image, chart
            88 => Role::Link,
            31 => Role::List,
            98 => Role::Listbox,
            32 => Role::ListItem,
            33 | 41 => Role::Menu,
            34 => Role::Menubar,
            35 => Role::MenuItem,
            8 => Role::MenuItemCheckbox,
            45 => Role::MenuItemRadio,
            42 | 103 => Role::Progressbar, // and level bar
            44 => Role::Radio,
            90 => Role::Row,
            47 | 58 => Role::RowHeader,
            48 => Role::Scrollbar,
            50 | 59 | 74 => Role::Separator, // and tear-off item, ruler
            15 | 51 => Role::Slider,         // and dial
            52 => Role::SpinButton,
            54 => Role::Status,
            130 => Role::Switch,
            37 => Role::Tab,
            55 | 66 => Role::Table, // and tree table
            38 => Role::TabList,
            1 | 29 | 73 | 81 | 84 | 116 => Role::Text, // accelerator label, label, paragraph, caption, page, static
            40 | 60 | 61 | 77 | 79 | 94 => Role::Textbox, // password, terminal, text, edit bar, entry, text document
            63 => Role::Toolbar,
            65 => Role::Tree,
            91 => Role::TreeItem,
            _ => Role::Generic,
        }
    }

    /// An alert, a dialog, or a chooser of a colour, a file or a font.
    pub fn is_dialog(self) -> bool {
        matches!(self.0, 2 | 16 | 9 | 19 | 22)
    }

    pub fn is_tree(self) -> bool {
        matches!(self.0, 65 | 66)
    }
}

/// An `AtspiStateType`.
#[derive(Clone, Copy)]
pub enum Flag {
    Active = 1,
    Busy = 3,
    Checked = 4,
    Defunct = 6,
    Editable = 7,
    Enabled = 8,
    Expandable = 9,
    Expanded = 10,
    Focusable = 11,
    Focused = 12,
    Modal = 16,
    MultiLine = 17,
    Pressed = 20,
    Selectable = 22,
    Selected = 23,
    Sensitive = 24,
    Showing = 25,
    Visible = 30,
    ManagesDescendants = 31,
    Indeterminate = 32,
    Required = 33,
    InvalidEntry = 36,
    IsDefault = 39,
    Checkable = 41,
    ReadOnly = 43,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags(u64);

impl Flags {
    fn new(words: &[u32]) -> Self {
        Self(words.iter().rev().fold(0, |bits, &word| bits << 32 | u64::from(word)))
    }

    pub async fn read(bus: &Bus, object: &Object) -> Result<Option<Self>> {
        Ok(bus.call::<Vec<u32>>(object, ACCESSIBLE, "GetState", &()).await?.as_deref().map(Self::new))
    }

    pub fn has(self, flag: Flag) -> bool {
        self.0 >> flag as u32 & 1 == 1
    }
}

#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub kind: Kind,
    pub flags: Flags,
    pub name: String,
    /// Known only from a bulk read.
    pub description: Option<String>,
    pub child_count: Option<i32>,
}

impl Facts {
    pub async fn read(bus: &Bus, object: &Object) -> Result<Self> {
        let (kind, flags, name) = tokio::try_join!(
            bus.call(object, ACCESSIBLE, "GetRole", &()),
            Flags::read(bus, object),
            bus.name(object)
        )?;
        Ok(Self { kind: Kind(kind.unwrap_or(0)), flags: flags.unwrap_or_default(), name, ..Self::default() })
    }

    /// All that an application has cached, in one call.
    pub async fn read_all(bus: &Bus, application: &Object) -> Result<HashMap<Object, Self>> {
        type Item = (Link, Link, Link, i32, i32, Vec<String>, String, u32, String, Vec<u32>);
        let cache = Object::new(application.bus_name(), "/org/a11y/atspi/cache");
        let items: Vec<Item> =
            bus.call(&cache, "org.a11y.atspi.Cache", "GetItems", &()).await?.unwrap_or_default();
        let entry = |(link, _, _, _, children, _, name, kind, description, states): Item| {
            let (flags, child_count) = (Flags::new(&states), (children >= 0).then_some(children));
            Some((
                Object::from_link(link)?,
                Self { kind: Kind(kind), flags, name, description: Some(description), child_count },
            ))
        };
        Ok(items.into_iter().filter_map(entry).collect())
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.flags.has(flag)
    }

    pub fn states(&self, role: Role) -> States {
        // Qt calls a checkbox pressed while it is held down, before it is checked.
        let stays_pressed = !self.kind.role().is_checkable();
        let is_on = self.has(Flag::Checked) || (stays_pressed && self.has(Flag::Pressed));
        let checkable = role.is_checkable() || (self.has(Flag::Checkable) && role != Role::Button);
        let takes_text = matches!(role, Role::Textbox | Role::SpinButton);
        let selectable = role.is_entry() || matches!(role, Role::Tab | Role::Cell);
        [
            (State::Focused, self.has(Flag::Focused) && role != Role::Tab),
            // GTK 4 reports only `sensitive`, and LibreOffice's documents only `enabled`.
            (State::Disabled, role.is_control() && !self.has(Flag::Enabled) && !self.has(Flag::Sensitive)),
            // Qt 5 never calls a spin box editable.
            (
                State::Readonly,
                takes_text
                    && (self.has(Flag::ReadOnly) || (role == Role::Textbox && !self.has(Flag::Editable))),
            ),
            (State::Required, self.has(Flag::Required)),
            (State::Invalid, self.has(Flag::InvalidEntry)),
            (State::Checked, is_on && !matches!(role, Role::Button | Role::Tab)),
            (State::Unchecked, checkable && !is_on && !self.has(Flag::Indeterminate)),
            (State::Mixed, checkable && self.has(Flag::Indeterminate)),
            (State::Pressed, is_on && role == Role::Button),
            (State::Selected, selectable && self.has(Flag::Selected)),
            (State::Expanded, self.has(Flag::Expanded)),
            (State::Collapsed, self.has(Flag::Expandable) && !self.has(Flag::Expanded)),
            (State::Busy, self.has(Flag::Busy)),
            (
                State::Multiline,
                role == Role::Textbox && (self.has(Flag::MultiLine) || self.kind == Kind::DOCUMENT_TEXT),
            ),
            (State::Password, self.kind == Kind::PASSWORD_TEXT),
        ]
        .into_iter()
        .filter_map(|(state, holds)| holds.then_some(state))
        .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn states(kind: u32, flags: &[Flag]) -> States {
        let flags = Flags(flags.iter().map(|&flag| 1 << flag as u32).sum());
        Facts { kind: Kind(kind), flags, ..Facts::default() }.states(Kind(kind).role())
    }

    #[test]
    fn either_word_for_enabled_will_do() {
        assert_eq!(states(43, &[Flag::Sensitive]), States::empty());
        assert_eq!(states(43, &[Flag::Enabled]), States::empty());
        assert_eq!(states(43, &[]), State::Disabled);
    }

    #[test]
    fn a_toggle_button_is_pressed_and_a_checkbox_is_checked() {
        assert_eq!(states(62, &[Flag::Enabled, Flag::Checked]), State::Pressed);
        assert_eq!(states(7, &[Flag::Enabled, Flag::Checked]), State::Checked);
        assert_eq!(states(7, &[Flag::Enabled]), State::Unchecked);
    }

    #[test]
    fn the_second_word_holds_the_higher_flags() {
        assert!(Flags::new(&[0, 1 << 11]).has(Flag::ReadOnly));
    }
}
