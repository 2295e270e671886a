//! KIF and KI2, the record formats of most shogi programs, with lishogi's words for the 3x4 board.
//! They differ only in how they write moves, so one reader serves both.

mod diagram;
mod ending;
mod header;
mod moves;
mod read;
mod words;
mod write;

pub use read::read;
pub use words::{player, strip_player};
pub use write::{write, write_ki2};

/// The comment line that gives the version of what Raion adds to KIF: the names of the games that
/// no other program records, and adjudications.
const FORMAT_LINE: &str = "# Raion record format";
const FORMAT: u32 = 1;
