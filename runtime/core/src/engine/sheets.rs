//! Reading cells by their addresses: those of a spreadsheet's sheets, and of a document's tables.

use super::Engine;
use super::read::tab_separated;
use crate::address::sheet_name;
use crate::matching::find;
use crate::names::normalise;
use crate::tree::snapshot::{Item, Snapshot};
use crate::wire::Step;
use crate::{Address, Cell, CellRange, Code, Key, Node, Result, Role, State, States};

/// Through accessibility, and through the application's own interface.
const MOST_CELLS_READ: (usize, usize) = (10_000, 200_000);

fn tables(snapshot: &Snapshot) -> impl Iterator<Item = usize> {
    snapshot.descendants(0).filter(|&at| snapshot.items[at].sheet && snapshot.items[at].role == Role::Table)
}

fn table_called(snapshot: &Snapshot, name: &str) -> Option<usize> {
    tables(snapshot)
        .find(|&at| snapshot.items[at].aside && normalise(&snapshot.items[at].name) == normalise(name))
}

/// The table that a range names, if it names one, and its cells, unless it means all.
pub(super) fn range_in(snapshot: &Snapshot, text: &str) -> Result<(Option<usize>, Option<CellRange>)> {
    let named = |name: &str| table_called(snapshot, name);
    match (CellRange::parse_with_sheet(text), named(&sheet_name(text))) {
        (Some((None, range)), _) => Ok((None, Some(range))),
        (_, table @ Some(_)) => Ok((table, None)),
        (Some((Some(name), range)), _) if named(&name).is_some() => Ok((named(&name), Some(range))),
        (Some((Some(name), _)), _) => {
            let known = tables(snapshot).map(|at| &snapshot.items[at]).filter(|table| table.aside);
            let known: Vec<_> = known.map(|table| format!("{:?}", table.name)).collect();
            let error = Code::ElementNotFound.because(format!("no sheet or table {name:?} can be read"));
            Err(error.next(match known.is_empty() {
                true => "click its tab, then pass the range alone".into(),
                false => format!("name one of {}", known.join(", ")),
            }))
        }
        _ => Err(Code::InvalidArgument
            .because(format!("{text:?} is not a range"))
            .next("write it like A1:D20")),
    }
}

impl Engine {
    pub(super) async fn cells(&self, table: &Node, range: CellRange, formulas: bool) -> Result<Vec<Cell>> {
        let most = if table.direct { MOST_CELLS_READ.1 } else { MOST_CELLS_READ.0 };
        if range.size() > most {
            let message = format!("{range} has {} cells, and {most} can be read at a time", range.size());
            return Err(Code::LimitExceeded.because(message));
        }
        self.platform.cells(table.handle(), range, formulas).await
    }

    pub(super) async fn cell(&self, sheet: &Key, address: Address, formula: bool) -> Result<Cell> {
        Ok(self.platform.cells(sheet, address.into(), formula).await?.pop().unwrap_or_default())
    }

    pub(super) async fn range_node(&self, table: &Node, range: CellRange, with_text: bool) -> Result<Node> {
        let first = self.cell(table.handle(), range.first, false).await?;
        let mut node = Node::cells(&table.key, range, None, first.states);
        (node.delegate, node.direct) = (Some(table.handle().clone()), table.direct);
        if range.size() == 1 {
            node.describe_cell(&first);
            return Ok(Node { value: Some(first.text), ..node });
        }
        node.states &= self.cell(table.handle(), range.last, false).await?.states & State::Selected;
        if with_text {
            let cells = self.cells(table, range, false).await?;
            let line = |row: &[Cell]| row.iter().map(|cell| &*cell.text).collect::<Vec<_>>().join("\t");
            let is_shared = |word: &&str| {
                cells.iter().all(|cell| cell.format.as_ref().is_some_and(|own| own.contains(word)))
            };
            let shared: Vec<_> =
                first.format.iter().flat_map(|own| own.split(' ')).filter(is_shared).collect();
            node.describe_cell(&Cell {
                format: (!shared.is_empty()).then(|| shared.join(" ")),
                ..Cell::default()
            });
            node.value = Some(cells.chunks(range.width()).map(line).collect::<Vec<_>>().join("\n"));
        }
        Ok(node)
    }

    /// A snapshot holds only the cells on screen that are not empty. This adds any other, to each table that
    /// the name or the `outer` steps may mean.
    pub(super) async fn add_cells(
        &self,
        snapshot: &mut Snapshot,
        outer: &[Step],
        name: &str,
        step: &Step,
    ) -> Result<()> {
        let with_text = step.value.is_some() || !step.attributes.is_empty();
        let Some((sheet, range)) = CellRange::parse_with_sheet(name) else { return Ok(()) };
        let named: Vec<_> = find(outer, snapshot, 0, false);
        let mut meant: Vec<_> = tables(snapshot).filter(|at| named.contains(at)).collect();
        if let Some(sheet) = &sheet {
            meant = table_called(snapshot, sheet).into_iter().collect();
        } else if meant.is_empty() {
            meant = tables(snapshot).filter(|&at| !snapshot.items[at].derived.folded).collect();
        }
        let name = if sheet.is_some() { name.into() } else { range.to_string() };
        // From the last, since each new item moves those after it.
        for at in meant.into_iter().rev() {
            if snapshot.descendants(at).any(|inner| snapshot.items[inner].name == name) {
                continue;
            }
            let table = &snapshot.items[at];
            let node = match self.range_node(table, range, with_text).await {
                Err(error) if error.code == Code::ElementNotFound && table.aside => continue,
                // Excel gives only the cells in view. Another can be gone to, though nothing is known of it.
                Err(error) if error.code == Code::ElementNotFound && !with_text && step.states.is_empty() => {
                    Node::cells(&table.key, range, None, States::empty())
                }
                node => node?,
            };
            let key = format!("{}#{name}", table.key).into();
            snapshot.adopt(at, Node { key, name: name.clone(), ..node });
            self.registry.lock().identify(snapshot, vec![]);
        }
        Ok(())
    }

    pub(super) async fn sheet_text(&self, table: &Item, range: Option<CellRange>) -> Result<String> {
        let Some(range) = range else { return Ok(String::new()) };
        let cells = self.cells(table, range, true).await?;
        let letters = (range.first.column..=range.last.column).map(Address::column_name);
        let mut lines = vec![tab_separated([String::new()].into_iter().chain(letters))];
        for (number, row) in (range.first.row + 1..).zip(cells.chunks(range.width())) {
            if row.iter().any(|cell| !cell.text.is_empty() || cell.formula.is_some()) {
                lines.push(tab_separated([number.to_string()].into_iter().chain(row.iter().map(cell_text))));
            }
        }
        Ok(lines.join("\n"))
    }
}

fn cell_text(Cell { text, shown, formula, .. }: &Cell) -> String {
    let shown = shown.as_ref().map_or(String::new(), |shown| format!(" [{shown}]"));
    let formula = formula.as_ref().map_or(String::new(), |formula| format!(" ({formula})"));
    format!("{text}{shown}{formula}")
}
