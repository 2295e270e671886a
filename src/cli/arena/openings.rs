//! `raion openings`.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::value_parser;

use super::error::CommandError;
use crate::arena::{Openings, opening_text};
use crate::cli::choice::VariantFlags;
use crate::cli::force::Force;
use crate::cli::{Exit, bar};
use crate::engine::tables::Tables;
use crate::notation::Lines;
use crate::position::Game;
use crate::tablebase::{Table, TableId};
use crate::variant::Variant;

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
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub fn run(self) -> Exit {
        let variant = self.variant.game()?;
        let mut guard = self.force.guard().reading(&self.variant.variant_file);
        let what = format!("generated openings of {variant}");
        let claim = |path| guard.claim(path, &what, |file| is_generated(file, variant))?.writable();
        let output = self.out.as_deref().map(claim).transpose()?;
        let table = load_tables([Game::new(variant)])?.pop();
        let mut openings = Openings::generate(variant, self.seed, table)?;
        let bar = bar(self.count, "{bar:40} {pos}/{len} openings, {eta} left");
        let mut lines = bar.wrap_iter(0..self.count).map_while(|index| {
            openings.line(index).map(|line| line.map(|line| format!("{line}\n"))).transpose()
        });
        if let Some(output) = output {
            output.write(lines.collect::<Result<String, _>>()?.as_bytes())?;
        } else {
            for line in lines.by_ref() {
                let line = line?;
                bar.suspend(|| io::stdout().write_all(line.as_bytes()))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Whether each line is spelt as this command spells it, and is some moves into an open game. A
/// comment, a record or a composed position is somebody's work.
fn is_generated(file: File, variant: Variant) -> bool {
    let start = Game::new(variant).setup();
    let is_opening = |line: &str| {
        opening_text::read(line, variant).is_ok_and(|game| {
            game.outcome().is_none()
                && game.setup().move_number > start.move_number
                && opening_text::write(&game) == line
        })
    };
    Lines::of_file(file).all(|line| line.is_ok_and(|line| line.is_empty() || is_opening(&line)))
}

/// The tables that an engine would have in these games, saved so that those which share the cache
/// find them there.
pub fn load_tables(games: impl IntoIterator<Item = Game>) -> Result<Vec<Arc<Table>>, CommandError> {
    let (store, mut tables) = (Tables::default(), Vec::<Arc<Table>>::new());
    let mut seen = Vec::new();
    for game in games {
        let Ok(id) = TableId::of(game.position()) else { break };
        if seen.contains(&id) || tables.iter().any(|table| table.id().covers(id)) {
            continue;
        }
        seen.push(id);
        if store.has_table(game.position()) {
            let bar = bar(100, "{bar:40} solving, {pos}%");
            let table = store.wait(game.position(), |percent| bar.set_position(percent.into()));
            tables.push(table.ok_or(CommandError::Unsolved(id))?);
        }
    }
    store.finish(&mut |text| drop(writeln!(io::stderr(), "raion: {text}")));
    Ok(tables)
}
