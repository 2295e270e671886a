//! `raion mate`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, value_parser};

use super::style::StyleFlag;
use super::{problem, progress};
use crate::cli::Exit;
use crate::cli::choice::VariantFlags;
use crate::play::{Adviser, MateLimits, Problem};
use crate::search::mate::MateAnswer;

/// Beside 1 for bad input and 2 for bad arguments.
const NO_MATE: u8 = 3;
const UNSOLVED: u8 = 4;

const DEFAULT_MILLISECONDS: u64 = 60_000;

#[derive(Args)]
#[command(
    after_help = "The player to move attacks, with a check on every move; in a game that can be \
    won otherwise than by checkmate, any forced win counts. Futile interpositions do not count.\n\n\
    Exit status: 0 for a mate, 3 if there is none, 4 if a limit came first, 1 for bad input."
)]
#[command(mut_arg("variant", |arg| arg.help("The game's rules, where the problem does not name them")))]
pub struct Arguments {
    /// A record's file, - for stdin, a position line, an SFEN or a FEN
    #[arg(required = true)]
    problem: Vec<String>,
    /// Which problem of a file that has several
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    game: u32,
    /// Solve the position after this many moves [default: a problem's start, or a game's end]
    #[arg(long, value_name = "N")]
    after: Option<usize>,
    #[command(flatten)]
    variant: VariantFlags,
    /// Do not give the defender the pieces that are left
    #[arg(long)]
    as_written: bool,
    /// Give up after this many milliseconds [default: 60000, or never with --nodes]
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Give up after this many positions
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The megabytes in which the solver keeps what it has proved
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = value_parser!(u32).range(1..=1 << 20))]
    memory: u32,
    #[command(flatten)]
    style: StyleFlag,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Exit {
        let choice = self.variant.resolve()?;
        let (game, claimed) =
            problem::read(&self.problem.join(" "), self.game, self.after, choice.variant)?;
        let problem = if self.as_written { Problem::as_written(game) } else { Problem::new(game) }?;
        let problem = problem.claiming(claimed);
        let time = self.movetime.or(self.nodes.is_none().then_some(DEFAULT_MILLISECONDS));
        let limits = MateLimits {
            time: time.map(Duration::from_millis),
            nodes: self.nodes,
            megabytes: self.memory as usize,
        };
        let solution = problem.solve(&mut Adviser::new(progress), limits)?;
        let text = if self.json {
            solution.to_json() + "\n"
        } else {
            solution.to_text(self.style.style())
        };
        io::stdout().write_all(text.as_bytes())?;
        Ok(match solution.answer {
            MateAnswer::Mate(_) => ExitCode::SUCCESS,
            MateAnswer::NoMate => NO_MATE.into(),
            MateAnswer::Unknown => UNSOLVED.into(),
        })
    }
}
