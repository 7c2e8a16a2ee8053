//! Finding and placing what floats over a window, which toolkits hang in odd places or nowhere.

use computer_core::{Node, Point, Rect, Result, Role};
use futures::future::try_join_all;

use super::facts::{Flag, Kind};
use super::{Context, Head, Reader};
use crate::bus::{Object, Toolkit};

/// From an item of a GTK 4 menu up to the menu.
const MENU_LEVELS: usize = 16;
const FOCUS_MOVES: usize = 3;
const SHADOW: i32 = 8;

pub(super) fn covers_most_of(own: Rect, other: Rect) -> bool {
    own.intersection(other).is_some_and(|shared| shared.area() * 2 > other.area())
}

impl Reader<'_> {
    /// Menus and lists that float outside the frame's own tree.
    pub(super) async fn loose_popups(&self, frame: &Object) -> Result<Vec<Node>> {
        let mut candidates = self.bus.children(&frame.application()).await?;
        candidates.extend(self.bus.peer(frame.bus_name()).shown.lock().iter().rev().cloned());
        let mut nodes = vec![];
        for head in try_join_all(candidates.into_iter().map(|object| self.head(object))).await? {
            let role = head.facts.kind.role();
            let floats = head.facts.kind == Kind::WINDOW || role == Role::Menu || role.is_collection();
            let fills = |&popup: &Rect| head.extents.is_some_and(|own| covers_most_of(own, popup));
            if floats
                && head.facts.has(Flag::Showing)
                && (self.popups.iter().any(fills) || self.is_native_popup(&head).await?)
                && self.seen.lock().insert(head.object.clone())
            {
                let node = self.node(head, Context::default()).await?;
                nodes.push(Node { popup: true, unplaced: node.unplaced || self.misplaces_menus(), ..node });
            }
        }
        if let Some(menu) = self.unlisted_menu(frame).await? {
            nodes.push(self.node(menu, Context::default()).await?);
        }
        Ok(nodes)
    }

    /// A browser's bubbles lie over its page, and nothing in its tree says so. The display does.
    pub(super) fn mark_overlays(&self, root: &mut Node) {
        for (number, &popup) in self.popups.iter().enumerate().filter(|_| self.toolkit.is_browser()) {
            let fills = |node: &Node| {
                node.bounds.is_some_and(|own| covers_most_of(own, popup) && covers_most_of(popup, own))
            };
            let mut is_menu = false;
            root.walk(&mut |node| is_menu |= node.popup && fills(node));
            match root.children.iter_mut().find(|child| fills(child)) {
                _ if is_menu => {}
                Some(list) if list.role == Role::Menu => list.popup = true,
                Some(bubble) => bubble.overlay = true,
                None => {
                    let unknown = Node::new(format!("{}#popup{number}", root.key), Role::Group, "pop-up");
                    root.children.push(Node { bounds: Some(popup), overlay: true, ..unknown });
                }
            }
        }
    }

    /// GTK 4 hangs a context menu below the widget that it belongs to.
    pub(super) fn may_hold_popover(&self) -> bool {
        self.toolkit == Toolkit::Gtk4 && self.may_have_popups
    }

    /// GTK 4.8 lists a field's own menu nowhere. It takes the focus, if only for a moment, and is found from there.
    async fn unlisted_menu(&self, frame: &Object) -> Result<Option<Head>> {
        let latest = self.bus.peer(frame.bus_name()).focused.lock().clone();
        for focused in latest.into_iter().take(FOCUS_MOVES).filter(|_| self.toolkit == Toolkit::Gtk4) {
            if let Some(menu) =
                self.menu_around(focused).await?.filter(|menu| self.is_shown(menu, Context::default()))
            {
                return Ok(Some(menu));
            }
        }
        Ok(None)
    }

    async fn menu_around(&self, item: Object) -> Result<Option<Head>> {
        let mut next = Some(item);
        for _ in 0..MENU_LEVELS {
            let Some(object) = next.filter(|object| !self.seen.lock().contains(object)) else { break };
            let (head, parent) = tokio::try_join!(self.head(object.clone()), self.bus.parent(&object))?;
            if head.facts.kind == Kind::MENU {
                return Ok(Some(head));
            }
            next = parent;
        }
        Ok(None)
    }

    /// Later versions call a popover nothing in particular.
    fn has_a_popups_size(&self, head: &Head) -> bool {
        let fits = |own: Rect, popup: &Rect| {
            [popup.width - own.width, popup.height - own.height]
                .iter()
                .all(|more| (0..=SHADOW).contains(more))
        };
        self.is_newer_gtk4(head)
            && head.extents.is_some_and(|own| self.popups.iter().any(|popup| fits(own, popup)))
    }

    /// GTK 4 reports a popover at its parent's corner, so it is moved to the pop-up window of its size.
    /// Returns false for one that has no window.
    pub(super) fn place_popover(
        &self,
        node: &mut Node,
        head: &Head,
        children: &[Head],
        outer: Role,
        inner: &mut Context,
    ) -> bool {
        let is_popover = node.role == Role::Menu
            || children.iter().any(|child| child.facts.name == "GtkPopoverContent")
            || (outer == Role::Combobox && node.role == Role::Listbox && self.is_newer_gtk4(head))
            || (children.len() == 1 && !inner.in_popover && self.has_a_popups_size(head));
        let Some((own, locked)) =
            head.extents.zip(node.bounds).filter(|_| self.toolkit == Toolkit::Gtk4 && is_popover)
        else {
            return true;
        };
        inner.in_popover = true;
        if self.is_native {
            (node.popup, node.unplaced, inner.pane) = (true, true, None);
            return self.may_have_popups;
        }
        let misfit = |popup: &&Rect| {
            let distance = (popup.x - locked.x).abs() + (popup.y - locked.y).abs();
            ((popup.width - own.width).abs() + (popup.height - own.height).abs() / 8, distance)
        };
        let Some(&popup) = self.popups.iter().min_by_key(misfit) else { return false };
        (node.bounds, node.popup) = (Some(popup), true);
        (inner.shift, inner.pane) = (Point { x: popup.x - own.x, y: popup.y - own.y }, None);
        true
    }
}
