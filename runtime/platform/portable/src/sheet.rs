//! A spreadsheet's cells in view, in the shape that the core expects.

use computer_core::{Address, CellRange, Code, Error, Node, Rect, Role, State, States};

/// The address that a cell goes by: `B7`, Excel's older `"B" 7`, or LibreOffice's `Cell B7`.
pub fn address_in(name: &str) -> Option<Address> {
    let joined = name.replacen("\" ", "", 1).replacen('"', "", 1);
    joined.split_whitespace().take(2).find_map(Address::parse)
}

pub fn no_such_cell(address: Address) -> Error {
    let error =
        Code::ElementNotFound.because(format!("the sheet gives only cells in view, and not {address}"));
    error.next("click that cell to bring it into view")
}

pub struct Seen {
    pub address: Address,
    pub text: String,
    pub states: States,
    pub bounds: Option<Rect>,
}

/// Gives the sheet a row for the cells that hold something, and for the one with the cursor.
pub fn add_cells(sheet: &mut Node, mut cells: Vec<Seen>) {
    sheet.sheet = true;
    cells.sort_by_key(|cell| (cell.address.row, cell.address.column));
    let mut selected = cells.iter().filter(|cell| cell.states.contains(State::Selected));
    let corners = selected.next().zip(selected.next_back());
    sheet.selection =
        corners.map(|(first, last)| CellRange { first: first.address, last: last.address }.to_string());

    cells.retain(|cell| !cell.text.is_empty() || cell.states.contains(State::Focused));
    for row in cells.chunk_by(|one, next| one.address.row == next.address.row) {
        let node = |cell: &Seen| Node {
            bounds: cell.bounds,
            ..Node::cells(&sheet.key, cell.address.into(), Some(cell.text.clone()), cell.states)
        };
        let children = row.iter().map(node).collect();
        let bounds = row.iter().filter_map(|cell| cell.bounds).reduce(Rect::union);
        let key = format!("{}#row{}", sheet.key, row[0].address.row);
        sheet.children.push(Node { bounds, sheet: true, children, ..Node::new(key, Role::Row, "") });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_of_an_address_is_read() {
        for name in ["B7", "\"B\" 7", "Cell B7", "B7 has a formula"] {
            assert_eq!(address_in(name), Some(Address { row: 6, column: 1 }), "{name}");
        }
        assert_eq!(address_in("B").or(address_in("7")).or(address_in("Select All")), None);
    }

    #[test]
    fn empty_cells_are_left_out_but_still_count_toward_the_selection() {
        let cell = |name, text: &str, states| Seen {
            address: Address::parse(name).unwrap(),
            text: text.into(),
            states,
            bounds: None,
        };
        let mut sheet = Node::new("sheet", Role::Table, "");
        let (selected, cursor) = (State::Selected.into(), State::Selected | State::Focused);

        add_cells(
            &mut sheet,
            vec![cell("B2", "", selected), cell("A1", "", cursor), cell("A2", "5", selected)],
        );

        let rows: Vec<_> =
            sheet.children.iter().map(|row| (row.children.len(), &*row.children[0].name)).collect();
        assert_eq!(rows, [(1, "A1"), (1, "A2")]);
        assert_eq!(sheet.selection.as_deref(), Some("A1:B2"));
    }
}
