//! Selecting in a field that takes no selection through accessibility, as the text view of GTK 4.14 does not.

use std::ops::Range;

use super::keyboard::chord_strokes;
use crate::engine::context::ActionContext;
use crate::{Key, Primitive, Result, State};

const MOST_KEYS: usize = 3_000;
/// An arrow key passes over a letter with its accents, or over an emoji of several characters.
const MOST_ROUNDS: usize = 4;

impl ActionContext<'_> {
    /// Returns false, with nothing sent, if it cannot be done.
    pub(super) async fn select_range(&mut self, id: u64, wanted: Range<usize>) -> Result<bool> {
        if self.perform(id, Primitive::Select(wanted.clone())).await? {
            return Ok(true);
        }
        let field = self.item(id)?;
        let (key, is_a_view) =
            (field.handle().clone(), field.is(State::Multiline) && !field.is(State::Readonly));
        // Its text is in paragraphs otherwise, between which the keys may pass through much else.
        if !is_a_view || field.lacks.is_some() || field.direct || wanted.end > MOST_KEYS {
            return Ok(false);
        }
        self.require_input()?;
        self.check_focused(id)?;
        self.shortcut("mod+home").await?;
        self.move_caret(&key, "", wanted.start).await?;
        self.move_caret(&key, "shift+", wanted.end).await?;
        Ok(true)
    }

    async fn move_caret(&mut self, field: &Key, modifier: &str, wanted: usize) -> Result<()> {
        for _ in 0..MOST_ROUNDS {
            self.quiet().await;
            let at = self.engine.platform.text(field, false).await?.selection.end;
            if at == wanted {
                break;
            }
            let key = chord_strokes(&format!("{modifier}{}", if at < wanted { "right" } else { "left" }))?;
            let presses: Vec<_> = key.iter().cycle().take(key.len() * at.abs_diff(wanted)).cloned().collect();
            self.send(&presses).await?;
        }
        Ok(())
    }
}
