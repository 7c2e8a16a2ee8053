//! Which items a pattern matches.

use crate::names::{fits, is_named, normalise};
use crate::tree::snapshot::{CELL_SEPARATOR, Item, Snapshot};
use crate::wire::{Pattern, Step};
use crate::{Role, State};

impl Step {
    pub(crate) fn is_about_a_window(&self) -> bool {
        matches!(self.role.as_deref(), Some("window" | "dialog"))
            || self.reference.as_ref().is_some_and(|reference| reference.starts_with("window_"))
    }

    fn is_only_a_kind(&self) -> bool {
        let has_more = self.reference.is_some() || self.name.is_some() || self.value.is_some();
        !has_more && self.attributes.is_empty() && !self.states.contains_key(&State::Focused)
    }

    pub(crate) fn is_about_a_menu_item(&self) -> bool {
        self.role.as_ref().is_some_and(|role| role.starts_with("menuitem"))
    }
}

impl Pattern {
    pub(crate) fn is_about_a_window(&self) -> bool {
        self.steps.first().is_some_and(Step::is_about_a_window)
    }

    /// Whether a match could lie among unread rows: it may be one, or is of a kind that those in view hold.
    pub(crate) fn may_match_rows(&self, snapshot: &Snapshot) -> bool {
        let entries = [Role::Row, Role::Cell, Role::TreeItem, Role::ListItem, Role::Option];
        let may_be_one = |step: &Step| match &step.role {
            Some(word) => entries.iter().any(|role| role.answers_to(word)),
            None => !step.is_about_a_window(),
        };
        let lists = snapshot.descendants(0).filter(|&at| snapshot.items[at].has_unread());
        let mut parts = lists.flat_map(|list| snapshot.descendants(list));
        let role = self.steps.last().and_then(|step| step.role.as_deref());
        self.steps.iter().any(may_be_one)
            || role.is_some_and(|role| parts.any(|at| snapshot.items[at].role.answers_to(role)))
    }
}

/// The items at or below `root` that the steps lead to. Closed menus count only if asked for.
pub fn find(steps: &[Step], snapshot: &Snapshot, root: usize, closed_menus: bool) -> Vec<usize> {
    let mut found = vec![];
    for (number, step) in steps.iter().enumerate() {
        let mut pool: Vec<usize> = if number == 0 {
            let itself = (root != 0 || step.is_about_a_window()).then_some(root);
            itself.into_iter().chain(snapshot.descendants(root)).collect()
        } else {
            found.iter().flat_map(|&outer| snapshot.descendants(outer)).collect()
        };
        pool.sort_unstable();
        pool.dedup();
        pool.retain(|&at| closed_menus || !snapshot.items[at].closed);
        let outer = std::mem::replace(&mut found, narrow(step, snapshot, pool));
        // In a menu's path, an item of that very menu wins over one of its submenus.
        let menus = outer.iter().filter(|&&at| snapshot.items[at].role.is_menu_item());
        let direct: Vec<_> = menus.flat_map(|&at| snapshot.children(at)).collect();
        if step.name.is_some() && found.iter().any(|at| direct.contains(at)) {
            found.retain(|at| direct.contains(at));
        }
    }
    found
}

fn narrow(step: &Step, snapshot: &Snapshot, mut pool: Vec<usize>) -> Vec<usize> {
    pool.retain(|&at| {
        let item = &snapshot.items[at];
        let is_option = item.role == Role::ListItem
            && item.parent.is_some_and(|list| snapshot.items[list].role == Role::Listbox);
        step.reference.as_ref().is_none_or(|reference| item.reference.as_ref() == Some(reference))
            && step
                .role
                .as_ref()
                .is_none_or(|role| item.role.answers_to(role) || (is_option && role == "option"))
            && !(item.aside && item.takes_text() && step.is_only_a_kind())
    });
    if let Some(name) = &step.name {
        let wanted = normalise(name);
        let called =
            |at: &usize, test: &dyn Fn(&str) -> bool| spellings(&snapshot.items[*at]).any(|name| test(&name));
        let literal: Vec<_> =
            pool.iter().copied().filter(|at| called(at, &|name| is_named(name, &wanted))).collect();
        if literal.is_empty() && wanted.contains('*') {
            pool.retain(|at| called(at, &|own| fits(&wanted, &normalise(own)) || fits(name, own)));
        } else {
            pool = literal;
        }
    }
    pool.retain(|&at| {
        let item = &snapshot.items[at];
        let has = |(key, wanted): (&String, &String)| {
            snapshot.attributes(at).get(key.as_str()).is_some_and(|value| fits(wanted, value))
        };
        step.value.as_ref().is_none_or(|wanted| item.value.as_ref().is_some_and(|value| fits(wanted, value)))
            && step.states.iter().all(|(&state, &present)| item.is(state) == present)
            && step.attributes.iter().all(has)
    });
    pool
}

fn spellings(item: &Item) -> impl Iterator<Item = String> {
    let joined = item.role.is_entry().then(|| item.name.replace(CELL_SEPARATOR, " "));
    std::iter::once(item.name.clone()).chain(joined)
}
