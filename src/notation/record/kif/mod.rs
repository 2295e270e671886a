//! KIF and KI2, the record formats of most shogi programs, with lishogi's words for the 3x4 board.
//! They differ only in how they write moves, so one reader serves both.

mod additions;
mod diagram;
mod ending;
mod games;
mod guess;
mod header;
mod lines;
mod moves;
mod names;
mod read;
mod reader;
mod words;
mod write;

pub use additions::Additions;
pub use moves::write_ki2;
#[cfg(feature = "web")]
pub use moves::{read_unplayed, write_unplayed};
pub use read::read;
pub use write::write;
#[cfg(feature = "cli")]
pub use {moves::read_typed, names::in_diagram, words::NUMERALS};
