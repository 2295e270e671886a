//! Standings and games, for people and for other programs.

mod export;
mod json;
mod merge;
mod mistakes;
mod own_pgn;
mod pgn;
mod record;
mod spool;
mod table;

pub use export::Export;
pub use json::write_json;
pub use merge::{Merged, merge};
pub use mistakes::Mistake;
pub use record::RecordFormat;
pub use spool::Spool;
pub use table::{summary, to_text, write_mistakes};
