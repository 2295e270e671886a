//! `raion design` and `raion sample`.

mod report;
mod sample;
mod threads;

use super::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Report who wins a game, how it plays, and what its pieces are worth
    Design(report::Arguments),
    /// Print random reachable positions of a small game, with their exact values
    Sample(sample::Arguments),
}

impl Command {
    pub fn run(self) -> Exit {
        match self {
            Self::Design(arguments) => arguments.run(),
            Self::Sample(arguments) => arguments.run(),
        }
    }
}
