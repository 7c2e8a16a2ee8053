//! From the accessibility API's elements to the core's nodes.

use std::mem::take;

use computer_core::{Key, Node, Rect, Role, State};

use super::facts::{Facts, Flag};
use crate::{LINE, coverage, sheet, terminal, text};

/// `menus` are the application's own children: its menu bar, and the menus and pop-ups that are open.
pub fn build(mut window: Facts, menus: Vec<Facts>, is_active: bool) -> Option<Node> {
    // The title is the window's name already.
    window.children.retain(|child| Some(&child.key) != window.label.as_ref());
    let pane = window.bounds.unwrap_or_default();
    let mut root = node(window, Role::Generic, pane)?;
    for mut menu in menus.into_iter().filter_map(|menu| node(menu, Role::Generic, pane)) {
        if menu.role == Role::Menubar {
            menu.detached = true;
            if !is_active {
                // A command goes to the window that is active, so this one has to be brought forward first.
                menu.walk(&mut |item| item.delegate = Some(Key::default()));
            }
            root.children.insert(0, menu);
        } else if is_active && (menu.popup || menu.overlay) {
            root.children.push(menu);
        }
    }
    coverage::mark_canvases(&mut root);
    Some(root)
}

/// A place outside the pane, on the side against which the element has been squeezed.
fn beyond(pane: Rect, squeezed: Rect) -> Rect {
    Rect { y: if squeezed.y < pane.centre().y { pane.y - LINE } else { pane.bottom() }, height: LINE, ..pane }
}

/// `pane` is the nearest that scrolls.
fn node(mut facts: Facts, outer: Role, pane: Rect) -> Option<Node> {
    let role = facts.role(outer)?;
    // A web page's menu may be no more than its navigation.
    let is_menu = role == Role::Menu && !facts.has(Flag::Web);
    let mut node = Node {
        states: facts.states(role),
        hint: take(&mut facts.hint),
        labelled_by: facts.label.take(),
        bounds: facts.bounds.map(|own| if facts.has(Flag::Clipped) { beyond(pane, own) } else { own }),
        scrolls: facts.role == "AXScrollArea",
        popup: facts.role == "AXPopover" || (is_menu && facts.bounds.is_some()),
        closed: is_menu && facts.bounds.is_none(),
        is_default: facts.has(Flag::Default),
        takes_no_path: facts.has(Flag::FileName),
        indent: facts.level,
        unread: facts.unread,
        ..Node::new(facts.key.clone(), role, facts.name())
    };
    add_value(&mut node, &facts);
    if let Some(text) = facts.text.as_ref().filter(|_| facts.has(Flag::Terminal)) {
        terminal::add_last_lines(&mut node, text);
        return Some(node);
    }
    if facts.has(Flag::Spreadsheet) {
        node.lacks = Some("formulas cannot be read");
        sheet::add_cells(&mut node, facts.children.iter().filter_map(cell_of_sheet).collect());
        return Some(node);
    }
    // A row's triangle is the row's own state.
    let is_wanted =
        |child: &Facts| child.role != "AXDisclosureTriangle" || !(role.is_entry() || role == Role::Cell);
    let children = take(&mut facts.children).into_iter().filter(is_wanted);
    let pane = node.bounds.filter(|_| node.scrolls).unwrap_or(pane);
    node.children = children.filter_map(|child| self::node(child, role, pane)).collect();
    if facts.has(Flag::Floating) {
        // A list takes the next click, as a menu does. A find bar does not, and a tooltip is nothing to use.
        let (mut has_entries, mut has_controls) = (false, false);
        node.walk(&mut |part| {
            has_entries |= part.role.is_entry() || part.role.is_menu_item();
            has_controls |= part.role.is_control();
        });
        node.popup = has_entries || (has_controls && facts.has(Flag::AboveMenus));
        node.overlay = has_controls && !node.popup;
    }
    if node.closed {
        // A tick is brought up to date only as its menu opens.
        node.walk(&mut |item| item.states -= State::Checked);
    }
    if facts.role == "AXComboBox" && node.children.iter().all(|child| child.role != Role::Textbox) {
        let field = Node::new(format!("{}#field", node.key), Role::Textbox, "");
        node.children.push(Node { value: node.value.clone(), bounds: node.bounds, ..field });
    }
    Some(if role == Role::TabList { split_tabs(node) } else { node })
}

fn add_value(node: &mut Node, facts: &Facts) {
    match (node.role, &facts.text, facts.number) {
        (Role::Textbox | Role::Combobox | Role::SpinButton | Role::Slider, Some(text), _) => {
            text::set_value(node, text)
        }
        (Role::Text | Role::Cell | Role::ListItem, Some(text), _) if !text.is_empty() => {
            node.name = text::plain(text)
        }
        (Role::Slider | Role::SpinButton | Role::Progressbar | Role::Scrollbar, _, Some(number)) => {
            text::set_number(node, number, facts.limits)
        }
        // An empty field may have no value at all.
        (Role::Textbox, None, None) => node.value = Some(String::new()),
        _ => {}
    }
    if let Some((selected, start)) = &facts.selection {
        (node.selection, node.selection_start) = (Some(text::plain(selected)), *start as i32);
    }
}

fn cell_of_sheet(cell: &Facts) -> Option<sheet::Seen> {
    Some(sheet::Seen {
        address: sheet::address_in(cell.name())?,
        text: text_of_cell(cell),
        states: cell.states(Role::Cell) & (State::Focused | State::Selected),
        bounds: cell.bounds,
    })
}

pub fn text_of_cell(cell: &Facts) -> String {
    cell.text.as_deref().map(text::plain).or(cell.number.map(|number| number.to_string())).unwrap_or_default()
}

/// A tab group holds its page beside its tabs.
fn split_tabs(mut group: Node) -> Node {
    let tabs: Vec<_> = group.children.extract_if(.., |child| child.role == Role::Tab).collect();
    let page = std::mem::replace(&mut group.children, tabs);
    let whole = Node { bounds: group.bounds, ..Node::new(format!("{}#whole", group.key), Role::Generic, "") };
    group.bounds = group.children.iter().filter_map(|tab| tab.bounds).reduce(Rect::union);
    Node { children: [group].into_iter().chain(page).collect(), ..whole }
}

/// The key of the element that a node's key stands for: a combo box is its own field.
pub fn element_of(key: &str) -> &str {
    key.strip_suffix("#field").unwrap_or(key)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn element(role: &str, title: &str, children: Vec<Facts>) -> Facts {
        let bounds = Some(Rect::new(0, 0, 10, 10));
        Facts {
            key: title.into(),
            role: role.into(),
            title: title.into(),
            bounds,
            children,
            ..Facts::default()
        }
    }

    fn bar(is_open: bool) -> Vec<Facts> {
        let mut menu = element("AXMenu", "", vec![element("AXMenuItem", "Save", vec![])]);
        menu.bounds = menu.bounds.filter(|_| is_open);
        vec![element("AXMenuBar", "bar", vec![element("AXMenuBarItem", "File", vec![menu])])]
    }

    fn window(children: Vec<Facts>, menus: Vec<Facts>, is_active: bool) -> Vec<Node> {
        build(element("AXWindow", "window", children), menus, is_active).unwrap().children
    }

    #[test]
    fn the_menu_bar_comes_with_the_window_and_tells_which_menu_is_open() {
        for is_open in [false, true] {
            let bar = &window(vec![], bar(is_open), true)[0];

            let [file] = &bar.children[..] else { panic!("{bar:?}") };
            assert!(bar.detached && !bar.popup);
            assert_eq!(file.states, if is_open { State::Expanded } else { State::Collapsed });
            assert_eq!((file.children[0].popup, file.children[0].closed), (is_open, !is_open));
        }
    }

    #[test]
    fn a_command_cannot_be_pressed_for_a_window_that_would_not_get_it() {
        let save =
            |is_active| window(vec![], bar(false), is_active)[0].children[0].children[0].children[0].clone();
        assert_eq!((&**save(true).handle(), &**save(false).handle()), ("Save", ""));
    }

    #[test]
    fn a_tick_is_told_only_while_its_menu_is_open() {
        for is_open in [false, true] {
            let mut bar = bar(is_open);
            bar[0].children[0].children[0].children[0].flags |= Flag::Marked;

            let item = &window(vec![], bar, true)[0].children[0].children[0].children[0];

            assert_eq!((item.role, item.is(State::Checked)), (Role::MenuItem, is_open));
        }
    }

    #[test]
    fn what_a_browser_has_squeezed_against_an_edge_lies_beyond_it() {
        let link = |y| Facts {
            flags: Flag::Clipped.into(),
            bounds: Some(Rect::new(0, y, 10, 1)),
            ..element("AXLink", "a", vec![])
        };

        let tops: Vec<_> =
            window(vec![link(0), link(9)], vec![], true).iter().map(|link| link.bounds.unwrap().y).collect();

        assert_eq!(tops, [-LINE, 10]);
    }

    #[test]
    fn a_page_follows_its_tabs() {
        let parts = vec![element("AXButton", "OK", vec![]), element("AXRadioButton", "General", vec![])];

        let whole = &window(vec![element("AXTabGroup", "tabs", parts)], vec![], true)[0];

        let [tabs, page] = &whole.children[..] else { panic!("{whole:?}") };
        assert_eq!((tabs.role, tabs.children[0].role, page.role), (Role::TabList, Role::Tab, Role::Button));
    }

    #[test]
    fn a_combo_box_takes_text_through_itself() {
        let combo = Facts { text: Some("Paris".into()), ..element("AXComboBox", "City", vec![]) };

        let field = &window(vec![combo], vec![], true)[0].children[0];

        assert_eq!(
            (field.role, field.value.as_deref(), element_of(&field.key)),
            (Role::Textbox, Some("Paris"), "City")
        );
    }

    #[test]
    fn a_files_name_in_a_row_is_text() {
        let name = Facts { text: Some("notes.txt".into()), ..element("AXTextField", "", vec![]) };

        let cell = &window(vec![element("AXCell", "", vec![name])], vec![], true)[0];

        assert_eq!((cell.children[0].role, &*cell.children[0].name), (Role::Text, "notes.txt"));
    }
}
