//! From UI Automation's elements to the core's nodes.

use std::collections::HashSet;
use std::mem::take;

use computer_core::{Key, Node, Rect, Role, Scrollbar, State, Unread};
use windows_sys::Win32::UI::Accessibility::{UIA_GroupControlTypeId, UIA_TitleBarControlTypeId};

use super::coordinates::hidden_length;
use super::facts::{Facts, Flag, Pattern};
use crate::{LINE, coverage, sheet, terminal, text};

/// Ends the key of a pane's scroll bar, which has no element of its own.
pub const SCROLLBAR: &str = "#scrolled";

pub fn own_key(runtime_id: &[i32]) -> Key {
    runtime_id.iter().map(i32::to_string).collect::<Vec<_>>().join(".").into()
}

/// An element's runtime id. Where it has none, or shares it, its place and name stand in.
pub fn key(runtime_id: &[i32], parent: &str, name: &str, taken: &mut HashSet<Key>) -> Key {
    let own = own_key(runtime_id);
    let stand_ins = (0..).map(|number| format!("{parent}/{own}/{number}/{name}").into());
    let mut keys = Some(own.clone()).filter(|own| !own.is_empty()).into_iter().chain(stand_ins);
    keys.find(|key: &Key| taken.insert(key.clone())).unwrap_or_default()
}

/// What an element inherits from those above it.
#[derive(Clone, Copy, Default)]
struct Context {
    role: Role,
    scale: f64,
    /// The nearest pane that scrolls.
    pane: Option<Rect>,
    /// The place that was made up for what is scrolled away.
    away: Option<Rect>,
}

/// `popups` are those that no element of the window lists as its child, from back to front.
pub fn build(window: Facts, popups: Vec<Facts>, scale: f64) -> Option<Node> {
    let outside = Context { scale, ..Context::default() };
    let mut root = node(window, outside)?;
    let mut loose = vec![];
    take_loose_menus(&mut root, &mut loose);
    for popup in loose.into_iter().chain(popups.into_iter().filter_map(|popup| node(popup, outside))) {
        let opener = opener(&mut root, &popup.name);
        root.walk(&mut |node| {
            if node.key == opener {
                node.children.push(popup.clone());
            }
        });
    }
    coverage::mark_canvases(&mut root);
    Some(root)
}

/// XAML and Win32 list an open menu apart from the item that opened it.
fn take_loose_menus(node: &mut Node, loose: &mut Vec<Node>) {
    if !(node.role.is_menu_item() || node.role == Role::Combobox) {
        loose.extend(node.children.extract_if(.., |child| child.popup && child.role == Role::Menu));
        node.children.iter_mut().for_each(|child| take_loose_menus(child, loose));
    }
}

/// The open menu item or combo box that shows nothing yet, or else the window.
fn opener(root: &mut Node, name: &str) -> Key {
    let mut best = (false, root.key.clone());
    root.walk(&mut |node| {
        let opens = node.role.is_menu_item() || node.role == Role::Combobox;
        let is_bare = node.children.iter().all(|child| !child.popup);
        if opens && is_bare && node.is(State::Expanded) && (node.name == name || !best.0) {
            best = (node.name == name, node.key.clone());
        }
    });
    best.1
}

fn node(mut facts: Facts, outer: Context) -> Option<Node> {
    let role = facts.role(outer.role)?;
    let mut node = Node {
        states: facts.states(role, outer.scale),
        hint: take(&mut facts.help),
        bounds: outer.away.or(facts.bounds),
        // A web page's menu may be no more than its navigation, and WPF calls its menu bar a menu.
        popup: facts.has(Flag::Popup) || (role == Role::Menu && !facts.is_web() && facts.framework != "WPF"),
        scrolls: clips(&facts, role),
        is_default: facts.has(Flag::Default),
        unread: facts.unread,
        excerpt: facts.excerpt,
        ..Node::new(facts.key.clone(), role, facts.name.clone())
    };
    add_value(&mut node, &facts);
    if role.is_collection() && node.unread.total() == 0 {
        count_missing_rows(&mut node, &facts);
    }
    // A web page's combo box may be its own field.
    if role == Role::Combobox && facts.offers(Pattern::Text) && !facts.has(Flag::ReadOnly) {
        node.delegate = Some(node.key.clone());
    }
    if facts.is_sheet() {
        (node.role, node.unread) = (Role::Table, Unread::default());
        node.lacks = (!facts.offers(Pattern::Spreadsheet)).then_some("formulas may be missing");
        sheet::add_cells(&mut node, cells_of_sheet(&facts));
        return Some(node);
    }
    if let Some(text) = facts.value.as_ref().filter(|_| facts.is_terminal()) {
        terminal::add_last_lines(&mut node, text);
        return Some(node);
    }
    if node.has_unread() && role.is_collection() && facts.makes_rows_on_request() {
        node.scrollbar = scrollbar(&facts);
    }
    let pane = if node.scrolls { node.bounds } else { outer.pane.filter(|_| !node.popup) };
    add_children(&mut node, take(&mut facts.children), Context { role, pane, ..outer });
    if let Some((across, down)) = facts.scrolled {
        let bar = Node::new(format!("{}{SCROLLBAR}", node.key), Role::Scrollbar, "");
        node.children.push(Node { value: Some(format!("{across} {down}")), bounds: node.bounds, ..bar });
    }
    // What is left of a tooltip's window would pass for an open menu.
    Some(node).filter(|node| !node.popup || holds_anything(node))
}

fn scrollbar(list: &Facts) -> Option<Scrollbar> {
    let position = hidden_length(list.bounds?, list.view?)? * list.scrolled?.1 / 100.0;
    Some(Scrollbar { key: format!("{}{SCROLLBAR}", list.key).into(), position })
}

fn holds_anything(node: &Node) -> bool {
    !matches!(node.role, Role::Generic | Role::Group) || node.children.iter().any(holds_anything)
}

/// Many lists have no element for a row that is scrolled away.
fn count_missing_rows(list: &mut Node, facts: &Facts) {
    let cells = facts.children.iter().flat_map(|child| std::iter::once(child).chain(&child.children));
    let rows = cells.filter_map(|cell| cell.row);
    match (facts.row_count, rows.clone().min().zip(rows.max())) {
        (Some(count), Some((first, last))) => {
            list.unread = Unread { above: first.max(0) as usize, below: (count - last - 1).max(0) as usize }
        }
        _ => {
            list.excerpt |=
                facts.makes_rows_on_request() && facts.scrolled.is_some_and(|(_, down)| down >= 0.0)
        }
    }
}

/// Qt's panes have no Scroll pattern, and are known by content that reaches beyond them.
fn clips(facts: &Facts, role: Role) -> bool {
    let overflows = |child: &Facts| {
        !child.has(Flag::Popup)
            && facts.bounds.zip(child.bounds).is_some_and(|(own, inner)| !own.encloses(inner))
    };
    let is_qt_pane = facts.framework == "Qt" && matches!(role, Role::Generic | Role::Group);
    facts.offers(Pattern::Scroll)
        || role == Role::Document
        || (role.is_collection() && !facts.is_web())
        || (is_qt_pane && facts.children.iter().any(overflows))
}

fn add_value(node: &mut Node, facts: &Facts) {
    let is_numeric =
        matches!(node.role, Role::Slider | Role::SpinButton | Role::Progressbar | Role::Scrollbar);
    if let Some(number) = facts.number.filter(|_| is_numeric) {
        text::set_number(node, number, facts.limits);
    }
    match (node.role, &facts.value) {
        (Role::Textbox | Role::Combobox, Some(value)) => text::set_value(node, value),
        (Role::SpinButton, Some(value)) if !value.is_empty() => text::set_value(node, value),
        // Explorer names each cell after its column.
        (Role::Cell, Some(value)) if !value.is_empty() && !node.is(State::Password) => {
            node.name = text::plain(value)
        }
        _ => {}
    }
    if facts.has(Flag::Withheld) {
        node.lacks = Some("a field failed to give its text");
    }
    if let Some((selected, start)) = &facts.selection {
        (node.selection, node.selection_start) = (Some(text::plain(selected)), *start as i32);
    }
}

/// Those of a formatted table lie below a child, whose name may pass for an address, as `Tab1` does.
fn cells_of_sheet(holder: &Facts) -> Vec<sheet::Seen> {
    let cells = |child: &Facts| match (cells_of_sheet(child), child.address()) {
        (inner, Some(address)) if inner.is_empty() => vec![sheet::Seen {
            address,
            text: text::plain(child.value.as_deref().unwrap_or_default()),
            states: child.states(Role::Cell, 1.0) & (State::Focused | State::Selected),
            bounds: child.bounds,
        }],
        (inner, _) => inner,
    };
    holder.children.iter().flat_map(cells).collect()
}

fn add_children(parent: &mut Node, children: Vec<Facts>, inner: Context) {
    let first_shown = children.iter().position(|child| !child.has(Flag::Offscreen));
    let mut cells = vec![];
    for (at, mut child) in children.into_iter().enumerate() {
        if only_seems_hidden(&child) {
            (child.flags, child.bounds) = (child.flags - Flag::Offscreen, None);
        }
        let is_early = first_shown.is_some_and(|first| at < first);
        let (row, Some(context)) = (child.row, context_of(&child, is_early, inner)) else { continue };
        let Some(mut child) = node(child, context) else { continue };
        if parent.role == Role::Combobox && (child.role.is_collection() || child.role.is_entry()) {
            child.popup = true;
            parent.children.extend(parent.is(State::Expanded).then_some(child));
        } else if parent.role.is_collection() && matches!(child.role, Role::Cell | Role::ColumnHeader) {
            cells.push((row.filter(|_| child.role == Role::Cell), child));
        } else {
            child.popup |= parent.role.is_menu_item()
                && parent.is(State::Expanded)
                && !matches!(child.role, Role::Text | Role::Img);
            child.indent = child.bounds.map_or(0, |own| own.x);
            parent.children.push(child);
        }
    }
    // Qt gives the headers of rows the same type as those of columns, which all lie on one line.
    let top = |cell: &Node| cell.bounds.filter(|_| cell.role == Role::ColumnHeader).map(|own| own.y);
    let line = cells.iter().find_map(|(_, cell)| top(cell));
    cells.retain(|(_, cell)| top(cell).is_none_or(|own| Some(own) == line));
    let rows = cells.chunk_by(|one, next| one.0 == next.0).map(|cells| row(&parent.key, cells));
    parent.children.extend(rows);
}

/// XAML's menus and dialogs show inside containers that call themselves offscreen.
fn only_seems_hidden(facts: &Facts) -> bool {
    let is_container = facts.class == "Popup"
        || [UIA_GroupControlTypeId, UIA_TitleBarControlTypeId].contains(&facts.control);
    let shows = |inner: &Facts| !inner.has(Flag::Offscreen) && inner.bounds.is_some();
    facts.has(Flag::Offscreen) && is_container && facts.holds(&shows)
}

/// `None` for what is hidden. Offscreen means either that or scrolled away, and may come with no place, or
/// with one that is clipped to the pane's edge.
fn context_of(facts: &Facts, is_early: bool, inner: Context) -> Option<Context> {
    if !facts.has(Flag::Offscreen) || inner.away.is_some() {
        return Some(inner);
    }
    let pane = inner.pane?;
    if facts.bounds.is_some_and(|own| own.intersection(pane).is_none()) {
        return Some(inner);
    }
    let is_above = facts.bounds.map_or(is_early, |own| own.centre().y < pane.centre().y);
    let away = Rect { y: if is_above { pane.y - LINE } else { pane.bottom() }, height: LINE, ..pane };
    facts.offers(Pattern::ScrollItem).then_some(Context { away: Some(away), ..inner })
}

/// For a table that lists its cells with no rows. A row is its place and its text, so a recycled one never
/// passes for the row that it was.
fn row(table: &Key, cells: &[(Option<i32>, Node)]) -> Node {
    let number = cells[0].0.unwrap_or(-1);
    let key =
        cells.iter().fold(format!("{table}#{number}"), |key, (_, cell)| format!("{key}\t{}", cell.name));
    let mut row = Node { delegate: Some(cells[0].1.key.clone()), ..Node::new(key, Role::Row, "") };
    row.bounds = cells.iter().filter_map(|(_, cell)| cell.bounds).reduce(Rect::union);
    let of_the_row = State::Selected | State::Focused;
    for (_, cell) in cells {
        row.states |= cell.states & of_the_row;
        row.children.push(Node { states: cell.states - of_the_row, ..cell.clone() });
    }
    row
}

#[cfg(test)]
mod tests {
    use windows_sys::Win32::UI::Accessibility::*;

    use super::*;

    const PANE: Rect = Rect::new(0, 100, 200, 100);

    fn element(control: UIA_CONTROLTYPE_ID, name: &str, children: Vec<Facts>) -> Facts {
        Facts {
            key: name.into(),
            control,
            name: name.into(),
            bounds: Some(PANE),
            children,
            ..Facts::default()
        }
    }

    fn window(children: Vec<Facts>, popups: Vec<Facts>) -> Vec<Node> {
        build(element(UIA_WindowControlTypeId, "window", children), popups, 1.0).unwrap().children
    }

    fn names(nodes: &[Node]) -> Vec<&str> {
        nodes.iter().map(|node| &*node.name).collect()
    }

    #[test]
    fn no_two_elements_get_one_key() {
        let mut taken = HashSet::new();
        let keys = [&[42, 7][..], &[42, 7], &[], &[]].map(|id| key(id, "menu", "Open", &mut taken));
        assert_eq!((&*keys[0], taken.len()), ("42.7", 4));
    }

    #[test]
    fn what_is_scrolled_away_lies_outside_its_pane_and_what_is_hidden_is_left_out() {
        let item = |name| element(UIA_ListItemControlTypeId, name, vec![]);
        let hidden = |name| Facts { flags: Flag::Offscreen.into(), bounds: None, ..item(name) };
        let away = |name| Facts { patterns: Pattern::ScrollItem.into(), ..hidden(name) };
        let items = vec![away("above"), item("shown"), hidden("hidden"), away("below")];

        let nodes = window(vec![element(UIA_ListControlTypeId, "list", items), away("in no pane")], vec![]);

        assert_eq!(
            (names(&nodes), names(&nodes[0].children)),
            (vec!["list"], vec!["above", "shown", "below"])
        );
        let tops: Vec<_> = nodes[0].children.iter().map(|item| item.bounds.unwrap().y).collect();
        assert_eq!(tops, [80, 100, 200]);
    }

    #[test]
    fn open_menus_hang_from_the_items_that_opened_them() {
        let open = |name| Facts {
            expansion: Some(ExpandCollapseState_Expanded),
            ..element(UIA_MenuItemControlTypeId, name, vec![])
        };
        let menu = |name, item| Facts {
            flags: Flag::Popup.into(),
            ..element(UIA_MenuControlTypeId, name, vec![item])
        };
        let popups = vec![
            menu("first", open("Export")),
            menu("second", element(UIA_MenuItemControlTypeId, "PDF", vec![])),
        ];

        let nodes = window(vec![element(UIA_MenuBarControlTypeId, "bar", vec![open("File")])], popups);

        let mut line = vec![];
        nodes[0].clone().walk(&mut |node| line.push((node.name.clone(), node.children.len())));
        let line: Vec<_> = line.iter().map(|(name, children)| (name.as_str(), *children)).collect();
        assert_eq!(line, [("bar", 1), ("File", 1), ("first", 1), ("Export", 1), ("second", 1), ("PDF", 0)]);
    }

    #[test]
    fn a_combo_box_shows_its_list_only_while_it_is_open() {
        let parts = || {
            vec![
                element(UIA_ButtonControlTypeId, "Open", vec![]),
                element(UIA_ListControlTypeId, "list", vec![]),
            ]
        };
        let combo = |state| Facts {
            expansion: Some(state),
            ..element(UIA_ComboBoxControlTypeId, "Country", parts())
        };

        let nodes =
            window(vec![combo(ExpandCollapseState_Collapsed), combo(ExpandCollapseState_Expanded)], vec![]);

        assert!(nodes[0].children.is_empty());
        assert!(matches!(&nodes[1].children[..], [list] if list.popup));
    }

    #[test]
    fn loose_cells_are_gathered_into_rows() {
        let cell = |name, row| Facts {
            row: Some(row),
            patterns: Pattern::GridItem | Pattern::SelectionItem,
            flags: if row == 1 { Flag::Selected.into() } else { Default::default() },
            ..element(UIA_DataItemControlTypeId, name, vec![])
        };
        let header = element(UIA_HeaderControlTypeId, "Who", vec![]);
        let cells = vec![header, cell("Ada", 0), cell("1", 0), cell("Bo", 1), cell("2", 1)];

        let nodes = window(vec![element(UIA_TableControlTypeId, "People", cells)], vec![]);

        let rows: Vec<_> =
            nodes[0].children.iter().map(|row| (names(&row.children), row.is(State::Selected))).collect();
        assert_eq!(rows, [(vec!["Who"], false), (vec!["Ada", "1"], false), (vec!["Bo", "2"], true)]);
    }

    #[test]
    fn rows_that_have_no_element_are_counted() {
        let cell = Facts { row: Some(40), ..element(UIA_TextControlTypeId, "cell", vec![]) };
        let rows = vec![element(UIA_ListItemControlTypeId, "row", vec![cell])];
        let counted = Facts { row_count: Some(100), ..element(UIA_ListControlTypeId, "files", rows) };
        let uncounted = Facts {
            framework: "XAML".into(),
            scrolled: Some((-1.0, 0.0)),
            ..element(UIA_ListControlTypeId, "mail", vec![])
        };

        let nodes = window(vec![counted, uncounted], vec![]);

        assert_eq!((nodes[0].unread, nodes[1].excerpt), (Unread { above: 40, below: 59 }, true));
    }

    #[test]
    fn a_tooltip_is_no_open_menu() {
        let tip = element(UIA_ToolTipControlTypeId, "tip", vec![]);
        let host =
            Facts { flags: Flag::Popup.into(), ..element(UIA_PaneControlTypeId, "PopupHost", vec![tip]) };
        assert!(window(vec![], vec![host]).is_empty());
    }

    #[test]
    fn a_documents_line_breaks_are_plain() {
        let document = Facts {
            patterns: Pattern::Value.into(),
            value: Some("one\r\ntwo\rthree".into()),
            ..element(UIA_DocumentControlTypeId, "Text editor", vec![])
        };
        assert_eq!(window(vec![document], vec![])[0].value.as_deref(), Some("one\ntwo\nthree"));
    }
}
