//! What is meant for each cell of a spreadsheet, and whether a cell holds it.

use crate::wire::{Entry, Readback, ReadbackKind};
use crate::{Address, Cell, CellRange, Clip, Code, Result};

const PLACES_NAMED: usize = 8;
/// What a cell of Excel holds, and half of what one of Calc does.
const MOST_CHARS: usize = 32_767;

/// A row a line, with tabs between the cells.
pub fn rows_of(text: &str) -> Vec<Vec<Entry>> {
    let entry = |text: &str| Entry { text: text.into(), literal: false };
    let lines = text.strip_suffix('\n').unwrap_or(text).split('\n');
    lines.map(|line| line.split('\t').map(entry).collect()).collect()
}

/// Pairs each entry with its cell. One cell stands for the corner to fill from, and one empty entry clears
/// the whole range.
pub fn placed(range: CellRange, rows: Vec<Vec<Entry>>, most: usize) -> Result<Vec<(Address, Entry)>> {
    let (height, width) = (rows.len(), rows.iter().map(Vec::len).max().unwrap_or(1));
    let clears = (height, width) == (1, 1) && rows.iter().flatten().all(|entry| entry.text.is_empty());
    let count = if clears { range.size() } else { rows.iter().map(Vec::len).sum() };
    if count > most {
        return Err(Code::LimitExceeded.because(format!("{most} cells can be set at a time, not {count}")));
    }
    if rows.iter().flatten().any(|entry| entry.text.chars().count() > MOST_CHARS) {
        return Err(Code::LimitExceeded.because(format!("a cell takes up to {MOST_CHARS} characters")));
    }
    if clears {
        return Ok(range.addresses().map(|address| (address, Entry::default())).collect());
    }
    if range.size() > 1 && (height, width) != (range.height(), range.width()) {
        let (rows, columns) = (range.height(), range.width());
        let message =
            format!("{range} has {rows} rows of {columns} cells, and the value has {height} of {width}");
        return Err(Code::InvalidArgument.because(message).next(match (height, width) {
            (1, 1) => "to fill it down, set its first cell, click the range and press ctrl+d",
            _ => "pass a line for each row, with a tab between cells",
        }));
    }
    let first = range.first;
    let placed = (first.row..).zip(rows).flat_map(|(row, entries)| {
        (first.column..).zip(entries).map(move |(column, entry)| (Address { row, column }, entry))
    });
    Ok(placed.collect())
}

impl Cell {
    /// What was entered in it.
    pub(crate) fn entered(&self) -> &str {
        self.formula.as_ref().unwrap_or(&self.text)
    }

    pub(crate) fn holds_the_same(&self, other: &Self) -> bool {
        (self.entered(), self.number) == (other.entered(), other.number)
    }
}

impl Entry {
    /// A number written the one way that loses nothing, unlike `007` or `1.50`.
    pub fn number(&self) -> Option<f64> {
        self.text.parse().ok().filter(|number: &f64| number.is_finite() && number.to_string() == self.text)
    }

    /// The ways to enter it, in the order to try them: each as a paste, and as the text for the cell's editor.
    pub(crate) fn attempts(&self, held: &Cell) -> Vec<(Clip<'_>, String)> {
        let (text, guarded) = (self.text.clone(), format!("'{}", self.text));
        let number = self.number().filter(|&own| own == 0.0 || held.number != Some(own));
        let mut attempts = Vec::from_iter(number.map(|own| (Clip::CellNumber(own), text.clone())));
        // Calc 7.4 hides an apostrophe only before a number. Without one, a sign would begin a formula.
        if !(self.literal && text.starts_with(['=', '+', '-'])) {
            attempts
                .push((if self.literal { Clip::CellText(&self.text) } else { Clip::Text(&self.text) }, text));
        }
        attempts.extend(self.literal.then_some((Clip::CellText(&self.text), guarded)));
        attempts
    }

    pub(crate) fn is_exactly(&self, cell: &Cell) -> bool {
        let is_formula = !(self.literal || cell.only_text) && self.text.starts_with('=') && self.text != "=";
        // A cell with text, or with nothing, has the number 0 too.
        let is_number = || self.number().is_some_and(|own| own != 0.0 && cell.number == Some(own));
        cell.formula.is_some() == is_formula
            && !cell.hides_formula
            && (cell.entered() == self.text || (!self.literal && is_number()))
    }

    /// Whether the cell holds it, if only as the spreadsheet writes such a thing.
    pub(crate) fn is_in(&self, cell: &Cell) -> bool {
        let text = self.text.trim();
        self.is_exactly(cell)
            || match &cell.formula {
                _ if self.literal => false,
                Some(_) => text.starts_with('='),
                None => {
                    text.strip_prefix('\'').unwrap_or(text).eq_ignore_ascii_case(cell.text.trim())
                        || cell.number.is_some_and(|number| is_spelling(text, number, &cell.text))
                }
            }
    }
}

/// Whether a text is a way to write that number, or has the same parts as the date or time that is shown.
fn is_spelling(text: &str, number: f64, shown: &str) -> bool {
    let parts = |text: &str| {
        let parts = text.split(|each: char| !each.is_ascii_digit()).map(|part| part.trim_start_matches('0'));
        let mut parts: Vec<_> = parts.filter(|part| !part.is_empty()).map(String::from).collect();
        parts.sort();
        parts
    };
    let digits =
        |text: &str| text.replace(|each: char| !each.is_ascii_digit(), "").trim_matches('0').to_owned();
    let has_words = text.contains(char::is_alphabetic) && !text.contains(':');
    let is_number = number != 0.0 || shown.starts_with('0');
    is_number
        && text.contains(|each: char| each.is_ascii_digit())
        && (text.parse() == Ok(number) && digits(text).len() <= 15
            || !has_words && (digits(text) == digits(shown) || parts(text) == parts(shown)))
}

/// The cells that hold their entries in another spelling, as one readback with a tab between them.
pub fn readback(respelled: &[(Address, Entry, Cell)]) -> Readback {
    let joined = |part: fn(&(Address, Entry, Cell)) -> String, between| {
        respelled.iter().map(part).collect::<Vec<_>>().join(between)
    };
    let mut places: Vec<_> = respelled.iter().take(PLACES_NAMED).map(|own| own.0.to_string()).collect();
    places.extend(
        (respelled.len() > PLACES_NAMED).then(|| format!("and {} more", respelled.len() - PLACES_NAMED)),
    );
    Readback {
        place: Some(places.join(", ")).filter(|place| !place.is_empty()),
        ..Readback::new(
            ReadbackKind::Text,
            joined(|own| own.1.text.clone(), "\t"),
            joined(|own| own.2.entered().into(), "\t"),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_holds_an_entry_exactly_or_respelled_or_not() {
        // The entry, whether it is literal, the cell's text, number and formula, and the verdict.
        let cases = [
            ("Ada", false, "Ada", 0.0, None, "exactly"),
            ("Ada", false, "Apples", 0.0, None, "not"),
            ("", false, "", 0.0, None, "exactly"),
            ("", false, "", 0.0, Some("=\"\""), "not"),
            ("0", false, "", 0.0, None, "not"),
            ("0", false, "Total", 0.0, None, "not"),
            ("0.5", false, "50%", 0.5, None, "exactly"),
            ("0.5", true, "50%", 0.5, None, "not"),
            ("007", false, "7", 7.0, None, "respelled"),
            ("007", true, "7", 7.0, None, "not"),
            ("'007", false, "007", 0.0, None, "respelled"),
            ("$1,234.50", false, "1234.5", 1234.5, None, "respelled"),
            ("1e3", false, "1.00E+03", 1000.0, None, "respelled"),
            ("true", false, "TRUE", 1.0, None, "respelled"),
            ("2026-3-5", false, "03/05/2026", 46086.0, None, "respelled"),
            ("9:30", false, "09:30:00 AM", 0.396, None, "respelled"),
            ("1/2", false, "01/02/2026", 46024.0, None, "not"),
            ("MAR1", false, "03/01/2026", 46082.0, None, "not"),
            ("41111111111111111111", false, "4.11111111111111E+19", 4.111111111111111e19, None, "not"),
            ("=1+1", false, "2", 2.0, Some("=1+1"), "exactly"),
            ("=sum(a1;a2)", false, "2", 2.0, Some("=SUM(A1,A2)"), "respelled"),
            ("=1+1", true, "2", 2.0, Some("=1+1"), "not"),
            ("=1+1", true, "=1+1", 0.0, None, "exactly"),
            ("2", true, "2", 2.0, Some("=1+1"), "not"),
        ];
        for (text, literal, shown, number, formula, wanted) in cases {
            let entry = Entry { text: text.into(), literal };
            let cell = Cell {
                text: shown.into(),
                number: Some(number),
                formula: formula.map(Into::into),
                ..Cell::default()
            };
            let verdict =
                [(entry.is_exactly(&cell), "exactly"), (entry.is_in(&cell), "respelled"), (true, "not")];
            assert_eq!(verdict.iter().find(|own| own.0).unwrap().1, wanted, "{text:?} in {shown:?}");
        }
    }
}
