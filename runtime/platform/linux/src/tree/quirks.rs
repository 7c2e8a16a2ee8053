//! Where a toolkit's tree departs from what AT-SPI promises.

use std::time::Duration;

use computer_core::{Node, Point, Rect, Result, Role, State, Unread};
use futures::future::try_join_all;
use tokio::time::sleep;

use super::facts::{Flag, Kind};
use super::{Context, Head, Reader};
use crate::bus::{Bus, COMPONENT, Object, Toolkit, coordinates};

const WIDGETS: [&str; 5] = ["Button", "Cell", "Item", "Row", "Widget"];
const WAKING: Duration = Duration::from_millis(500);
/// No stack has more pages, and checking more siblings against each other would be slow.
const MOST_PAGES: usize = 64;
/// A GTK 4 list with more widgets than this for its rows may have rows with none.
const GTK4_LIST_WIDGETS: usize = 200;

impl Reader<'_> {
    pub(super) fn role(&self, head: &Head, outer: Context) -> Role {
        let facts = &head.facts;
        match facts.kind.role() {
            // In GTK 3 an item with a submenu is itself the menu.
            Role::Menu if facts.kind == Kind::MENU && self.toolkit != Toolkit::Gtk4 && opens_from(outer) => {
                Role::MenuItem
            }
            Role::MenuItem if facts.has(Flag::Checkable) || facts.has(Flag::Checked) => {
                Role::MenuItemCheckbox
            }
            Role::Checkbox if self.toolkit == Toolkit::Java && opens_from(outer) => Role::MenuItemCheckbox,
            Role::Radio if self.toolkit == Toolkit::Java && opens_from(outer) => Role::MenuItemRadio,
            Role::Generic if self.is_document(head) => Role::Textbox,
            Role::Generic if self.toolkit == Toolkit::Gtk4 && facts.name == "GtkColumnViewTitle" => {
                Role::ColumnHeader
            }
            Role::Generic
                if self.is_newer_gtk4(head) && facts.kind == Kind::FILLER && outer.role == Role::Row =>
            {
                Role::ColumnHeader
            }
            // A grid of icons has no rows.
            Role::Cell if self.toolkit == Toolkit::Gtk4 && outer.role == Role::Table => Role::ListItem,
            // Chromium calls static text `text`.
            Role::Textbox
                if self.toolkit == Toolkit::Other
                    && !facts.has(Flag::Editable)
                    && facts.kind != Kind::TERMINAL =>
            {
                Role::Text
            }
            role => role,
        }
    }

    /// GTK 4.8 never says `showing`.
    pub(super) fn is_newer_gtk4(&self, head: &Head) -> bool {
        self.toolkit == Toolkit::Gtk4 && head.facts.has(Flag::Showing)
    }

    /// Whether its text is in paragraphs below it: Writer's document, or Calc's cell editor or formula bar.
    pub(super) fn is_document(&self, head: &Head) -> bool {
        let is_editor = head.facts.kind == Kind::PANEL && head.facts.has(Flag::MultiLine);
        head.facts.kind == Kind::DOCUMENT_TEXT
            || (self.toolkit == Toolkit::LibreOffice && is_editor)
            || self.is_formula_bar(head)
    }

    /// It reports itself as defunct, and works.
    pub(super) fn is_formula_bar(&self, head: &Head) -> bool {
        let facts = &head.facts;
        self.toolkit == Toolkit::LibreOffice
            && facts.kind == Kind::PANEL
            && facts.has(Flag::Defunct)
            && !facts.name.is_empty()
    }

    pub(super) fn name(&self, head: &Head, role: Role) -> String {
        let name = &head.facts.name;
        let is_filler = match self.toolkit {
            Toolkit::Gtk4 => {
                self.is_class_name(name, role)
                    || matches!(
                        (role, name.as_str()),
                        (Role::Tab, "Tab") | (Role::TabList, "Tab list") | (Role::Menubar, "Menu bar")
                    )
            }
            // Qt names a menu after the application, and LibreOffice its wrappers after the document.
            Toolkit::Qt => role == Role::Menu,
            _ => {
                matches!(head.facts.kind, Kind::ROOT_PANE | Kind::DOCUMENT_SPREADSHEET | Kind::DOCUMENT_TEXT)
            }
        };
        if is_filler { String::new() } else { name.clone() }
    }

    /// GTK 4 falls back on a widget's class for its name.
    pub(super) fn is_class_name(&self, name: &str, role: Role) -> bool {
        let humps = name
            .as_bytes()
            .windows(2)
            .filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
        let is_camel_case = name.bytes().all(|byte| byte.is_ascii_alphanumeric()) && humps.count() > 0;
        let is_caption = role == Role::Text || role.is_captioned();
        let is_a_widget = role != Role::Text && WIDGETS.iter().any(|ending| name.ends_with(ending));
        self.toolkit == Toolkit::Gtk4
            && is_camel_case
            && (!is_caption || is_a_widget || name.starts_with("Gtk") || name.starts_with("Adw"))
    }

    /// Whether an object is laid out, on screen or scrolled away.
    pub(super) fn is_shown(&self, head: &Head, outer: Context) -> bool {
        let (facts, sized) = (&head.facts, head.extents.filter(|extents| extents.area() > 0));
        if outer.unseen {
            return self.is_listed(head) && outer.role != Role::Tab;
        }
        let scrolled_away = sized.zip(outer.pane).is_some_and(|(own, pane)| own.intersection(pane).is_none());
        match self.toolkit {
            _ if facts.kind == Kind::TOOL_TIP => false,
            _ if self.is_formula_bar(head) => true,
            // Qt says `showing` of what is scrolled away.
            Toolkit::Gtk4 => facts.has(Flag::Visible) && sized.is_some(),
            Toolkit::Qt => facts.has(Flag::Showing) && sized.is_some(),
            // Some of its wrappers never show, though what is in them does. A hidden tab is a scroll pane.
            Toolkit::Gecko if facts.kind.role() == Role::Generic && facts.kind != Kind::SCROLL_PANE => {
                facts.has(Flag::Visible)
            }
            // The items of an open menu have a place, and nothing else tells that they show.
            Toolkit::Gtk2 if opens_from(outer) => facts.has(Flag::Visible) && sized.is_some(),
            Toolkit::Gtk2 | Toolkit::Gecko | Toolkit::Other => {
                facts.has(Flag::Showing) || (facts.has(Flag::Visible) && scrolled_away)
            }
            _ if facts.has(Flag::Showing) => sized.is_some() || head.extents.is_none(),
            _ => facts.has(Flag::Visible) && scrolled_away,
        }
    }

    /// Whether an item would be there if its menu were open. Qt does not say.
    pub(super) fn is_listed(&self, head: &Head) -> bool {
        head.facts.has(Flag::Visible) || self.toolkit == Toolkit::Qt
    }

    /// The factor by which the toolkit scales the window. Its frame may count the decoration in.
    pub(super) fn scale(&self, frame: &Head, window: Rect) -> f64 {
        let fits = |&scale: &f64| {
            let Rect { width, height, .. } = window.scaled(1.0 / scale);
            frame
                .extents
                .is_some_and(|own| (own.width - width).abs() <= 16 && (own.height - height).abs() <= 48)
        };
        (4..=16).map(|quarters| f64::from(quarters) / 4.0).find(fits).unwrap_or(1.0)
    }

    /// Qt scales about the corner of the window's monitor, and not about that of the screen.
    pub(super) fn monitor_offset(&self, frame: &Head, window: Rect, scale: f64) -> Point {
        let own = frame.extents.filter(|_| self.toolkit == Toolkit::Qt && scale > 1.0);
        let own = own.map_or(window, |own| own.scaled(scale));
        Point { x: window.x - own.x, y: window.y - own.y }
    }

    /// GTK 4 counts from the window's content, inside the border that it draws.
    pub(super) fn window_shift(&self, frame: &Head, window: Rect) -> Point {
        match frame.extents.filter(|_| self.toolkit == Toolkit::Gtk4 && !self.is_native) {
            Some(own) => {
                let (outer, inner) = (window.centre(), own.centre());
                Point { x: outer.x - inner.x, y: outer.y - inner.y }
            }
            None => Point::default(),
        }
    }

    /// What LibreOffice draws itself is placed too high by its menu bar, and the GTK widgets inside that
    /// are not. Each change shows as a child that is offset from a parent which it fills.
    pub(super) fn shift(&self, head: &Head, outer: Context) -> Point {
        match head.extents.zip(outer.extents).filter(|_| self.toolkit == Toolkit::LibreOffice) {
            Some((own, parent)) if head.facts.kind == Kind::ROOT_PANE && own.width == parent.width => {
                Point { x: parent.x - own.x, y: parent.y - own.y }
            }
            Some((own, parent)) if outer.kind == Kind::PANEL && head.facts.kind == Kind::PANEL => {
                let is_native = (own.x, own.y, own.width)
                    == (parent.x + outer.shift.x, parent.y + outer.shift.y, parent.width);
                if is_native { Point::default() } else { outer.shift }
            }
            _ => outer.shift,
        }
    }

    /// GTK 4.8 describes a stack's hidden pages, and rows that are scrolled away, as it last showed them.
    /// Only what is on show contains its own centre; the rest loses its extents.
    pub(super) async fn without_unmapped(&self, mut heads: Vec<Head>, outer: Context) -> Result<Vec<Head>> {
        let is_list = outer.role.is_collection();
        let is_older = self.toolkit == Toolkit::Gtk4 && !heads.iter().any(|head| self.is_newer_gtk4(head));
        if !is_older || outer.unseen || (heads.len() > MOST_PAGES && !is_list) {
            return Ok(heads);
        }
        let all = &heads;
        let is_mapped = |at: usize| async move {
            let Head { object, extents, facts } = &all[at];
            let overlaps =
                |own: Rect| all.iter().filter_map(|other| other.extents?.intersection(own)).count() > 1;
            let is_popover = facts.kind == Kind::MENU || facts.name.ends_with("Popover");
            match extents
                .filter(|&own| own.area() > 0 && !is_popover && (is_list || overlaps(own)))
                .map(Rect::centre)
            {
                Some(Point { x, y }) => {
                    let point = (x, y, coordinates(self.toolkit));
                    Result::Ok(self.bus.call(object, COMPONENT, "Contains", &point).await?.unwrap_or(false))
                }
                None => Ok(true),
            }
        };
        let mapped = try_join_all((0..heads.len()).map(is_mapped)).await?;
        for (head, mapped) in heads.iter_mut().zip(mapped) {
            head.extents = head.extents.filter(|own| mapped && own.area() > 0);
        }
        Ok(heads)
    }

    /// Whether GTK gives it no place merely because it is scrolled away.
    pub(super) fn is_unplaced(&self, head: &Head, outer: Context) -> bool {
        let overflows = outer.extents.zip(outer.pane).is_some_and(|(parent, pane)| !pane.encloses(parent));
        let may_be = match self.toolkit {
            Toolkit::Gtk3 | Toolkit::LibreOffice => {
                overflows && outer.role != Role::Tab && !head.facts.has(Flag::Showing)
            }
            Toolkit::Gtk4 => outer.role.is_collection() && head.facts.kind.role().is_entry(),
            _ => false,
        };
        may_be && !outer.unseen && head.extents.is_none() && head.facts.has(Flag::Visible)
    }

    /// A GTK 4 list keeps widgets for some rows beyond those in view, and does not say how many more it has.
    pub(super) fn leave_rows_unread(&self, list: &mut Node, rows: &mut Vec<Head>, inner: Context) {
        list.excerpt = rows.len() > GTK4_LIST_WIDGETS;
        if !self.reach.rows {
            let above = rows.iter().take_while(|row| self.is_unplaced(row, inner)).count();
            let unplaced = rows.extract_if(.., |row| self.is_unplaced(row, inner)).count();
            list.unread = Unread { above, below: list.unread.below + unplaced - above };
        }
    }
}

/// Chromium and Electron build their trees only once they are asked what only assistive programs ask.
pub(super) async fn wake(bus: &Bus, frame: &Object) -> Result<()> {
    tokio::try_join!(bus.attribute(frame, "class"), bus.relations(frame))?;
    let mut pause = Duration::from_millis(10);
    while bus.children(frame).await?.is_empty() && pause < WAKING {
        sleep(pause).await;
        pause *= 2;
    }
    Ok(())
}

fn opens_from(outer: Context) -> bool {
    matches!(outer.role, Role::Menubar | Role::Menu) || outer.role.is_menu_item()
}

/// Few toolkits say whether a menu item's submenu is open.
pub fn mark_submenu(item: &mut Node) {
    let is_open = item.children.iter().any(|child| !child.closed);
    item.states -= State::Expanded | State::Collapsed;
    item.states |= if is_open { State::Expanded } else { State::Collapsed };
}

/// Once scrolled by more than a page, a GTK 3 viewport takes itself to be out of view.
pub(super) fn restore_viewport(children: &mut [Head], pane: &Head) {
    let is_lost = |child: &&mut Head| child.facts.kind == Kind::VIEWPORT && child.extents.is_none();
    for viewport in children.iter_mut().filter(is_lost).filter(|_| pane.facts.kind == Kind::SCROLL_PANE) {
        (viewport.extents, viewport.facts.flags) = (pane.extents, pane.facts.flags);
    }
}
