//! The displays, and how many pixels we count to a point.

use computer_core::{Code, Rect, Result};
use computer_portable::macos::coordinates::{Area, Scale};
use objc2_core_graphics::{CGDisplayBounds, CGDisplayCopyDisplayMode, CGDisplayMode, CGGetActiveDisplayList};

use crate::value::area;

const MOST_DISPLAYS: usize = 32;

pub struct Displays {
    /// Each with its id, the main one first.
    pub all: Vec<(u32, Area)>,
    pub scale: Scale,
}

impl Displays {
    pub fn read() -> Result<Self> {
        let (mut ids, mut count) = ([0; MOST_DISPLAYS], 0);
        // SAFETY: there is room for that many.
        _ = unsafe { CGGetActiveDisplayList(MOST_DISPLAYS as u32, ids.as_mut_ptr(), &mut count) };
        let ids = &ids[..count as usize];
        if ids.is_empty() {
            return Err(Code::RuntimeUnavailable
                .because("no display is awake")
                .next("ask the user to wake one"));
        }
        let widths = ids.iter().map(|&id| {
            let mode = CGDisplayCopyDisplayMode(id);
            (CGDisplayMode::pixel_width(mode.as_deref()), CGDisplayMode::width(mode.as_deref()))
        });
        Ok(Self {
            all: ids.iter().map(|&id| (id, area(CGDisplayBounds(id)))).collect(),
            scale: Scale::of(widths),
        })
    }

    pub fn monitors(&self) -> Vec<Rect> {
        self.all.iter().map(|&(_, own)| self.scale.rect(own)).collect()
    }

    /// To or from AppKit's coordinates.
    pub fn flip(&self, area: Area) -> Area {
        area.flipped(self.all[0].1.height)
    }
}
