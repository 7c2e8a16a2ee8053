use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub fn around(all: &[Self]) -> Self {
        all.iter().copied().reduce(Self::union).unwrap_or_default()
    }

    pub fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    pub fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    pub fn area(self) -> i64 {
        i64::from(self.width) * i64::from(self.height)
    }

    pub fn centre(self) -> Point {
        Point { x: self.x + self.width / 2, y: self.y + self.height / 2 }
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    pub fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// Whether all of it is on those monitors.
    pub fn lies_on(self, monitors: &[Self]) -> bool {
        monitors.iter().filter_map(|own| own.intersection(self)).map(Self::area).sum::<i64>() >= self.area()
    }

    pub fn moved(self, x: i32, y: i32) -> Self {
        Self { x: self.x.saturating_add(x), y: self.y.saturating_add(y), ..self }
    }

    pub fn grown(self, by: i32) -> Self {
        Self::new(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)
    }

    /// Its parts that reach over each edge of the other.
    pub fn outside(self, other: Self) -> impl Iterator<Item = Self> {
        let all = self.union(other);
        let margins = [
            Self { width: other.x - all.x, ..all },
            Self { height: other.y - all.y, ..all },
            Self { x: other.right(), ..all },
            Self { y: other.bottom(), ..all },
        ];
        margins.into_iter().filter_map(move |margin| self.intersection(margin))
    }

    pub fn scaled(self, factor: f64) -> Self {
        let [x, y, width, height] =
            [self.x, self.y, self.width, self.height].map(|n| (f64::from(n) * factor).round() as i32);
        Self { x, y, width, height }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (right > x && bottom > y).then(|| Self::new(x, y, right - x, bottom - y))
    }

    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }
}
