//! Asking all windows to close, before a private desktop ends.

use super::Engine;
use super::backoff::{Backoff, STEP};
use super::scope::front;
use crate::wire::Scope;
use crate::{Result, Window, WindowChange};

impl Engine {
    /// Returns the windows that stay, as one does that has unsaved work.
    pub(super) async fn close_all(&self) -> Result<Vec<Scope>> {
        let (_lease, mut asked) = (self.lease.lock().await, vec![]);
        let mut backoff = Backoff::new(&self.activity, 0, STEP * 2);
        loop {
            // Also those of denied applications, whose work would be lost as well.
            let windows = self.platform.windows().await?;
            let own: Vec<_> =
                windows.iter().filter(|window| window.owner.is_none() && !window.modal).collect();
            // Closing a dialog could answer its question.
            let is_free = |window: &&&Window| front(&windows, window).key == window.key;
            for window in own.iter().filter(is_free) {
                if !asked.contains(&window.identity()) {
                    asked.push(window.identity());
                    self.platform.change_window(window, WindowChange::Close).await?;
                }
            }
            if !own.iter().any(|window| is_free(&window)) || !backoff.again().await {
                let describe = |window: &Window| match self.allows(window) {
                    true => self.describe(window),
                    false => {
                        self.describe(&Window { title: "a denied application".into(), ..Window::default() })
                    }
                };
                return Ok(if own.is_empty() {
                    windows.iter().map(describe).collect()
                } else {
                    own.into_iter().map(describe).collect()
                });
            }
        }
    }
}
