//! KIF, the record format of most shogi programs, with lishogi's words for the 3x4 board.

mod diagram;
mod ending;
mod moves;
mod read;
mod sheet;
mod starts;
mod words;
mod write;

pub use read::read;
pub use write::write;

/// The comment line that gives the version of what Raion adds to KIF: the names of the games that
/// no other program records, and adjudications.
const FORMAT_LINE: &str = "# Raion record format";
const FORMAT: u32 = 1;
