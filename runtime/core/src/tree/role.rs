use enumset::{EnumSet, EnumSetType};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// ARIA's roles, plus `text` and `window`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    JsonSchema,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    Alert,
    Button,
    Cell,
    Checkbox,
    ColumnHeader,
    Combobox,
    Dialog,
    Document,
    #[default]
    Generic,
    Group,
    Heading,
    Img,
    Link,
    List,
    Listbox,
    ListItem,
    Menu,
    Menubar,
    MenuItem,
    MenuItemCheckbox,
    MenuItemRadio,
    Option,
    Progressbar,
    Radio,
    Row,
    RowHeader,
    Scrollbar,
    Separator,
    Slider,
    SpinButton,
    Status,
    Switch,
    Tab,
    Table,
    TabList,
    Text,
    Textbox,
    Toolbar,
    Tree,
    TreeItem,
    Window,
}

impl Role {
    pub fn is_menu_item(self) -> bool {
        matches!(self, Self::MenuItem | Self::MenuItemCheckbox | Self::MenuItemRadio)
    }

    pub fn is_checkable(self) -> bool {
        matches!(
            self,
            Self::Checkbox | Self::Radio | Self::Switch | Self::MenuItemCheckbox | Self::MenuItemRadio
        )
    }

    /// One entry of a collection, which is known by its text.
    pub fn is_entry(self) -> bool {
        matches!(self, Self::Row | Self::ListItem | Self::TreeItem | Self::Option)
    }

    pub fn is_collection(self) -> bool {
        matches!(self, Self::Table | Self::Tree | Self::List | Self::Listbox)
    }

    /// Holds a value, and is named by a label beside it.
    pub fn is_field(self) -> bool {
        matches!(self, Self::Textbox | Self::Combobox | Self::Slider | Self::SpinButton | Self::Switch)
    }

    /// Is named by the text inside it.
    pub fn is_captioned(self) -> bool {
        self.is_menu_item()
            || self.is_checkable()
            || matches!(
                self,
                Self::Button
                    | Self::Link
                    | Self::Tab
                    | Self::Cell
                    | Self::ColumnHeader
                    | Self::RowHeader
                    | Self::Heading
            )
    }

    pub fn is_control(self) -> bool {
        self.is_field() || self.is_entry() || (self.is_captioned() && self != Self::Heading)
    }

    /// Whether a pattern's role covers this one.
    pub fn answers_to(self, word: &str) -> bool {
        word == <&str>::from(self)
            || match word {
                "menuitem" => self.is_menu_item(),
                "text" => matches!(self, Self::Alert | Self::Heading | Self::Status),
                "window" => self == Self::Dialog,
                _ => false,
            }
    }
}

#[derive(Debug, Hash, PartialOrd, Ord, EnumSetType, Serialize, Deserialize, JsonSchema, strum::Display)]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum State {
    Focused,
    Disabled,
    Readonly,
    Required,
    Invalid,
    Checked,
    Unchecked,
    Mixed,
    Pressed,
    Selected,
    Expanded,
    Collapsed,
    Modal,
    Busy,
    Multiline,
    Password,
    Active,
    Minimized,
    Maximized,
}

pub type States = EnumSet<State>;
