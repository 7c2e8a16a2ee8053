//! Learning whether an application holds a field's text, or only shows it while the field has the focus.

use crate::engine::context::ActionContext;
use crate::tree::snapshot::{Item, Snapshot};
use crate::{Primitive, Result, Role, State};

/// An editor in a list, a toolbar or a pop-up closes when the focus leaves it.
fn is_in_a_form(now: &Snapshot, at: usize) -> bool {
    let is_transient = |item: &Item| item.popup || item.role.is_collection() || item.role == Role::Toolbar;
    !now.lineage(at).any(|outer| is_transient(&now.items[outer]))
}

pub enum Blur {
    /// With the field's text while it did not have the focus.
    Left(String),
    /// The field is all that its window asks for, and such a one mostly waits for Enter.
    NowhereToGo,
    NotTried,
}

impl ActionContext<'_> {
    /// Moves the focus away and back.
    pub(super) async fn blur(&mut self, id: u64) -> Result<Blur> {
        let (now, at) = (&self.now, self.position(id)?);
        let is_plain = now.items[at].states.is_disjoint(State::Multiline | State::Password);
        let can_leave =
            !(self.in_background || now.has_popup() || now.sheet().is_some()) && self.lag.is_zero();
        if !(is_plain && can_leave && now.has_focus_in(id) && is_in_a_form(now, at)) {
            return Ok(Blur::NotTried);
        }
        let is_harmless = |&other: &usize| {
            let item = &now.items[other];
            (item.role == Role::Button || item.role.is_checkable() || item.role.is_field())
                // Windows checks a radio button that gets the focus.
                && (item.role != Role::Radio || item.is(State::Checked))
                && item.on_screen()
                && item.states.is_disjoint(State::Disabled | State::Readonly)
                && is_in_a_form(now, other)
        };
        let others = (now.descendants(at).end..now.items.len()).chain((1..at).rev()).filter(is_harmless);
        // A field that takes the focus may select its text, or offer suggestions.
        let Some(other) = others.min_by_key(|&other| now.items[other].role.is_field()) else {
            return Ok(Blur::NowhereToGo);
        };
        let (other, key) = (now.items[other].id, now.items[at].handle().clone());
        if !self.prepare(other, Primitive::Focus).await? {
            return Ok(Blur::NotTried);
        }
        let text = self.engine.platform.text(&key, false).await?.content;
        let end = text.chars().count();
        self.prepare(id, Primitive::Focus).await?;
        self.prepare(id, Primitive::Select(end..end)).await?;
        Ok(Blur::Left(text))
    }
}
