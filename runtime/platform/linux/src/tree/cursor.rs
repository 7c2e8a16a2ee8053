//! The cell under Calc's cursor, which is the only one of which the formula bar tells.
//!
//! Calc 7.4 keeps one object for that cell until the cursor leaves, and the object goes on giving its old text
//! once the cell is empty. Any other cell is a new object each time that it is asked for.

use computer_core::{Address, Cell, CellRange, Node, Result, Role, State};

use super::Reader;
use super::sheet::{cell, cell_text};
use crate::bus::{Bus, Object};
use crate::{actions, text};

/// What the last read of a window learnt of a sheet's cursor.
#[derive(Clone)]
pub struct Cursor {
    bar: Option<Object>,
    /// Where it is, if it may be moved from there: that is known only while a cell has the focus.
    at: Option<Address>,
    /// The cell that was empty when the bar last told of it, with the text that it gave. The bar tells of none during an edit, nor while
    /// another document is active.
    emptied: Option<(Address, String)>,
}

impl Cursor {
    fn of(bus: &Bus, sheet: &Object) -> Option<Self> {
        bus.peer(sheet.bus_name()).cursors.lock().get(sheet).cloned()
    }

    fn has_emptied(&self, address: Address, text: &str) -> bool {
        self.emptied.as_ref().is_some_and(|(own, stale)| (*own, &**stale) == (address, text))
    }

    /// Of the cell that has the cursor.
    async fn is_empty(&self, bus: &Bus, sheet: &Object, address: Address) -> Result<bool> {
        let Some(bar) = &self.bar else { return Ok(false) };
        let before = cell(bus, sheet, address).await?;
        let is_blank = text::read(bus, bar, false).await.is_ok_and(|shown| shown.content.is_empty());
        // The cursor may have moved meanwhile, and a protected sheet may keep a formula out of the bar.
        Ok(is_blank
            && cell(bus, sheet, address).await? == before
            && bus.attribute(&before, "Formula").await?.is_none())
    }
}

/// Corrects cells that have just been read. Only if it is `thorough` may the cursor move, and go back.
pub async fn correct(
    bus: &Bus,
    sheet: &Object,
    range: CellRange,
    cells: &mut [Cell],
    thorough: bool,
) -> Result<()> {
    let Some(cursor) = Cursor::of(bus, sheet) else { return Ok(()) };
    for (address, own) in range.addresses().zip(&mut *cells) {
        let has_focus = own.states.contains(State::Focused);
        let was_emptied = cursor.at.is_none() && cursor.has_emptied(address, &own.text);
        if !(has_focus || was_emptied) || own.text.is_empty() || own.number.unwrap_or(0.0) != 0.0 {
            continue;
        }
        if !has_focus || cursor.is_empty(bus, sheet, address).await? {
            own.text.clear();
        } else if thorough && has_focus && (cursor.bar.is_none() || own.formula.is_some()) {
            let beside = Address { row: address.row.checked_sub(1).unwrap_or(1), ..address };
            visit(bus, sheet, beside).await?;
            visit(bus, sheet, address).await?;
            own.text = cell_text(bus, &cell(bus, sheet, address).await?).await?;
        }
    }
    if thorough { complete_formulas(bus, sheet, &cursor, range, cells).await } else { Ok(()) }
}

async fn visit(bus: &Bus, sheet: &Object, address: Address) -> Result<bool> {
    actions::focus(bus, &cell(bus, sheet, address).await?).await
}

/// The bar shows a formula whole, so the cursor visits each cut one. The selection stays as it is.
async fn complete_formulas(
    bus: &Bus,
    sheet: &Object,
    cursor: &Cursor,
    range: CellRange,
    cells: &mut [Cell],
) -> Result<()> {
    let Some(bar) = &cursor.bar else { return Ok(()) };
    let mut moved = false;
    for (address, own) in range.addresses().zip(cells) {
        let Some(start) = own.formula.as_deref().and_then(|formula| formula.strip_suffix('…')) else {
            continue;
        };
        if !own.states.contains(State::Focused) || moved {
            if cursor.at.is_none() {
                continue;
            }
            moved |= visit(bus, sheet, address).await?;
        }
        let shown = text::read(bus, bar, false).await.map(|text| text.content).unwrap_or_default();
        if shown.starts_with(start) {
            own.formula = Some(shown);
        }
    }
    if let Some(home) = cursor.at.filter(|_| moved) {
        visit(bus, sheet, home).await?;
    }
    Ok(())
}

/// The cell in the tree, if it gives some text.
fn find(node: &mut Node, address: Address) -> Option<&mut Node> {
    if node.sheet && node.role == Role::Cell && Address::parse(&node.name) == Some(address) {
        return node.value.as_ref().is_some_and(|text| !text.is_empty()).then_some(node);
    }
    node.children.iter_mut().find_map(|child| find(child, address))
}

impl Reader<'_> {
    /// Also corrects the cursor's cell in the tree.
    pub(super) async fn note_cursor(&self, root: &mut Node) -> Result<()> {
        let (mut sheet, mut at, mut named, mut is_editing) = (None, None, None, false);
        root.walk(&mut |node| {
            if let Some(table) = node.children.iter().find(|child| child.sheet && child.role == Role::Table) {
                sheet = Object::from_key(&table.key);
                is_editing = node.children.iter().any(|other| other.is(State::Multiline));
            } else if node.sheet && node.role == Role::Cell && node.is(State::Focused) {
                at = Address::parse(&node.name);
            } else if node.role == Role::Combobox {
                // The Name Box.
                named = node.value.as_deref().and_then(Address::parse).or(named);
            }
        });
        let Some(sheet) = sheet else { return Ok(()) };
        let emptied = Cursor::of(self.bus, &sheet).and_then(|earlier| earlier.emptied);
        let mut cursor = Cursor { bar: self.formula_bar.lock().take(), at, emptied };
        if let Some(shown) = at.or(named.filter(|_| !is_editing)) {
            cursor.emptied = match find(root, shown).and_then(|node| node.value.clone()) {
                Some(text) if cursor.is_empty(self.bus, &sheet, shown).await? => Some((shown, text)),
                _ => None,
            };
        }
        if let Some((address, text)) = &cursor.emptied
            && let Some(stale) = find(root, *address).filter(|node| node.value.as_ref() == Some(text))
        {
            stale.value = Some(String::new());
        }
        self.bus.peer(sheet.bus_name()).cursors.lock().insert(sheet, cursor);
        Ok(())
    }
}
