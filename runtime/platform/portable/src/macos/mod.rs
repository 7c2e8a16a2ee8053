//! macOS' terms, turned into the core's and back.

pub mod bundles;
pub mod coordinates;
pub mod facts;
pub mod keys;
pub mod stack;
pub mod tree;
