//! Finding what a pattern or a ref means, reading beyond the screen only as far as that takes.

use super::Engine;
use super::scope::ResolvedScope;
use crate::matching::find;
use crate::tree::snapshot::Snapshot;
use crate::wire::{Pattern, Step};
use crate::{Cell, CellRange, Code, Key, Node, Reach, Result, Role, State};

const MOST_CELLS_READ: usize = 10_000;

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
        if let Some(range) = CellRange::parse(&referent.name).filter(|_| referent.role == Role::Cell) {
            self.add_cells(snapshot, range, range.size() == 1).await?;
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
        for step in steps {
            if let Some(reference) = step.reference.as_deref().filter(|_| !step.is_about_a_window()) {
                self.follow_ref(reference, snapshot).await?;
            }
            let is_cell = step.role.as_deref() == Some("cell");
            if let Some(range) = step.name.as_deref().filter(|_| is_cell).and_then(CellRange::parse) {
                self.add_cells(snapshot, range, range.size() == 1 || step.value.is_some()).await?;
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

    pub(super) async fn cells(&self, sheet: &Key, range: CellRange, formulas: bool) -> Result<Vec<Cell>> {
        if range.size() > MOST_CELLS_READ {
            let message =
                format!("{range} has {} cells, and {MOST_CELLS_READ} can be read at a time", range.size());
            return Err(Code::LimitExceeded.because(message));
        }
        self.platform.cells(sheet, range, formulas).await
    }

    pub(super) async fn cell(&self, sheet: &Key, address: crate::Address, formula: bool) -> Result<Cell> {
        Ok(self.cells(sheet, address.into(), formula).await?.pop().unwrap_or_default())
    }

    pub(super) async fn range_node(&self, sheet: &Key, range: CellRange, with_text: bool) -> Result<Node> {
        let (first, last) =
            (self.cell(sheet, range.first, false).await?, self.cell(sheet, range.last, false).await?);
        let text = if with_text {
            let cells = self.cells(sheet, range, false).await?;
            let line =
                |row: &[Cell]| row.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>().join("\t");
            Some(cells.chunks(range.width()).map(line).collect::<Vec<_>>().join("\n"))
        } else {
            None
        };
        let states =
            if range.size() == 1 { first.states } else { first.states & last.states & State::Selected };
        Ok(Node::cells(sheet, range, text, states))
    }

    /// A snapshot holds only the cells on screen that are not empty. This adds any other.
    async fn add_cells(&self, snapshot: &mut Snapshot, range: CellRange, with_text: bool) -> Result<()> {
        let Some(sheet) = snapshot.sheet() else { return Ok(()) };
        if snapshot.descendants(sheet).all(|at| snapshot.items[at].cell_range() != Some(range)) {
            let node = self.range_node(&snapshot.items[sheet].key, range, with_text).await?;
            snapshot.adopt(sheet, node);
            self.registry.lock().identify(snapshot, vec![]);
        }
        Ok(())
    }
}
