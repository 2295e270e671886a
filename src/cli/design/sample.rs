//! `raion sample`.

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

use clap::value_parser;
use serde::Serialize;

use super::threads::Threads;
use crate::cli::Exit;
use crate::cli::choice::VariantFlags;
use crate::cli::table::warn;
use crate::design::Value;
use crate::engine::table_caveat;
use crate::host;
use crate::notation::{Letters, sfen};
use crate::position::Setup;
use crate::solver::{self, Selection};
use crate::tablebase::TableId;
use crate::types::Score;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    variant: VariantFlags,
    /// Start from this SFEN or FEN, which may leave pieces out
    #[arg(long)]
    sfen: Option<String>,
    /// How many positions
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=100_000_000))]
    count: u32,
    /// Give that many of each value, such as +5, -6 and draw
    #[arg(long)]
    each: bool,
    /// Only these results for the player to move, with commas between them
    #[arg(long, value_delimiter = ',', value_parser = ["win", "draw", "loss"])]
    result: Vec<String>,
    /// Only wins and losses of this distance: 5, 5..9, 5.. or ..9, with both ends included
    #[arg(long, value_name = "RANGE", value_parser = parse_range)]
    plies: Option<RangeInclusive<u16>>,
    /// Fixes the sample
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    /// Write a JSON object on each line, in place of the two columns
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    sfen: String,
    #[serde(flatten)]
    value: Value,
}

fn parse_range(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = end(low, 1).zip(end(high, u16::MAX)).map(|(low, high)| low..=high);
    range.filter(|range| !range.is_empty()).ok_or("give a number, or a rising range such as 5..9")
}

impl Arguments {
    pub fn run(self) -> Exit {
        let start = self.variant.position(self.sfen.as_deref())?;
        let selection = Selection {
            count: self.count as usize,
            is_per_value: self.each,
            is_wanted: &|score| self.wants(score),
            seed: self.seed,
        };
        let free_memory = host::for_target().free_memory();
        let fits = selection.check_memory(TableId::of(&start)?, free_memory);
        fits.map_err(|error| format!("{error}; lower --count"))?;
        table_caveat(start.variant()).into_iter().for_each(warn);
        let draw = |workers: &_| solver::sample(&start, &selection, workers);
        let sample = self.threads.run("sampling", draw)?;
        if sample.is_empty() {
            return Err("the start leads to no such position".into());
        }
        self.print(&sample)?;
        self.shortfall(&sample).into_iter().for_each(warn);
        Ok(ExitCode::SUCCESS)
    }

    fn wants(&self, score: Score) -> bool {
        let is_within =
            |range: &RangeInclusive<_>| score.plies().is_some_and(|it| range.contains(&it));
        (self.result.is_empty() || self.result.iter().any(|result| result == score.result()))
            && self.plies.as_ref().is_none_or(is_within)
    }

    fn print(&self, sample: &[(Setup, Score)]) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        for (setup, score) in sample {
            let sfen = sfen::write(setup, Letters::default());
            if self.json {
                writeln!(out, "{}", serde_json::to_string(&Row { sfen, value: Value(*score) })?)?;
            } else {
                writeln!(out, "{sfen}\t{score}")?;
            }
        }
        out.flush()
    }

    fn shortfall(&self, sample: &[(Setup, Score)]) -> Option<String> {
        let count = self.count as usize;
        if !self.each {
            let found = sample.len();
            return (found < count)
                .then(|| format!("asked for {count} positions, but there are only {found}"));
        }
        let values = sample.chunk_by(|one, other| one.1 == other.1).filter(|it| it.len() < count);
        let short: Vec<_> = values.map(|it| format!("{} of {}", it.len(), it[0].1)).collect();
        (!short.is_empty()).then(|| {
            format!("asked for {count} of each value, but there are only {}", short.join(", "))
        })
    }
}
