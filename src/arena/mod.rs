//! Tournaments between engines.
//!
//! [`Settings`] and a [`Schedule`] fix every game. The [`Runner`] gives each to a referee, who talks
//! to the engines through `client`. A finished game is a [`Played`], which goes to a results file
//! and into the [`Standings`]; `report` needs nothing but those files.

mod client;
mod clock;
mod openings;
mod referee;
pub mod report;
mod results;
mod runner;
mod schedule;
mod settings;
mod shard;
mod spsa;
mod standings;
mod stats;

pub use client::{MatchContext, Transcript};
pub use openings::{Openings, OpeningsError, files as opening_files, text as opening_text};
pub use results::{
    Checksums, Header, Played, Termination, Writer, is_results_file, read_records, stored_settings,
};
pub use runner::{Runner, check_engines};
pub use schedule::{Schedule, ScheduledGame};
pub use settings::{
    Adjudication, DrawRule, EngineConfig, OpeningsId, Protocol, ResignRule, SettingError, Settings,
    Tournament,
};
pub use shard::Shard;
pub use spsa::Spsa;
pub use standings::Standings;
pub use stats::{Pentanomial, Sprt, Z_95};

/// `text`, or its first `most` characters and three dots.
fn shorten(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}
