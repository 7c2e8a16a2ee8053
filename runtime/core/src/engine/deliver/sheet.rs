//! Selecting and filling a spreadsheet's cells.

use super::Aim;
use crate::engine::goal::Goal;
use crate::engine::patience::STEP;
use crate::engine::turn::{Turn, strokes};
use crate::tree::snapshot::{Item, Snapshot};
use crate::wire::{Readback, ReadbackKind, Route};
use crate::{Address, Cell, CellRange, Code, Input, Key, NamedKey, Primitive, Result, State};

const MOST_CELLS_WRITTEN: usize = 1_000;

impl Turn<'_> {
    /// Selects cells through the address field, which reaches any of them and never misses by a row.
    pub(super) async fn go_to(&mut self, sheet: Key, range: CellRange) -> Result<()> {
        self.check_not_editing()?;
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

    fn check_not_editing(&self) -> Result<()> {
        let sheet = self.now.sheet().and_then(|at| self.now.items[at].bounds).unwrap_or_default();
        let over_sheet = |item: &Item| item.bounds.is_some_and(|own| own.intersection(sheet).is_some());
        match self.now.items.iter().find(|item| item.takes_text() && over_sheet(item)) {
            Some(editor) => Err(Code::NotActionable
                .because(format!("{} is being edited", editor.caption()))
                .next("press enter to keep that edit, or escape to drop it")),
            None => Ok(()),
        }
    }

    async fn await_cell(&self, sheet: &Key, address: Address, holds: impl Fn(&Cell) -> bool) -> Result<bool> {
        let mut patience = self.patience(STEP);
        while !holds(&self.engine.cell(sheet, address, false).await?) {
            if !patience.again().await {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) async fn select_cells(&mut self, id: u64, range: CellRange) -> Result<Goal> {
        let sheet = self.item(id)?.handle().clone();
        self.go_to(sheet.clone(), range).await?;
        self.route = Some(Route::Input);
        let state = if range.size() == 1 { State::Focused } else { State::Selected };
        let found = self.engine.range_node(&sheet, range, false).await?.is(state);
        Ok(Goal::Read(Readback::of_state(ReadbackKind::Exact, "selected", true, found)))
    }

    /// One line starts an edit as a person's typing does. Tabs and line breaks fill cells from there.
    pub(super) async fn type_in_cell(
        &mut self,
        aim: Aim,
        cell: &Item,
        text: &str,
        paste: bool,
    ) -> Result<Goal> {
        if paste || text.contains(['\t', '\n']) {
            return self.fill_cells(cell, text).await;
        }
        self.check_not_editing()?;
        self.require_input()?;
        self.focus_aim(aim).await?;
        self.type_keys(text).await?;
        Ok(Goal::Editor { wanted: text.into() })
    }

    pub(super) async fn fill_cells(&mut self, cells: &Item, text: &str) -> Result<Goal> {
        let (sheet, range) =
            (cells.handle().clone(), cells.cell_range().ok_or(Code::Internal.because("no cells"))?);
        let entries = entries(range, text)?;
        self.go_to(sheet.clone(), range.first.into()).await?;
        let table = self.now.items[self.now.sheet().unwrap_or(0)].id;
        let mut differing = vec![];
        for (done, &(address, entry)) in entries.iter().enumerate() {
            let written = self.write_cell(table, &sheet, address, entry).await;
            if !written.map_err(|error| error.after(done, entries.len(), "cells"))? {
                let error = Code::NotActionable
                    .because(format!("{address} took no input, and the cells after it were left alone"));
                return Err(error.next("observe: the sheet may be protected, or may be asking something"));
            }
            let readback = compare(address, entry, &self.engine.cell(&sheet, address, true).await?);
            if !readback.holds() {
                differing.push(readback);
            }
        }
        Ok(Goal::Read(summary(differing, text)))
    }

    /// Returns whether the cell took something. Typing would be altered by AutoComplete and AutoCorrect,
    /// so numbers are set directly and all else is pasted.
    async fn write_cell(&mut self, table: u64, sheet: &Key, address: Address, entry: &str) -> Result<bool> {
        self.engine.check_person(&self.hands)?;
        let is_empty = |cell: &Cell| cell.text.is_empty() && cell.formula.is_none();
        let held = self.engine.cell(sheet, address, false).await?;
        if entry.is_empty() && is_empty(&held) {
            return Ok(true);
        }
        // A cell with text has the number 0 too, so nothing would tell that it was refused.
        if let Some(number) = plain_number(entry).filter(|&number| number != 0.0)
            && self.perform(table, Primitive::SetCellNumber(address, number)).await?
        {
            return Ok(true);
        }
        self.prepare(table, Primitive::FocusCell(address)).await?;
        if !self.await_cell(sheet, address, |cell| cell.states.contains(State::Focused)).await? {
            return Ok(false);
        }
        // Emptied first, so that the paste is seen to arrive before the clipboard changes again.
        if !is_empty(&held) {
            self.shortcut("delete").await?;
            if !self.await_cell(sheet, address, is_empty).await? {
                return Ok(false);
            }
        }
        if entry.is_empty() {
            return Ok(true);
        }
        self.paste(entry).await?;
        self.await_cell(sheet, address, |cell| !is_empty(cell)).await
    }
}

/// Pairs each tab-separated entry with its cell. One cell stands for the corner to fill from, and empty
/// text clears the whole range.
fn entries(range: CellRange, text: &str) -> Result<Vec<(Address, &str)>> {
    let rows: Vec<Vec<&str>> =
        text.strip_suffix('\n').unwrap_or(text).split('\n').map(|line| line.split('\t').collect()).collect();
    let (height, width) = (rows.len(), rows.iter().map(Vec::len).max().unwrap_or(1));
    let count = if text.is_empty() { range.size() } else { rows.iter().map(Vec::len).sum() };
    if count > MOST_CELLS_WRITTEN {
        return Err(Code::LimitExceeded
            .because(format!("{MOST_CELLS_WRITTEN} cells can be set at a time, not {count}")));
    }
    if text.is_empty() {
        return Ok(range.addresses().map(|address| (address, "")).collect());
    }
    if range.size() > 1 && (height, width) != (range.height(), range.width()) {
        let (rows, columns) = (range.height(), range.width());
        let message =
            format!("{range} has {rows} rows of {columns} cells, and the value has {height} of {width}");
        return Err(Code::InvalidArgument
            .because(message)
            .next("pass a line for each row, with a tab between cells"));
    }
    let first = range.first;
    let placed = (first.row..).zip(rows).flat_map(|(row, entries)| {
        (first.column..).zip(entries).map(move |(column, entry)| (Address { row, column }, entry))
    });
    Ok(placed.collect())
}

/// A number written the one way that loses nothing, unlike `007` or `1.50`.
fn plain_number(entry: &str) -> Option<f64> {
    entry.parse().ok().filter(|number: &f64| number.is_finite() && number.to_string() == entry)
}

fn compare(address: Address, entry: &str, cell: &Cell) -> Readback {
    let found = match &cell.formula {
        Some(formula) => formula,
        None if !cell.text.is_empty()
            && plain_number(entry).is_some_and(|number| cell.number == Some(number)) =>
        {
            entry
        }
        None => &cell.text,
    };
    Readback { place: Some(address.to_string()), ..Readback::new(ReadbackKind::Text, entry, found) }
}

/// The cells that differ, as one readback with a line for each.
fn summary(differing: Vec<Readback>, text: &str) -> Readback {
    let joined =
        |part: fn(&Readback) -> &str, between| differing.iter().map(part).collect::<Vec<_>>().join(between);
    if differing.is_empty() {
        return Readback::new(ReadbackKind::Text, text, text);
    }
    Readback {
        place: Some(joined(|cell| cell.place.as_deref().unwrap_or_default(), ", ")),
        ..Readback::new(
            ReadbackKind::Text,
            joined(|cell| &cell.wanted, "\t"),
            joined(|cell| &cell.found, "\t"),
        )
    }
}
