//! `raion train play`.

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::value_parser;

use super::flags::{Source, Threads, UnsolvedGame};
use crate::arena::Shard;
use crate::cli::choice::as_begun;
use crate::cli::force::Force;
use crate::cli::{Exit, bar};
use crate::eval::Networks;
use crate::eval::network::Network;
use crate::train::{Archive, GameSpec, first_variant, play_games};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    variant: UnsolvedGame,
    /// The file of games. Those that it holds are not played again
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// How many games, over all shards
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=10_000_000))]
    games: u64,
    /// A move is made after the first iteration that reaches this many nodes
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    source: Source,
    /// Fixes the random openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Play only share K of N
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    /// Games at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
}

impl Arguments {
    pub fn run(self) -> Exit {
        let variant = as_begun(self.variant.get()?, |it| first_variant(&self.out) == Some(it));
        let (nodes, seed) = (self.nodes, self.seed);
        Threads { concurrency: Some(self.concurrency) }.start()?;
        let network = self.source.load(variant)?;
        let checksum = network.as_ref().map_or(0, Network::checksum);
        let spec = |number| GameSpec { variant, network: checksum, nodes, seed, number };

        let guard = self.force.guard().reading(&self.variant.flags.variant_file);
        let output = Archive::claim(&guard.reading(self.source.file()), &self.out)?.appendable()?;
        let mut found = HashSet::new();
        let mut archive = Archive::resume(&output, variant, |held| {
            if held == spec(held.number) {
                found.insert(held.number);
            }
        })?;
        let share = (1..=self.games).filter(|number| self.shard.holds(number - 1));
        let (done, open): (Vec<_>, Vec<_>) = share.partition(|number| found.contains(number));

        let networks = network.map(Networks::with).unwrap_or_default();
        let bar = bar(open.len() as u64, "{bar:40} {pos}/{len} games, {eta} left");
        let (played, found, mut positions) = (open.len(), done.len(), 0);
        play_games(&networks, &mut open.into_iter().map(spec), &mut archive, &mut |game| {
            positions += game.scores.len();
            bar.inc(1);
        })?;
        drop(bar);
        writeln!(
            output.console(),
            "played {played} games with {positions} positions; found {found}"
        )?;
        Ok(ExitCode::SUCCESS)
    }
}
