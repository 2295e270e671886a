//! Raion for people without a GUI: a game in the terminal, reviews, mating problems and puzzles.
//!
//! All are clients of the engine, and hold no rules or search of their own.

mod adviser;
mod board;
mod handicap;
mod mate;
mod move_style;
mod picture;
mod puzzle;
mod review;
mod rules;
mod terminal;
pub mod words;

use std::io;

use thiserror::Error;

pub use adviser::Adviser;
pub use board::Look;
pub use handicap::{HANDICAPS, handicap_named, is_start_of_a_game};
pub use mate::{MateLimits, Problem};
pub use move_style::MoveStyle;
pub use puzzle::{MAX_PUZZLE_PLIES, puzzles};
pub use review::{Effort, Review};
pub use rules::rule_sheet;
pub use terminal::{Loaded, Settings, emphasise, play};

use crate::engine::OptionError;
use crate::position::{IllegalMove, SetupError};
use crate::tablebase::TableError;
use crate::types::Color;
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
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("the {0} player is to move and so attacks, but the other has no king to mate")]
    NoKingToMate(Color),
    #[error("the game is over in this position")]
    GameOver,
    #[error("the system refused {0} MB of memory")]
    NoMemory(usize),
    #[error("no position of {0} is won in {1} plies; ask for a shorter puzzle")]
    NoSuchWin(Variant, u16),
    #[error("found no more puzzles of {0} plies; ask for fewer, or for another length")]
    OutOfPuzzles(u16),
}
