//! `raion solve` and `raion probe`.

mod answer;
mod cache;
mod probe;
mod progress;
mod query;
mod solve;

use std::fmt::Display;
use std::io::{self, Write};

use super::Exit;
pub use progress::with_workers;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve a small game and save its table, or list or clear the cache
    Solve(solve::Arguments),
    /// Print the exact value of a small game's positions and of each of their moves
    Probe(probe::Arguments),
}

impl Command {
    pub fn run(self) -> Exit {
        match self {
            Self::Solve(arguments) => solve::run(&arguments),
            Self::Probe(arguments) => probe::run(&arguments),
        }
    }
}

/// One write, so that the lines of processes that share a log stay whole.
pub fn warn(message: impl Display) {
    let _ = io::stderr().write_all(format!("raion: {message}\n").as_bytes());
}
