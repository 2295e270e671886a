//! `raion match`, `raion openings`, `raion report` and `raion tune`.

mod arguments;
mod game;
mod openings;
mod progress;
mod report;
mod run;
mod signals;
mod tune;

use std::error::Error;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::Exit;
use crate::arena::is_results_file;
use crate::notation::{MAX_LINE_BYTES, printable};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a tournament between USI or UCI engines
    #[command(after_help = arguments::ENGINE_HELP)]
    Match(Box<arguments::Arguments>),
    /// Write fair openings for matches, one SFEN on each line
    Openings(openings::Arguments),
    /// Print the standings of results files, or export their games
    Report(report::Arguments),
    /// Tune the search's margins by games of Raion against itself
    Tune(tune::Arguments),
}

impl Command {
    pub fn run(self) -> Exit {
        match self {
            Self::Match(arguments) => run::run(&arguments),
            Self::Openings(arguments) => arguments.run(),
            Self::Report(arguments) => arguments.run(),
            Self::Tune(arguments) => arguments.run(),
        }
    }
}

/// Writes to `path` by means of `write`, unless that would spoil the results of a match.
fn write_to<T>(
    path: &Path,
    write: impl FnOnce(&Path) -> io::Result<T>,
) -> Result<T, Box<dyn Error>> {
    let name = printable(&path.to_string_lossy());
    if holds_results(path) {
        return Err(format!("{name} holds the results of a match; choose another file").into());
    }
    write(path).map_err(|error| format!("cannot write {name}: {error}").into())
}

fn holds_results(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = |file: File| file.take(MAX_LINE_BYTES as u64).read_to_end(&mut start);
    path.is_file() && File::open(path).and_then(read).is_ok() && is_results_file(&start)
}
