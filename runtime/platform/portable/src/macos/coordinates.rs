//! macOS counts in points, from the top left of the main display, and the core in pixels.

use computer_core::{Point, Rect};
use serde::{Deserialize, Serialize};

/// In points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    /// The least area of whole points around it.
    pub fn whole(self) -> Self {
        let (x, y) = (self.x.floor(), self.y.floor());
        Self { x, y, width: (self.x + self.width).ceil() - x, height: (self.y + self.height).ceil() - y }
    }

    /// AppKit counts upward, from the bottom of a main display of that height. This converts either way.
    pub fn flipped(self, main_height: f64) -> Self {
        Self { y: main_height - self.y - self.height, ..self }
    }
}

/// Pixels to a point. All displays get the densest one's, so that they still meet edge to edge, and a
/// window that spans two has one size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale(f64);

impl Scale {
    /// From each display's width in pixels and in points.
    pub fn of(widths: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self(
            widths
                .into_iter()
                .map(|(pixels, points)| pixels as f64 / points.max(1) as f64)
                .fold(1.0, f64::max),
        )
    }

    pub fn rect(self, area: Area) -> Rect {
        let pixel = |points: f64| (points * self.0).round() as i32;
        let (x, y) = (pixel(area.x), pixel(area.y));
        let (right, bottom) = (pixel(area.x + area.width), pixel(area.y + area.height));
        Rect::new(x, y, right.saturating_sub(x), bottom.saturating_sub(y))
    }

    pub fn area(self, rect: Rect) -> Area {
        let [x, y, width, height] =
            [rect.x, rect.y, rect.width, rect.height].map(|pixels| self.points(pixels));
        Area { x, y, width, height }
    }

    pub fn point(self, x: f64, y: f64) -> Point {
        Point { x: (x * self.0).floor() as i32, y: (y * self.0).floor() as i32 }
    }

    pub fn points(self, pixels: i32) -> f64 {
        f64::from(pixels) / self.0
    }
}

/// A scroll bar's value after a move by that many lengths of its pane. `None` if all the content shows.
pub fn scrolled(value: f64, pane: f64, content: f64, lengths: f64) -> Option<f64> {
    (content > pane).then(|| (value + lengths * pane / (content - pane)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_retina_display_and_a_plain_one_meet_edge_to_edge() {
        let scale = Scale::of([(3024, 1512), (1920, 1920)]);
        let main = scale.rect(Area { x: 0.0, y: 0.0, width: 1512.0, height: 982.0 });
        let left = scale.rect(Area { x: -1920.0, y: -98.0, width: 1920.0, height: 1080.0 });
        assert_eq!((main, left), (Rect::new(0, 0, 3024, 1964), Rect::new(-3840, -196, 3840, 2160)));
    }

    #[test]
    fn an_odd_pixel_is_captured_with_all_of_its_point() {
        let scale = Scale::of([(2, 1)]);
        assert_eq!(scale.rect(scale.area(Rect::new(-3, 1, 4, 2)).whole()), Rect::new(-4, 0, 6, 4));
    }

    #[test]
    fn appkits_frame_below_the_menu_bar_begins_under_it() {
        let above_the_dock = Area { x: 0.0, y: 70.0, width: 1512.0, height: 875.0 };
        assert_eq!(above_the_dock.flipped(982.0).y, 37.0);
    }

    #[test]
    fn one_length_of_a_pane_that_shows_a_fifth_is_a_quarter_of_the_way() {
        assert_eq!(scrolled(0.0, 100.0, 500.0, 1.0), Some(0.25));
        assert_eq!(scrolled(0.0, 100.0, 100.0, 1.0), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn pixels_come_back_as_they_went(density in 1..3usize, x in -9000..9000, y in -9000..9000, side in 0..9000) {
            let (scale, rect) = (Scale::of([(density, 1)]), Rect::new(x, y, side, side));
            prop_assert_eq!(scale.rect(scale.area(rect)), rect);
            prop_assert_eq!(scale.point(scale.points(x), scale.points(y)), Point { x, y });
        }
    }
}
