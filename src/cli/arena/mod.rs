//! `raion match`, `raion openings`, `raion report` and `raion tune`.

mod arguments;
#[cfg(windows)]
mod ctrl_c;
mod error;
mod game;
mod openings;
mod progress;
mod report;
mod run;
mod signals;
mod tune;
mod tune_file;

use super::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a tournament between USI, UCI or XBoard engines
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
