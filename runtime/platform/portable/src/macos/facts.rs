//! What the accessibility API says of an element, and the role and states that follow from it.

use computer_core::{Key, Rect, Role, State, States, Unread};
use enumset::{EnumSet, EnumSetType};

#[derive(Debug, EnumSetType)]
pub enum Flag {
    /// A pop-up's window lies as high as a menu.
    AboveMenus,
    Busy,
    /// Chromium squeezes what is scrolled away against the edge of its pane.
    Clipped,
    Default,
    Disabled,
    /// A Save panel's field.
    FileName,
    /// Is a window of its own that floats over its application's.
    Floating,
    Focused,
    Invalid,
    /// A menu item has a tick.
    Marked,
    ReadOnly,
    Required,
    Selected,
    /// A table whose cells have A1 addresses. Its children are its cells in view.
    Spreadsheet,
    Terminal,
    Web,
}

#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub key: Key,
    pub role: String,
    pub subrole: String,
    pub title: String,
    pub description: String,
    /// Its placeholder or tooltip.
    pub hint: String,
    pub label: Option<Key>,
    /// Its value is one or the other.
    pub text: Option<String>,
    pub number: Option<f64>,
    pub limits: Option<(f64, f64)>,
    /// The selected text, and where it begins.
    pub selection: Option<(String, usize)>,
    pub expanded: Option<bool>,
    pub level: i32,
    pub flags: EnumSet<Flag>,
    /// `None` for what takes no room, such as a closed menu.
    pub bounds: Option<Rect>,
    pub unread: Unread,
    pub children: Vec<Facts>,
}

impl Facts {
    pub fn has(&self, flag: Flag) -> bool {
        self.flags.contains(flag)
    }

    pub fn name(&self) -> &str {
        if self.title.is_empty() { &self.description } else { &self.title }
    }

    pub fn takes_text(&self) -> bool {
        matches!(&*self.role, "AXTextField" | "AXTextArea" | "AXComboBox")
    }

    pub fn is_password(&self) -> bool {
        self.subrole == "AXSecureTextField"
    }

    /// Whether its children would tell nothing more.
    pub fn is_leaf(&self) -> bool {
        let is_plain =
            matches!(&*self.role, "AXStaticText" | "AXScrollBar" | "AXSlider" | "AXSplitter" | "AXColumn");
        is_plain || self.role(Role::Generic).is_none()
    }

    /// `None` for what is never shown. `outer` is its parent's role.
    pub fn role(&self, outer: Role) -> Option<Role> {
        let is_bare = self.name().is_empty() && self.hint.is_empty() && self.label.is_none();
        let is_a_name = (outer.is_entry() || outer == Role::Cell)
            && is_bare
            && self.flags.is_disjoint(Flag::Focused | Flag::Web);
        Some(match (&*self.role, &*self.subrole) {
            // A column repeats the rows' cells, a sheet is a window, and a window has actions for its buttons.
            ("AXColumn" | "AXSheet" | "AXHelpTag" | "AXGrowArea" | "AXValueIndicator" | "AXRuler", _)
            | (_, "AXCloseButton" | "AXMinimizeButton" | "AXZoomButton" | "AXFullScreenButton") => {
                return None;
            }
            ("AXButton", _) if outer == Role::Combobox => return None,
            // A name in a list is a field only while it is being changed.
            ("AXTextField", "") if is_a_name => Role::Text,
            (_, "AXSwitch") | ("AXSwitch", _) => Role::Switch,
            (_, "AXTabButton") => Role::Tab,
            ("AXRadioButton", _) if outer == Role::TabList => Role::Tab,
            (_, "AXSortButton") => Role::ColumnHeader,
            (_, "AXApplicationAlert") => Role::Alert,
            (_, "AXApplicationStatus") => Role::Status,
            (_, "AXOutlineRow") => Role::TreeItem,
            (_, "AXContentList") => Role::Generic,
            ("AXCheckBox", "AXToggle" | "AXToggleButton") => Role::Button,
            (_, "AXSeparatorDockItem") => Role::Separator,
            ("AXButton" | "AXDockItem" | "AXMenuButton" | "AXDisclosureTriangle" | "AXColorWell", _) => {
                Role::Button
            }
            ("AXCell", _) => Role::Cell,
            ("AXCheckBox", _) => Role::Checkbox,
            ("AXComboBox" | "AXPopUpButton", _) => Role::Combobox,
            ("AXGroup", _)
                if outer.is_collection() && self.children.iter().any(|own| own.subrole == "AXSortButton") =>
            {
                Role::Row
            }
            ("AXGroup" | "AXStaticText", _) if outer == Role::List => Role::ListItem,
            ("AXGroup" | "AXRadioGroup", _) => Role::Group,
            ("AXHeading", _) => Role::Heading,
            ("AXImage", _) => Role::Img,
            ("AXIncrementor", _) => Role::SpinButton,
            ("AXLink", _) => Role::Link,
            ("AXList", _) => Role::List,
            ("AXMenu", _) => Role::Menu,
            ("AXMenuBar", _) => Role::Menubar,
            ("AXMenuItem", _) if self.name().is_empty() && self.children.is_empty() => Role::Separator,
            ("AXMenuItem" | "AXMenuBarItem", _) => Role::MenuItem,
            ("AXOutline", _) => Role::Tree,
            ("AXPopover", _) | (_, "AXApplicationDialog") => Role::Dialog,
            ("AXProgressIndicator" | "AXBusyIndicator" | "AXLevelIndicator", _) => Role::Progressbar,
            ("AXRadioButton", _) => Role::Radio,
            ("AXRow", _) => Role::Row,
            ("AXScrollBar", _) => Role::Scrollbar,
            ("AXSlider", _) => Role::Slider,
            ("AXSplitter", _) => Role::Separator,
            ("AXStaticText", _) => Role::Text,
            ("AXTabGroup", _) => Role::TabList,
            ("AXTable" | "AXGrid", _) => Role::Table,
            ("AXTextField" | "AXTextArea", _) => Role::Textbox,
            ("AXToolbar", _) => Role::Toolbar,
            ("AXWebArea", _) => Role::Document,
            _ => Role::Generic,
        })
    }

    pub fn holds(&self, role: &str) -> Option<&Self> {
        self.children
            .iter()
            .find_map(|child| if child.role == role { Some(child) } else { child.holds(role) })
    }

    /// `None` if it has nothing to open. Every row says whether it is disclosed, and so do most web elements.
    fn is_open(&self, role: Role) -> Option<bool> {
        let menu =
            self.children.iter().find(|child| child.role == "AXMenu").map(|menu| menu.bounds.is_some());
        match &*self.role {
            "AXDisclosureTriangle" => Some(self.number == Some(1.0)),
            "AXMenuButton" => Some(menu == Some(true)),
            _ if role.is_menu_item() => menu,
            _ if role == Role::TreeItem && self.holds("AXDisclosureTriangle").is_some() => self.expanded,
            _ => self.expanded.filter(|&open| open),
        }
    }

    pub fn states(&self, role: Role) -> States {
        let is_on = self.number == Some(1.0);
        let checkable = role.is_checkable() && self.number.is_some();
        let is_selected = match role {
            Role::Tab => is_on,
            // The item that Enter would choose.
            _ => (role.is_entry() || role.is_menu_item() || role == Role::Cell) && self.has(Flag::Selected),
        };
        [
            (State::Focused, self.has(Flag::Focused) && role != Role::Tab),
            (
                State::Disabled,
                self.has(Flag::Disabled) && role.is_control() && !role.is_entry() && role != Role::Cell,
            ),
            (State::Readonly, self.has(Flag::ReadOnly) && role == Role::Textbox),
            (State::Required, self.has(Flag::Required)),
            (State::Invalid, self.has(Flag::Invalid)),
            (State::Checked, (checkable && is_on) || self.has(Flag::Marked)),
            (State::Unchecked, checkable && self.number == Some(0.0)),
            (State::Mixed, checkable && self.number == Some(2.0)),
            (State::Pressed, is_on && self.role == "AXCheckBox" && role == Role::Button),
            (State::Selected, is_selected),
            (State::Expanded, self.is_open(role) == Some(true)),
            (State::Collapsed, self.is_open(role) == Some(false)),
            (State::Busy, self.has(Flag::Busy)),
            (State::Multiline, self.role == "AXTextArea"),
            (State::Password, self.is_password()),
        ]
        .into_iter()
        .filter_map(|(state, holds)| holds.then_some(state))
        .collect()
    }
}

/// `AXShowMenu` is "show menu". An application's own action comes as lines, of which the first names it.
pub fn action_name(action: &str) -> String {
    match action.strip_prefix("AX") {
        Some(name) => crate::text::spaced(name).to_lowercase(),
        None => action.lines().next().unwrap_or_default().trim_start_matches("Name:").into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn actions_have_plain_names() {
        assert_eq!(action_name("AXShowMenu"), "show menu");
        assert_eq!(action_name("Name:Pin note\nTarget:0x0\nSelector:(null)"), "Pin note");
    }

    fn of(role: &str, subrole: &str) -> Facts {
        Facts { role: role.into(), subrole: subrole.into(), title: "name".into(), ..Facts::default() }
    }

    fn read(facts: Facts) -> (Role, States) {
        let role = facts.role(Role::Generic).unwrap();
        (role, facts.states(role))
    }

    #[test]
    fn a_value_of_one_means_what_the_subrole_says() {
        let on = |role, subrole| read(Facts { number: Some(1.0), ..of(role, subrole) });
        assert_eq!(on("AXCheckBox", ""), (Role::Checkbox, State::Checked.into()));
        assert_eq!(on("AXCheckBox", "AXSwitch"), (Role::Switch, State::Checked.into()));
        assert_eq!(on("AXCheckBox", "AXToggle"), (Role::Button, State::Pressed.into()));
        assert_eq!(on("AXRadioButton", "AXTabButton"), (Role::Tab, State::Selected.into()));
        assert_eq!(on("AXDisclosureTriangle", ""), (Role::Button, State::Expanded.into()));
        assert_eq!(on("AXSlider", ""), (Role::Slider, States::empty()));
    }

    #[test]
    fn a_checkbox_is_unchecked_only_if_it_says_so() {
        let checkbox = |number| read(Facts { number, ..of("AXCheckBox", "") }).1;
        assert_eq!(
            [Some(0.0), Some(2.0), None].map(checkbox),
            [State::Unchecked.into(), State::Mixed.into(), States::empty()]
        );
    }

    #[test]
    fn fields_tell_their_kind() {
        assert_eq!(read(of("AXTextField", "AXSecureTextField")), (Role::Textbox, State::Password.into()));
        assert_eq!(read(of("AXTextArea", "")), (Role::Textbox, State::Multiline.into()));
    }

    #[test]
    fn only_a_row_with_a_triangle_can_be_expanded() {
        let row = |children| read(Facts { expanded: Some(false), children, ..of("AXRow", "AXOutlineRow") });
        let cell = Facts { children: vec![of("AXDisclosureTriangle", "")], ..of("AXCell", "") };
        assert_eq!(row(vec![cell]), (Role::TreeItem, State::Collapsed.into()));
        assert_eq!(row(vec![]).1, States::empty());
    }

    #[test]
    fn a_windows_own_buttons_and_a_tables_columns_are_left_out() {
        assert!(
            of("AXButton", "AXCloseButton")
                .role(Role::Generic)
                .or(of("AXColumn", "").role(Role::Table))
                .is_none()
        );
    }
}
