//! CSA, the record format of computer shogi and its servers.

mod board;
mod header;
mod read;
pub mod words;
mod write;

pub use read::{is_csa, read};
pub use write::{check_game, write, write_with_summary};
