//! `raion book`.

use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};

use super::choice::{Choice, VariantFlags};
use super::force::Force;
use super::network::NetworkFlags;
use super::{Exit, bar, load};
use crate::arena::opening_files;
use crate::makebook::{Draft, Expansion, SearchPlan};
use crate::notation::printable;
use crate::storage::{Guard, Output};

/// A run that is killed loses no more of its searches than this.
const SAVE_INTERVAL: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(mut_arg("variant", |arg| arg.help("The game [default: that of the records, or dobutsu]")))]
pub struct Arguments {
    /// Records, the results of matches, or directories of records; without any, Raion searches
    #[arg(conflicts_with_all = ["positions", "nodes", "moves", "eval_file"])]
    records: Vec<PathBuf>,
    /// The book to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    variant: VariantFlags,
    /// The number of the last move in the book
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u32).range(1..))]
    plies: u32,
    /// Leave out the moves that fewer games have
    #[arg(long, value_name = "N", default_value_t = 1, requires = "records")]
    min_count: u64,
    /// How many positions to search
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u64).range(1..))]
    positions: u64,
    /// The nodes to search in each
    #[arg(long, value_name = "N", default_value_t = 500_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// How many of the best moves to list in each
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..=600))]
    moves: u16,
    #[command(flatten)]
    network: NetworkFlags,
    #[command(flatten)]
    force: Force,
}

type Made = Result<(Draft, Output), Box<dyn Error>>;

impl Arguments {
    pub fn run(self) -> Exit {
        let choice = self.variant.resolve()?;
        let guard = self.force.guard().reading(&choice.file).reading(&self.network.eval_file);
        let (draft, out) = match self.records.is_empty() {
            true => self.by_search(&choice, guard)?,
            false => self.by_counting(&choice, guard)?,
        };
        out.write(draft.to_text().as_bytes())?;
        writeln!(out.console(), "{out}: {} positions", draft.len())?;
        Ok(ExitCode::SUCCESS)
    }

    fn by_search(&self, choice: &Choice, mut guard: Guard) -> Made {
        let (&Self { nodes, moves, .. }, variant) = (self, choice.game()?);
        let engine = self.network.engine(variant)?;
        let method = format!("search {nodes} {moves} {:08x}", engine.network_key(variant));
        let (fresh, mut earlier) = (Draft::new(variant, &method), None);
        let is_own = |file| {
            earlier = fresh.reread(file);
            earlier.is_some()
        };
        let what = "an unedited book from the same search of this game";
        let out = guard.claim(&self.out, what, is_own)?.writable()?;
        let mut draft = earlier.unwrap_or(fresh);

        let plan = SearchPlan { nodes, moves, last_move: self.plies };
        let (mut expansion, mut saved) = (Expansion::new(engine, variant, plan), Instant::now());
        let progress = bar(self.positions, "Searching {wide_bar} {pos}/{len}");
        while progress.position() < self.positions && expansion.advance(&mut draft) {
            progress.inc(1);
            if saved.elapsed() > SAVE_INTERVAL && !out.is_stream() {
                out.write(draft.to_text().as_bytes())?;
                saved = Instant::now();
            }
        }
        Ok((draft, out))
    }

    fn by_counting(&self, choice: &Choice, guard: Guard) -> Made {
        let name = |path: &Path| printable(&path.to_string_lossy());
        let mut files = Vec::new();
        for path in &self.records {
            files.extend(opening_files(path).map_err(|error| format!("{}: {error}", name(path)))?);
        }
        let mut counted = None;
        for file in &files {
            load::for_each(file, choice.variant, &mut |number, record| {
                let found = record.game.variant();
                let (variant, draft) = counted.get_or_insert_with(|| {
                    let variant = choice.variant.unwrap_or(found);
                    (variant, Draft::new(variant, "records"))
                });
                if found != *variant {
                    let file = name(file);
                    return Err(format!("{file}: game {number} is {found}, not {variant}").into());
                }
                draft.count(&record.game, self.plies);
                Ok(())
            })?;
        }
        let (_, mut draft) = counted.ok_or("there is no game in the records")?;
        draft.keep_common(self.min_count);
        let (what, is_own) =
            ("an unedited book from records of this game", |file| draft.reread(file).is_some());
        let out = guard.reading(&files).claim(&self.out, what, is_own)?;
        Ok((draft, out))
    }
}
