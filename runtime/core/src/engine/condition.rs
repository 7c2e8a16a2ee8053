//! Searching the live application for a condition's subject. The server judges what was found.

use std::time::Duration;

use super::Engine;
use super::backoff::Backoff;
use super::scope::ResolvedScope;
use crate::tree::snapshot::{Item, Snapshot};
use crate::wire::{Check, Element, Gap, Pattern, Reason, Search};
use crate::{Code, Error, Reach, Result, Window};

const MATCHES_SHOWN: usize = 5;

/// Where a condition is looked for, beyond the scope and its dialogs.
#[derive(Default)]
pub struct Watch {
    pub within: Option<String>,
    /// The scope's process, or 0.
    pub pid: u32,
    /// For an action's `expect`: the scope's owner, and its application's windows that are not among these.
    pub windows_before: Option<Vec<Window>>,
    pub any_window: bool,
}

impl Search {
    pub(super) fn failed(error: Error) -> Self {
        Self { gaps: vec![Gap::new(Reason::NotAnswering, error.message)], ..Self::default() }
    }

    /// Whether there is nothing more to wait for. A gap outside what was last seen hides no part of that.
    pub(super) fn ends_the_wait(&self, pattern: &Pattern) -> bool {
        let may_hide = |gap: &Gap| {
            let holds_it = |part| self.last_seen.iter().any(|seen| seen.inside.contains(&part));
            gap.reason != Reason::Dead && (self.last_seen.is_empty() || gap.part.is_none_or(holds_it))
        };
        if pattern.gone {
            self.matches.is_empty() && !self.gaps.iter().any(may_hide)
        } else {
            !self.matches.is_empty()
        }
    }
}

impl Engine {
    pub(super) async fn check(&self, request: Check) -> Result<Search> {
        let Check { within, pattern, any_window, timeout_ms } = request;
        let (within, pid) = match self.resolve(within.as_deref()).await {
            // Pinned by ref, since a title may change while we wait.
            Ok(resolved) => {
                (resolved.element.or(Some(self.describe(&resolved.named).reference)), resolved.window.pid)
            }
            Err(error) if error.code == Code::WindowNotFound && any_window && pattern.is_about_a_window() => {
                (within, 0)
            }
            Err(error) => return Err(error),
        };
        let watch = Watch { within, pid, windows_before: None, any_window };
        self.wait_for(&pattern, &watch, None, Duration::from_millis(timeout_ms)).await
    }

    pub(super) async fn wait_for(
        &self,
        pattern: &Pattern,
        watch: &Watch,
        before: Option<&Search>,
        limit: Duration,
    ) -> Result<Search> {
        let mut backoff = Backoff::new(&self.activity, watch.pid, limit);
        let mut last_seen = before.map(|before| before.matches.clone()).unwrap_or_default();
        loop {
            let mut search = self.look_for(pattern, watch).await;
            let is_over = match &mut search {
                Ok(search) => {
                    if !search.matches.is_empty() {
                        last_seen.clone_from(&search.matches);
                    }
                    search.last_seen.clone_from(&last_seen);
                    search.ends_the_wait(pattern)
                }
                Err(error) => error.code != Code::NotResponding,
            };
            if is_over || !backoff.again().await {
                return search;
            }
        }
    }

    pub(super) async fn look_for(&self, pattern: &Pattern, watch: &Watch) -> Result<Search> {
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
        let (mut search, about_a_window) = (Search::default(), pattern.is_about_a_window());
        for window in windows.iter().rev() {
            if !self.is_watched(watch, window, resolved.as_ref(), about_a_window, &windows) {
                continue;
            }
            let narrowed = resolved.as_ref().filter(|own| own.window.key == window.key && !about_a_window);
            let here = ResolvedScope {
                window: window.clone(),
                named: window.clone(),
                element: narrowed.and_then(|resolved| resolved.element.clone()),
                inherited: false,
                windows: vec![],
            };
            self.look_in(&here, pattern, &mut search).await?;
            if !search.matches.is_empty() {
                return Ok(search);
            }
        }
        // With no action to credit, a window is gone however it went. A dialog's end would pass for its work's.
        let is_plain = about_a_window
            && watch.windows_before.is_none()
            && pattern.steps[0].role.as_deref() != Some("dialog");
        if !is_plain && let Some(ending) = self.ending(watch.pid, &windows).await {
            search.gaps.extend(ending.gap(about_a_window));
        }
        Ok(search)
    }

    /// Another application's window counts only for a pattern that names a window.
    fn is_watched(
        &self,
        watch: &Watch,
        window: &Window,
        resolved: Option<&ResolvedScope>,
        about_a_window: bool,
        windows: &[Window],
    ) -> bool {
        let is_new = watch
            .windows_before
            .as_ref()
            .is_some_and(|before| before.iter().all(|old| old.key != window.key));
        let is_related = resolved.is_some_and(|resolved| {
            let (named, wide) = (&resolved.named, about_a_window || watch.windows_before.is_some());
            [&named.key, &resolved.window.key].contains(&&window.key)
                || (resolved.element.is_none() && window.owner.as_ref() == Some(&named.key))
                || (wide && named.owner.as_ref() == Some(&window.key))
        });
        is_related
            || (is_new && (about_a_window || watch.any_window || self.is_of(watch.pid, window, windows)))
            || (watch.any_window && about_a_window)
    }

    /// A row of a long table gets a new ref as it moves, and is not gone for that.
    fn moved_row(&self, pattern: &Pattern, snapshot: &Snapshot) -> Option<Gap> {
        let reference = pattern.steps.last()?.reference.as_deref().filter(|_| pattern.gone)?;
        let was = self.registry.lock().referent(reference).ok()?;
        let is_alike = |item: &Item| (item.role, &item.name) == (was.role, &was.name) && item.id > was.id;
        let has_moved = was.role.is_entry() && snapshot.by_id(was.id).is_none();
        let detail = format!("a row with the text of {reference} is there under another ref");
        (has_moved && snapshot.reach.rows && snapshot.items.iter().any(is_alike))
            .then(|| Gap::new(Reason::NotExposed, detail))
    }

    async fn look_in(&self, here: &ResolvedScope, pattern: &Pattern, search: &mut Search) -> Result<()> {
        if pattern.is_about_a_window() {
            // The frame alone may settle it, which spares reading a tree that may be frozen.
            let mut frame = self.frame(&here.window);
            let found = self.search(here, &mut frame, &pattern.steps[..1], false).await?;
            if found.is_empty() || pattern.steps.len() == 1 {
                search.matches = self.export_all(&frame, found);
                return Ok(());
            }
        }
        let mut snapshot = self.snapshot(&here.window, Reach::SCREEN).await?;
        let found = match self.seek(here, &mut snapshot, pattern, false).await {
            Err(error) if error.code == Code::StaleElement => vec![],
            found => found?,
        };
        let export = |at: usize| Element {
            inside: snapshot.lineage(at).map(|outer| snapshot.items[outer].id).collect(),
            ..self.export(&snapshot, at)
        };
        search.matches = found.into_iter().take(MATCHES_SHOWN).map(export).collect();
        search.gaps.extend(snapshot.gaps_for(pattern).into_iter().chain(self.moved_row(pattern, &snapshot)));
        Ok(())
    }
}
