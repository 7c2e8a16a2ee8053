//! Editing and selecting the text of a field.

use std::ops::Range;

use super::Aim;
use super::save_panel::path_in;
use super::sheet::cell_editor;
use crate::engine::context::ActionContext;
use crate::engine::goal::Goal;
use crate::wire::{Caret, Delivery};
use crate::{Clip, Code, Primitive, Result, State, Text};

impl ActionContext<'_> {
    pub(super) async fn type_text(&mut self, aim: Aim, text: &str, paste: bool) -> Result<Goal> {
        let item = aim.id.map(|id| self.item(id)).transpose()?.cloned();
        match item {
            Some(cell) if cell.cell_range().is_some() => self.type_in_cell(aim, &cell, text, paste).await,
            // Keys may mean something to a window whose focus merely rests on a read-only display.
            Some(field)
                if field.takes_text() && !field.terminal && (aim.named || !field.is(State::Readonly)) =>
            {
                self.check_editable(field.id, text)?;
                if aim.point.is_some() {
                    self.focus_aim(aim).await?;
                }
                let held = self.engine.platform.text(field.handle(), false).await?;
                if held.withheld {
                    return self.type_unseen(field.id, text).await;
                }
                let end = held.content.chars().count();
                let unplaced = held.selection == (0..0) && !self.lease.carets.contains(&field.id);
                let range = if unplaced || text.is_empty() { end..end } else { held.selection.clone() };
                self.edit(field.id, &held, range, text, paste).await
            }
            Some(other) if aim.named && other.role.is_control() && !other.terminal => {
                Err(Code::NotActionable
                    .because(format!("{} takes no text", other.caption()))
                    .next("choose a text field"))
            }
            _ => {
                self.require_input()?;
                self.focus_aim(aim).await?;
                self.guard(|engine, request, now| engine.check_loose_text(request, now, text))?;
                if paste {
                    self.paste(text).await?
                } else {
                    self.type_loosely(text).await?
                }
                Ok(Goal::Open)
            }
        }
    }

    /// Only keys can add to a text that is not known.
    async fn type_unseen(&mut self, id: u64, text: &str) -> Result<Goal> {
        self.require_input()?;
        self.focus(id).await?;
        self.check_focused(id)?;
        self.type_keys(text).await?;
        Ok(Goal::Unreadable)
    }

    pub(super) async fn replace_text(&mut self, id: u64, text: &str) -> Result<Goal> {
        self.check_editable(id, text)?;
        let held = self.engine.platform.text(self.item(id)?.handle(), false).await?;
        self.edit(id, &held, 0..held.content.chars().count(), text, false).await
    }

    /// Toolkits let accessibility overwrite a read-only field, so the check is ours to make.
    fn check_editable(&self, id: u64, text: &str) -> Result<()> {
        let field = self.item(id)?;
        if field.terminal {
            let error = Code::Unsupported.because("a terminal's text cannot be replaced");
            return Err(error.next("type into it"));
        }
        if !field.states.is_disjoint(State::Readonly | State::Disabled) {
            return Err(Code::NotActionable
                .because(format!("{} is read-only", field.caption()))
                .next("choose another field"));
        }
        if text.contains('\n') && !field.is(State::Multiline) {
            let error = Code::InvalidArgument
                .because(format!("{} holds one line, and the text has a line break", field.caption()));
            return Err(error.next("leave it out; to press Enter afterwards, type with submit=true"));
        }
        Ok(())
    }

    async fn edit(
        &mut self,
        id: u64,
        held: &Text,
        range: Range<usize>,
        text: &str,
        paste: bool,
    ) -> Result<Goal> {
        let field = self.item(id)?;
        let (key, secret, is_mirror) = (field.handle().clone(), field.is(State::Password), field.needs_enter);
        // The caret of a document follows the edit.
        let is_direct = field.direct;
        let head: String = held.content.chars().take(range.start).collect();
        let tail: String = held.content.chars().skip(range.end).collect();
        if self.has_literal() && cell_editor(&self.now).is_some_and(|editor| editor.id == id) {
            return self.replace_edit(&head, text, &tail).await;
        }
        let whole = head.is_empty() && tail.is_empty();
        if let Some((folder, name)) = path_in(text).filter(|_| whole && field.takes_no_path) {
            return self.set_path(id, &folder, name).await;
        }
        let is_known = !(secret || held.withheld || is_mirror);
        if !(is_known && (whole && held.content == text || range.is_empty() && text.is_empty())) {
            if !(self.in_background || is_direct) {
                self.focus(id).await?;
            }
            let by_input = !is_direct && (paste || self.engine.policy().delivery == Delivery::Foreground);
            if by_input || !self.edit_directly(id, range.clone(), whole, text).await? {
                self.edit_by_input(id, held, range, whole, text, paste).await?;
            }
            self.lease.carets.insert(id);
        }
        if is_direct && !self.now.has_focus_in(id) {
            self.refresh().await?;
        }
        self.lease.edited = (self.in_background || !self.now.has_focus_in(id)).then_some(id);
        Ok(Goal::Text { key, head, wanted: text.into(), tail, secret, gaps: held.gaps })
    }

    /// Returns false, with nothing sent, if the field takes no edit through accessibility.
    async fn edit_directly(&mut self, id: u64, range: Range<usize>, whole: bool, text: &str) -> Result<bool> {
        let caret = range.start + text.chars().count();
        let edit =
            if whole { Primitive::SetText(text.into()) } else { Primitive::Replace(range, text.into()) };
        let done = self.perform(id, edit).await?;
        // Moving the caret could overtake an edit that is still on its way.
        if done && self.lag.is_zero() {
            _ = self.prepare(id, Primitive::Select(caret..caret)).await;
        }
        Ok(done)
    }

    /// A document gets a paste, since keys would be altered by autocorrection and automatic indentation.
    async fn edit_by_input(
        &mut self,
        id: u64,
        held: &Text,
        range: Range<usize>,
        whole: bool,
        text: &str,
        paste: bool,
    ) -> Result<()> {
        self.require_input()?;
        let field = self.item(id)?;
        let (key, as_keys) =
            (field.handle().clone(), !(paste || field.is(State::Multiline) || text.contains('\t')));
        self.check_focused(id)?;
        if whole && (held.withheld || !held.content.is_empty()) {
            self.shortcut("mod+a").await?;
        } else if self.engine.platform.text(&key, false).await?.selection != range
            && !self.prepare(id, Primitive::Select(range.clone())).await?
        {
            return Err(Code::Unsupported
                .because("the caret cannot be placed there")
                .next("click where the text should go"));
        }
        match text {
            "" => self.shortcut("delete").await,
            _ if as_keys && self.can_type(text) => self.send_text(text).await,
            _ => {
                let Some(refusal) = self.try_paste(Clip::Text(text)).await? else { return Ok(()) };
                if self.edit_directly(id, range.clone(), whole, text).await?
                    || self.insert_lines(id, range, text, "enter").await?
                {
                    return Ok(());
                }
                self.type_instead(text, refusal).await
            }
        }
    }

    pub(super) async fn select_text(
        &mut self,
        aim: Aim,
        text: &str,
        occurrence: Option<usize>,
        caret: Option<Caret>,
    ) -> Result<Goal> {
        let field = self.item(aim.id()?)?.clone();
        if !field.takes_text() || field.is(State::Password) {
            return Err(Code::NotActionable
                .because(format!("{} has no text to select", field.caption()))
                .next("choose a text field"));
        }
        let mut held = self.engine.platform.text(field.handle(), false).await?;
        if held.gaps && !held.content.contains(text) {
            // A thorough read mends the lines on screen, but only a plain one has the platform's offsets.
            self.engine.platform.text(field.handle(), true).await?;
            held = self.engine.platform.text(field.handle(), false).await?;
        }
        if held.gaps && !held.content.contains(text) {
            let error =
                Code::ElementNotFound.because("the text is not in the part of the document that can be seen");
            return Err(error.next("scroll to it, or use the application's own search"));
        }
        let content = held.content;
        let start = content[..occurrence_of(&content, text, occurrence)?].chars().count();
        let end = start + text.chars().count();
        let wanted = match caret {
            Some(Caret::Before) => start..start,
            Some(Caret::After) => end..end,
            None => start..end,
        };
        if !(self.in_background || field.direct) {
            self.focus(field.id).await?;
        }
        if !self.select_range(field.id, wanted.clone()).await? {
            let error =
                Code::Unsupported.because(format!("{} does not let that text be selected", field.caption()));
            return Err(error.next(match field.direct {
                true => "set its whole value, or click it and press f2 first",
                false => "place the caret before it, then extend the selection with shift and the arrow keys",
            }));
        }
        self.lease.carets.insert(field.id);
        self.lease.edited = self.in_background.then_some(field.id);
        Ok(Goal::Selection { key: field.handle().clone(), wanted })
    }
}

/// The byte offset of the text. `occurrence` counts from 1, and must be given if there are several.
fn occurrence_of(content: &str, text: &str, occurrence: Option<usize>) -> Result<usize> {
    let offsets: Vec<_> = content.match_indices(text).map(|(offset, _)| offset).collect();
    let count = offsets.len();
    if count > 1 && occurrence.is_none() {
        return Err(Code::AmbiguousTarget
            .because(format!("the text occurs {count} times"))
            .next(format!("pass occurrence, from 1 to {count}")));
    }
    let offset = offsets.get(occurrence.unwrap_or(1).saturating_sub(1));
    offset.copied().ok_or_else(|| {
        Code::ElementNotFound
            .because(format!("the text occurs {count} times"))
            .next("read the field, then pass text that it holds")
    })
}
