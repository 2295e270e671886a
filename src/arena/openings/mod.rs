//! The positions that games start from.

mod drawn;
mod file;
mod level;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use fastrand::Rng;
use thiserror::Error;

use super::settings::OpeningsId;
use crate::position::Game;
use crate::tablebase::{Table, TableError};
use crate::variant::Variant;
use file::FileError;
use level::Level;

#[derive(Debug, Error)]
pub enum OpeningsError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("an opening is no position to start from: {0}")]
    Position(#[from] crate::position::Error),
}

/// A series of openings without end: a list starts over, and a generator goes on.
pub struct Openings {
    variant: Variant,
    /// As SFEN, which is far smaller than a game.
    known: Vec<String>,
    id: OpeningsId,
    generator: Option<Generator>,
}

impl Openings {
    pub fn startpos(variant: Variant) -> Self {
        Self {
            variant,
            known: vec![Game::new(variant).sfen()],
            id: OpeningsId::Startpos,
            generator: None,
        }
    }

    pub fn read(path: &Path, variant: Variant) -> Result<Self, OpeningsError> {
        let known = file::read(path, variant)?;
        let id = OpeningsId::File { checksum: checksum(&known) };
        Ok(Self { variant, known, id, generator: None })
    }

    /// Drawn positions if there is a table, and level ones otherwise. The seed fixes them all.
    pub fn generate(
        variant: Variant,
        seed: u64,
        table: Option<Arc<Table>>,
    ) -> Result<Self, OpeningsError> {
        /// Enough to notice that another version of Raion makes other openings.
        const SAMPLE: usize = 4;
        let judge = table.map_or_else(|| Judge::Search(Box::new(Level::new())), Judge::Table);
        let mut generator =
            Generator { variant, judge, rng: Rng::with_seed(seed), seen: HashSet::new() };
        let known: Vec<_> = (0..SAMPLE).map(|_| generator.next()).collect::<Result<_, _>>()?;
        let id = OpeningsId::Generated { checksum: checksum(&known) };
        Ok(Self { variant, known, id, generator: Some(generator) })
    }

    pub fn id(&self) -> &OpeningsId {
        &self.id
    }

    /// All the openings of a list, or those that a generator has made so far.
    pub fn known(&self) -> impl Iterator<Item = Game> {
        self.known.iter().filter_map(|sfen| Game::from_sfen(self.variant, sfen).ok())
    }

    pub fn get(&mut self, index: u64) -> Result<Game, OpeningsError> {
        while let Some(generator) = &mut self.generator
            && self.known.len() as u64 <= index
        {
            self.known.push(generator.next()?);
        }
        Ok(Game::from_sfen(self.variant, &self.known[(index % self.known.len() as u64) as usize])?)
    }
}

struct Generator {
    variant: Variant,
    judge: Judge,
    rng: Rng,
    seen: HashSet<u64>,
}

enum Judge {
    Table(Arc<Table>),
    Search(Box<Level>),
}

impl Generator {
    /// The judges grow milder with each failure, so that the series never runs dry.
    fn next(&mut self) -> Result<String, TableError> {
        let (start, mut failures) = (Game::new(self.variant), 0);
        loop {
            let candidate = match &mut self.judge {
                Judge::Table(table) => drawn::propose(&start, table, &mut self.rng, failures)?,
                Judge::Search(level) => level.propose(&start, &mut self.rng, failures),
            };
            match candidate {
                Some(game) if self.seen.insert(game.position().key()) => {
                    return Ok(game.sfen());
                }
                _ => failures += 1,
            }
        }
    }
}

/// The same draw on every platform, which a `usize` range would not give.
fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> Option<T> {
    (!items.is_empty()).then(|| items[rng.u32(..items.len() as u32) as usize])
}

fn checksum(openings: &[String]) -> String {
    format!("{:08x}", crc32fast::hash(openings.join("\n").as_bytes()))
}
