//! A spreadsheet's cells, by address.

use computer_core::{Address, Cell, CellRange, Code, Result, Role, State};
use computer_portable::sheet::{address_in, no_such_cell};
use computer_portable::text::plain;
use windows::Win32::UI::Accessibility::*;
use windows_core::BSTR;

use super::facts;
use crate::bus::{Bus, Element, Shared, explain, optional};

/// A grid may count its headers as a row and a column, so only a cell that gives that address will do.
pub fn cell(bus: &Bus, sheet: &Element, address: Address) -> Result<Element> {
    let by_name = sheet.pattern::<IUIAutomationSpreadsheetPattern>(UIA_SpreadsheetPatternId)?;
    let by_place = sheet.pattern::<IUIAutomationGridPattern>(UIA_GridPatternId)?;
    let named = by_name.iter().map(|own| unsafe { own.GetItemByName(&BSTR::from(address.to_string())) });
    let (row, column) = (address.row as i32, address.column as i32);
    let placed = by_place
        .iter()
        .flat_map(|grid| (0..2).map(move |headers| unsafe { grid.GetItem(row + headers, column + headers) }));
    for found in named.chain(placed) {
        match optional(found) {
            Ok(Some(found)) => {
                let found = Shared(found).updated(&bus.requests.element)?;
                if address_in(&facts::cached(&found).name) == Some(address) {
                    return Ok(found);
                }
            }
            Err(error) if error.code == Code::NotResponding => return Err(error),
            _ => {}
        }
    }
    Err(no_such_cell(address))
}

pub fn cells(bus: &Bus, sheet: &Element, range: CellRange) -> Result<Vec<Cell>> {
    let read = |address| {
        let cell = cell(bus, sheet, address)?;
        let facts = facts::cached(&cell);
        let item = cell.pattern::<IUIAutomationSpreadsheetItemPattern>(UIA_SpreadsheetItemPatternId)?;
        let formula = item.map(|item| unsafe { item.CurrentFormula() }).transpose().map_err(explain)?;
        Ok(Cell {
            text: plain(facts.value.as_deref().unwrap_or_default()),
            number: facts.number,
            formula: formula.map(|formula| formula.to_string()).filter(|formula| formula.starts_with('=')),
            states: facts.states(Role::Cell, 1.0) & (State::Focused | State::Selected),
            ..Cell::default()
        })
    };
    range.addresses().map(read).collect()
}
