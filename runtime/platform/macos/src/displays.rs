//! The displays, and how many pixels we count to a point.

use computer_core::{Code, Rect, Result};
use computer_portable::macos::coordinates::{Area, Scale};

use crate::system::{self, Display};

pub struct Displays {
    /// The main one first.
    pub all: Vec<Display>,
    pub scale: Scale,
}

impl Displays {
    pub fn read() -> Result<Self> {
        let all = system::displays();
        if all.is_empty() {
            return Err(Code::RuntimeUnavailable
                .because("no display is awake")
                .next("ask the user to wake one"));
        }
        Ok(Self { scale: Scale::of(all.iter().map(|own| own.widths)), all })
    }

    pub fn monitors(&self) -> Vec<Rect> {
        self.all.iter().map(|own| self.scale.rect(own.area)).collect()
    }

    /// To or from AppKit's coordinates.
    pub fn flip(&self, area: Area) -> Area {
        area.flipped(self.all[0].area.height)
    }
}
