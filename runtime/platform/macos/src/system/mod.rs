//! Every call into macOS, and no decisions. On other systems a stand-in answers them, for tests.

#[cfg_attr(target_os = "macos", path = "native/mod.rs")]
#[cfg_attr(not(target_os = "macos"), path = "../../stand_in/mod.rs")]
mod calls;
mod value;

pub use calls::*;
use computer_core::Rect;
use computer_portable::macos::coordinates::Area;
use serde::{Deserialize, Serialize};
pub use value::Value;

/// An `AXError` is its error.
pub type Answer<T> = Result<T, i32>;

#[derive(Clone, Copy, Serialize)]
pub enum Permission {
    Accessibility,
    ScreenRecording,
}

/// An entry of the window server's list.
#[derive(Deserialize)]
pub struct Shown {
    pub number: u32,
    pub pid: u32,
    pub level: i32,
    pub title: String,
    pub area: Area,
}

#[derive(Deserialize)]
pub struct Running {
    pub pid: u32,
    /// Its bundle's, which is the same in every language.
    pub name: String,
    pub is_in_dock: bool,
}

#[derive(Deserialize)]
pub struct Workspace {
    pub applications: Vec<Running>,
    pub frontmost: u32,
    /// Counted upward, as AppKit does.
    pub work_areas: Vec<Area>,
}

#[derive(Deserialize)]
pub struct Display {
    pub id: u32,
    pub area: Area,
    /// In pixels and in points.
    pub widths: (usize, usize),
}

/// The part of an area that one display shows.
#[derive(Serialize)]
pub struct Shot {
    pub display: u32,
    /// In points: on the screen, and within the display.
    pub place: Area,
    pub within: Area,
    pub area: Rect,
}

/// An item of the pasteboard in each of its types.
pub type Item = Vec<(String, Vec<u8>)>;
