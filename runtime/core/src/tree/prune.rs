//! Keeps what carries meaning: wrappers go, and labels and captions become their controls' names.

use std::collections::{HashMap, HashSet};
use std::mem::take;

use crate::names::{is_direction_mark, tidy};
use crate::{Key, Node, Rect, Role, State};

/// Between the cells in a row's name.
pub const CELL_SEPARATOR: &str = " | ";
/// A canvas takes up more than one such part of its window.
const CANVAS_SHARE: i64 = 10;

pub fn prune(root: &mut Node) {
    apply_labels(root);
    mark_canvases(root);
    simplify_children(root);
    // A window of nothing else is known as blank.
    if root.children.iter().all(|child| child.drawn && child.name.is_empty()) {
        root.children.clear();
    }
}

/// A small drawn part is a swatch or a handle, unless it has a tooltip or the shape of a line of text.
fn mark_canvases(root: &mut Node) {
    let least = root.bounds.map_or(0, Rect::area) / CANVAS_SHARE;
    root.walk(&mut |node| {
        let tells_something = |part: Rect| {
            let is_a_line = (60..).contains(&part.width) && (16..=48).contains(&part.height);
            part.area() > least || is_a_line || (!node.hint.is_empty() && part.width.min(part.height) >= 16)
        };
        node.drawn &= node.derived.visible.is_some_and(tells_something);
        node.role = if node.drawn { Role::Img } else { node.role };
    });
}

fn apply_labels(root: &mut Node) {
    let mut texts: HashMap<Key, (String, bool)> = HashMap::new();
    root.walk(&mut |node| {
        if node.role == Role::Text && !node.name.trim().is_empty() {
            texts.insert(node.key.clone(), (node.name.clone(), node.derived.ambient));
        }
    });
    let mut used = HashSet::new();
    root.walk(&mut |node| {
        if let Some((label, (text, ambient))) =
            node.labelled_by.as_ref().and_then(|key| texts.get_key_value(key))
        {
            node.name.clone_from(text);
            node.derived.ambient |= ambient;
            used.insert(label);
        }
    });
    // In a browser, a label may hold the control that it names.
    let is_words = |node: &Node| node.role == Role::Text && node.children.is_empty();
    root.walk(&mut |node| {
        if used.contains(&node.key) {
            node.name.clear();
            node.children.retain(|child| !is_words(child));
        }
    });
}

fn simplify_children(node: &mut Node) {
    let mut kept = vec![];
    for child in take(&mut node.children) {
        simplify(child, &mut kept);
    }
    name_by_neighbour(&mut kept, &tidy(&node.name));
    node.children = kept;
}

fn simplify(mut node: Node, kept: &mut Vec<Node>) {
    simplify_children(&mut node);
    node.name.retain(|each| !is_direction_mark(each));
    node.name = if node.role == Role::Text || node.role == Role::Cell {
        node.name.trim().into()
    } else {
        tidy(&node.name)
    };
    match node.role {
        Role::Scrollbar | Role::Separator => return,
        Role::Generic | Role::Group => return unwrap(node, kept),
        Role::TabList => return split_tabs(node, kept),
        Role::Combobox => absorb_parts(&mut node),
        Role::Textbox | Role::Slider | Role::SpinButton => {
            node.children.retain(|child| child.popup || node.terminal)
        }
        role if role.is_captioned() => absorb_caption(&mut node),
        role if role.is_entry() => fold_text(&mut node),
        role if role.is_collection() => gather_entries(&mut node),
        _ => {}
    }
    if node.name.is_empty() && node.role != Role::Text {
        node.name = tidy(&node.hint);
    }
    let says_nothing = node.name.is_empty() && !node.drawn && matches!(node.role, Role::Text | Role::Img);
    let holds_nothing = node.children.is_empty()
        && matches!(node.role, Role::Alert | Role::Toolbar | Role::Menubar | Role::Status | Role::Menu);
    let wraps_one =
        node.role == Role::Toolbar && matches!(&node.children[..], [only] if only.name == node.name);
    if says_nothing || wraps_one || (holds_nothing && node.name.is_empty()) {
        kept.append(&mut node.children);
    } else {
        kept.push(node);
    }
}

/// A wrapper stays only as a named group; around one nameless control, its name is that control's.
fn unwrap(mut node: Node, kept: &mut Vec<Node>) {
    let name = if node.name.is_empty() { tidy(&node.hint) } else { node.name.clone() };
    let (few, several) = (node.children.len() <= 2, node.children.len() > 1);
    let is_needed = node.overlay || node.unread.total() > 0;
    match node.children.first_mut() {
        Some(first)
            if few && !is_needed && first.name.is_empty() && (first.role.is_control() || first.drawn) =>
        {
            first.name = name
        }
        _ if is_needed || (!node.name.is_empty() && several) => {
            node.role = Role::Group;
            node.children.retain(|child| child.role != Role::Text || tidy(&child.name) != node.name);
            return kept.push(node);
        }
        None if !node.name.is_empty() && !node.scrolls => {
            node.role = Role::Group;
            return kept.push(node);
        }
        _ => {}
    }
    kept.append(&mut node.children);
}

/// GTK 3 puts each page inside its tab. Here pages follow the list, as they do everywhere else.
fn split_tabs(mut list: Node, kept: &mut Vec<Node>) {
    let mut pages = vec![];
    for tab in list.children.iter_mut().filter(|child| child.role == Role::Tab) {
        let strip = list.bounds.and(tab.bounds);
        let in_tab = |child: &Node| {
            child.role == Role::Button
                && strip.zip(child.bounds).is_some_and(|(tab, own)| tab.contains(own.centre()))
        };
        pages.extend(tab.children.extract_if(.., |child| !in_tab(child)));
    }
    list.children.retain(|tab| tab.bounds.is_some());
    // Qt names the list after its current tab.
    if list.children.iter().any(|tab| tab.name == list.name) {
        list.name.clear();
    }
    if !list.children.is_empty() {
        kept.push(list);
    }
    kept.append(&mut pages);
}

fn absorb_caption(node: &mut Node) {
    let own = node.bounds;
    // An open expander, or a group with a box in its title.
    let holds_content = (node.role == Role::Button && node.is(State::Expanded))
        || (node.role == Role::Checkbox && node.children.iter().any(|child| child.role.is_control()));
    let is_caption = |child: &mut Node| {
        let inside = own.zip(child.bounds).is_some_and(|(own, child)| own.intersection(child).is_some());
        let is_part = matches!(child.role, Role::Text | Role::Img)
            || (child.role == node.role && child.role == Role::Cell);
        is_part
            && !child.drawn
            && (!holds_content || node.name.is_empty() || tidy(&child.name) == node.name)
            && child.popup == node.popup
            && (inside || node.role != Role::Tab)
            && !child.is(State::Checked)
    };
    let mut parts: Vec<_> = node.children.extract_if(.., is_caption).collect();
    for words in parts.iter_mut().filter(|part| part.role == Role::Text) {
        node.children.extend(words.children.extract_if(.., |inner| inner.role.is_control()));
    }
    node.derived.ambient |= parts.iter().any(|part| part.derived.ambient);
    if node.name.is_empty() {
        let has_text = parts.iter().any(|part| part.role != Role::Img);
        let names =
            parts.iter().filter(|part| !part.name.is_empty() && (part.role != Role::Img || !has_text));
        node.name = names.map(|part| part.name.as_str()).collect::<Vec<_>>().join(" ");
    }
    if node.role.is_menu_item() {
        hoist(&mut node.children, |child| child.role == Role::Menu);
    }
    // GTK 4 builds a menu button from a button inside a button.
    if let [inner] = &mut node.children[..]
        && inner.role == Role::Button
        && node.role == Role::Button
        && !inner.popup
    {
        if node.name.is_empty() {
            node.name = take(&mut inner.name);
        }
        node.children = take(&mut inner.children);
    }
}

/// A combo box is one control, whatever it is built from. Only its options remain below it.
fn absorb_parts(combo: &mut Node) {
    let floats = |child: &mut Node| child.popup != combo.popup || child.closed != combo.closed;
    let mut options: Vec<_> = combo.children.extract_if(.., floats).collect();
    let mut has_focus = false;
    combo.walk(&mut |part| has_focus |= part.is(State::Focused));
    if has_focus && combo.children.iter().all(|part| part.role != Role::Textbox) {
        combo.states |= State::Focused;
    }
    for part in take(&mut combo.children) {
        if part.role == Role::Textbox {
            combo.states |= part.states & (State::Focused | State::Readonly);
            (combo.value, combo.selection, combo.delegate) = (part.value, part.selection, Some(part.key));
            if combo.name.is_empty() {
                combo.name = part.name;
            }
        } else if combo.value.is_none() && !part.name.is_empty() {
            combo.value = Some(part.name);
        }
    }
    hoist(&mut options, |child| {
        let is_list = child.role == Role::Menu || child.role.is_collection();
        combo.unread = if is_list { child.unread } else { combo.unread };
        is_list
    });
    for option in options.iter_mut().filter(|option| option.role.is_entry() || option.role.is_menu_item()) {
        option.role = Role::Option;
    }
    combo.states -= State::Expanded | State::Collapsed;
    if options.iter().any(|option| !option.closed) {
        combo.states |= State::Expanded;
    }
    combo.children = options;
}

/// An entry takes one line, which holds its text. Its cells can still be found by a query.
fn fold_text(entry: &mut Node) {
    entry.children.retain(|child| child.role != Role::Img);
    if entry.sheet || entry.children.iter().any(|child| child.role == Role::ColumnHeader) {
        return;
    }
    let is_text = |child: &&mut Node| matches!(child.role, Role::Text | Role::Cell | Role::RowHeader);
    let mut parts: Vec<_> = entry.children.iter_mut().filter(is_text).collect();
    if entry.name.is_empty() {
        let names: Vec<_> =
            parts.iter().map(|part| part.name.as_str()).filter(|name| !name.is_empty()).collect();
        entry.name = names.join(CELL_SEPARATOR);
    }
    for part in &mut parts {
        entry.derived.ambient |= part.derived.ambient;
        let has_state = !part.states.is_disjoint(State::Checked | State::Unchecked | State::Mixed);
        part.derived.folded = !has_state && entry.name.contains(&part.name);
    }
}

fn gather_entries(collection: &mut Node) {
    hoist(&mut collection.children, |child| {
        let is_body = child.role == Role::List && child.name.is_empty();
        if is_body {
            (collection.unread, collection.excerpt) = (child.unread, child.excerpt);
        }
        is_body
    });
    if collection.children.iter().any(|child| child.role == Role::TreeItem) {
        collection.role = Role::Tree;
        for item in take(&mut collection.children) {
            nest(item, &mut collection.children);
        }
    }
}

fn nest(mut item: Node, siblings: &mut Vec<Node>) {
    if item.role == Role::ListItem {
        item.role = Role::TreeItem;
    }
    match siblings.last_mut() {
        Some(last)
            if last.role == Role::TreeItem && last.is(State::Expanded) && last.indent < item.indent =>
        {
            nest(item, &mut last.children);
        }
        _ => siblings.push(item),
    }
}

/// Many forms never tie a label to its field, and only put it on the left. That says more than a
/// tooltip, or than the group's title, which Qt gives to every field in the group.
fn name_by_neighbour(nodes: &mut Vec<Node>, group: &str) {
    for at in (1..nodes.len()).rev() {
        let [label, field] = &mut nodes[at - 1..=at] else { continue };
        let beside = (label.bounds.zip(field.bounds)).is_some_and(|(label, field)| {
            label.x < field.x && (field.y..field.bottom()).contains(&label.centre().y)
        });
        if label.role == Role::Text && field.role.is_field() && beside {
            let text = tidy(&label.name);
            if ["", &text, group, &tidy(&field.hint)].contains(&field.name.as_str()) {
                field.name = text;
                nodes.remove(at - 1);
            }
        }
    }
}

fn hoist(nodes: &mut Vec<Node>, mut is_wrapper: impl FnMut(&Node) -> bool) {
    for node in take(nodes) {
        if is_wrapper(&node) { nodes.extend(node.children) } else { nodes.push(node) }
    }
}
