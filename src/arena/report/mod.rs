//! Standings and games, for people and for other programs.

mod json;
mod merge;
mod mistakes;
mod pgn;
mod table;

pub use json::to_json;
pub use merge::{Merged, merge};
pub use mistakes::Mistake;
pub use pgn::to_pgn;
pub use table::{mistakes_table, summary, to_text};
