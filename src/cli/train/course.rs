//! `raion train`, with no further command.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::value_parser;

use super::flags::{Source, Threads, UnsolvedGame, up_to, width};
use crate::arena::Pentanomial;
use crate::cli::choice::as_begun;
use crate::cli::force::Force;
use crate::cli::{Exit, bar};
use crate::train::{Course, CourseOptions, Event, Round, holds_course_in};

const MINUTES_IN_A_YEAR: f32 = 525_600.0;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    variant: UnsolvedGame,
    /// How long to train
    #[arg(long, value_name = "N", required_unless_present = "rounds", value_parser = up_to(MINUTES_IN_A_YEAR))]
    minutes: Option<f32>,
    /// Stop after so many more rounds
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// Where the games and networks are kept. A course that it holds goes on [default: train-VARIANT]
    #[arg(long, value_name = "DIRECTORY")]
    dir: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    source: Source,
    /// The nodes of a move [default: more as the games grow]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The width of new networks: 64, 128, 192 or 256 [default: wider when that pays]
    #[arg(long, value_name = "N", value_parser = width)]
    width: Option<usize>,
    /// Fixes the openings and the fits
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

impl Arguments {
    pub fn run(self) -> Exit {
        let deadline = self.minutes.map(|it| Instant::now() + Duration::from_secs_f32(60.0 * it));
        let (variant, Self { nodes, width, seed, .. }) = (self.variant.get()?, &self);
        let directory = self.dir.clone().unwrap_or_else(|| format!("train-{variant}").into());
        let variant = as_begun(variant, |earlier| holds_course_in(&directory, earlier));
        self.threads.start()?;
        let guard = self.force.guard().reading(&self.variant.flags.variant_file);
        let mut course = Course::open(
            guard,
            CourseOptions {
                variant,
                directory,
                start: self.source.load(variant)?,
                is_start_binding: !self.source.is_built_in(),
                nodes: *nodes,
                width: *width,
                seed: *seed,
            },
        )?;

        for _ in 0..self.rounds.unwrap_or(u32::MAX) {
            let number = course.rounds().len() + 1;
            let bar = bar(0, &format!("round {number} {{bar:40}} {{msg}}"));
            let show = |event| match event {
                Event::Playing { games, planned } => {
                    bar.set_length(planned);
                    bar.set_position(games);
                    bar.set_message(format!("{games} games"));
                }
                Event::Fitting => bar.set_message("fitting"),
                Event::Testing => bar.set_message("testing"),
            };
            let Some(round) = course.run_round(deadline, &show)? else { break };
            drop(bar);
            writeln!(io::stdout(), "round {number}: {}", describe(&round))?;
        }
        match course.best() {
            Some(path) => writeln!(io::stdout(), "the best network is {}", path.display())?,
            None => writeln!(
                io::stdout(),
                "no network has beaten the start yet; the same command goes on"
            )?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn describe(round: &Round) -> String {
    let Round { games, nodes, positions, width, loss, .. } = round;
    let pairs = Pentanomial(round.pairs);
    let error = pairs.elo_error().map(|error| format!(" +/- {error:.0}")).unwrap_or_default();
    format!(
        "{games} games at {nodes} nodes; {} {width} wide on {positions} positions, held-out loss \
         {loss:.6}; {:+.0}{error} Elo, {}",
        if round.is_refined { "refined" } else { "fitted" },
        pairs.elo().unwrap_or_default(),
        if round.is_kept { "kept" } else { "dropped" },
    )
}
