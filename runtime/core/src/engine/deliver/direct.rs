//! What is done through an application's own interface: filling and selecting cells, and moving slides.

use super::Aim;
use crate::cells::{placed, readback};
use crate::choosing::Intent;
use crate::engine::context::ActionContext;
use crate::engine::goal::Goal;
use crate::tree::snapshot::Item;
use crate::wire::{Entry, Target};
use crate::{Address, CellRange, Code, Direct, Primitive, Result};

const MOST_CELLS_WRITTEN: usize = 5_000;

impl ActionContext<'_> {
    pub(super) async fn select_directly(&mut self, id: u64, range: CellRange) -> Result<()> {
        self.prepare(id, Primitive::Direct(Direct::SelectCells(range))).await.map(drop)
    }

    /// All of the entries, or none.
    pub(super) async fn fill_directly(
        &mut self,
        cells: &Item,
        range: CellRange,
        rows: Vec<Vec<Entry>>,
    ) -> Result<Goal> {
        self.check_not_editing()?;
        let entries = placed(range, rows, MOST_CELLS_WRITTEN)?;
        let block =
            entries.iter().fold(range.first.into(), |all: CellRange, (own, _)| all.union((*own).into()));
        let index = |own: Address| {
            (own.row - block.first.row) as usize * block.width() + (own.column - block.first.column) as usize
        };
        if self.now.sheet().is_some_and(|front| self.now.items[front].handle() == cells.handle()) {
            self.select_directly(cells.id, range.first.into()).await?;
        }
        let held = self.engine.cells(cells, block, true).await?;
        let is_new = |(address, entry): &&(Address, Entry)| !entry.is_exactly(&held[index(*address)]);
        let new: Vec<_> = entries.iter().filter(is_new).cloned().collect();
        if new.is_empty() {
            return Ok(Goal::Read(readback(&[])));
        }
        self.perform(cells.id, Primitive::Direct(Direct::SetCells(new))).await?;
        let now = self.engine.cells(cells, block, true).await?;
        let mut respelled = vec![];
        for (address, entry) in entries {
            let cell = &now[index(address)];
            if !entry.is_in(cell) {
                // With no change there is no step to undo, and Undo would take back an earlier one.
                if now.iter().zip(&held).any(|(now, held)| !now.holds_the_same(held)) {
                    self.perform(cells.id, Primitive::Direct(Direct::Undo)).await?;
                    let undone = self.engine.cells(cells, block, true).await?;
                    if undone.iter().zip(&held).any(|(now, held)| now.entered() != held.entered()) {
                        let message =
                            format!("{address} did not take its entry, and Undo left {block} changed");
                        return Err(Code::ValueMismatch.because(message));
                    }
                }
                let (text, taken) = (entry.text, cell.entered());
                let message =
                    format!("{address} took {text:?} for {taken:?}, so all cells hold what they did before");
                let advice = "write a date as 2030-12-31, and put ' before a number that is text";
                return Err(Code::ValueMismatch.because(message).next(advice));
            }
            if !entry.is_exactly(cell) {
                respelled.push((address, entry, cell.clone()));
            }
        }
        Ok(Goal::Read(readback(&respelled)))
    }

    /// For an entry whose value is its position.
    pub(super) async fn move_to(&mut self, id: u64, position: &str) -> Result<Goal> {
        let item = self.item(id)?;
        let wrong = format!("{} takes the position to move to, not {position:?}", item.caption());
        let position: usize = position.trim().parse().map_err(|_| Code::InvalidArgument.because(wrong))?;
        if item.value != Some(position.to_string()) {
            self.perform(id, Primitive::Direct(Direct::Move(position))).await?;
        }
        Ok(Goal::Value { id, wanted: position.to_string() })
    }

    /// A drag of such an entry onto another gives it that one's position. `None` for any other drag.
    pub(super) async fn move_onto(&mut self, aim: Aim, to: &Target) -> Result<Option<Goal>> {
        let has_position = |item: &Item| item.direct && item.role.is_entry();
        let Some(id) = aim.id.filter(|&id| self.item(id).is_ok_and(has_position)) else { return Ok(None) };
        let at = self.engine.locate(&self.resolved, &mut self.now, to, Intent::Point).await?;
        match self.now.items[at].value.clone().filter(|_| has_position(&self.now.items[at])) {
            Some(position) => self.move_to(id, &position).await.map(Some),
            None => Ok(None),
        }
    }
}
