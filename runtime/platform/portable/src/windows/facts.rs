//! What UI Automation says of an element, and the role and states that follow from it.

#![allow(non_upper_case_globals, reason = "the constants are Windows' own")]

use computer_core::{Address, Key, Rect, Role, State, States, Unread};
use enumset::{EnumSet, EnumSetType};
use windows_sys::Win32::UI::Accessibility::*;

use crate::sheet::address_in;

/// A field that is this high holds several lines, in pixels at 96 DPI. Nothing else says so.
const SEVERAL_LINES: f64 = 56.0;

#[derive(Debug, EnumSetType)]
pub enum Pattern {
    /// MSAA's, which is all that some old controls offer.
    DefaultAction,
    ExpandCollapse,
    Grid,
    GridItem,
    Invoke,
    ItemContainer,
    Scroll,
    ScrollItem,
    SelectionItem,
    Spreadsheet,
    Text,
    Toggle,
    Value,
}

#[derive(Debug, EnumSetType)]
pub enum Flag {
    Busy,
    Default,
    Disabled,
    Focused,
    Heading,
    Offscreen,
    Password,
    /// Is a window of its own that floats over its owner.
    Popup,
    ReadOnly,
    Required,
    Selected,
    /// Its text could not be read.
    Withheld,
}

#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub key: Key,
    pub control: UIA_CONTROLTYPE_ID,
    pub framework: String,
    pub class: String,
    pub automation_id: String,
    pub name: String,
    pub help: String,
    pub aria_role: String,
    pub aria_properties: String,
    pub patterns: EnumSet<Pattern>,
    pub flags: EnumSet<Flag>,
    pub bounds: Option<Rect>,
    /// Each of these is there only with its pattern.
    pub toggle: Option<ToggleState>,
    pub expansion: Option<ExpandCollapseState>,
    pub value: Option<String>,
    pub number: Option<f64>,
    pub limits: Option<(f64, f64)>,
    pub row: Option<i32>,
    pub row_count: Option<i32>,
    /// Across and down, in percent.
    pub scrolled: Option<(f64, f64)>,
    /// How much of its content's height shows, in percent.
    pub view: Option<f64>,
    /// The selected text, and where it begins.
    pub selection: Option<(String, usize)>,
    pub unread: Unread,
    /// It has more children than were read, and does not say how many.
    pub excerpt: bool,
    pub children: Vec<Facts>,
}

impl Facts {
    pub fn has(&self, flag: Flag) -> bool {
        self.flags.contains(flag)
    }

    pub fn offers(&self, pattern: Pattern) -> bool {
        self.patterns.contains(pattern)
    }

    pub fn is_web(&self) -> bool {
        matches!(&*self.framework, "Chrome" | "Gecko" | "InternetExplorer" | "MicrosoftEdge")
    }

    /// Excel's grid is known by its class, since it need not offer the pattern.
    pub fn is_sheet(&self) -> bool {
        self.offers(Pattern::Spreadsheet) || self.class == "XLSpreadsheetGrid"
    }

    /// Excel's names change with the language and the version, and its ids do not.
    pub fn address(&self) -> Option<Address> {
        Address::parse(&self.automation_id).or_else(|| address_in(&self.name))
    }

    /// Windows Terminal's, or the console's.
    pub fn is_terminal(&self) -> bool {
        self.class == "TermControl" || self.automation_id == "Text Area"
    }

    /// Whether its children would tell nothing more. Office's scroll bar holds copies of itself without end.
    pub fn is_leaf(&self) -> bool {
        matches!(self.control, UIA_ScrollBarControlTypeId | UIA_EditControlTypeId)
            || self.class == "NUIScrollbar"
    }

    /// Whether it or anything below it is such.
    pub fn holds(&self, is_such: &impl Fn(&Self) -> bool) -> bool {
        is_such(self) || self.children.iter().any(|child| child.holds(is_such))
    }

    /// A web page is a document too, and its value is its address.
    pub fn is_textbox(&self) -> bool {
        let has_text = !self.patterns.is_disjoint(Pattern::Text | Pattern::Value);
        self.control == UIA_EditControlTypeId
            || self.is_terminal()
            || (self.control == UIA_DocumentControlTypeId && has_text && !self.is_web())
    }

    /// `scale` is the monitor's DPI over 96.
    pub fn is_multiline(&self, scale: f64) -> bool {
        let is_high = self.bounds.is_some_and(|own| f64::from(own.height) >= SEVERAL_LINES * scale);
        self.control == UIA_DocumentControlTypeId
            || self.is_terminal()
            || self.value.as_ref().is_some_and(|value| value.contains(['\r', '\n']))
            || if self.is_web() { self.aria_properties.contains("multiline=true") } else { is_high }
    }

    /// Whether it may be, or hold, a grid that is too large to be read in one go.
    pub fn may_hold_a_grid(&self) -> bool {
        let is_container = matches!(
            self.control,
            UIA_WindowControlTypeId
                | UIA_PaneControlTypeId
                | UIA_GroupControlTypeId
                | UIA_CustomControlTypeId
                | UIA_TabControlTypeId
                | UIA_TabItemControlTypeId
                | UIA_DocumentControlTypeId
                | UIA_DataGridControlTypeId
                | UIA_TableControlTypeId
        );
        is_container && !self.is_web()
    }

    /// `None` for what is never shown. `outer` is its parent's role.
    pub fn role(&self, outer: Role) -> Option<Role> {
        let is_cell = self.offers(Pattern::GridItem);
        let is_row = || self.children.iter().any(|child| child.offers(Pattern::GridItem));
        Some(match self.control {
            UIA_ToolTipControlTypeId => return None,
            // The window's own actions stand for the standard one's buttons.
            UIA_TitleBarControlTypeId if matches!(&*self.framework, "" | "Win32") => return None,
            UIA_ButtonControlTypeId if outer == Role::Combobox => return None,
            UIA_EditControlTypeId | UIA_TextControlTypeId | UIA_CustomControlTypeId
                if is_cell && outer.is_entry() =>
            {
                Role::Cell
            }
            _ if self.is_textbox() => Role::Textbox,
            _ if self.aria_role == "switch" || self.class == "ToggleSwitch" => Role::Switch,
            _ if self.aria_role == "alert" => Role::Alert,
            _ if self.has(Flag::Heading) || self.aria_role == "heading" => Role::Heading,
            UIA_ButtonControlTypeId | UIA_SplitButtonControlTypeId => Role::Button,
            UIA_CheckBoxControlTypeId => Role::Checkbox,
            UIA_ComboBoxControlTypeId => Role::Combobox,
            UIA_DataGridControlTypeId | UIA_TableControlTypeId => Role::Table,
            UIA_DataItemControlTypeId if is_cell && !is_row() => Role::Cell,
            UIA_DataItemControlTypeId => Role::Row,
            UIA_CustomControlTypeId if outer == Role::Table && is_row() => Role::Row,
            UIA_DocumentControlTypeId => Role::Document,
            UIA_GroupControlTypeId | UIA_CalendarControlTypeId => Role::Group,
            // Qt's header is one column's.
            UIA_HeaderControlTypeId if !self.children.is_empty() => Role::Row,
            UIA_HeaderControlTypeId | UIA_HeaderItemControlTypeId => Role::ColumnHeader,
            UIA_HyperlinkControlTypeId => Role::Link,
            UIA_ImageControlTypeId => Role::Img,
            UIA_ListControlTypeId => Role::List,
            UIA_ListItemControlTypeId => Role::ListItem,
            UIA_MenuBarControlTypeId => Role::Menubar,
            UIA_MenuControlTypeId => Role::Menu,
            UIA_MenuItemControlTypeId if self.toggle.is_some() => Role::MenuItemCheckbox,
            UIA_MenuItemControlTypeId if self.offers(Pattern::SelectionItem) => Role::MenuItemRadio,
            UIA_MenuItemControlTypeId => Role::MenuItem,
            UIA_ProgressBarControlTypeId => Role::Progressbar,
            UIA_RadioButtonControlTypeId => Role::Radio,
            UIA_ScrollBarControlTypeId => Role::Scrollbar,
            UIA_SeparatorControlTypeId | UIA_ThumbControlTypeId => Role::Separator,
            UIA_SliderControlTypeId => Role::Slider,
            UIA_SpinnerControlTypeId => Role::SpinButton,
            UIA_StatusBarControlTypeId => Role::Status,
            UIA_TabControlTypeId => Role::TabList,
            UIA_TabItemControlTypeId => Role::Tab,
            UIA_TextControlTypeId => Role::Text,
            UIA_ToolBarControlTypeId | UIA_AppBarControlTypeId => Role::Toolbar,
            UIA_TreeControlTypeId => Role::Tree,
            UIA_TreeItemControlTypeId => Role::TreeItem,
            _ => Role::Generic,
        })
    }

    pub fn states(&self, role: Role, scale: f64) -> States {
        let is_radio = matches!(role, Role::Radio | Role::MenuItemRadio);
        let is_on = self.toggle == Some(ToggleState_On) || (is_radio && self.has(Flag::Selected));
        let is_mixed = self.toggle == Some(ToggleState_Indeterminate);
        // A checkbox that does not tell its state is not known to be unchecked.
        let tells = self.toggle.is_some() || (is_radio && self.offers(Pattern::SelectionItem));
        let checkable = tells && !matches!(role, Role::Button | Role::Tab);
        let holds_value = matches!(role, Role::Textbox | Role::SpinButton | Role::Slider);
        let selectable = role.is_entry() || matches!(role, Role::Tab | Role::Cell);
        let is_open = matches!(
            self.expansion,
            Some(ExpandCollapseState_Expanded | ExpandCollapseState_PartiallyExpanded)
        );
        [
            (State::Focused, self.has(Flag::Focused) && role != Role::Tab),
            // All of a window is disabled behind its modal dialog, and its panes would pass that on.
            (State::Disabled, self.has(Flag::Disabled) && role.is_control()),
            (State::Readonly, self.has(Flag::ReadOnly) && holds_value),
            (State::Required, self.has(Flag::Required)),
            (State::Invalid, self.aria_properties.contains("invalid=true")),
            (State::Checked, checkable && is_on),
            (State::Unchecked, checkable && !is_on && !is_mixed),
            (State::Mixed, checkable && is_mixed),
            (State::Pressed, is_on && role == Role::Button),
            (State::Selected, selectable && self.has(Flag::Selected)),
            (State::Expanded, is_open),
            (State::Collapsed, self.expansion == Some(ExpandCollapseState_Collapsed)),
            (State::Busy, self.has(Flag::Busy)),
            (State::Multiline, role == Role::Textbox && self.is_multiline(scale)),
            (State::Password, self.has(Flag::Password)),
        ]
        .into_iter()
        .filter_map(|(state, holds)| holds.then_some(state))
        .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(control: UIA_CONTROLTYPE_ID) -> Facts {
        Facts { control, ..Facts::default() }
    }

    fn read(facts: Facts) -> (Role, States) {
        let role = facts.role(Role::Generic).unwrap();
        (role, facts.states(role, 1.0))
    }

    #[test]
    fn a_toggle_is_a_tick_on_a_checkbox_and_a_press_on_a_button() {
        let toggled = |control, state| read(Facts { toggle: Some(state), ..of(control) });
        assert_eq!(
            toggled(UIA_CheckBoxControlTypeId, ToggleState_On),
            (Role::Checkbox, State::Checked.into())
        );
        assert_eq!(toggled(UIA_CheckBoxControlTypeId, ToggleState_Indeterminate).1, State::Mixed);
        assert_eq!(toggled(UIA_ButtonControlTypeId, ToggleState_On), (Role::Button, State::Pressed.into()));
        assert_eq!(toggled(UIA_ButtonControlTypeId, ToggleState_Off).1, States::empty());
        assert_eq!(
            toggled(UIA_MenuItemControlTypeId, ToggleState_Off),
            (Role::MenuItemCheckbox, State::Unchecked.into())
        );
        assert_eq!(read(of(UIA_CheckBoxControlTypeId)).1, States::empty());
    }

    #[test]
    fn being_selected_checks_a_radio_button_and_selects_a_tab() {
        let (flags, patterns) = (Flag::Selected.into(), Pattern::SelectionItem.into());
        let selected = |control| read(Facts { flags, patterns, ..of(control) });
        assert_eq!(selected(UIA_RadioButtonControlTypeId), (Role::Radio, State::Checked.into()));
        assert_eq!(selected(UIA_TabItemControlTypeId), (Role::Tab, State::Selected.into()));
    }

    #[test]
    fn an_editors_document_takes_text_and_a_browsers_does_not() {
        let patterns = Pattern::Text | Pattern::Value;
        let document = |framework: &str| Facts {
            framework: framework.into(),
            patterns,
            ..of(UIA_DocumentControlTypeId)
        };
        assert_eq!(read(document("Win32")), (Role::Textbox, State::Multiline.into()));
        assert_eq!(read(document("Chrome")), (Role::Document, States::empty()));
    }

    #[test]
    fn a_field_has_several_lines_by_its_height_at_that_scale() {
        let field = Facts { bounds: Some(Rect::new(0, 0, 400, 64)), ..of(UIA_EditControlTypeId) };
        assert!(field.is_multiline(1.0) && !field.is_multiline(2.0));
    }

    #[test]
    fn only_what_holds_a_value_is_read_only_and_a_leaf_is_not_collapsed() {
        let flags = Flag::ReadOnly.into();
        assert_eq!(read(Facts { flags, ..of(UIA_EditControlTypeId) }).1, State::Readonly);
        assert_eq!(read(Facts { flags, ..of(UIA_ButtonControlTypeId) }).1, States::empty());
        let item = |state| read(Facts { expansion: Some(state), ..of(UIA_TreeItemControlTypeId) }).1;
        assert_eq!(item(ExpandCollapseState_LeafNode), States::empty());
        assert_eq!(item(ExpandCollapseState_Collapsed), State::Collapsed);
    }
}
