//! Spreadsheet addresses in A1 notation.

use std::fmt;

/// A cell's position, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    pub row: u32,
    pub column: u32,
}

impl Address {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().replace('$', "").to_ascii_uppercase();
        let (letters, digits) = text.split_at(text.find(|c: char| !c.is_ascii_uppercase())?);
        if !(1..=3).contains(&letters.len()) || !digits.bytes().all(|b| b.is_ascii_digit()) {
            return None;
        }
        let column = letters.bytes().fold(0, |sum, letter| sum * 26 + u32::from(letter - b'A') + 1);
        Some(Self { row: digits.parse::<u32>().ok()?.checked_sub(1)?, column: column - 1 })
    }

    pub fn column_name(column: u32) -> String {
        let letter = char::from(b'A' + (column % 26) as u8);
        match column / 26 {
            0 => letter.into(),
            higher => format!("{}{letter}", Self::column_name(higher - 1)),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Self::column_name(self.column), self.row + 1)
    }
}

/// A block of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellRange {
    pub first: Address,
    pub last: Address,
}

impl CellRange {
    pub fn parse(text: &str) -> Option<Self> {
        let (one, other) = text.split_once(':').unwrap_or((text, text));
        let (one, other) = (Address::parse(one)?, Address::parse(other)?);
        Some(Self {
            first: Address { row: one.row.min(other.row), column: one.column.min(other.column) },
            last: Address { row: one.row.max(other.row), column: one.column.max(other.column) },
        })
    }

    /// As Calc writes it, `$'Q1 2030'.A1:B2`, or as Excel does, with `!`. The sheet may be left out.
    pub fn parse_with_sheet(text: &str) -> Option<(Option<String>, Self)> {
        let Some((sheet, range)) = text.rsplit_once(['.', '!']) else {
            return Some((None, Self::parse(text)?));
        };
        Some((Some(sheet_name(sheet)), Self::parse(range)?))
    }

    /// The least that holds both.
    pub fn union(self, other: Self) -> Self {
        let corner = |pick: fn(u32, u32) -> u32, one: Address, other: Address| Address {
            row: pick(one.row, other.row),
            column: pick(one.column, other.column),
        };
        Self {
            first: corner(u32::min, self.first, other.first),
            last: corner(u32::max, self.last, other.last),
        }
    }

    pub fn width(self) -> usize {
        (self.last.column - self.first.column) as usize + 1
    }

    pub fn height(self) -> usize {
        (self.last.row - self.first.row) as usize + 1
    }

    pub fn size(self) -> usize {
        self.width() * self.height()
    }

    /// Row by row.
    pub fn addresses(self) -> impl Iterator<Item = Address> {
        (self.first.row..=self.last.row).flat_map(move |row| {
            (self.first.column..=self.last.column).map(move |column| Address { row, column })
        })
    }
}

pub fn sheet_name(text: &str) -> String {
    let name = text.trim().trim_start_matches('$');
    let quoted = name.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    quoted.map_or(name.into(), |name| name.replace("''", "'"))
}

impl From<Address> for CellRange {
    fn from(address: Address) -> Self {
        Self { first: address, last: address }
    }
}

impl fmt::Display for CellRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.size() == 1 { self.first.fmt(f) } else { write!(f, "{}:{}", self.first, self.last) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_range_is_read_as_people_write_it() {
        for text in ["B2:AA10", "b2:aa10", " $B$2 : $AA$10 ", "AA10:B2", "B10:AA2"] {
            assert_eq!(CellRange::parse(text).unwrap().to_string(), "B2:AA10");
        }
    }

    #[test]
    fn a_sheet_is_named_as_calc_and_excel_write_it() {
        let cases = [
            ("B2", None),
            ("Sheet2.B2", Some("Sheet2")),
            ("$Sheet2.$B$2", Some("Sheet2")),
            ("Sheet2!B2", Some("Sheet2")),
            ("Q1 v1.2.B2", Some("Q1 v1.2")),
            ("$'Ada''s'.B2", Some("Ada's")),
        ];
        for (text, sheet) in cases {
            let (found, range) = CellRange::parse_with_sheet(text).unwrap();
            assert_eq!((found.as_deref(), range.to_string()), (sheet, "B2".into()), "{text}");
        }
    }

    #[test]
    fn other_text_is_no_range() {
        for text in ["", "A", "7", "A0", "A1:", "A+1", "Total1", "A1B", "A99999999999", "É1"] {
            assert_eq!(CellRange::parse(text), None, "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn an_address_survives_being_written(row in 0..1_048_576u32, column in 0..16_384u32) {
            let address = Address { row, column };
            prop_assert_eq!(Address::parse(&address.to_string()), Some(address));
        }
    }
}
