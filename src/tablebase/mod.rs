//! Solved 3x4 games: the order of positions, the file format and the probe.
//!
//! A table stores only how long each lost position holds out. The rest follows from one ply of
//! search: a position is won if a move leads to a lost one, and otherwise drawn.

pub mod coded_slice;
mod decoded;
mod error;
mod file;
pub mod grid;
mod header;
mod id;
pub mod layout;
pub mod model;
pub mod pieces;
mod probe;
mod range_coder;
pub mod spot;

pub use decoded::Memory;
pub use error::TableError;
pub use file::Table;
pub use id::TableId;
pub use probe::immediate_score;
