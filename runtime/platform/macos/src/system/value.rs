//! An attribute's value, of a type that is known only once it has come.

use std::ops::Range;

use computer_portable::macos::coordinates::Area;

use super::Handle;
use crate::bus::Element;

/// Each reading of it is `None` if it is of another type.
#[derive(Clone, Default)]
#[cfg_attr(not(target_os = "macos"), derive(serde::Serialize, serde::Deserialize))]
pub enum Value {
    #[default]
    Missing,
    Text(String),
    Flag(bool),
    Number(f64),
    Point(f64, f64),
    Size(f64, f64),
    /// Its start and its length.
    Range(usize, usize),
    Element(Handle),
    List(Vec<Self>),
}

impl Value {
    pub fn text(&self) -> Option<String> {
        if let Self::Text(text) = self { Some(text.clone()) } else { None }
    }

    /// Applications give yes and no as either.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Flag(flag) => Some(flag.into()),
            Self::Number(number) if number.is_finite() => Some(number),
            _ => None,
        }
    }

    pub fn flag(&self) -> Option<bool> {
        self.number().map(|number| number != 0.0)
    }

    pub fn is_true(&self) -> bool {
        self.flag() == Some(true)
    }

    pub fn range(&self) -> Option<Range<usize>> {
        if let Self::Range(start, length) = *self { Some(start..start.checked_add(length)?) } else { None }
    }

    /// The area that this position and that size make.
    pub fn with_size(&self, size: &Self) -> Option<Area> {
        match (self, size) {
            (&Self::Point(x, y), &Self::Size(width, height)) => Some(Area { x, y, width, height }),
            _ => None,
        }
    }

    pub fn element(&self) -> Option<Element> {
        if let Self::Element(handle) = self { Some(Element(handle.clone())) } else { None }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_))
    }

    pub fn items(self) -> Vec<Self> {
        if let Self::List(items) = self { items } else { vec![] }
    }

    pub fn elements(self) -> Vec<Element> {
        self.items().iter().filter_map(Self::element).collect()
    }
}
