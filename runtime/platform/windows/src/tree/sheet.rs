//! A spreadsheet's cells, by address.

use computer_core::{Address, Cell, CellRange, Code, Key, Result, Role, State};
use computer_portable::sheet::no_such_cell;
use computer_portable::text::plain;
use windows::Win32::UI::Accessibility::*;
use windows_core::BSTR;

use super::facts;
use crate::bus::{Bus, Element, Shared, explain, optional};
use crate::text;

const FORMULA_BAR: &str = "XLFormulaBarEditor";

/// Excel's Grid pattern counts from the corner of the view, so a cell is found by its id or its name.
pub fn cell(bus: &Bus, sheet: &Element, address: Address) -> Result<Element> {
    let name = BSTR::from(address.to_string());
    let by_id = std::iter::once_with(|| unsafe {
        let has_id =
            bus.automation.CreatePropertyCondition(UIA_AutomationIdPropertyId, &name.clone().into())?;
        sheet.FindFirst(TreeScope_Descendants, &has_id)
    });
    let by_name = sheet.pattern::<IUIAutomationSpreadsheetPattern>(UIA_SpreadsheetPatternId)?;
    for found in by_name.iter().map(|own| unsafe { own.GetItemByName(&name) }).chain(by_id) {
        match optional(found) {
            Ok(Some(found)) => {
                let found = Shared(found).updated(&bus.requests.element)?;
                if facts::cached(&found).address() == Some(address) {
                    return Ok(found);
                }
            }
            Err(error) if error.code == Code::NotResponding => return Err(error),
            _ => {}
        }
    }
    Err(no_such_cell(address))
}

pub fn cells(bus: &Bus, key: &Key, sheet: &Element, range: CellRange) -> Result<Vec<Cell>> {
    let read = |address| {
        let cell = cell(bus, sheet, address)?;
        let facts = facts::cached(&cell);
        let states = facts.states(Role::Cell, 1.0) & (State::Focused | State::Selected);
        let item = cell.pattern::<IUIAutomationSpreadsheetItemPattern>(UIA_SpreadsheetItemPatternId)?;
        let bar = states.contains(State::Focused).then(|| bus.beside(key, FORMULA_BAR)).flatten();
        let entered = match (item, bar) {
            (Some(item), _) => Some(unsafe { item.CurrentFormula() }.map_err(explain)?.to_string()),
            (None, Some(bar)) => Some(text::read(&bar)?.content),
            (None, None) => None,
        };
        Ok(Cell {
            text: plain(facts.value.as_deref().unwrap_or_default()),
            number: entered.as_ref().and_then(|own| own.parse().ok()).or(facts.number),
            hides_formula: entered.is_none(),
            formula: entered.filter(|formula| formula.starts_with('=')),
            states,
            ..Cell::default()
        })
    };
    range.addresses().map(read).collect()
}
