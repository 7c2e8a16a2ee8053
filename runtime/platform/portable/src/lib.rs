//! What platforms do without calling their systems, so that it is tested on any: what they have in common,
//! and the mappings of roles, states, keys and coordinates for Windows and macOS.

pub mod apps;
pub mod calls;
pub mod coverage;
pub mod handover;
pub mod input_lock;
pub mod macos;
pub mod sheet;
pub mod terminal;
pub mod text;
pub mod windows;

/// What lies beyond these is counted as unread.
pub const MOST_NODES: usize = 12_000;
pub const MOST_LEVELS: usize = 100;
/// With rows that are scrolled away, a table is read this far around the screen.
pub const MOST_ROWS: usize = 500;

/// The height that is given to what has no place of its own, in pixels.
const LINE: i32 = 20;

/// The rows to read of a table whose rows `in_view` are on screen.
pub fn rows_to_read(
    count: usize,
    in_view: std::ops::Range<usize>,
    reach: computer_core::Reach,
) -> std::ops::Range<usize> {
    let spare = if reach.rows { MOST_ROWS.saturating_sub(in_view.len()) } else { 0 };
    let length = (in_view.len() + spare).min(MOST_ROWS).min(count);
    let first = in_view.start.saturating_sub(spare / 2).min(count - length);
    first..first + length
}

#[cfg(test)]
mod tests {
    use computer_core::Reach;

    use super::*;

    #[test]
    fn a_table_is_read_around_its_rows_in_view() {
        assert_eq!(rows_to_read(20_000, 1000..1020, Reach::SCREEN), 1000..1020);
        assert_eq!(rows_to_read(20_000, 1000..1020, Reach::ROWS), 760..1260);
        assert_eq!(rows_to_read(20_000, 19_990..20_010, Reach::ROWS), 19_500..20_000);
        assert_eq!(rows_to_read(30, 10..20, Reach::ROWS), 0..30);
    }
}
