//! The results file: JSON Lines, with a header and then one line for each finished game.

mod error;
mod header;
mod played;
mod reader;
mod timestamp;
mod writer;

pub use header::{Checksums, Header};
pub use played::{GameResult, Judged, Played, Termination, Value};
pub use reader::{Reader, is_results_file, read_records, stored_settings};
pub use timestamp::Timestamp;
pub use writer::Writer;
