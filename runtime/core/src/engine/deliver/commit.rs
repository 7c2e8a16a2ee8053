//! Learning whether an application holds a field's text, or only shows it while the field has the focus.

use std::time::Duration;

use crate::engine::context::ActionContext;
use crate::tree::snapshot::Snapshot;
use crate::{Primitive, Result, Role, State};

/// Qt waits 100 ms for another of its windows to get the focus.
const FOCUS_CHANGE: Duration = Duration::from_millis(500);

/// An editor in a list, a toolbar or a pop-up closes when the focus leaves it. A list has one editor at a time,
/// so a table with several is a form's layout.
fn is_in_a_form(now: &Snapshot, at: usize) -> bool {
    let has_several =
        |outer| now.items[now.descendants(outer)].iter().filter(|item| item.takes_text()).count() > 1;
    !now.lineage(at).any(|outer| {
        let item = &now.items[outer];
        item.popup || item.role == Role::Toolbar || (item.role.is_collection() && !has_several(outer))
    })
}

pub enum Blur {
    /// With the field's text while it did not have the focus.
    Left(String),
    /// The field is all that its window asks for, and the window cannot give up the focus.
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
        let other = others.min_by_key(|&other| now.items[other].role.is_field());
        let (other, key) = (other.map(|other| now.items[other].id), now.items[at].handle().clone());
        let has_left = match other {
            Some(other) => self.prepare(other, Primitive::Focus).await?,
            None => false,
        };
        if !has_left {
            return Ok(match self.blur_with_window(id).await? {
                // GTK 4 gives nothing the focus on request, and a Wayland window cannot give it up.
                Blur::NowhereToGo if other.is_some() => Blur::NotTried,
                blur => blur,
            });
        }
        let text = self.engine.platform.text(&key, false).await?.content;
        let end = text.chars().count();
        self.prepare(id, Primitive::Focus).await?;
        self.prepare(id, Primitive::Select(end..end)).await?;
        Ok(Blur::Left(text))
    }

    async fn blur_with_window(&mut self, id: u64) -> Result<Blur> {
        let Some(hold) = self.engine.platform.withhold_focus(&self.now.window) else {
            return Ok(Blur::NowhereToGo);
        };
        let is_focused = |now: &Snapshot| now.by_id(id).is_some_and(|field| field.is(State::Focused));
        let has_left = self.until(FOCUS_CHANGE, |now| !is_focused(now)).await?;
        let text = self.engine.platform.text(self.item(id)?.handle(), false).await?.content;
        drop(hold);
        self.until(FOCUS_CHANGE, is_focused).await?;
        Ok(if has_left { Blur::Left(text) } else { Blur::NowhereToGo })
    }
}
