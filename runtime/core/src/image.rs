//! Pixels, and where two pictures differ.

use std::ops::Range;

use crate::Rect;

/// The grey of what is hidden or could not be had.
const BLANK: u8 = 0x80;
/// Changes this close together are one.
const NEARBY: i32 = 8;
const MOST_CHANGES: usize = 64;

#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    /// Where it lies on the screen, or in its window.
    pub area: Rect,
    pub rgb: Vec<u8>,
}

impl Image {
    pub fn blank(area: Rect) -> Self {
        Self { area, rgb: vec![BLANK; area.area() as usize * 3] }
    }

    /// From four bytes a pixel: blue, green, red, and one that is ignored.
    pub fn from_bgrx(area: Rect, bgrx: &[u8]) -> Self {
        Self { area, rgb: bgrx.chunks_exact(4).flat_map(|pixel| [pixel[2], pixel[1], pixel[0]]).collect() }
    }

    pub fn moved(self, x: i32, y: i32) -> Self {
        Self { area: self.area.moved(x, y), ..self }
    }

    /// The bytes of each row of a part that lies inside.
    fn rows(&self, part: Rect) -> impl Iterator<Item = Range<usize>> + use<> {
        let own = self.area;
        (part.y..part.bottom()).map(move |y| {
            let start = ((y - own.y) as usize * own.width as usize + (part.x - own.x) as usize) * 3;
            start..start + part.width as usize * 3
        })
    }

    /// Copies what both hold of that area.
    pub fn paste(&mut self, other: &Self, area: Rect) {
        let shared = area.intersection(self.area).and_then(|part| part.intersection(other.area));
        let shared = shared.unwrap_or_default();
        for (own, others) in self.rows(shared).zip(other.rows(shared)) {
            self.rgb[own].copy_from_slice(&other.rgb[others]);
        }
    }

    /// Blank where the area reaches beyond this one.
    pub fn part(&self, area: Rect) -> Self {
        let mut part = Self::blank(area);
        part.paste(self, area);
        part
    }

    pub fn into_part(self, area: Rect) -> Self {
        if area == self.area { self } else { self.part(area) }
    }

    pub fn erase(&mut self, area: Rect) {
        for row in self.rows(area.intersection(self.area).unwrap_or_default()) {
            self.rgb[row].fill(BLANK);
        }
    }

    pub fn is_plain(&self) -> bool {
        self.rgb.chunks_exact(3).all(|pixel| pixel == &self.rgb[..3])
    }

    /// Boxes that hold every pixel that differs.
    pub fn changes(&self, other: &Self) -> Vec<Rect> {
        if self.area != other.area {
            return vec![self.area.union(other.area)];
        }
        let mut changes = vec![];
        for (y, row) in (self.area.y..).zip(self.rows(self.area)) {
            let (own, others) = (&self.rgb[row.clone()], &other.rgb[row]);
            if own == others {
                continue;
            }
            let pairs = (self.area.x..).zip(own.chunks_exact(3).zip(others.chunks_exact(3)));
            let differing: Vec<_> = pairs.filter(|(_, (one, other))| one != other).map(|(x, _)| x).collect();
            for run in differing.chunk_by(|one, next| next - one <= NEARBY) {
                add_change(&mut changes, Rect::new(run[0], y, run[run.len() - 1] + 1 - run[0], 1));
            }
        }
        changes
    }

    pub fn png(&self) -> Vec<u8> {
        let mut png = vec![];
        let mut encoder = png::Encoder::new(&mut png, self.area.width as u32, self.area.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&self.rgb));
        written.expect("an image has three bytes for each of its pixels");
        png
    }
}

fn add_change(changes: &mut Vec<Rect>, mut change: Rect) {
    let is_full = changes.len() >= MOST_CHANGES;
    while let Some(at) =
        changes.iter().position(|other| is_full || other.grown(NEARBY).intersection(change).is_some())
    {
        change = change.union(changes.swap_remove(at));
    }
    changes.push(change);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const AREA: Rect = Rect::new(-20, 10, 300, 200);

    fn marked(marks: &[Rect]) -> Image {
        let mut image = Image { area: AREA, rgb: vec![0; AREA.area() as usize * 3] };
        marks.iter().for_each(|&mark| image.erase(mark));
        image
    }

    #[test]
    fn changes_that_lie_apart_are_told_apart() {
        let marks = [Rect::new(0, 20, 1, 13), Rect::new(100, 50, 30, 9)];
        assert_eq!(marked(&marks).changes(&marked(&[])), marks);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn copying_the_changes_makes_two_pictures_equal(
            marks in prop::collection::vec((-40..300, -10..230, 1..6, 1..6), 0..150)
        ) {
            let marks: Vec<_> = marks.into_iter().map(|(x, y, width, height)| Rect::new(x, y, width, height)).collect();
            let (mut old, new) = (marked(&[]), marked(&marks));
            new.changes(&old).into_iter().for_each(|change| old.paste(&new, change));
            prop_assert!(old == new);
        }
    }
}
