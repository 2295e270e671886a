//! Positions and the rules that lead from one to the next.
//!
//! A [`Setup`] is anything that can be written down. A [`Board`] is valid by construction and
//! generic over its game, for code that must be fast; a [`Position`] is a board of any game; a
//! [`Game`] is a position with its past.

mod any;
mod attacks;
mod board;
pub mod checks;
#[cfg(test)]
mod consistency;
mod endings;
mod entering_king;
mod game;
mod illegal;
mod irregular;
mod movegen;
mod outcome;
mod perft;
pub mod reach;
mod repetition;
mod setup;
mod start;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod zobrist;

pub use any::{AnyBoard, Position};
pub(crate) use any::{with_board, with_hot_board, with_table_board};
pub use attacks::Threats;
pub use board::Board;
pub use endings::Endings;
pub use entering_king::EnteringKing;
pub use game::{Game, MoveParts};
pub use illegal::IllegalMove;
pub use movegen::MoveSink;
pub use outcome::{Ending, Outcome};
pub use repetition::Visit;
pub use setup::{Setup, SetupError};
pub use start::{StartError, check_start};
pub use zobrist::key_with_clock;
