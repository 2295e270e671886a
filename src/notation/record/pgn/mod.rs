//! PGN, as the programs that come from chess write these games.

mod game;
mod moves;
mod tags;
mod tokens;

pub use game::{is_pgn, read};
pub use tags::rules_tags;
