//! An engine for Dōbutsu shōgi and its family.

mod arena;
mod cli;
mod engine;
mod notation;
mod play;
mod position;
mod protocol;
mod search;
mod solver;
mod storage;
mod tablebase;
mod types;
mod variant;

pub use cli::run_command_line;
pub use notation::Error;
pub use position::{Ending, Game, Outcome};
pub use types::{Color, Move, Score};
pub use variant::{UnknownVariant, Variant};
