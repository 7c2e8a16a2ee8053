//! From a platform's raw tree to the elements that a caller sees.

mod layout;
pub mod node;
mod prune;
pub mod role;
pub mod snapshot;
