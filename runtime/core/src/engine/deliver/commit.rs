//! Learning whether an application holds a field's text, or only shows it while the field has the focus.

use crate::engine::context::ActionContext;
use crate::tree::snapshot::{Item, Snapshot};
use crate::{Primitive, Result, Role, State};

/// An editor in a list, a toolbar or a pop-up closes when the focus leaves it.
fn is_in_a_form(now: &Snapshot, at: usize) -> bool {
    let is_transient = |item: &Item| item.popup || item.role.is_collection() || item.role == Role::Toolbar;
    !now.lineage(at).any(|outer| is_transient(&now.items[outer]))
}

impl ActionContext<'_> {
    /// Moves the focus away and back. Gives the field's text in between, or `None` if the focus must stay.
    pub(super) async fn text_without_focus(&mut self, id: u64) -> Result<Option<String>> {
        let (now, at) = (&self.now, self.position(id)?);
        let is_plain = now.items[at].states.is_disjoint(State::Multiline | State::Password);
        let can_leave =
            !(self.in_background || now.has_popup() || now.sheet().is_some()) && self.lag.is_zero();
        if !(is_plain && can_leave && now.has_focus_in(id) && is_in_a_form(now, at)) {
            return Ok(None);
        }
        let is_harmless = |&other: &usize| {
            let item = &now.items[other];
            matches!(item.role, Role::Button | Role::Checkbox | Role::Textbox)
                && item.on_screen()
                && item.states.is_disjoint(State::Disabled | State::Readonly)
                && is_in_a_form(now, other)
        };
        let others = (now.descendants(at).end..now.items.len()).chain((1..at).rev()).filter(is_harmless);
        // A field that takes the focus may select its text, or offer suggestions.
        let Some(other) = others.min_by_key(|&other| now.items[other].takes_text()) else { return Ok(None) };
        let (other, key) = (now.items[other].id, now.items[at].handle().clone());
        if !self.prepare(other, Primitive::Focus).await? {
            return Ok(None);
        }
        let text = self.engine.platform.text(&key, false).await?.content;
        let end = text.chars().count();
        self.prepare(id, Primitive::Focus).await?;
        self.prepare(id, Primitive::Select(end..end)).await?;
        Ok(Some(text))
    }
}
