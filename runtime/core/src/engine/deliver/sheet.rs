//! Selecting and filling a spreadsheet's cells.

use super::Aim;
use super::keyboard::chord_strokes;
use crate::cells::{placed, readback, rows_of};
use crate::engine::backoff::STEP;
use crate::engine::context::{ActionContext, strokes};
use crate::engine::goal::Goal;
use crate::tree::snapshot::{Item, Snapshot};
use crate::wire::{Entry, Readback, ReadbackKind};
use crate::{Address, Cell, CellRange, Clip, Code, Error, Input, Key, NamedKey, Primitive, Result, State};

const MOST_CELLS_WRITTEN: usize = 1_000;

/// A cell that is being written, and what it held before.
struct Slot<'a> {
    table: u64,
    sheet: &'a Key,
    address: Address,
    held: Cell,
}

impl ActionContext<'_> {
    /// Selects cells of the table that has that item. The address field reaches any, and never misses by a row.
    pub(super) async fn go_to(&mut self, id: u64, range: CellRange) -> Result<()> {
        self.check_not_editing()?;
        if self.item(id)?.direct {
            return self.select_directly(id, range).await;
        }
        let sheet = self.item(id)?.handle().clone();
        self.nudge(&[Input::AddressField]).await?;
        let in_a_field = |now: &Snapshot| now.focused().is_some_and(|at| now.items[at].takes_text());
        if !self.until(STEP, in_a_field).await? {
            return Err(Code::NotActionable
                .because("the sheet has no address field")
                .next("show the formula bar"));
        }
        let address = range.to_string();
        let keys: Vec<_> =
            [Input::Text(&address)].into_iter().chain(strokes(&[NamedKey::Enter.into()])).collect();
        self.nudge(&keys).await?;
        let arrived = |cell: &Cell| cell.states.contains(State::Focused);
        if self.until(STEP, |now| !in_a_field(now)).await?
            && self.await_cell(&sheet, range.first, arrived).await?
        {
            return Ok(());
        }
        Err(Code::NotActionable.because(format!("the sheet did not move to {range}")))
    }

    pub(super) fn check_not_editing(&self) -> Result<()> {
        match cell_editor(&self.now) {
            Some(editor) => Err(Code::NotActionable
                .because(format!("{} is being edited", editor.caption()))
                .next("press enter to keep that edit, or escape to drop it")),
            None => Ok(()),
        }
    }

    async fn await_cell(&self, sheet: &Key, address: Address, holds: impl Fn(&Cell) -> bool) -> Result<bool> {
        let mut backoff = self.backoff(STEP);
        while !self.cell_if_given(sheet, address).await?.is_some_and(|cell| holds(&cell)) {
            if !backoff.again().await {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Excel gives only the cells in view.
    async fn cell_if_given(&self, sheet: &Key, address: Address) -> Result<Option<Cell>> {
        match self.engine.cell(sheet, address, false).await {
            Err(error) if error.code == Code::ElementNotFound => Ok(None),
            cell => cell.map(Some),
        }
    }

    pub(super) async fn select_cells(&mut self, id: u64, range: CellRange) -> Result<Goal> {
        let cells = self.item(id)?.clone();
        self.go_to(id, range).await?;
        self.log.count_steps_as_action();
        let state = if range.size() == 1 { State::Focused } else { State::Selected };
        let found = match self.engine.range_node(&cells, range, false).await {
            Err(error) if error.code == Code::ElementNotFound => return Ok(Goal::Unreadable),
            node => node?.is(state),
        };
        // A document's table does not tell which of its cells are selected.
        if !found && cells.direct && self.now.sheet().is_none() {
            return Ok(Goal::Unreadable);
        }
        Ok(Goal::Read(Readback::of_state(ReadbackKind::Exact, "selected", true, found)))
    }

    /// Where no formula bar tells that the cell has been emptied, only a thorough read does.
    pub(super) async fn reread_cursor_cell(&self) {
        if let Some(cell) = self.now.focused().map(|at| &self.now.items[at])
            && let Some(range) = cell.cell_range().filter(|_| !cell.direct)
        {
            self.quiet().await;
            _ = self.engine.cell(cell.handle(), range.first, true).await;
        }
    }

    fn given_cells(&self) -> Option<&Vec<Vec<Entry>>> {
        self.request?.cells.as_ref()
    }

    pub(super) fn has_literal(&self) -> bool {
        self.given_cells().into_iter().flatten().flatten().any(|entry| entry.literal)
    }

    fn rows(&self, text: &str) -> Vec<Vec<Entry>> {
        self.given_cells().cloned().unwrap_or_else(|| rows_of(text))
    }

    /// One line starts an edit as a person's typing does. Tabs and line breaks fill cells from there.
    pub(super) async fn type_in_cell(
        &mut self,
        aim: Aim,
        cell: &Item,
        text: &str,
        paste: bool,
    ) -> Result<Goal> {
        let (mut rows, typed) = (self.rows(text), self.typed_cell.take().filter(|(id, _)| *id == cell.id));
        let has_no_editor = self.now.sheet().is_none();
        if paste
            || text.contains(['\t', '\n'])
            || self.given_cells().is_some()
            || typed.is_some()
            || has_no_editor
        {
            // A literal text leaves no edit open, so more typing must add to it here.
            if let (Some((_, head)), Some(first)) = (typed, rows.iter_mut().flatten().next()) {
                *first = Entry { text: head + &first.text, literal: true };
            }
            return self.fill_as_typed(cell, rows).await;
        }
        self.check_not_editing()?;
        self.require_input()?;
        self.focus_aim(aim).await?;
        self.type_keys(text).await?;
        Ok(Goal::Editor { wanted: text.into() })
    }

    /// For a literal text that is typed into a cell's editor, whose Enter would interpret it.
    pub(super) async fn replace_edit(&mut self, head: &str, text: &str, tail: &str) -> Result<Goal> {
        if head.starts_with('=') {
            let error =
                Code::NotActionable.because("the text would become a part of the formula being edited");
            return Err(error.next("set the whole formula with set_value on the cell"));
        }
        self.nudge(&strokes(&[NamedKey::Escape.into()])).await?;
        let cursor = |now: &Snapshot| now.focused().map(|at| now.items[at].clone()).filter(|item| item.sheet);
        self.until(STEP, |now| cursor(now).is_some()).await?;
        let cell = cursor(&self.now).ok_or_else(|| Code::NotActionable.because("the edit did not end"))?;
        self.fill_as_typed(&cell, vec![vec![Entry { text: format!("{head}{text}{tail}"), literal: true }]])
            .await
    }

    async fn fill_as_typed(&mut self, cell: &Item, rows: Vec<Vec<Entry>>) -> Result<Goal> {
        let goal = self.fill(cell, rows.clone()).await?;
        if let [Entry { text, literal: true }] = &rows.concat()[..] {
            self.lease.typed_cell = Some((cell.id, text.clone()));
        }
        Ok(goal)
    }

    pub(super) async fn fill_cells(&mut self, cells: &Item, text: &str) -> Result<Goal> {
        self.fill(cells, self.rows(text)).await
    }

    /// From its first cell on.
    pub(super) async fn fill_table(&mut self, id: u64, text: &str) -> Result<Goal> {
        let (table, corner) = (self.item(id)?.clone(), Address { row: 0, column: 0 });
        self.fill_directly(&table, corner.into(), self.rows(text)).await
    }

    async fn fill(&mut self, cells: &Item, rows: Vec<Vec<Entry>>) -> Result<Goal> {
        let range = cells.cell_range().ok_or(Code::Internal.because("no cells"))?;
        if cells.direct {
            return self.fill_directly(cells, range, rows).await;
        }
        let (sheet, entries) = (cells.handle(), placed(range, rows, MOST_CELLS_WRITTEN)?);
        self.go_to(cells.id, range.first.into()).await?;
        let (table, count) = (self.now.items[self.now.sheet().unwrap_or(0)].id, entries.len());
        let mut respelled = vec![];
        for (done, (address, entry)) in entries.into_iter().enumerate() {
            let held = match self.cell_if_given(sheet, address).await? {
                Some(held) => held,
                None => {
                    self.go_to(table, address.into()).await?;
                    self.engine.cell(sheet, address, false).await?
                }
            };
            let slot = Slot { table, sheet, address, held };
            let cell =
                self.write_cell(&slot, &entry).await.map_err(|error| error.after(done, count, "cells"))?;
            if !entry.is_exactly(&cell) {
                respelled.push((address, entry, cell));
            }
        }
        Ok(Goal::Read(readback(&respelled)))
    }

    /// Returns the cell, which then holds the entry. Otherwise it holds what it did before.
    async fn write_cell(&mut self, slot: &Slot<'_>, entry: &Entry) -> Result<Cell> {
        self.engine.check_person(&self.lease)?;
        let Slot { table, sheet, address, .. } = *slot;
        if entry.is_exactly(&slot.held) {
            return Ok(slot.held.clone());
        }
        // This is many times faster, but does not mark the document as changed, so it never comes first.
        if let Some(number) = entry.number().filter(|_| self.log.has_sent() && !entry.literal)
            && self.perform(table, Primitive::SetCellNumber(address, number)).await?
            && let cell = self.engine.cell(sheet, address, false).await?
            && entry.is_exactly(&cell)
        {
            return Ok(cell);
        }
        self.prepare(table, Primitive::FocusCell(address)).await?;
        if !self.await_cell(sheet, address, |cell| cell.states.contains(State::Focused)).await? {
            return Err(took_no_input(address));
        }
        let mut cell = self.engine.cell(sheet, address, true).await?;
        // Excel's formula bar tells more of a cell, now that it has the cursor.
        let slot = &Slot { held: if slot.held.hides_formula { &cell } else { &slot.held }.clone(), ..*slot };
        for (clip, typed) in entry.attempts(&slot.held) {
            if !entry.is_exactly(&cell) {
                cell = self.enter(slot, entry, clip, &typed).await?;
            }
            if entry.is_in(&cell) {
                return Ok(cell);
            }
        }
        let message = format!(
            "{address} took {:?} for {:?}, so it holds what it did before",
            entry.text,
            cell.entered()
        );
        let advice = match self.paste_refusal.as_ref().filter(|_| entry.literal) {
            Some(refusal) => &refusal.message,
            None => "write a date as 2030-12-31, and put ' before a number that is text",
        };
        Err(Code::ValueMismatch.because(message).next(advice))
    }

    /// Enters it over what the cursor's cell holds, and returns what came of that. It is undone unless it is
    /// the entry. Typing would be altered by AutoComplete and AutoCorrect.
    async fn enter(&mut self, slot: &Slot<'_>, entry: &Entry, clip: Clip<'_>, typed: &str) -> Result<Cell> {
        let Slot { sheet, address, ref held, .. } = *slot;
        if entry.text.is_empty() {
            self.shortcut("delete").await?;
        } else if let Some(refusal) = self.try_paste(clip).await? {
            if !self.enter_in_editor(typed).await? {
                return Err(refusal);
            }
            self.prepare(slot.table, Primitive::FocusCell(address)).await?;
        }
        // The clipboard must not change again before the paste has arrived.
        let has_changed = self.await_cell(sheet, address, |cell| !cell.holds_the_same(held)).await?;
        let cell = self.engine.cell(sheet, address, true).await?;
        if !has_changed {
            let is_asking = self.engine.windows().await?.len() > self.resolved.windows.len();
            let was_so = entry.is_in(&cell) && (cell.formula.is_none() || entry.is_exactly(&cell));
            return if was_so && !is_asking { Ok(cell) } else { Err(took_no_input(address)) };
        }
        if !entry.is_in(&cell) {
            let mut now = cell.clone();
            // AutoCorrect's change is a step of its own.
            for _ in 0..2 {
                self.shortcut("mod+z").await?;
                let has_changed = self.await_cell(sheet, address, |next| !next.holds_the_same(&now)).await?;
                now = self.engine.cell(sheet, address, false).await?;
                if now.entered() == held.entered() || !has_changed {
                    break;
                }
            }
            if now.entered() != held.entered() {
                let message = format!("{address} holds {:?}, and held {:?}", now.entered(), held.entered());
                return Err(Code::ValueMismatch.because(message));
            }
            // Undoing selects the cell, and a selection would take the next cell's entry.
            self.go_to(slot.table, address.into()).await?;
        }
        Ok(cell)
    }

    /// Returns false, with the cell as it was, if its editor takes no text through accessibility.
    async fn enter_in_editor(&mut self, text: &str) -> Result<bool> {
        // Calc keeps only an edit that a key has begun.
        self.nudge(&[Input::Text("x")]).await?;
        let has_it = |editor: &Item| editor.value.as_ref().is_some_and(|text| !text.is_empty());
        self.until(STEP, |now| cell_editor(now).is_some_and(has_it)).await?;
        let Some(editor) = cell_editor(&self.now).cloned() else { return Ok(false) };
        let length = self.engine.platform.text(editor.handle(), false).await?.content.chars().count();
        self.nudge(&chord_strokes("mod+a")?).await?;
        if !self.insert_lines(editor.id, 0..length, text, "mod+enter").await? {
            return self.nudge(&strokes(&[NamedKey::Escape.into()])).await.map(|()| false);
        }
        // With all of it selected, Enter corrects nothing.
        self.shortcut("mod+a").await?;
        self.await_text(editor.id, |now| !now.selection.is_empty()).await?;
        self.shortcut("enter").await?;
        self.until(STEP, |now| cell_editor(now).is_none()).await.map(|_| true)
    }
}

pub(super) fn cell_editor(now: &Snapshot) -> Option<&Item> {
    let sheet = now.items[now.sheet()?].bounds?;
    let over_sheet = |item: &Item| item.bounds.is_some_and(|own| own.intersection(sheet).is_some());
    now.items.iter().find(|item| item.takes_text() && over_sheet(item))
}

fn took_no_input(address: Address) -> Error {
    Code::NotActionable
        .because(format!("{address} took no input, and it and the cells after it were left alone"))
        .next("observe: the sheet may be protected, or may be asking something")
}
