//! Spreadsheets, which claim billions of children and are read by address instead.

use std::collections::HashMap;

use computer_core::{Address, Cell, CellRange, Code, Node, Rect, Result, Role, State, States};
use futures::future::try_join_all;

use super::facts::{Flag, Flags};
use super::{Context, Head, Reader, cursor};
use crate::bus::{Bus, COMPONENT, Object, TABLE, TEXT, VALUE, coordinates};
use crate::text;

/// A screen that is zoomed far out shows more cells than this; the rows beyond are counted as unread.
const MOST_CELLS_IN_VIEW: u32 = 5_000;

pub async fn cell(bus: &Bus, sheet: &Object, address: Address) -> Result<Object> {
    let found =
        bus.link(sheet, TABLE, "GetAccessibleAt", &(address.row as i32, address.column as i32)).await?;
    found.ok_or_else(|| Code::ElementNotFound.because(format!("the sheet has no cell {address}")))
}

/// Calc garbles a text that has an empty line. It gives each character rightly, after stray line breaks.
pub async fn cell_text(bus: &Bus, cell: &Object) -> Result<String> {
    let whole = text::whole(bus, cell).await?;
    if !whole.contains('\n') {
        return Ok(whole);
    }
    let length: i32 = bus.get(cell, TEXT, "CharacterCount").await?.unwrap_or(0);
    if whole.encode_utf16().count() == length as usize && !whole.ends_with('\n') && !whole.contains("\n\n") {
        return Ok(whole);
    }
    let units = try_join_all((0..length).map(|at| text::part(bus, cell, at, at + 1))).await?;
    let breaks = (0..).zip(&units).filter(|(_, unit)| unit.ends_with('\n')).map(|(at, _)| at);
    let (mut start, mut lines) = (0, vec![]);
    for end in breaks.chain([length]) {
        lines.push(text::part(bus, cell, start, end).await?.replace('\n', ""));
        start = end + 1;
    }
    Ok(lines.join("\n"))
}

async fn states(bus: &Bus, cell: &Object) -> Result<States> {
    let flags = Flags::read(bus, cell).await?.unwrap_or_default();
    let states = [(State::Focused, flags.has(Flag::Focused)), (State::Selected, flags.has(Flag::Selected))];
    Ok(states.into_iter().filter_map(|(state, holds)| holds.then_some(state)).collect())
}

pub async fn cells(bus: &Bus, sheet: &Object, range: CellRange, thorough: bool) -> Result<Vec<Cell>> {
    let read = |address| async move {
        let object = cell(bus, sheet, address).await?;
        let (text, states, number, formula) = tokio::try_join!(
            cell_text(bus, &object),
            states(bus, &object),
            bus.get(&object, VALUE, "CurrentValue"),
            bus.attribute(&object, "Formula"),
        )?;
        Result::Ok(Cell {
            text,
            states,
            number,
            formula: formula.as_deref().map(unescape),
            ..Cell::default()
        })
    };
    let mut cells = try_join_all(range.addresses().map(read)).await?;
    cursor::correct(bus, sheet, range, &mut cells, thorough).await?;
    Ok(cells)
}

/// Calc escapes a formula's punctuation, and its bridge then cuts it at the first colon.
fn unescape(attribute: &str) -> String {
    let (mut formula, mut characters) = (String::from("="), attribute.chars());
    while let Some(character) = characters.next() {
        formula.push(if character == '\\' { characters.next().unwrap_or('…') } else { character });
    }
    formula
}

impl Reader<'_> {
    /// Adds the cells in view that hold something, and the one with the cursor. Returns all in view.
    pub(super) async fn add_cells(
        &self,
        sheet: &mut Node,
        head: &Head,
        inner: Context,
    ) -> Result<Vec<(Address, Node)>> {
        sheet.sheet = true;
        let Some(area) = head.extents else { return Ok(vec![]) };
        let corners = tokio::try_join!(
            self.address_at(head, area.x + 2, area.y + 2),
            self.address_at(head, area.right() - 3, area.bottom() - 3)
        )?;
        let (Some(first), Some(last)) = corners else { return Ok(vec![]) };
        // A sheet that runs from right to left has its first column on the right.
        let columns = (first.column.min(last.column), first.column.max(last.column));
        let last_row = last.row.min(first.row + MOST_CELLS_IN_VIEW / (columns.1 - columns.0 + 1));
        sheet.unread.below = (last.row - last_row) as usize;
        let end = self.last_cell.unwrap_or(Address { row: last_row, column: columns.1 });
        let range = CellRange {
            first: Address { column: columns.0, ..first },
            last: Address {
                row: end.row.clamp(first.row, last_row.max(first.row)),
                column: end.column.clamp(columns.0, columns.1),
            },
        };

        let (key, known) = (&sheet.key, &self.unchanged_cells(head, inner, range).await?);
        let read = |address: Address| async move {
            if let Some(&cell) = known.get(&address) {
                return Ok((address, cell.clone()));
            }
            let object = cell(self.bus, &head.object, address).await?;
            let (text, states) = tokio::try_join!(cell_text(self.bus, &object), states(self.bus, &object))?;
            let worth_a_line = !text.is_empty() || states.contains(State::Focused);
            let extents = if worth_a_line { self.bus.extents(&object, self.toolkit).await? } else { None };
            let bounds = extents
                .filter(|extents| extents.area() > 0)
                .map(|extents| extents.moved(inner.shift.x, inner.shift.y));
            Result::Ok((address, Node { bounds, ..Node::cells(key, address.into(), Some(text), states) }))
        };
        let cells = try_join_all(range.addresses().map(read)).await?;

        let mut selected =
            cells.iter().filter(|(_, cell)| cell.is(State::Selected)).map(|(address, _)| *address);
        sheet.selection = selected
            .next()
            .zip(selected.next_back())
            .map(|(first, last)| CellRange { first, last }.to_string());
        for row in cells.chunks(range.width()) {
            let children: Vec<_> =
                row.iter().map(|(_, cell)| cell).filter(|cell| cell.bounds.is_some()).cloned().collect();
            if let bounds @ Some(_) = children.iter().filter_map(|cell| cell.bounds).reduce(Rect::union) {
                let key = format!("{}#row{}", sheet.key, row[0].0.row);
                sheet.children.push(Node { bounds, sheet: true, children, ..Node::new(key, Role::Row, "") });
            }
        }
        Ok(cells)
    }

    /// The cells of the last read that lie outside what has been drawn since.
    async fn unchanged_cells(
        &self,
        sheet: &Head,
        inner: Context,
        in_view: CellRange,
    ) -> Result<HashMap<Address, &Node>> {
        let earlier = self.memory.earlier(sheet, inner).map_or(&[][..], |earlier| &earlier.cells);
        let is_scrolled = !earlier.iter().map(|(address, _)| *address).eq(in_view.addresses());
        let Some(area) = sheet.extents.filter(|_| !is_scrolled) else { return Ok(HashMap::new()) };
        let inside = |part: &Rect| part.moved(-inner.shift.x, -inner.shift.y).intersection(area.grown(-2));
        let mut corners = vec![];
        // All four, since a merged cell answers with the address at which it starts.
        if let Some(drawn) = self.memory.repainted.iter().filter_map(inside).reduce(Rect::union) {
            let (xs, ys) = ([drawn.x, drawn.right() - 1], [drawn.y, drawn.bottom() - 1]);
            let asked = xs.into_iter().flat_map(|x| ys.map(|y| self.address_at(sheet, x, y)));
            let found: Option<Vec<_>> = try_join_all(asked).await?.into_iter().collect();
            corners = found.unwrap_or_else(|| vec![in_view.first, in_view.last]);
        }
        let spans = |own: Address, axis: fn(&Address) -> u32| {
            corners.iter().any(|at| axis(at) <= axis(&own)) && corners.iter().any(|at| axis(at) >= axis(&own))
        };
        let is_drawn = |own: Address| spans(own, |at| at.row) && spans(own, |at| at.column);
        Ok(earlier.iter().filter(|(own, _)| !is_drawn(*own)).map(|(own, cell)| (*own, cell)).collect())
    }

    async fn address_at(&self, sheet: &Head, x: i32, y: i32) -> Result<Option<Address>> {
        match self
            .bus
            .link(&sheet.object, COMPONENT, "GetAccessibleAtPoint", &(x, y, coordinates(self.toolkit)))
            .await?
        {
            Some(cell) => Ok(self.bus.name(&cell).await?.split_whitespace().find_map(Address::parse)),
            None => Ok(None),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_formula_is_marked() {
        assert_eq!(unescape(r#"IF(B1\="a\\b"\,1)"#), r#"=IF(B1="a\b",1)"#);
        assert_eq!(unescape(r"SUM(B1\"), "=SUM(B1…");
    }
}
