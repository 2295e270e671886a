//! The file in which `raion tune` keeps its run.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::arena::{Checksums, Spsa};
use crate::notation::printable;
use crate::storage::{Guard, Journal, JournalError, Progress, Saved};
use crate::variant::Variant;

#[derive(Debug, Error)]
pub enum ResumeError {
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error("{} holds a run {}; only --concurrency may change", printable(&.0.to_string_lossy()), .1)]
    OtherRun(PathBuf, Difference),
}

/// Why a stored run is not the one that is asked for.
#[derive(Debug, Error)]
pub enum Difference {
    #[error("of {}, not of {}", printable(.0), .1)]
    Game(String, String),
    #[error("under another definition of {0}")]
    Definition(String),
    #[error("with other settings")]
    Settings,
    #[error("from before {} was changed", printable(.0))]
    File(String),
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    variant: String,
    /// That of a user's game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    definition: Option<String>,
    each: Vec<String>,
    /// Of the files that `each` names.
    #[serde(default)]
    checksums: Checksums,
    pairs: u16,
    start: String,
    #[serde(flatten)]
    pub spsa: Spsa,
}

impl Progress for Run {
    const FORMAT: &str = "raion-tune";
    /// Version 2 adds the definition and the checksums.
    const VERSION: u64 = 2;
    const WHAT: &str = "a run of `raion tune`";
}

impl Run {
    pub fn new(
        variant: Variant,
        each: Vec<String>,
        checksums: Checksums,
        pairs: u16,
        start: String,
        spsa: Spsa,
    ) -> Self {
        let (variant, definition) =
            (variant.to_string(), variant.users_definition().map(Into::into));
        Self { variant, definition, each, checksums, pairs, start, spsa }
    }

    /// Claims `path`, and takes over the progress that it holds. Force does not make it give up
    /// another run. `words` are the margins as the command gives them.
    pub fn resume(
        &mut self,
        guard: &Guard,
        path: &Path,
        words: &[String],
    ) -> Result<Journal<Self>, ResumeError> {
        let (journal, saved) = Journal::<Self>::open(guard, path)?;
        if let Some(saved) = saved {
            if let Some(difference) = self.difference(&saved, words) {
                return Err(ResumeError::OtherRun(path.into(), difference));
            }
            (self.start, self.spsa) = (saved.progress.start, saved.progress.spsa);
        }
        Ok(journal)
    }

    /// Why `saved` is not this fresh run some steps on.
    fn difference(&self, saved: &Saved<Self>, words: &[String]) -> Option<Difference> {
        let Saved { version, progress: old } = saved;
        let rewound = Spsa { done: 0, values: self.spsa.values.clone(), ..old.spsa.clone() };
        if old.variant != self.variant {
            Some(Difference::Game(old.variant.clone(), self.variant.clone()))
        } else if *version > 1 && old.definition != self.definition {
            Some(Difference::Definition(self.variant.clone()))
        } else if (&old.each, old.pairs, &rewound) != (&self.each, self.pairs, &self.spsa)
            || stated(&old.start, words).ne(stated(&self.start, words))
        {
            Some(Difference::Settings)
        } else {
            old.checksums.changed_file(&self.checksums).cloned().map(Difference::File)
        }
    }
}

/// The margins of `start`, less the values that `words` leave to the game: an upgrade may change those.
fn stated<'a>(start: &'a str, words: &'a [String]) -> impl Iterator<Item = &'a str> {
    start.split(',').map(|pair| match pair.split_once('=') {
        Some((name, _)) if words.iter().any(|word| word == name) => name,
        _ => pair,
    })
}
