//! Recognising controls that a toolkit builds from parts, or describes amiss.

use computer_core::{Node, Rect, Role, State, States};

use super::facts::{Flag, Kind};
use super::{Context, Head, Reader, gecko, gtk4};
use crate::bus::Toolkit;

impl Reader<'_> {
    /// Corrects a node once its children are known.
    pub(super) fn repair(&self, node: &mut Node, head: &Head, inner: Context) {
        if self.toolkit == Toolkit::Gtk4 && node.role.is_captioned() {
            // Its name may be its label twice over, or with the mnemonic's underscore.
            let is_source = |label: &&Node| {
                [label.name.clone(), format!("{0} {0}", label.name)].contains(&node.name.replace('_', ""))
            };
            if let Some(label) = node.children.iter().find(is_source) {
                node.name = label.name.clone();
            }
        }
        if self.is_newer_gtk4(head) {
            gtk4::repair(node, head);
        }
        match (self.toolkit, node.role) {
            (Toolkit::Gecko, _) => gecko::repair(node, &self.popups),
            // A combo box is named after its choice, unless the application has given it a name.
            (Toolkit::Gtk2 | Toolkit::Gtk3 | Toolkit::LibreOffice | Toolkit::Qt, Role::Combobox)
                if !head.facts.has(Flag::Editable)
                    && node.value.as_ref().is_none_or(|choice| choice.is_empty() || *choice == node.name) =>
            {
                node.value = Some(std::mem::take(&mut node.name));
            }
            (Toolkit::LibreOffice, Role::Generic) if is_drop_down(&node.children) => {
                node.role = Role::Combobox;
                node.states |= node.children[node.children.len() - 1].states & State::Disabled;
            }
            // What holds a toolbar's field describes itself with advice about keys.
            (Toolkit::LibreOffice, Role::Generic) if inner.in_toolbar && head.facts.has(Flag::Focusable) => {
                node.hint.clear()
            }
            // A shape on a slide.
            (Toolkit::LibreOffice, Role::Generic) if head.facts.has(Flag::Selected) => {
                node.states |= State::Selected
            }
            (Toolkit::LibreOffice, Role::Toolbar) => {
                node.walk(&mut |part| part.needs_enter = part.role == Role::Combobox)
            }
            (_, Role::MenuItem) if head.facts.kind == Kind::MENU => {
                // Java calls an open menu checked. One with no items may be filled as it opens.
                node.states -= State::Checked;
                if !node.is(State::Expanded) {
                    node.states |= State::Collapsed;
                }
            }
            (Toolkit::Java, Role::Menu) if !node.children.is_empty() => node.popup = true,
            // A popover.
            (Toolkit::Gtk3, Role::Generic)
                if head.facts.has(Flag::Modal) && head.facts.kind == Kind::PANEL =>
            {
                node.popup = true
            }
            // The older widgets of GTK 4 name none of their rows.
            (Toolkit::Gtk4, Role::Generic) if head.facts.name == "GtkTreeView" => {
                (node.role, node.excerpt) = (Role::Table, true)
            }
            (Toolkit::Gtk4, Role::Generic)
                if ["GtkGizmo", ""].contains(&head.facts.name.as_str())
                    && head.facts.kind != Kind::SCROLL_PANE
                    && head.facts.has(Flag::Focusable)
                    && inner.in_popover
                    && node.children.len() == 2 =>
            {
                node.role = Role::Option
            }
            (Toolkit::Gtk4, Role::ListItem) => adopt_expander(node),
            (Toolkit::Gtk4, Role::MenuItem) if node.is(State::Expanded) => node.states -= State::Collapsed,
            (Toolkit::Qt, Role::TabList) => {
                // Qt 5 marks the current tab only by naming the list after it.
                let current = node.name.clone();
                if node.children.iter().all(|tab| !tab.is(State::Selected))
                    && let Some(tab) = node.children.iter_mut().find(|tab| tab.name == current)
                {
                    tab.states |= State::Selected;
                }
            }
            // Any Qt widget clips its children, so one with a larger child is a pane that scrolls.
            (Toolkit::Qt, Role::Generic) => {
                let overflows = |child: &Node| {
                    child.bounds.zip(node.bounds).is_some_and(|(inner, own)| !own.encloses(inner))
                };
                node.scrolls = node.children.iter().any(overflows);
            }
            (Toolkit::LibreOffice, Role::Textbox) if self.is_formula_bar(head) => {
                // Once it has had the focus, it claims it for good.
                node.states = State::Readonly.into();
                *self.formula_bar.lock() = Some(head.object.clone());
            }
            _ => {}
        }
    }

    /// A grid that its application draws may hold one real field, which edits its current cell and gets its keys.
    pub(super) fn is_drawn_around_its_parts(&self, node: &mut Node, head: &Head) -> bool {
        let area = |own: &Node| own.bounds.map_or(0, Rect::area);
        let is_drawn = matches!(self.toolkit, Toolkit::Gtk2 | Toolkit::Gtk3)
            && head.facts.kind == Kind::PANEL
            && is_drawn(node, head)
            && head.facts.has(Flag::Focusable)
            && node.children.iter().map(area).sum::<i64>() * 10 < area(node);
        if is_drawn && node.is(State::Focused) {
            node.walk(&mut |part| {
                part.states |=
                    if part.role == Role::Textbox { State::Focused.into() } else { States::empty() }
            });
        }
        is_drawn
    }
}

/// Of an object with no children. One that can be selected is a shape, and not what shapes are drawn on.
pub(super) fn is_drawn(node: &Node, Head { facts, .. }: &Head) -> bool {
    let takes_keys = facts.has(Flag::Focusable) && !facts.has(Flag::Selectable);
    let is_a_button = !node.hint.is_empty() && !facts.has(Flag::Selectable);
    node.role == Role::Generic
        && (takes_keys || is_a_button || matches!(facts.kind, Kind::CANVAS | Kind::DRAWING_AREA))
}

/// A GTK 4 tree is a list whose items each hold an expander, around an arrow and the content.
fn adopt_expander(item: &mut Node) {
    let [expander] = &mut item.children[..] else { return };
    let states = expander.states & (State::Expanded | State::Collapsed);
    // An item that holds only a label or a control is no tree's.
    if states.is_empty() && (expander.children.is_empty() || expander.role.is_control()) {
        return;
    }
    if !states.is_empty() {
        (item.role, item.delegate) = (Role::TreeItem, Some(expander.key.clone()));
        item.states |= states;
        if let Some(arrow) = expander.children.iter().position(|child| child.role == Role::Button) {
            expander.children.remove(arrow);
        }
    }
    expander.name.clear();
    item.indent = expander.children.last().and_then(|content| content.bounds).map_or(0, |content| content.x);
}

/// LibreOffice builds a combo box from a nameless toggle button, after a field if it is editable.
fn is_drop_down(parts: &[Node]) -> bool {
    let is_arrow = |part: &Node| part.role == Role::Button && part.name.is_empty() && part.hint.is_empty();
    match parts {
        [field, arrow] => field.role == Role::Textbox && is_arrow(arrow),
        [whole] => is_arrow(whole) && whole.bounds.is_some_and(|bounds| bounds.width > bounds.height * 2),
        _ => false,
    }
}
