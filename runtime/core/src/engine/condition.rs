//! Checking a condition against the live application, and waiting for it.

use std::time::Duration;

use super::Engine;
use super::backoff::Backoff;
use super::scope::ResolvedScope;
use crate::tree::snapshot::{Item, Snapshot};
use crate::wire::{Check, Pattern, Verdict};
use crate::{Code, Error, Reach, Result, Window};

const MATCHES_SHOWN: usize = 5;

/// Where a condition is looked for, beyond the scope and its dialogs.
#[derive(Default)]
pub struct Watch {
    pub within: Option<String>,
    /// For an action's `expect`: the scope's owner, and any window that is not among these.
    pub windows_before: Option<Vec<Window>>,
    pub any_window: bool,
}

impl Verdict {
    pub(super) fn doubting(error: Error) -> Self {
        Self { doubt: Some(error.message), ..Self::default() }
    }
}

impl Watch {
    fn covers(&self, window: &Window, resolved: Option<&ResolvedScope>, about_a_window: bool) -> bool {
        let is_new =
            self.windows_before.as_ref().is_some_and(|before| before.iter().all(|old| old.key != window.key));
        let related = resolved.is_some_and(|resolved| {
            let (named, wide) = (&resolved.named, about_a_window || self.windows_before.is_some());
            [&named.key, &resolved.window.key].contains(&&window.key)
                || (resolved.element.is_none() && window.owner.as_ref() == Some(&named.key))
                || (wide && named.owner.as_ref() == Some(&window.key))
        });
        is_new || related || (self.any_window && about_a_window)
    }
}

impl Engine {
    pub(super) async fn check(&self, request: Check) -> Result<Verdict> {
        let Check { within, pattern, any_window, timeout_ms } = request;
        let about_any_window =
            any_window && pattern.steps.first().is_some_and(|step| step.is_about_a_window());
        let (within, pid) = match self.resolve(within.as_deref()).await {
            // Pinned by ref, since a title may change while we wait.
            Ok(resolved) => {
                (resolved.element.or(Some(self.describe(&resolved.named).reference)), resolved.window.pid)
            }
            Err(error) if error.code == Code::WindowNotFound && about_any_window => (within, 0),
            Err(error) => return Err(error),
        };
        let watch = Watch { within, windows_before: None, any_window };
        self.wait_for(&pattern, &watch, pid, Duration::from_millis(timeout_ms)).await
    }

    pub(super) async fn wait_for(
        &self,
        pattern: &Pattern,
        watch: &Watch,
        pid: u32,
        limit: Duration,
    ) -> Result<Verdict> {
        let mut backoff = Backoff::new(&self.activity, pid, limit);
        loop {
            let verdict = self.judge(pattern, watch).await;
            let settled = match &verdict {
                Ok(verdict) => verdict.holds,
                Err(error) => error.code != Code::NotResponding,
            };
            if settled || !backoff.again().await {
                return verdict;
            }
        }
    }

    /// An action is credited only with what was seen to be false before it.
    pub(super) async fn may_hold(&self, pattern: &Pattern, watch: &Watch) -> Result<bool> {
        Ok(self.judge(pattern, watch).await?.matches.is_empty() == pattern.gone)
    }

    pub(super) async fn judge(&self, pattern: &Pattern, watch: &Watch) -> Result<Verdict> {
        for reference in pattern.steps.iter().filter_map(|step| step.reference.as_deref()) {
            self.registry.lock().check_current(reference)?;
        }
        let resolved = match self.resolve_pattern(pattern, watch.within.as_deref()).await {
            Ok(resolved) => Some(resolved),
            Err(error) if matches!(error.code, Code::WindowNotFound | Code::StaleElement) => None,
            Err(error) => return Err(error),
        };
        let windows = match &resolved {
            Some(resolved) => resolved.windows.clone(),
            None => self.windows().await?,
        };
        let about_a_window = pattern.steps.first().is_some_and(|step| step.is_about_a_window());
        let mut verdict = Verdict::default();
        for window in
            windows.iter().rev().filter(|window| watch.covers(window, resolved.as_ref(), about_a_window))
        {
            let narrowed =
                resolved.as_ref().filter(|resolved| resolved.window.key == window.key && !about_a_window);
            let here = ResolvedScope {
                window: window.clone(),
                named: window.clone(),
                element: narrowed.and_then(|resolved| resolved.element.clone()),
                inherited: false,
                windows: vec![],
            };
            self.judge_in(&here, pattern, about_a_window, &mut verdict).await?;
            if !verdict.matches.is_empty() {
                break;
            }
        }
        verdict.holds = if pattern.gone {
            verdict.matches.is_empty() && verdict.doubt.is_none()
        } else {
            !verdict.matches.is_empty()
        };
        Ok(verdict)
    }

    /// A row of a long table gets a new ref as it moves, and is not gone for that.
    fn moved_row<'a>(&self, pattern: &'a Pattern, snapshot: &Snapshot) -> Option<&'a str> {
        let reference = pattern.steps.last()?.reference.as_deref().filter(|_| pattern.gone)?;
        let was = self.registry.lock().referent(reference).ok()?;
        let is_alike = |item: &Item| (item.role, &item.name) == (was.role, &was.name) && item.id > was.id;
        let has_moved = was.role.is_entry() && snapshot.by_id(was.id).is_none();
        (has_moved && snapshot.reach.rows && snapshot.items.iter().any(is_alike)).then_some(reference)
    }

    async fn judge_in(
        &self,
        here: &ResolvedScope,
        pattern: &Pattern,
        about_a_window: bool,
        verdict: &mut Verdict,
    ) -> Result<()> {
        let window = &here.window;
        if about_a_window {
            // The frame alone may settle it, which spares reading a tree that may be frozen.
            let mut frame = self.frame(window);
            let found = self.search(here, &mut frame, &pattern.steps[..1], false).await?;
            if found.is_empty() || pattern.steps.len() == 1 {
                verdict.matches = self.export_all(&frame, found);
                return Ok(());
            }
        }
        let mut snapshot = self.snapshot(window, Reach::SCREEN).await?;
        let found = match self.seek(here, &mut snapshot, pattern, false).await {
            Err(error) if error.code == Code::StaleElement => vec![],
            found => found?,
        };
        verdict.matches = self.export_all(&snapshot, found.into_iter().take(MATCHES_SHOWN));
        let asks_for_text = pattern.steps.iter().any(|step| step.value.is_some());
        if snapshot.is_blank() {
            verdict.doubt = Some(format!("{} cannot be read", self.mention(window)));
        } else if asks_for_text && snapshot.items.iter().any(|item| item.excerpt && item.value.is_some()) {
            verdict.doubt =
                Some("text far from the screen may be missing; computer_read gives all of it".into());
        } else if snapshot.items.iter().any(|item| item.unread.total() > 0 && !item.role.is_collection()) {
            verdict.doubt = Some(format!("{} has more than can be read at once", self.mention(window)));
        } else if let Some(reference) = self.moved_row(pattern, &snapshot) {
            verdict.doubt = Some(format!("a row with the text of {reference} is there under another ref"));
        } else if let Some(unread) = snapshot.unread_rows()
            && (pattern.may_match_rows() || pattern.denies_a_part_of_rows(&snapshot))
        {
            verdict.doubt = Some(unread);
        }
        Ok(())
    }
}
