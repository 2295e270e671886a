//! `raion solve` and `raion probe`.

mod answer;
mod probe;
mod query;
mod solve;

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve a 3x4 game and save its table
    Solve(solve::Arguments),
    /// Print the exact value of 3x4 positions and of each of their moves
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

/// Counts to 100 on stderr if that is a terminal, and vanishes when it is dropped.
fn progress_bar(task: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos:>3}%");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(100).with_style(style).with_message(task).with_finish(ProgressFinish::AndClear)
}

fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "raion: {message}");
}
