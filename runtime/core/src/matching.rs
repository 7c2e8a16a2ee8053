//! Which items a pattern matches.

use crate::Role;
use crate::names::{fits, is_named, normalise};
use crate::tree::snapshot::{CELL_SEPARATOR, Item, Snapshot};
use crate::wire::{Pattern, Step};

impl Step {
    pub(crate) fn is_about_a_window(&self) -> bool {
        matches!(self.role.as_deref(), Some("window" | "dialog"))
            || self.reference.as_ref().is_some_and(|reference| reference.starts_with("window_"))
    }

    pub(crate) fn is_about_a_menu_item(&self) -> bool {
        self.role.as_ref().is_some_and(|role| role.starts_with("menuitem"))
    }
}

impl Pattern {
    /// Whether a match could lie among the rows of a table.
    pub(crate) fn may_match_rows(&self) -> bool {
        let entries = [Role::Row, Role::Cell, Role::TreeItem, Role::ListItem, Role::Option];
        self.steps.iter().any(|step| match &step.role {
            Some(word) => entries.iter().any(|role| role.answers_to(word)),
            None => !step.is_about_a_window(),
        })
    }

    /// Whether it denies something of a kind that the rows in view hold, and that unread ones may hold too.
    pub(crate) fn denies_a_part_of_rows(&self, snapshot: &Snapshot) -> bool {
        let Some(role) = self.steps.last().and_then(|step| step.role.as_deref()).filter(|_| self.gone) else {
            return false;
        };
        let lists = snapshot.descendants(0).filter(|&at| snapshot.items[at].has_unread());
        lists.flat_map(|list| snapshot.descendants(list)).any(|at| snapshot.items[at].role.answers_to(role))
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
        found = narrow(step, snapshot, pool);
    }
    found
}

fn narrow(step: &Step, snapshot: &Snapshot, mut pool: Vec<usize>) -> Vec<usize> {
    pool.retain(|&at| {
        let item = &snapshot.items[at];
        step.reference.as_ref().is_none_or(|reference| item.reference.as_ref() == Some(reference))
            && step.role.as_ref().is_none_or(|role| item.role.answers_to(role))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::registry::Registry;
    use crate::{Activity, Node, Reach, Rect, State, Window};

    fn node(role: Role, name: &str, children: Vec<Node>) -> Node {
        Node {
            bounds: Some(Rect::new(0, 0, 9, 9)),
            children,
            ..Node::new(format!("{role} {name}"), role, name)
        }
    }

    fn row(person: &str) -> Node {
        let delete = Node { key: format!("delete {person}").into(), ..node(Role::Button, "Delete", vec![]) };
        Node {
            name: String::new(),
            ..node(
                Role::Row,
                person,
                vec![node(Role::Cell, person, vec![]), node(Role::Cell, "42", vec![]), delete],
            )
        }
    }

    fn keys_found(steps: &[(Option<&str>, &str)], closed_menus: bool) -> Vec<String> {
        let save = Node { closed: true, ..node(Role::MenuItemCheckbox, "Save", vec![]) };
        let children = vec![
            node(Role::MenuItem, "File", vec![save]),
            node(Role::Button, "*", vec![]),
            Node { states: State::Disabled.into(), ..node(Role::Button, "Don't Save", vec![]) },
            node(Role::Link, "Pricing plans", vec![]),
            node(Role::Table, "", vec![row("Ada Lovelace"), row("Grace")]),
        ];
        let window = Window { title: "Save".into(), bounds: Rect::new(0, 0, 9, 9), ..Window::default() };
        let (scope, tree) = (Registry::default().scope(&window), node(Role::Window, "", children));
        let snapshot = Snapshot::new(window, scope, Some(tree), Reach::ALL, &Activity::default());
        let step = |&(role, name): &(Option<&str>, &str)| Step {
            role: role.map(Into::into),
            name: Some(name.into()),
            ..Step::default()
        };
        let found = find(&steps.iter().map(step).collect::<Vec<_>>(), &snapshot, 0, closed_menus);
        found.into_iter().map(|at| snapshot.items[at].key.to_string()).collect()
    }

    #[test]
    fn a_name_matches_whole_and_never_the_window_or_a_closed_menu() {
        assert!(keys_found(&[(None, "Save")], false).is_empty());
        assert_eq!(keys_found(&[(Some("window"), "Save")], false), ["window "]);
        assert_eq!(keys_found(&[(Some("menuitem"), "Save")], true), ["menuitemcheckbox Save"]);
    }

    #[test]
    fn a_star_is_any_text_unless_it_matches_literally() {
        assert_eq!(keys_found(&[(Some("link"), "pricing*")], false), ["link Pricing plans"]);
        assert_eq!(keys_found(&[(Some("button"), "*")], false), ["button *"]);
    }

    #[test]
    fn a_row_is_matched_by_its_text_and_narrows_the_next_step() {
        for text in ["Ada*", "Ada Lovelace 42", "Ada Lovelace | 42"] {
            assert_eq!(
                keys_found(&[(Some("row"), text), (Some("button"), "Delete")], false),
                ["delete Ada Lovelace"]
            );
        }
    }
}
