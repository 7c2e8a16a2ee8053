//! What a read did not see. Whatever says that a thing is absent, or unchanged, rests on this.

use crate::tree::snapshot::{Item, Snapshot};
use crate::wire::{Gap, Pattern, Reason};
use crate::{Rect, Role};

/// A part in which no item lies, so that it cannot hide what has been seen.
const APART: u64 = u64::MAX;

impl Gap {
    /// One that may hide anything.
    pub(crate) fn new(reason: Reason, detail: impl Into<String>) -> Self {
        Self { reason, detail: detail.into(), part: None }
    }
}

impl Snapshot {
    /// Each with the position of the item in which it lies.
    pub fn gaps(&self) -> impl Iterator<Item = (usize, Gap)> {
        self.items.iter().enumerate().flat_map(move |(at, item)| {
            let unseen =
                self.unseen_in(at, item).map(|(reason, detail)| Gap { reason, detail, part: Some(item.id) });
            let lacking =
                item.lacks.map(|what| Gap { part: Some(APART), ..Gap::new(Reason::NotExposed, what) });
            unseen.into_iter().chain(lacking).map(move |gap| (at, gap))
        })
    }

    fn unseen_in(&self, at: usize, item: &Item) -> Option<(Reason, String)> {
        let window = || format!("{} {:?}", self.scope.reference, self.scope.title);
        Some(if at == 0 && self.is_blank() {
            (Reason::Pixels, format!("{} has no accessibility tree, and cannot be read", window()))
        } else if item.drawn {
            (Reason::Pixels, "what its canvas draws is left out".into())
        } else if item.role.is_collection() && item.has_unread() {
            (Reason::NotDrawn, format!("not all rows of {} could be read", item.caption()))
        } else if item.has_unread() {
            (Reason::Limit, format!("{} has more than could be read", window()))
        } else if item.excerpt && item.value.is_some() {
            (
                Reason::NotDrawn,
                format!("text of {} that is far from the screen may be missing", item.caption()),
            )
        } else {
            return None;
        })
    }

    /// Those in which a match could lie.
    pub fn gaps_for(&self, pattern: &Pattern) -> Vec<Gap> {
        let may_hide = |at: usize, reason| match reason {
            Reason::Pixels => at == 0 || (pattern.is_about_text() && self.fills_much_of(at, 0)),
            Reason::NotDrawn if self.items[at].role.is_collection() => pattern.may_match_rows(self),
            Reason::NotDrawn | Reason::NotExposed => pattern.asks_for_the_value_of(&self.items[at]),
            _ => true,
        };
        let has_scrollback = pattern.is_about_text() && self.items.iter().any(|item| item.terminal);
        let scrollback = has_scrollback.then(|| Gap {
            part: Some(APART),
            ..Gap::new(Reason::NotDrawn, "only the terminal's screen is searched for a line")
        });
        self.gaps()
            .filter(|(at, gap)| may_hide(*at, gap.reason))
            .map(|(_, gap)| gap)
            .chain(scrollback)
            .collect()
    }

    /// Whether a canvas is content, rather than an icon or a swatch.
    pub fn fills_much_of(&self, inner: usize, outer: usize) -> bool {
        let area = |at: usize| self.items[at].bounds.map_or(0, Rect::area);
        area(inner) * 4 > area(outer)
    }
}

impl Pattern {
    fn asks_for_the_value_of(&self, item: &Item) -> bool {
        let mut with_value = self.steps.iter().filter(|step| step.value.is_some());
        with_value.any(|step| step.role.as_ref().is_none_or(|role| item.role.answers_to(role)))
    }

    fn is_about_text(&self) -> bool {
        let last = self.steps.last().filter(|step| step.reference.is_none());
        last.is_some_and(|step| step.role.as_ref().is_none_or(|role| Role::Text.answers_to(role)))
    }
}
