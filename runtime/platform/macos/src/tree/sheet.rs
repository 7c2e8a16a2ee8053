//! A spreadsheet's cells, by address. The API has no attribute for a formula.

use computer_core::{Address, Cell, CellRange, Code, Result, Role, State};
use computer_portable::macos::coordinates::Scale;
use computer_portable::macos::facts::Facts;
use computer_portable::macos::tree::text_of_cell;
use computer_portable::sheet::{address_in, no_such_cell};

use super::facts;
use crate::bus::Element;
use crate::system::Value;

/// Only a cell that gives that address will do.
pub fn cell(sheet: &Element, address: Address) -> Result<(Element, Facts)> {
    let place = Value::List([address.column, address.row].map(|index| Value::Number(index.into())).into());
    let cell =
        sheet.get_for("AXCellForColumnAndRow", &place)?.element().ok_or_else(|| no_such_cell(address))?;
    let (facts, _) = facts::read(&cell, Scale::of([]))?;
    if address_in(facts.name()) == Some(address) { Ok((cell, facts)) } else { Err(no_such_cell(address)) }
}

/// A plain table's first cell may say "A1", but hardly with "A2" below it and "B1" beside it.
pub fn is_spreadsheet(table: &Element) -> Result<bool> {
    let corner = [(0, 0), (1, 0), (0, 1)]
        .into_iter()
        .try_for_each(|(row, column)| cell(table, Address { row, column }).map(drop));
    match corner {
        Err(error) if error.code == Code::NotResponding => Err(error),
        corner => Ok(corner.is_ok()),
    }
}

pub fn cells(sheet: &Element, range: CellRange) -> Result<Vec<Cell>> {
    let read = |address| {
        let (_, facts) = cell(sheet, address)?;
        let states = facts.states(Role::Cell) & (State::Focused | State::Selected);
        Ok(Cell {
            text: text_of_cell(&facts),
            number: facts.number,
            hides_formula: true,
            states,
            ..Cell::default()
        })
    };
    range.addresses().map(read).collect()
}
