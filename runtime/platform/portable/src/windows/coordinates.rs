//! The runtime is aware of each monitor's DPI, so all of Windows' coordinates are the screen's pixels.

use std::ops::Range;

use computer_core::{Point, Rect};

/// `None` for what takes no room.
pub fn from_edges(left: i32, top: i32, right: i32, bottom: i32) -> Option<Rect> {
    (right > left && bottom > top)
        .then(|| Rect::new(left, top, right.saturating_sub(left), bottom.saturating_sub(top)))
}

/// `SendInput` counts 65,536 steps across the box around all monitors. This is the pixel's middle.
pub fn absolute(point: Point, screen: Rect) -> Point {
    let step = |at: i32, start: i32, length: i32| {
        (((i64::from(at) - i64::from(start)) * 65_536 + 32_768) / i64::from(length.max(1))).clamp(0, 65_535)
            as i32
    };
    Point { x: step(point.x, screen.x, screen.width), y: step(point.y, screen.y, screen.height) }
}

/// A window is placed by its `outer` rectangle, whose borders beyond the `visible` one are not drawn.
pub fn placement(wanted: Rect, visible: Rect, outer: Rect) -> Rect {
    let (width, height) =
        (wanted.width + outer.width - visible.width, wanted.height + outer.height - visible.height);
    Rect { width, height, ..wanted.moved(outer.x - visible.x, outer.y - visible.y) }
}

/// The percentage to scroll to, for a move by that many lengths of a pane that shows `view` percent.
pub fn scrolled(percent: f64, view: f64, lengths: f64) -> Option<f64> {
    let hidden = 100.0 - view;
    (percent >= 0.0 && view > 0.0 && hidden > 0.0)
        .then(|| (percent + lengths * view * 100.0 / hidden).clamp(0.0, 100.0))
}

/// How many pixels of a pane's content do not show.
pub fn hidden_length(pane: Rect, view: f64) -> Option<f64> {
    (view > 0.0 && view < 100.0).then(|| f64::from(pane.height) * (100.0 - view) / view)
}

/// A grid's rows in view, by where it has been scrolled to.
pub fn rows_by_scroll(count: usize, percent: f64, view: f64) -> Range<usize> {
    let shown = count as f64 * view / 100.0;
    let first = (count as f64 - shown) * percent / 100.0;
    (first.floor() as usize).saturating_sub(1)..count.min((first + shown).ceil() as usize + 1)
}

/// The same by its rows' places, of which few are asked for.
pub fn rows_by_place(count: usize, area: Rect, place: impl Fn(usize) -> Option<Rect>) -> Range<usize> {
    let first_that_is_not = |is_before: &dyn Fn(Rect) -> bool| {
        let (mut low, mut high) = (0, count);
        while low < high {
            let middle = low.midpoint(high);
            if place(middle).is_some_and(is_before) { low = middle + 1 } else { high = middle }
        }
        low
    };
    first_that_is_not(&|row| row.bottom() <= area.y)..first_that_is_not(&|row| row.y < area.bottom())
}

/// How many of a text's units lead past that many characters. What a unit is depends on the control, so
/// `passed` tries a number and tells how many characters that was.
pub fn seek(characters: usize, mut passed: impl FnMut(usize) -> Option<usize>) -> Option<usize> {
    // No unit is shorter than half a character.
    let (mut range, mut guess) = (0..characters * 2 + 1, characters);
    while !range.is_empty() {
        match passed(guess)? {
            reached if reached < characters => range.start = guess + 1,
            reached if reached > characters => range.end = guess,
            _ => return Some(guess),
        }
        guess = range.start.midpoint(range.end);
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_move_allows_for_the_borders_that_are_not_drawn() {
        let (visible, outer) = (Rect::new(107, 100, 786, 593), Rect::new(100, 100, 800, 600));
        assert_eq!(placement(Rect::new(0, 0, 500, 400), visible, outer), Rect::new(-7, 0, 514, 407));
    }

    #[test]
    fn one_length_of_a_pane_that_shows_a_fifth_is_a_quarter_of_the_way() {
        assert_eq!(scrolled(0.0, 20.0, 1.0), Some(25.0));
        assert_eq!(scrolled(10.0, 20.0, -1.0), Some(0.0));
        assert_eq!(scrolled(-1.0, 100.0, 1.0), None);
    }

    #[test]
    fn the_rows_in_view_are_found_either_way() {
        let place = |row: usize| Some(Rect::new(0, row as i32 * 20 - 9_900, 100, 20));
        assert_eq!(rows_by_place(1_010, Rect::new(0, 100, 100, 200), place), 500..510);
        assert_eq!(rows_by_scroll(1_000, 50.0, 1.0), 494..506);
        assert_eq!(rows_by_scroll(1_000, 100.0, 1.0), 989..1_000);
    }

    #[test]
    fn a_place_is_found_whatever_a_unit_is_and_never_guessed() {
        assert_eq!(seek(10, Some), Some(10));
        assert!(matches!(seek(10, |units| Some(units / 2)), Some(20 | 21)));
        assert_eq!(seek(10, |units| Some(units * 2)), Some(5));
        assert_eq!(seek(11, |units| Some(units * 2)), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_pixel_of_any_screen_is_hit(left in -8000..1, width in 1..16_000, part in 0.0..1.0) {
            let x = left + (f64::from(width) * part) as i32;
            let steps = absolute(Point { x, y: 0 }, Rect::new(left, 0, width, 1)).x;
            prop_assert_eq!(left + (i64::from(steps) * i64::from(width) / 65_536) as i32, x);
        }
    }
}
