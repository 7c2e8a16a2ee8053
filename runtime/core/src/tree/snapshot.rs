//! One read of a window, pruned and laid flat.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::take;
use std::ops::Range;

use super::{layout::lay_out, prune::prune};
use crate::wire::{Omitted, Scope};
use crate::{Activity, Node, Point, Reach, Rect, Role, State, Window};

pub use super::prune::CELL_SEPARATOR;

/// Longer names and values are cut when they are shown.
pub const SHOWN_CHARS: usize = 500;

#[derive(Clone, Debug)]
pub struct Item {
    pub node: Node,
    pub parent: Option<usize>,
    /// Given by the registry.
    pub id: u64,
    pub reference: Option<String>,
    /// The index after its last descendant.
    end: usize,
}

impl std::ops::Deref for Item {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.node
    }
}

impl Item {
    pub fn on_screen(&self) -> bool {
        self.derived.visible.is_some()
    }

    /// Its role and name, for a message.
    pub fn caption(&self) -> String {
        caption(self.role.into(), &cut(&self.name))
    }
}

pub fn caption(role: &str, name: &str) -> String {
    if name.is_empty() { role.into() } else { format!("{role} {name:?}") }
}

/// Ends cut text in a star, so that its line still matches as a pattern.
pub fn cut(text: &str) -> String {
    match text.char_indices().nth(SHOWN_CHARS) {
        Some((at, _)) => format!("{}*", &text[..at]),
        None => text.into(),
    }
}

/// Items are in reading order, and the first is the window itself.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub window: Window,
    pub scope: Scope,
    pub items: Vec<Item>,
    pub reach: Reach,
    pub has_tree: bool,
    scroll_positions: Vec<Option<String>>,
}

impl Snapshot {
    pub fn new(window: Window, scope: Scope, tree: Option<Node>, reach: Reach, activity: &Activity) -> Self {
        let has_tree = tree.is_some();
        let mut root = Node {
            role: if window.dialog { Role::Dialog } else { Role::Window },
            name: window.title.clone(),
            states: scope.states,
            bounds: Some(window.bounds),
            labelled_by: None,
            ..tree.unwrap_or_default()
        };
        let mut scroll_positions = vec![];
        root.walk(&mut |node| {
            node.derived.ambient = activity.is_ambient(&node.key);
            if node.is(State::Password) {
                (node.value, node.selection, node.full_length) = (None, None, None);
            }
            if node.excerpt {
                node.value =
                    node.value.take().map(|part| format!("*{part}{}", if node.terminal { "" } else { "*" }));
            }
            if node.role == Role::Scrollbar {
                scroll_positions.push(node.value.take());
            }
        });
        lay_out(&mut root, window.bounds);
        prune(&mut root);
        Self { reach, has_tree, scroll_positions, ..Self::flat(window, scope, root) }
    }

    /// Of a tree that is laid out and pruned already.
    pub fn flat(window: Window, scope: Scope, root: Node) -> Self {
        let (items, scroll_positions) = (vec![], vec![]);
        let mut snapshot = Self { window, scope, items, reach: Reach::ALL, has_tree: true, scroll_positions };
        snapshot.flatten(root, None);
        snapshot
    }

    fn flatten(&mut self, mut node: Node, parent: Option<usize>) {
        let (at, children) = (self.items.len(), take(&mut node.children));
        self.items.push(Item { node, parent, id: 0, reference: None, end: 0 });
        for child in children {
            self.flatten(child, Some(at));
        }
        self.items[at].end = self.items.len();
    }

    /// Adds a last child to an item.
    pub fn adopt(&mut self, parent: usize, node: Node) -> usize {
        let at = self.items[parent].end;
        let holders: Vec<_> = self.lineage(parent).collect();
        for (index, item) in self.items.iter_mut().enumerate() {
            item.end += usize::from(index >= at || holders.contains(&index));
            item.parent = item.parent.map(|parent| parent + usize::from(parent >= at));
        }
        self.items.insert(at, Item { node, parent: Some(parent), id: 0, reference: None, end: at + 1 });
        at
    }

    pub fn descendants(&self, at: usize) -> Range<usize> {
        at + 1..self.items[at].end
    }

    pub fn children(&self, at: usize) -> impl Iterator<Item = usize> {
        self.descendants(at).filter(move |&child| self.items[child].parent == Some(at))
    }

    /// The item, then its parent, and so on up to the window.
    pub fn lineage(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |&at| self.items[at].parent)
    }

    pub fn position(&self, id: u64) -> Option<usize> {
        self.items.iter().position(|item| item.id == id)
    }

    pub fn by_id(&self, id: u64) -> Option<&Item> {
        self.items.iter().find(|item| item.id == id)
    }

    pub fn sheet(&self) -> Option<usize> {
        self.items.iter().position(|item| item.sheet && item.role == Role::Table && !item.aside)
    }

    pub fn focused(&self) -> Option<usize> {
        let focused = |item: &Item| item.is(State::Focused);
        (self.items.iter().rposition(|item| focused(item) && item.takes_text()))
            .or(self.items.iter().rposition(focused))
    }

    pub fn has_focus_in(&self, id: u64) -> bool {
        let Some(at) = self.position(id) else { return false };
        // The items below a tree's item take keys for themselves.
        let is_own = |inner: &&Item| {
            inner.id == id || (self.items[at].role, inner.role) != (Role::TreeItem, Role::TreeItem)
        };
        self.items[at..self.items[at].end].iter().take_while(is_own).any(|item| item.is(State::Focused))
    }

    /// Nothing is known of what the window itself holds.
    pub fn is_blank(&self) -> bool {
        self.children(0).all(|at| self.items[at].detached)
    }

    /// The item whose line stands for that one.
    pub fn unfolded(&self, at: usize) -> &Item {
        &self.items[self.lineage(at).find(|&outer| !self.items[outer].derived.folded).unwrap_or(at)]
    }

    pub fn has_popup(&self) -> bool {
        self.items.iter().any(|item| item.popup && item.on_screen())
    }

    pub fn has_unread(&self) -> bool {
        self.items.iter().any(|item| item.has_unread())
    }

    /// The innermost item under a point of the screen.
    pub fn hit(&self, point: Point) -> Option<usize> {
        let under = |at: &usize| self.items[*at].derived.visible.is_some_and(|part| part.contains(point));
        let placed = self.descendants(0).filter(|&at| !(self.items[at].unplaced || self.items[at].aside));
        placed.filter(under).max_by_key(|&at| {
            let item = &self.items[at];
            // Controls may lie over a canvas, in any order.
            let is_ground = item.drawn || self.descendants(at).any(|inner| self.items[inner].drawn);
            (item.popup, !is_ground, at)
        })
    }

    /// What is drawn after an item and over that part of it, such as a banner. Menus are a case of their own.
    pub fn cover(&self, at: usize, part: Rect) -> Option<&Item> {
        let (item, later) = (&self.items[at], &self.items[self.items[at].end..]);
        later.iter().find(|other| {
            let is_solid =
                other.overlay || other.role.is_control() || matches!(other.role, Role::Text | Role::Img);
            let is_over = other.derived.visible.is_some_and(|own| own.encloses(part));
            is_solid
                && is_over
                && !(other.drawn
                    || item.popup
                    || item.sheet
                    || other.popup
                    || other.derived.folded
                    || other.direct)
        })
    }

    /// The entry that an item sits in. A tree item's parent is no part of what it is.
    pub fn row(&self, at: usize) -> Option<&Item> {
        let entries = self.lineage(at).skip(1).map(|at| &self.items[at]);
        entries
            .filter(|_| self.items[at].role != Role::TreeItem)
            .find(|item| item.role.is_entry() && !item.sheet)
    }

    /// An item's name, less the digits of one that counts by itself.
    pub fn letters(&self, at: usize) -> String {
        let item = &self.items[at];
        item.name.chars().filter(|character| !item.derived.ambient || character.is_alphabetic()).collect()
    }

    pub fn attributes(&self, at: usize) -> BTreeMap<&'static str, String> {
        let item = &self.items[at];
        if at == 0 {
            return self.scope.attributes.clone();
        }
        let length =
            item.full_length.unwrap_or_else(|| item.value.as_ref().unwrap_or(&item.name).chars().count());
        let mut menus: Vec<_> = self.lineage(at).skip(1).map(|at| &self.items[at]).collect();
        menus.retain(|menu| item.closed && menu.role.is_menu_item());
        let path: Vec<_> = menus.iter().rev().map(|menu| menu.name.as_str()).collect();
        [
            ("selection", item.selection.as_deref().map(cut)),
            ("length", (length > SHOWN_CHARS).then(|| length.to_string())),
            ("hint", item.drawn.then(|| "canvas".into())),
            ("shown", item.excerpt.then(|| "part".into())),
            (
                "range",
                item.limits
                    .filter(|_| item.role == Role::Slider)
                    .map(|(least, most)| format!("{least}..{most}")),
            ),
            ("menu", (!path.is_empty()).then(|| path.join(" > "))),
        ]
        .into_iter()
        .filter_map(|(key, value)| Some((key, value?)))
        .chain(item.filled.map(|filled| ("filled", filled.to_string())))
        .chain(item.attributes.iter().map(|(key, value)| (*key, cut(value))))
        .collect()
    }

    /// Counts what lies below an item and is not shown.
    pub fn omitted(&self, at: usize, offscreen_shown: bool) -> Omitted {
        let mut omitted = Omitted::default();
        for item in self.items[at..self.items[at].end].iter().filter(|item| self.has_tree && !item.closed) {
            omitted.above += item.unread.above;
            omitted.below += item.unread.below;
            if let Some(bounds) =
                item.bounds.filter(|_| !(offscreen_shown || item.on_screen() || item.derived.folded))
            {
                let pane = item.derived.pane;
                match bounds.centre().y {
                    y if y < pane.y => omitted.above += 1,
                    y if y >= pane.bottom() => omitted.below += 1,
                    _ => omitted.beside += 1,
                }
            }
        }
        omitted
    }

    /// Differs when something changed that an action can be credited with. Focus and menus come and go
    /// on the way to an effect, so they are left out.
    pub fn substance(&self) -> u64 {
        let items = self.items.iter().filter(|item| item.on_screen() && !item.derived.ambient && !item.popup);
        digest(items.map(|item| {
            let passing = if item.role.is_menu_item() { item.states } else { State::Focused | State::Active };
            (item.id, &item.name, &item.value, item.full_length, item.states - passing, &item.attributes)
        }))
    }

    /// Differs when anything but noise changed.
    pub fn appearance(&self) -> u64 {
        let items = self.items.iter().filter(|item| item.on_screen() && !item.derived.ambient);
        digest(items.map(|item| {
            (
                item.id,
                &item.name,
                &item.value,
                item.full_length,
                item.states,
                &item.selection,
                item.selection_start,
                &item.attributes,
            )
        }))
    }

    /// Differs when something was scrolled or moved.
    pub fn arrangement(&self) -> u64 {
        let items = self.items.iter().filter(|item| item.on_screen() && !item.derived.ambient);
        let places = items.map(|item| (item.id, item.bounds.map(|bounds| bounds.y)));
        digest([(places.collect::<Vec<_>>(), &self.scroll_positions)])
    }
}

pub fn digest(parts: impl IntoIterator<Item = impl Hash>) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.into_iter().for_each(|part| part.hash(&mut hasher));
    hasher.finish()
}
