//! Windows' terms, turned into the core's and back.

pub mod coordinates;
pub mod facts;
pub mod keys;
pub mod programs;
pub mod routes;
pub mod stack;
pub mod tree;
