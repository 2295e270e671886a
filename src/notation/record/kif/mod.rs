//! KIF and KI2, the record formats of most shogi programs, with lishogi's words for the 3x4 board.
//! They differ only in how they write moves, so one reader serves both.

mod additions;
mod diagram;
mod ending;
mod guess;
mod header;
mod moves;
mod names;
mod read;
mod words;
mod write;

pub use read::read;
pub use words::{player, strip_player};
pub use write::{write, write_ki2};
