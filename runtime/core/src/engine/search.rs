//! Finding what a pattern or a ref means, reading beyond the screen only as far as that takes.

use super::Engine;
use super::scope::ResolvedScope;
use crate::matching::find;
use crate::tree::snapshot::Snapshot;
use crate::wire::{Pattern, Step};
use crate::{Reach, Result, Role};

impl Engine {
    /// A pattern that starts with a ref says by itself where to look.
    pub(super) async fn resolve_pattern(
        &self,
        pattern: &Pattern,
        within: Option<&str>,
    ) -> Result<ResolvedScope> {
        match pattern.steps.first().and_then(|step| step.reference.as_deref()) {
            Some(reference) => {
                let resolved = self.resolve(Some(reference)).await?;
                Ok(ResolvedScope { element: None, window: resolved.named.clone(), ..resolved })
            }
            None => self.resolve(within).await,
        }
    }

    pub(super) async fn extend(&self, snapshot: &mut Snapshot, reach: Reach) -> Result<()> {
        let wider =
            Reach { rows: reach.rows || snapshot.reach.rows, menus: reach.menus || snapshot.reach.menus };
        if wider != snapshot.reach {
            *snapshot = self.snapshot(&snapshot.window, wider).await?;
        }
        Ok(())
    }

    pub(super) async fn follow_ref(&self, reference: &str, snapshot: &mut Snapshot) -> Result<Option<usize>> {
        let referent = self.registry.lock().referent(reference)?;
        if referent.role == Role::Cell {
            self.add_cells(snapshot, &[], &referent.name, &Step::default()).await?;
        }
        if snapshot.position(referent.id).is_none() {
            self.extend(snapshot, Reach { rows: snapshot.has_unread(), menus: referent.role.is_menu_item() })
                .await?;
        }
        Ok(snapshot.position(referent.id))
    }

    /// Matches the steps in this snapshot, after fetching the cells and long texts that they ask about.
    pub(super) async fn search(
        &self,
        resolved: &ResolvedScope,
        snapshot: &mut Snapshot,
        steps: &[Step],
        closed_menus: bool,
    ) -> Result<Vec<usize>> {
        for (number, step) in steps.iter().enumerate() {
            if let Some(reference) = step.reference.as_deref().filter(|_| !step.is_about_a_window()) {
                self.follow_ref(reference, snapshot).await?;
            }
            if let Some(name) = step.name.as_deref().filter(|_| step.role.as_deref() == Some("cell")) {
                self.add_cells(snapshot, &steps[..number], name, step).await?;
            }
        }
        let root = self.root(resolved, snapshot).await?;
        if steps.iter().any(|step| step.value.is_some()) {
            for item in snapshot
                .items
                .iter_mut()
                .filter(|item| item.value.is_some() && (item.full_length.is_some() || item.excerpt))
            {
                let text = self.platform.text(item.handle(), false).await?;
                (item.node.value, item.node.excerpt) = (Some(text.content), text.gaps);
            }
        }
        Ok(find(steps, snapshot, root, closed_menus))
    }

    /// Searches the screen, then rows that are scrolled away if they could change the answer.
    /// With `every`, one more match changes it; without, only the first does.
    pub(super) async fn seek(
        &self,
        resolved: &ResolvedScope,
        snapshot: &mut Snapshot,
        pattern: &Pattern,
        every: bool,
    ) -> Result<Vec<usize>> {
        let found = self.search(resolved, snapshot, &pattern.steps, false).await?;
        let among_unread = |&at: &usize| snapshot.lineage(at).any(|outer| snapshot.items[outer].has_unread());
        let unsure = found.is_empty() || (every && found.iter().any(among_unread));
        if !(unsure && snapshot.has_unread() && !snapshot.reach.rows && pattern.may_match_rows(snapshot)) {
            return Ok(found);
        }
        self.extend(snapshot, Reach::ROWS).await?;
        self.search(resolved, snapshot, &pattern.steps, false).await
    }
}
