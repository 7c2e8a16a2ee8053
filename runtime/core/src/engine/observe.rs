//! Reading a window, and showing what was read.

use std::time::Duration;

use super::Engine;
use super::backoff::Backoff;
use super::scope::{DESKTOP, ResolvedScope};
use crate::tree::snapshot::Snapshot;
use crate::wire::{Element, Find, Found, Observe, View};
use crate::{Code, Node, RawFile, Reach, Result, Window};

/// How long a new window may take to offer its tree.
const TREE_DELAY: Duration = Duration::from_millis(1500);
/// Named actions cost a call each, so only this many matches list theirs.
const MATCHES_WITH_ACTIONS: usize = 50;

impl Engine {
    pub(super) async fn snapshot(&self, window: &Window, reach: Reach) -> Result<Snapshot> {
        Ok(self.with_refs(window, self.platform.tree(window, reach).await?, reach).await)
    }

    async fn with_refs(&self, window: &Window, tree: Option<Node>, reach: Reach) -> Snapshot {
        let mut snapshot = Snapshot::new(window.clone(), self.describe(window), tree, reach, &self.activity);
        self.registry.lock().note_generation(self.platform.generation());
        let candidates = self.registry.lock().redraws(&snapshot);
        let mut redraws = vec![];
        for redraw in candidates {
            if !self.platform.exists(&redraw.old).await {
                redraws.push(redraw);
            }
        }
        self.registry.lock().identify(&mut snapshot, redraws);
        snapshot
    }

    /// The window alone, which can be had even when its application is frozen.
    pub(super) fn frame(&self, window: &Window) -> Snapshot {
        let mut frame =
            Snapshot::new(window.clone(), self.describe(window), None, Reach::SCREEN, &self.activity);
        frame.items[0].reference = Some(frame.scope.reference.clone());
        frame
    }

    /// Reads a window that has only just opened.
    pub(super) async fn first_snapshot(&self, window: &Window) -> Result<Snapshot> {
        let mut backoff = Backoff::new(&self.activity, window.pid, TREE_DELAY);
        loop {
            let snapshot = self.snapshot(window, Reach::SCREEN).await?;
            if !snapshot.is_blank() || !backoff.again().await {
                return Ok(snapshot);
            }
        }
    }

    pub(super) fn export(&self, snapshot: &Snapshot, at: usize) -> Element {
        self.registry.lock().export(snapshot, at, 0)
    }

    pub(super) fn export_all(
        &self,
        snapshot: &Snapshot,
        items: impl IntoIterator<Item = usize>,
    ) -> Vec<Element> {
        items.into_iter().map(|at| self.export(snapshot, at)).collect()
    }

    /// What is on screen in a window.
    pub(super) fn view(&self, snapshot: &Snapshot) -> View {
        self.view_from(snapshot, 0, false)
    }

    fn view_from(&self, snapshot: &Snapshot, root: usize, offscreen: bool) -> View {
        let shown = |at: usize| {
            let item = &snapshot.items[at];
            at != 0 && (at == root || !item.closed && !item.derived.folded && (offscreen || item.on_screen()))
        };
        let mut registry = self.registry.lock();
        let elements: Vec<_> = (root..snapshot.descendants(root).end)
            .filter(|&at| shown(at))
            .map(|at| {
                let depth =
                    snapshot.lineage(at).skip(1).filter(|&outer| outer >= root && shown(outer)).count();
                registry.export(snapshot, at, depth)
            })
            .collect();
        let empty = elements.is_empty().then_some(match snapshot {
            _ if snapshot.window.minimized => "it is minimized; restore it to read it",
            _ if snapshot.window.no_place.is_some() => {
                "it offers nothing to read; keys and text reach it, and its pixels and points are those of within=desktop"
            }
            _ if snapshot.has_tree => {
                "its accessibility tree holds nothing, so only its pixels tell what it shows; keys, text and x and y still reach it"
            }
            _ => "it offers no accessibility tree, so only its pixels tell what it shows; keys, text and x and y still reach it",
        });
        View {
            scope: snapshot.scope.clone(),
            elements,
            omitted: snapshot.omitted(root, offscreen),
            whole: root == 0 && !offscreen,
            empty: empty.map(Into::into),
        }
    }

    pub(super) async fn observe(&self, request: Observe) -> Result<View> {
        if request.within.as_deref() == Some(DESKTOP) {
            return self.observe_desktop().await;
        }
        let resolved = self.resolve(request.within.as_deref()).await?;
        let (window, reach) = (&resolved.window, Reach { rows: request.offscreen, menus: false });
        let mut snapshot = if self.policy().mirror && reach == Reach::SCREEN {
            self.with_refs(window, self.platform.mirrored_tree(window).await?, reach).await
        } else {
            self.snapshot(window, reach).await?
        };
        let root = self.root(&resolved, &mut snapshot).await?;
        Ok(self.view_from(&snapshot, root, request.offscreen))
    }

    pub async fn raw_tree(&self, within: Option<&str>, with_text: bool) -> Result<RawFile> {
        let window = self.resolve(within).await?.window;
        let has_none = || Code::Unsupported.because(format!("{} offers no tree", self.mention(&window)));
        let tree = self.platform.raw_tree(&window).await?.ok_or_else(has_none)?;
        Ok(RawFile::new(window, tree, with_text))
    }

    /// The item that a setting is narrowed to. Reads further if it has to.
    pub(super) async fn root(&self, resolved: &ResolvedScope, snapshot: &mut Snapshot) -> Result<usize> {
        let Some(reference) = &resolved.element else { return Ok(0) };
        let gone = || Code::StaleElement.because(format!("{reference} is no longer in its window"));
        self.follow_ref(reference, snapshot).await?.ok_or_else(gone)
    }

    pub(super) async fn find(&self, request: Find) -> Result<Found> {
        let resolved = self.resolve_pattern(&request.pattern, request.within.as_deref()).await?;
        let mut snapshot = self.snapshot(&resolved.window, Reach::ALL).await?;
        let found = self.search(&resolved, &mut snapshot, &request.pattern.steps, true).await?;
        let root = self.root(&resolved, &mut snapshot).await?;
        let mut matches = self.export_all(&snapshot, found.iter().copied());
        for (element, &at) in matches.iter_mut().zip(&found) {
            element.inside = snapshot.lineage(at).map(|outer| snapshot.items[outer].id).collect();
        }
        for (element, &at) in matches.iter_mut().zip(&found).take(MATCHES_WITH_ACTIONS) {
            if at != 0 && element.reference.is_some() {
                element.actions =
                    self.platform.actions(snapshot.items[at].handle()).await.unwrap_or_default();
            }
        }
        let others = (root..snapshot.descendants(root).end).filter(|at| found.binary_search(at).is_err());
        Ok(Found { scope: snapshot.scope.clone(), matches, others: self.export_all(&snapshot, others) })
    }
}
