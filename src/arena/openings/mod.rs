//! The positions that games start from.

mod drawn;
mod file;
mod level;
mod pick;
mod random;
pub mod text;

use std::collections::{HashMap, HashSet};
use std::iter;
use std::path::Path;
use std::sync::{Arc, Once};

use fastrand::Rng;
use thiserror::Error;

use super::settings::OpeningsId;
use crate::notation::GameTextError;
use crate::position::Game;
use crate::tablebase::{Table, TableError, endless_winner};
use crate::variant::Variant;
use file::FileError;
pub use file::files;
use level::Level;

#[derive(Debug, Error)]
pub enum OpeningsError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("an opening is no position to start from: {0}")]
    Position(#[from] GameTextError),
}

/// A series of openings without end: a list starts over, and so does a generator that runs dry.
pub struct Openings {
    variant: Variant,
    /// As [`text`], which is far smaller than a game.
    known: Vec<String>,
    id: OpeningsId,
    generator: Option<Generator>,
    /// If another version began the series, the openings that it played, by their places.
    inherited: Option<HashMap<u64, String>>,
}

impl Openings {
    pub fn startpos(variant: Variant) -> Self {
        Self {
            variant,
            known: vec![text::write(&Game::new(variant))],
            id: OpeningsId::Startpos,
            generator: None,
            inherited: None,
        }
    }

    /// Those of a file or a directory, each cut to `plies` moves.
    pub fn read(
        path: &Path,
        variant: Variant,
        plies: Option<usize>,
    ) -> Result<Self, OpeningsError> {
        let known = file::read(path, variant, plies)?;
        // The positions tell one list from another, whichever moves lead to them.
        let positions =
            known.iter().map(|line| text::read(line, variant).map(|it| text::write(&it)));
        let id =
            OpeningsId::File { checksum: checksum(&positions.collect::<Result<Vec<_>, _>>()?) };
        Ok(Self { variant, known, id, generator: None, inherited: None })
    }

    /// Drawn positions if a table shows any, or else level ones, or else any. The seed fixes them
    /// all. A game that ends with its first move has only its start.
    pub fn generate(
        variant: Variant,
        seed: u64,
        table: Option<Arc<Table>>,
    ) -> Result<Self, OpeningsError> {
        static WARNING: Once = Once::new();
        // Where endless play has a winner, a drawn game cannot go on.
        let table = table.filter(|_| endless_winner(variant.rules()).is_none());
        let search = iter::once_with(|| Judge::Search(Box::new(Level::new())));
        for judge in table.map(Judge::Table).into_iter().chain(search) {
            if let Some(fair) = Self::generate_by(judge, variant, seed)? {
                return Ok(fair);
            }
        }
        WARNING.call_once(|| log::warn!("found no fair opening of {variant}, so they are random"));
        let random = Self::generate_by(Judge::None, variant, seed)?;
        Ok(random.unwrap_or_else(|| Self::startpos(variant)))
    }

    fn generate_by(judge: Judge, variant: Variant, seed: u64) -> Result<Option<Self>, TableError> {
        /// Enough to notice that another version of Raion makes other openings.
        const SAMPLE: usize = 4;
        let mut generator =
            Generator { variant, judge, rng: Rng::with_seed(seed), seen: HashSet::new() };
        let sample = iter::from_fn(|| generator.next().transpose()).take(SAMPLE);
        let known: Vec<_> = sample.collect::<Result<_, _>>()?;
        let id = OpeningsId::Generated { checksum: checksum(&known) };
        let generator = Some(generator).filter(|_| known.len() == SAMPLE);
        Ok((!known.is_empty()).then_some(Self { variant, known, id, generator, inherited: None }))
    }

    /// Goes on with the series `id`, which a version with another search generated.
    pub fn inheriting(self, id: OpeningsId) -> Self {
        Self { id, inherited: Some(HashMap::new()), ..self }
    }

    /// An inherited series keeps `line` at `index`, and does not generate it again.
    pub fn note_played(&mut self, index: u64, line: &str) {
        let Some(inherited) = &mut self.inherited else { return };
        inherited.insert(index, line.into());
        if let (Some(generator), Ok(game)) = (&mut self.generator, text::read(line, self.variant)) {
            generator.seen.insert(game.position().key());
            if self.known.len() > 1 {
                self.known.retain(|known| *known != text::write(&game));
            }
        }
    }

    pub fn id(&self) -> &OpeningsId {
        &self.id
    }

    /// All the openings of a list, or those that a generator has made so far.
    pub fn known(&self) -> impl Iterator<Item = Game> {
        self.known.iter().filter_map(|line| text::read(line, self.variant).ok())
    }

    /// Whether USI can state them all, which it cannot if it would lose the checks that are left.
    pub fn suit_usi(&self) -> bool {
        let start = Game::new(self.variant).setup();
        let mut starts = self.known().map(|game| game.start_setup());
        start.checks_left.is_none() || starts.all(|it| it == start || text::fits_sfen(&it))
    }

    pub fn get(&mut self, index: u64) -> Result<Game, OpeningsError> {
        if let Some(line) = self.inherited.as_ref().and_then(|played| played.get(&index)) {
            return Ok(text::read(line, self.variant)?);
        }
        self.line(index)?;
        Ok(text::read(&self.known[(index % self.known.len() as u64) as usize], self.variant)?)
    }

    /// `None` where the series has started over.
    pub fn line(&mut self, index: u64) -> Result<Option<&str>, OpeningsError> {
        while let Some(generator) = &mut self.generator
            && self.known.len() as u64 <= index
        {
            match generator.next()? {
                Some(line) => self.known.push(line),
                None => self.generator = None,
            }
        }
        Ok(self.known.get(index as usize).map(String::as_str))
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
    None,
}

impl Generator {
    /// The judges grow milder with each failure, but a tiny or lopsided game still runs dry.
    fn next(&mut self) -> Result<Option<String>, TableError> {
        const PATIENCE: u32 = 5000;
        let start = Game::new(self.variant);
        for failures in 0..PATIENCE {
            let candidate = match &mut self.judge {
                Judge::Table(table) => drawn::propose(&start, table, &mut self.rng, failures)?,
                Judge::Search(level) => level.propose(&start, &mut self.rng, failures),
                Judge::None => random::propose(&start, &mut self.rng, failures),
            };
            if let Some(game) = candidate.filter(|game| self.seen.insert(game.position().key())) {
                return Ok(Some(text::write(&game)));
            }
        }
        if !self.seen.is_empty() {
            let kind = if matches!(self.judge, Judge::None) { "random" } else { "fair" };
            log::warn!("found only {} {kind} openings of {}", self.seen.len(), self.variant);
        }
        Ok(None)
    }
}

fn checksum(openings: &[String]) -> String {
    format!("{:08x}", crc32fast::hash(openings.join("\n").as_bytes()))
}
