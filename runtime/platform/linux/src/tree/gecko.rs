//! Firefox, in which text has no objects of its own. Whatever holds words has them as its text, with a mark
//! for each child between them.

use computer_core::{Node, Rect, Result, Role, State};
use futures::future::try_join_all;

use super::facts::{Flag, Flags};
use super::popups::covers_most_of;
use super::{Head, Reader};
use crate::bus::Object;
use crate::text;

const CHILD_MARK: char = '\u{fffc}';
/// What overflows a lower one is a menu that drops from a bar.
const LEAST_PANE_HEIGHT: i32 = 100;

impl Reader<'_> {
    /// The words wait in the value until the children are known.
    pub(super) async fn add_gecko_content(&self, node: &mut Node, head: &Head) -> Result<()> {
        // A label's name has the value of the field that is in it.
        let is_wrapper = node.role == Role::Generic
            || (node.name.is_empty()
                && matches!(node.role, Role::Cell | Role::Alert | Role::Status | Role::ListItem));
        if is_wrapper || matches!(node.role, Role::Text | Role::Document) {
            node.value = Some(text::whole(self.bus, &head.object).await?);
        } else if node.role == Role::Combobox && !head.facts.has(Flag::Editable) {
            node.value = self.choice_of(&head.object).await?;
        }
        Ok(())
    }

    /// Nothing says that a pane scrolls, but what it has scrolled away is not showing. A wrapper that is
    /// merely shorter than its content has some of that showing beyond it.
    pub(super) fn is_scrolled_pane(&self, node: &Node) -> bool {
        let Some(pane) = node.bounds.filter(|pane| pane.height >= LEAST_PANE_HEIGHT) else { return false };
        let overflows = |child: &&Node| child.bounds.is_some_and(|own| !pane.encloses(own));
        let overflowing = || node.children.iter().filter(overflows);
        overflowing().any(|child| self.has_scrolled_away(child))
            && !overflowing().any(|child| self.shows_beyond(child, pane))
    }

    fn has_scrolled_away(&self, node: &Node) -> bool {
        !self.is_showing(node)
            || (!node.scrolls && node.children.iter().any(|child| self.has_scrolled_away(child)))
    }

    fn shows_beyond(&self, node: &Node, pane: Rect) -> bool {
        let is_beyond = node.bounds.is_some_and(|own| own.area() > 0 && own.intersection(pane).is_none());
        (is_beyond && self.is_showing(node))
            || node.children.iter().any(|child| self.shows_beyond(child, pane))
    }

    fn is_showing(&self, node: &Node) -> bool {
        self.learnt.lock().get(&node.key).is_none_or(|own| own.head.facts.has(Flag::Showing))
    }

    async fn choice_of(&self, combo: &Object) -> Result<Option<String>> {
        let Some(list) = self.bus.children(combo).await?.into_iter().next() else { return Ok(None) };
        match self.bus.name(&list).await? {
            label if label.is_empty() => self.selected_among(self.bus.children(&list).await?).await,
            label => Ok(Some(label)),
        }
    }

    /// Firefox crashes on GetSelectedChild if the list has just been destroyed, so each option is asked.
    async fn selected_among(&self, options: Vec<Object>) -> Result<Option<String>> {
        let states = try_join_all(options.iter().map(|option| Flags::read(self.bus, option))).await?;
        match states.iter().position(|flags| flags.is_some_and(|flags| flags.has(Flag::Selected))) {
            Some(index) => self.bus.name(&options[index]).await.map(Some),
            None => Ok(None),
        }
    }
}

pub(super) fn repair(node: &mut Node, popups: &[Rect]) {
    // The list of a page's drop-down is drawn by the window, from a combo box that has no place.
    // The application's own lists are named after their choice, and are real.
    if node.role == Role::Combobox && node.bounds.is_some() {
        let is_open = |list: &Node| {
            popups.iter().any(|&popup| list.bounds.is_some_and(|own| covers_most_of(own, popup)))
        };
        node.children.retain(|list| list.role != Role::Menu || (!list.name.is_empty() && is_open(list)));
    }
    // Its name would be the labels of its fields, which reads as if they were their values.
    if node.role == Role::Cell {
        let mut values = vec![];
        node.walk(&mut |part| values.extend(part.role.is_field().then(|| shown_in(part))));
        if !values.is_empty() {
            values.retain(|value| !value.is_empty());
            values.dedup();
            (node.name, node.value) = (values.join(" "), None);
        }
    }
    if node.role.is_field() || node.number.is_some() {
        return;
    }
    let words = node.value.take().filter(|own| own.chars().any(|c| c != CHILD_MARK && !c.is_whitespace()));
    match (words, node.role) {
        (Some(words), Role::Document) => node.value = Some(words.replace(CHILD_MARK, " ").trim().into()),
        (Some(words), Role::Generic) => (node.name, node.role) = (sentence(&words, node), Role::Text),
        (Some(words), _) => node.name = sentence(&words, node),
        (None, _) => {}
    }
}

fn shown_in(field: &Node) -> String {
    field.value.clone().filter(|_| !field.is(State::Password)).unwrap_or_default()
}

/// Links and emphasised words are part of their sentence. A block, which is as wide as its holder, is not.
fn sentence(words: &str, holder: &Node) -> String {
    let is_complete = words.matches(CHILD_MARK).count() == holder.children.len();
    let is_inline = |child: &Node| {
        let is_narrower = child.bounds.zip(holder.bounds).is_some_and(|(own, all)| own.width < all.width);
        child.role == Role::Link || (child.role == Role::Text && child.children.is_empty() && is_narrower)
    };
    let mut names =
        holder.children.iter().map(|child| (is_complete && is_inline(child)).then_some(&child.name));
    words.split(CHILD_MARK).flat_map(|part| [part, names.next().flatten().map_or(" ", |name| name)]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_links_words_take_the_place_of_its_mark_only_if_every_mark_has_its_child() {
        let children = vec![Node::new("1", Role::Link, "terms"), Node::new("2", Role::Button, "OK")];
        let holder = Node { children, ..Node::new("0", Role::Generic, "") };

        assert_eq!(sentence("See the \u{fffc}.\u{fffc}", &holder).trim(), "See the terms.");
        assert_eq!(sentence("\u{fffc}See\u{fffc}\u{fffc}", &holder).trim(), "See");
    }

    #[test]
    fn emphasised_words_stay_in_their_sentence_and_a_block_does_not() {
        let text = |name, width| Node {
            bounds: Some(Rect::new(0, 0, width, 20)),
            ..Node::new(name, Role::Text, name)
        };
        let holder = Node { children: vec![text("not", 30), text("Footnote", 300)], ..text("", 300) };

        assert_eq!(sentence("Do \u{fffc} delete.\u{fffc}", &holder).trim(), "Do not delete.");
    }
}
