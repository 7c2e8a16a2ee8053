//! The focus, keys, and text as keys or through the clipboard.

use std::time::Duration;

use tokio::task::yield_now;
use tokio::time::sleep;

use super::Aim;
use crate::engine::context::{ActionContext, clicks, strokes};
use crate::engine::goal::Goal;
use crate::keys::{Chord, parse_chords};
use crate::tree::snapshot::{Item, Snapshot};
use crate::wire::Button;
use crate::{Code, Error, Input, Keystroke, Primitive, Result, Role, State};

const FOCUS_DELAY: Duration = Duration::from_millis(600);
/// GTK shows a button as pressed for 250 ms.
const BUTTON_FLASH: Duration = Duration::from_millis(270);
/// The focus and the person are checked again after this many characters.
const CHARACTERS_AT_ONCE: usize = 16;

pub fn no_keys() -> Error {
    Code::Unsupported.because("the keyboard's layout lacks a character of the text")
}

pub fn chord_strokes(keys: &str) -> Result<Vec<Input<'static>>> {
    Ok(parse_chords(keys)?.iter().flat_map(|chord| strokes(chord)).collect())
}

/// A text in the pieces in which it is typed, each with the number of characters before it.
pub fn pieces(mut text: &str) -> impl Iterator<Item = (usize, &str)> {
    (0..).step_by(CHARACTERS_AT_ONCE).map_while(move |done| {
        let end = text.char_indices().nth(CHARACTERS_AT_ONCE).map_or(text.len(), |(at, _)| at);
        let piece;
        (piece, text) = text.split_at(end);
        (end > 0).then_some((done, piece))
    })
}

impl ActionContext<'_> {
    /// Gives the keyboard to an element, by a click only where a click does nothing else.
    pub async fn focus(&mut self, id: u64) -> Result<()> {
        let has_focus = move |now: &Snapshot| now.has_focus_in(id);
        if has_focus(&self.now) {
            return Ok(());
        }
        // In GTK 3, a widget that is asked to take the focus takes it from other windows too.
        self.require_input()?;
        let item = self.item(id)?;
        if let Some(range) = item.cell_range() {
            return self.go_to(id, range).await;
        }
        let clickable =
            item.takes_text() || item.role.is_entry() || item.role == Role::Cell || !item.role.is_control();
        let refusal =
            Code::Unsupported.because(format!("{} does not take the focus on request", item.caption()));
        if self.prepare(id, Primitive::Focus).await? && self.until(FOCUS_DELAY, has_focus).await? {
            return Ok(());
        }
        if !self.can_point_at(id) {
            return self.tab_to(id).await;
        }
        if !clickable {
            return Err(refusal.next("click it, or move the focus with the tab key"));
        }
        let click = self.plain_click(id).await?;
        self.nudge(&click).await?;
        self.until(FOCUS_DELAY, has_focus).await.map(drop)
    }

    pub(super) fn check_focused(&self, id: u64) -> Result<()> {
        if self.now.has_focus_in(id) {
            return Ok(());
        }
        Err(Code::NotActionable.because(format!("{} did not take the focus", self.item(id)?.caption())))
    }

    /// Gives the keyboard to what the caller named, if anything.
    pub(super) async fn focus_aim(&mut self, aim: Aim) -> Result<()> {
        match (aim.point, aim.id) {
            (Some(point), Some(id)) if !self.item(id)?.role.is_captioned() || self.item(id)?.sheet => {
                let point = self.apart(point, None).await?;
                self.nudge(&clicks(point, Button::Left, 1, &vec![])).await?;
                self.lease.carets.insert(id);
                self.quiet().await;
                self.refresh().await
            }
            (_, Some(id)) if aim.named => self.focus_keeping_caret(id).await,
            _ => Ok(()),
        }
    }

    /// GTK selects all of a field that takes the focus, and the next key would replace it.
    pub(super) async fn focus_keeping_caret(&mut self, id: u64) -> Result<()> {
        let field = self.item(id)?;
        if !field.takes_text() || !self.lease.carets.contains(&id) || self.now.has_focus_in(id) {
            return self.focus(id).await;
        }
        let selection = self.engine.platform.text(field.handle(), false).await?.selection;
        self.focus(id).await?;
        self.prepare(id, Primitive::Select(selection)).await.map(drop)
    }

    pub(super) async fn take_focus(&mut self, id: u64) -> Result<Goal> {
        if !self.item(id)?.is(State::Focused) {
            self.focus(id).await?;
            self.log.count_steps_as_action();
        }
        Ok(Goal::state(id, State::Focused, true))
    }

    pub(super) async fn press_keys(&mut self, aim: Aim, chords: &[Chord]) -> Result<Goal> {
        self.require_input()?;
        self.focus_aim(aim).await?;
        if let Some(field) = aim.id.and_then(|id| self.now.by_id(id)).filter(|item| item.takes_text())
            && aim.named
            && aim.point.is_none()
        {
            self.check_focused(field.id)?;
        }
        self.lease.carets.extend(self.now.focused().map(|at| self.now.items[at].id));
        for (number, chord) in chords.iter().enumerate() {
            let pressed = self.press_chord(chord, number > 0).await;
            pressed.map_err(|error| error.after(number, chords.len(), "chords"))?;
        }
        if chords
            .last()
            .is_some_and(|last| parse_chords("delete mod+x mod+z").is_ok_and(|own| own.contains(last)))
        {
            self.reread_cursor_cell().await;
        }
        Ok(Goal::Open)
    }

    async fn press_chord(&mut self, chord: &Chord, follows_another: bool) -> Result<()> {
        if follows_another {
            self.follow_dialog().await?;
            if !self.engine.policy().confirm.is_empty() {
                self.refresh().await?;
            }
        }
        self.guard(|engine, request, now| engine.check_keys(request, now, chord))?;
        if let [Keystroke::Character(key)] = chord[..] {
            self.await_button(key).await;
        }
        self.send(&strokes(chord)).await
    }

    /// One chord may open or close the dialog that the next one is meant for.
    async fn follow_dialog(&mut self) -> Result<()> {
        self.quiet().await;
        self.resolved =
            self.engine.resolve(Some(&self.engine.describe(&self.resolved.window).reference)).await?;
        if self.resolved.window.key != self.now.window.key {
            self.bring_forward().await?;
        }
        Ok(())
    }

    pub(super) async fn shortcut(&mut self, keys: &str) -> Result<()> {
        self.send(&chord_strokes(keys)?).await
    }

    pub(super) fn can_type(&self, text: &str) -> bool {
        self.engine.platform.can_type(Some(&self.resolved.window), text)
    }

    /// What the keyboard has no keys for is pasted.
    pub(super) async fn type_keys(&mut self, text: &str) -> Result<()> {
        if self.can_type(text) { self.send_text(text).await } else { self.paste(text).await }
    }

    /// A key that stands for a button is dropped while that button still looks pressed from the last time.
    async fn await_button(&mut self, key: char) {
        let is_its_button = |item: &Item| item.role == Role::Button && item.name.chars().eq([key]);
        let is_in_a_field = self
            .now
            .focused()
            .is_some_and(|at| self.now.items[at].takes_text() && !self.now.items[at].is(State::Readonly));
        if !is_in_a_field && self.now.items.iter().any(is_its_button) {
            if self.pressed_buttons.contains(&key) {
                sleep(BUTTON_FLASH).await;
                self.pressed_buttons.clear();
            }
            self.pressed_buttons.push(key);
        }
    }

    /// For text that no field takes.
    pub(super) async fn type_loosely(&mut self, text: &str) -> Result<()> {
        let has_keypad = self.now.items.iter().any(|item| item.role == Role::Button && item.name == "7");
        if !(has_keypad && self.can_type(text)) {
            return self.type_keys(text).await;
        }
        for (done, key) in text.chars().enumerate() {
            self.await_button(key).await;
            let typed = self.send(&[Input::Text(&key.to_string())]).await;
            typed.map_err(|error| error.after(done, text.chars().count(), "characters"))?;
        }
        Ok(())
    }

    pub(super) async fn send_text(&mut self, text: &str) -> Result<()> {
        for (done, piece) in pieces(text) {
            yield_now().await;
            let typed = self.send(&[Input::Text(piece)]).await;
            typed.map_err(|error| error.after(done, text.chars().count(), "characters"))?;
        }
        Ok(())
    }
}
