//! Tournaments between engines.

mod results;
mod schedule;
mod settings;
mod stats;
mod text;

pub use results::{ResultsError, is_results_file, read_records};
