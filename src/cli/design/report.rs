//! `raion design`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::value_parser;

use super::threads::Threads;
use crate::cli::Exit;
use crate::cli::choice::VariantFlags;
use crate::cli::force::Force;
use crate::cli::table::warn;
use crate::design::{Part, Plan, Positions, Report, SelfPlay, Solution, is_page_of};
use crate::encoding::read_text;
use crate::engine::tables::Cache;
use crate::host;
use crate::position::Game;
use crate::solver::{self, Cost};
use crate::storage::{Output, OutputError};
use crate::tablebase::{TableError, TableId};
use crate::variant::Variant;

/// More than any page.
const MAX_PAGE_BYTES: u64 = 16 << 20;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    variant: VariantFlags,
    /// Solve the game and count its positions even if that takes long
    #[arg(long)]
    solve: bool,
    /// How many games of self-play; 0 for none
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = value_parser!(u32).range(..=100_000))]
    games: u32,
    /// A move is made after the first iteration that reaches this many nodes
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Fixes the random openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    /// Print one line of JSON instead of text
    #[arg(long)]
    json: bool,
    /// Also write a web page with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub fn run(self) -> Exit {
        let variant = self.variant.game()?;
        let page = self.html.as_deref().map(|path| self.claim(path, variant)).transpose()?;
        let start = Game::new(variant);
        let solution = match self.solution(&start) {
            // That a game's size or rules allow no table is a finding, and no failure.
            Err(refusal @ (TableError::Unsolved(_) | TableError::TooLarge { .. })) => {
                Part::missing(refusal)
            }
            solution => solution?,
        };
        let plan = Plan { games: self.games, nodes: self.nodes, seed: self.seed };
        let play = || self.threads.run("playing", |it| SelfPlay::run(&start, plan, it));
        let report = Report::new(variant, solution, (self.games > 0).then(play).transpose()?);

        // Neither output is lost because the other fails.
        let written = page.as_ref().map(|page| page.write(report.to_html().as_bytes()));
        let mut out = page.as_ref().map_or_else(|| Box::new(io::stdout()) as _, Output::console);
        let text = if self.json { report.to_json() } else { report.to_text() };
        let printed = out.write_all(text.as_bytes());
        written.transpose()?;
        printed?;
        Ok(ExitCode::SUCCESS)
    }

    fn claim(&self, path: &Path, variant: Variant) -> Result<Output, OutputError> {
        let mut guard = self.force.guard().reading(&self.variant.variant_file);
        let is_own =
            |file: File| read_text(file, MAX_PAGE_BYTES).is_ok_and(|it| is_page_of(variant, &it));
        guard.claim(path, &format!("the design report of {variant}"), is_own)?.writable()
    }

    fn solution(&self, start: &Game) -> Result<Part<Solution>, TableError> {
        let (id, cache) = (TableId::of(start.position())?, Cache::new(host::for_target()));
        let may_solve = self.solve || Cost::is_quick(id);
        let table = match cache.open_checked(id).inspect_err(|error| warn(error)) {
            Ok(Some(table)) => table,
            _ if may_solve => {
                self.threads.run("solving", |workers| cache.build(id, workers, warn))?
            }
            _ => {
                let cost = Cost::of(id);
                cost.check(None)?;
                return Ok(Part::missing(format!("a game this large needs --solve: {cost}")));
            }
        };
        let positions = if may_solve {
            let count = |workers: &_| solver::census(start.position(), workers);
            match self.threads.run("counting", count) {
                Err(refusal @ TableError::NoRoom(_)) => Part::missing(refusal),
                census => Part::Found(Positions::from(census?)),
            }
        } else {
            Part::missing("counting them takes longer than solving the game, and needs --solve")
        };
        Solution::new(start, &table, positions).map(Part::Found)
    }
}
