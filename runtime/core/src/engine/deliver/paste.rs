//! Entering text through the clipboard, or another way where that could not be left as it is.

use std::ops::Range;

use super::keyboard::no_keys;
use crate::engine::backoff::STEP;
use crate::engine::context::ActionContext;
use crate::wire::Route;
use crate::{Clip, Code, Error, Primitive, Result, Text};

impl ActionContext<'_> {
    /// Returns the refusal, with nothing sent, if the clipboard cannot be used. It is put back when the action
    /// has settled, since the application fetches it late.
    pub(super) async fn try_paste(&mut self, clip: Clip<'_>) -> Result<Option<Error>> {
        self.require_input()?;
        // Any application may read the clipboard, and some keep its history.
        if self.has_secret() {
            return Ok(Some(no_keys().next("use set_value on the field, since a secret is never pasted")));
        }
        if self.paste_refusal.is_none() {
            self.lease.has_clipboard = true;
            match self.engine.platform.lend_clipboard(clip).await {
                Err(refusal) if refusal.code == Code::Unsupported => self.paste_refusal = Some(refusal),
                lent => {
                    lent?;
                    self.shortcut("mod+v").await?;
                    self.log.append(self.purpose, Route::Paste);
                }
            }
        }
        Ok(self.paste_refusal.clone())
    }

    fn has_secret(&self) -> bool {
        self.request.is_some_and(|request| !request.secrets.is_empty())
    }

    pub(super) async fn paste(&mut self, text: &str) -> Result<()> {
        match self.try_paste(Clip::Text(text)).await? {
            Some(refusal) => self.type_instead(text, refusal).await,
            None => Ok(()),
        }
    }

    /// As keys, a tab or a line break could move the focus or send a message.
    pub(super) async fn type_instead(&mut self, text: &str, refusal: Error) -> Result<()> {
        let is_safe = self.has_secret() || !text.contains(['\t', '\n']);
        if is_safe && self.can_type(text) { self.send_text(text).await } else { Err(refusal) }
    }

    /// Replaces the selected `range` of a document that takes an edit only inside a paragraph. `line_break` is
    /// the chord that begins a new one. Returns false, with nothing sent, if it takes none.
    pub(super) async fn insert_lines(
        &mut self,
        id: u64,
        range: Range<usize>,
        text: &str,
        line_break: &str,
    ) -> Result<bool> {
        if !self.prepare(id, Primitive::Insert(range.start, String::new())).await? {
            return Ok(false);
        }
        let length = |text: &Text| text.content.chars().count();
        let breaks = text.matches('\n').count();
        let held = self.await_text(id, |held| held.selection.is_empty() == range.is_empty()).await?;
        // All keys come first, so that none follows a word that autocorrection could alter.
        if !range.is_empty() {
            self.shortcut("delete").await?;
        }
        for _ in 0..breaks {
            self.shortcut(line_break).await?;
        }
        self.await_text(id, |now| length(now) + range.len() == length(&held) + breaks).await?;
        let mut at = range.start;
        for line in text.split('\n') {
            self.perform(id, Primitive::Insert(at, line.into())).await?;
            at += line.chars().count() + 1;
        }
        self.prepare(id, Primitive::Select(at - 1..at - 1)).await.map(|_| true)
    }

    /// LibreOffice may carry out a shortcut only after the plain keys that follow it.
    pub(super) async fn await_text(&self, id: u64, holds: impl Fn(&Text) -> bool) -> Result<Text> {
        let mut backoff = self.backoff(STEP);
        loop {
            let text = self.engine.platform.text(self.item(id)?.handle(), false).await?;
            if holds(&text) {
                return Ok(text);
            }
            if !backoff.again().await {
                return Err(Code::NotActionable.because("the document did not take the keys of the edit"));
            }
        }
    }
}
