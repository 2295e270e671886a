//! Raion for people without a GUI: a game in the terminal, reviews and puzzles.
//!
//! All three are clients of the engine, and hold no rules or search of their own.

mod adviser;
mod board;
mod puzzle;
mod review;
mod rules;
mod terminal;
mod words;

use std::io;

use thiserror::Error;

pub use adviser::Adviser;
pub use board::Look;
pub use puzzle::{MAX_PUZZLE_PLIES, Puzzles};
pub use review::Review;
pub use terminal::{Opponent, play};

use crate::engine::OptionError;
use crate::position::IllegalMove;
use crate::tablebase::TableError;
use crate::variant::Variant;

#[derive(Debug, Error)]
pub enum PlayError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("cannot read from the terminal: {0}")]
    Terminal(#[from] rustyline::error::ReadlineError),
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("an illegal move was chosen: {0}")]
    Illegal(#[from] IllegalMove),
    #[error("puzzles need a solved game, dobutsu or twelvejanggi, and {0} has no table")]
    NoTable(Variant),
    #[error("found no more puzzles of {0} plies; ask for fewer, or for another length")]
    OutOfPuzzles(u16),
}
