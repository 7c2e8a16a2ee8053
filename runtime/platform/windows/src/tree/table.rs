//! Grids that are too large to be read whole, of which only the rows in view are.

use std::time::Instant;

use computer_core::{Code, Result, Unread};
use computer_portable::windows::coordinates::{rows_by_place, rows_by_scroll};
use computer_portable::windows::facts::{Facts, Pattern};
use computer_portable::{MOST_ROWS, rows_to_read};
use windows::Win32::UI::Accessibility::*;

use super::facts::Cache;
use super::{Depth, Reader};
use crate::bus::{Element, Shared, explain, listed, optional};
use crate::windows::rect;

const MOST_CELLS: usize = 2_000;
const MOST_COLUMNS: usize = 64;

fn size(grid: &Element) -> (usize, usize) {
    let count = |property| Cache(grid).whole(property).unwrap_or(0).max(0) as usize;
    (count(UIA_GridRowCountPropertyId), count(UIA_GridColumnCountPropertyId))
}

/// A table with no Grid pattern does not tell its size, and LibreOffice's has billions of children. A
/// spreadsheet lists only its cells in view, and a web page's table comes with its page.
pub fn may_be_large(facts: &Facts, element: &Element) -> bool {
    let (rows, columns) = size(element);
    let is_unknown = facts.control == UIA_TableControlTypeId.0 && !facts.offers(Pattern::Grid);
    (is_unknown || rows.saturating_mul(columns) > MOST_CELLS)
        && !facts.is_sheet()
        && !(facts.is_web() || facts.makes_rows_on_request())
}

impl Reader<'_> {
    pub(super) fn rows(&self, facts: &mut Facts, table: &Element) -> Result<Vec<(Element, Depth)>> {
        let Some(grid) = table.pattern::<IUIAutomationGridPattern>(UIA_GridPatternId)? else {
            return self.first_children(facts, table);
        };
        let (count, columns) = size(table);
        let cell = |row: usize, column: usize| optional(unsafe { grid.GetItem(row as i32, column as i32) });
        let place = |row| unsafe { cell(row, 0).ok()??.CurrentBoundingRectangle() }.ok().and_then(rect);
        let in_view = match facts.scrolled.zip(facts.view) {
            Some(((_, percent), view)) => rows_by_scroll(count, percent.max(0.0), view),
            None => rows_by_place(count, facts.bounds.unwrap_or_default(), place),
        };
        let wanted = rows_to_read(count, in_view, self.reach);
        facts.unread = Unread { above: wanted.start, below: count - wanted.end };

        let (subtree, mut has_rows) = (&self.bus.requests.subtree, None);
        let mut read = |row| -> Result<Vec<Element>> {
            let Some(first) = cell(row, 0)? else { return Ok(vec![]) };
            let parent = || unsafe { self.bus.walker.GetParentElement(&first) }.map(Shared).map_err(explain);
            if has_rows.is_none() {
                has_rows = Some(
                    !unsafe { self.bus.automation.CompareElements(&*parent()?, &**table) }
                        .map_err(explain)?
                        .as_bool(),
                );
            }
            if has_rows == Some(true) {
                return Ok(vec![parent()?.updated(subtree)?]);
            }
            let cells = (0..columns.min(MOST_COLUMNS)).filter_map(|column| cell(row, column).transpose());
            cells.map(|own| Shared(own?).updated(subtree)).collect()
        };
        let mut children = self.headers(table)?;
        for row in wanted {
            match (Instant::now() < self.deadline).then(|| read(row)) {
                Some(Ok(parts)) => children.extend(parts),
                Some(Err(error)) if error.code == Code::NotResponding => return Err(error),
                _ => facts.unread.below += 1,
            }
        }
        Ok(children.into_iter().map(|child| (child, Depth::Everything)).collect())
    }

    fn headers(&self, table: &Element) -> Result<Vec<Element>> {
        let Some(table) = table.pattern::<IUIAutomationTablePattern>(UIA_TablePatternId)? else {
            return Ok(vec![]);
        };
        let headers = listed(unsafe { table.GetCurrentColumnHeaders() }).unwrap_or_default();
        headers.iter().take(MOST_COLUMNS).map(|header| header.updated(&self.bus.requests.subtree)).collect()
    }

    fn first_children(&self, facts: &mut Facts, table: &Element) -> Result<Vec<(Element, Depth)>> {
        let (walker, subtree, mut children) = (&self.bus.walker, &self.bus.requests.subtree, vec![]);
        let mut next = optional(unsafe { walker.GetFirstChildElementBuildCache(&**table, subtree) })?;
        while let Some(child) = next.take_if(|_| children.len() < MOST_ROWS) {
            next = optional(unsafe { walker.GetNextSiblingElementBuildCache(&child, subtree) })?;
            children.push((Shared(child), Depth::Everything));
        }
        facts.excerpt = next.is_some();
        Ok(children)
    }
}
