//! Positions, moves and games as text.

mod diagram;
mod excerpt;
pub mod fen;
mod game;
mod letters;
mod lines;
mod loose;
mod moves;
pub mod record;
pub mod sfen;

pub use diagram::diagram;
pub use excerpt::{Excerpt, printable};
pub use game::{Closing, Error, GameText, GameTextError};
pub use letters::Letters;
pub use lines::{LineError, Lines, MAX_LINE_BYTES};
pub use moves::{MoveError, MoveText};
