//! Which of several matches an action takes, and whether a ref still means what was shown.

use crate::tree::snapshot::{CELL_SEPARATOR, Item, Snapshot, cut};
use crate::wire::Fingerprint;
use crate::{Role, State};

/// What is to be done with a target, which decides between several matches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    Press,
    Edit,
    SetValue,
    /// Pointing at it or scrolling it, which even a disabled control allows.
    Point,
    Read,
}

impl Intent {
    pub fn suits(self, item: &Item) -> bool {
        let holds_value = item.role.is_field() || item.role.is_checkable() || item.sheet;
        match self {
            Self::Press => item.role.is_control(),
            Self::Edit => item.takes_text() || item.sheet,
            Self::SetValue => holds_value || item.role.is_collection(),
            Self::Read => holds_value || item.role.is_collection(),
            Self::Point => true,
        }
    }

    pub fn needs_enabled(self) -> bool {
        !matches!(self, Self::Point | Self::Read)
    }
}

/// The matches between which nothing decides.
pub fn best(snapshot: &Snapshot, mut found: Vec<usize>, intent: Intent) -> Vec<usize> {
    let preferences: [&dyn Fn(&Item) -> bool; 4] = [
        &|item| intent.suits(item),
        &|item| !(intent.needs_enabled() && item.is(State::Disabled)),
        // An open menu takes every click.
        &|item| item.popup && !item.closed,
        &|item| !item.derived.folded,
    ];
    for preferred in preferences {
        if found.iter().any(|&at| preferred(&snapshot.items[at])) {
            found.retain(|&at| preferred(&snapshot.items[at]));
        }
    }
    let holds_another = |at: usize| {
        // A tree item or a menu is itself a target, whatever lies below it.
        let nests = snapshot.items[at].role == Role::TreeItem || snapshot.items[at].role.is_menu_item();
        !nests && found.iter().any(|other| snapshot.descendants(at).contains(other))
    };
    found.iter().copied().filter(|&at| !holds_another(at)).collect()
}

/// The item and the controls around it, which a press on it reaches too.
pub fn pressed_with(snapshot: &Snapshot, at: usize) -> impl Iterator<Item = usize> {
    let is_pressed = |role: Role| {
        role.is_menu_item() || role.is_checkable() || matches!(role, Role::Button | Role::Link | Role::Tab)
    };
    snapshot
        .lineage(at)
        .filter(move |&outer| outer != 0 && (outer == at || is_pressed(snapshot.items[outer].role)))
}

/// How the live element differs from what the caller was shown.
pub fn difference(snapshot: &Snapshot, at: usize, shown: &Fingerprint) -> Option<String> {
    let same = |item: &Item, shown: &str| {
        let parts = snapshot.position(item.id).into_iter().flat_map(|at| snapshot.children(at));
        let ticking = parts.map(|at| &snapshot.items[at]).filter(|part| part.derived.ambient);
        let ticking: Vec<_> = ticking.map(|part| part.name.as_str()).collect();
        let name = cut(&item.name);
        name == shown || (item.derived.ambient && has_only_ticked(&name, shown, &ticking))
    };
    let item = &snapshot.items[at];
    if item.role.to_string() != shown.role || !same(item, &shown.name) {
        return Some(format!(" and is now {}", item.caption()));
    }
    match (snapshot.row(at), &shown.row) {
        (None, None) => None,
        (Some(row), Some(was)) if same(row, was) => None,
        (row, was) => Some(format!(
            " in the row {:?} and is now in the row {:?}",
            was.as_deref().unwrap_or_default(),
            row.map(|row| cut(&row.name)).unwrap_or_default()
        )),
    }
}

/// A countdown changes its digits and stays the same control. New words make another, and so do new digits in a
/// cell of its row other than those that are `ticking`.
fn has_only_ticked(name: &str, shown: &str, ticking: &[&str]) -> bool {
    let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).collect::<String>();
    let mut cells = name.split(CELL_SEPARATOR).zip(shown.split(CELL_SEPARATOR));
    let is_whole = ticking.is_empty() || !name.contains(CELL_SEPARATOR);
    letters(name) == letters(shown)
        && (is_whole || cells.all(|(now, was)| now == was || ticking.contains(&now)))
}
