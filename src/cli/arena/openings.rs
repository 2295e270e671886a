//! `raion openings`.

use std::error::Error;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::value_parser;

use super::write_to;
use crate::arena::Openings;
use crate::cli::choice::VariantFlags;
use crate::cli::{Exit, bar};
use crate::engine::tables::Tables;
use crate::position::Game;
use crate::tablebase::{Table, TableId};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    variant: VariantFlags,
    /// How many to make
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..=100_000))]
    count: u64,
    /// Fixes the openings; `match` plays the same ones for the same seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write to this file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Exit {
        let variant = self.variant.game()?;
        let table = load_tables([Game::new(variant)])?.pop();
        let mut openings = Openings::generate(variant, self.seed, table)?;
        let bar = bar(self.count, "{bar:40} {pos}/{len} openings, {eta} left");
        let mut lines = bar.wrap_iter(0..self.count).map_while(|index| {
            openings.line(index).map(|line| line.map(|line| format!("{line}\n"))).transpose()
        });
        if let Some(path) = &self.out {
            let text = lines.collect::<Result<String, _>>()?;
            write_to(path, |path| fs::write(path, text))?;
        } else {
            for line in lines.by_ref() {
                let line = line?;
                bar.suspend(|| io::stdout().write_all(line.as_bytes()))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The tables that these games need, saved so that engines which share the cache find them there.
pub fn load_tables(
    games: impl IntoIterator<Item = Game>,
) -> Result<Vec<Arc<Table>>, Box<dyn Error>> {
    let (store, mut tables) = (Tables::default(), Vec::<Arc<Table>>::new());
    for game in games {
        let Ok(id) = TableId::of(game.position()) else { break };
        if tables.iter().all(|table| table.id() != id) {
            let bar = bar(100, "{bar:40} solving, {pos}%");
            let table = store.wait(game.position(), |percent| bar.set_position(percent.into()));
            tables.push(table.ok_or_else(|| format!("cannot make the table of {id}"))?);
        }
    }
    store.finish(&mut |text| drop(writeln!(io::stderr(), "raion: {text}")));
    Ok(tables)
}
