//! The runtime's logic: what a window means, which element a caller meant, and what an action did.
//! An operating system plugs in through [`Platform`].

mod activity;
mod address;
mod apps;
mod cells;
mod choosing;
mod coverage;
mod engine;
mod error;
mod geometry;
mod image;
mod keys;
mod matching;
pub mod mock;
mod names;
mod person;
mod platform;
mod raw;
mod registry;
#[cfg(test)]
mod shared_cases;
mod tree;
pub mod wire;

pub use activity::{Activity, Event};
pub use address::{Address, CellRange};
pub use apps::is_called;
pub use engine::Engine;
pub use error::{Code, Error, Result, Sent};
pub use geometry::{Point, Rect};
pub use image::Image;
pub use keys::{Keystroke, NamedKey};
pub use person::{Gesture, Person};
pub use platform::*;
pub use raw::{RawElement, RawFile, RawTree};
pub use tree::node::{Key, Node, Scrollbar, Unread};
pub use tree::role::{Role, State, States};
