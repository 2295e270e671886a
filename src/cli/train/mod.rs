//! `raion train`.

mod course;
mod error;
mod fit;
mod flags;
mod play;
mod weights;

use super::Exit;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(arg_required_else_help = true)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    course: course::Arguments,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play games against itself, and add them to a file
    Play(play::Arguments),
    /// Fit a network to self-play games
    Fit(fit::Arguments),
    /// Fit the derived evaluation to self-play games, or that of 3x4 to the table, and print its weights
    Weights(weights::Arguments),
}

impl Arguments {
    pub fn run(self) -> Exit {
        match self.command {
            None => self.course.run(),
            Some(Command::Play(arguments)) => arguments.run(),
            Some(Command::Fit(arguments)) => arguments.run(),
            Some(Command::Weights(arguments)) => arguments.run(),
        }
    }
}
