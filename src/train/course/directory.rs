//! A course's directory, and the journal in it that says how far the course has come.
//!
//! A round counts once the journal lists it. All else in the directory is written before, so a kill
//! at any moment leaves a course that can go on.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::names::Name;
use super::round::Round;
use crate::eval::network::{Fingerprint, Network};
use crate::host::NativeHost;
use crate::storage::{Guard, Journal, Output, Progress};
use crate::train::archive::{Archive, MixedRules, first_variant};
use crate::train::checkpoint::Checkpoint;
use crate::train::error::{CourseFault, TrainError};
use crate::variant::Variant;

#[derive(Serialize, Deserialize)]
struct Contents {
    variant: String,
    rules: u32,
    /// The checksum of the network that the course began from.
    start: Option<u32>,
    rounds: Vec<Round>,
}

impl Progress for Contents {
    const FORMAT: &str = "raion-course";
    const VERSION: u64 = 1;
    const WHAT: &str = "the record of a course";
}

pub struct Directory {
    path: PathBuf,
    journal: Journal<Contents>,
    contents: Contents,
    /// Until the journal is first written, the directory holds no network of the course but its start.
    is_new: bool,
    /// The network that a new course begins from.
    start: Option<Network>,
    guard: Guard,
}

impl Directory {
    /// Opens the course in `directory`, or begins one from `start`. If that `is_binding`, a course
    /// from another start is refused.
    pub fn open(
        guard: Guard,
        directory: &Path,
        variant: Variant,
        start: Option<&Network>,
        is_binding: bool,
    ) -> Result<Self, TrainError> {
        let fault = |fault| TrainError::Course(directory.into(), fault);
        fs::create_dir_all(directory).map_err(|error| fault(error.into()))?;
        let (journal, found) =
            Journal::<Contents>::open(&guard, &directory.join(Name::Journal.to_string()))?;
        let (found, rules) = (found.map(|it| it.progress), Fingerprint::of(variant).hash);
        let (is_new, checksum) = (found.is_none(), start.map(Network::checksum));
        let contents = match found {
            Some(it) if !Fingerprint::is_of(it.rules, variant) => {
                return Err(fault(CourseFault::OtherRules(it.variant, variant)));
            }
            Some(it) if is_binding && it.start != checksum => {
                return Err(fault(CourseFault::OtherStart));
            }
            Some(contents) => contents,
            None => Contents {
                variant: variant.to_string(),
                rules,
                start: checksum,
                rounds: Vec::new(),
            },
        };
        let start = start.filter(|_| is_new).cloned();
        let mut opened = Self { path: directory.into(), journal, contents, is_new, start, guard };
        // Whatever a round would find in its way is refused now.
        for name in opened.file_names()?.iter().filter_map(|name| Name::parse(name)) {
            opened.claim(name)?;
        }
        let files = opened.new_files()?;
        let mut games = files.iter().filter_map(|name| first_variant(&directory.join(name)));
        if let Some(other) = games.find(|&it| Fingerprint::of(it) != Fingerprint::of(variant)) {
            return Err(MixedRules(other, variant).into());
        }
        if let Some(start) = &opened.start {
            opened.claim(Name::Network(0))?.write(start.bytes())?;
        }
        opened.is_new = false;
        opened.commit().map(|()| opened)
    }

    pub fn rounds(&self) -> &[Round] {
        &self.contents.rounds
    }

    pub fn file(&self, name: impl ToString) -> PathBuf {
        self.path.join(name.to_string())
    }

    /// One of the course's files, unless it holds what the course did not put there.
    pub fn claim(&self, name: Name) -> Result<Output, TrainError> {
        let is_new = self.is_new;
        let (guard, path, done) = (&self.guard, self.file(name), self.rounds().len());
        let is_own_network = |_| {
            let Ok(found) = Network::open(&NativeHost::new(), &path) else { return false };
            let is_copy = |round| self.network(round).is_ok_and(|it| it.bytes() == found.bytes());
            match name {
                // A kill can leave the copy behind the journal, and the next network ahead of it.
                Name::Best => !is_new && (0..=done).rev().any(is_copy),
                Name::Network(0) => {
                    self.start.as_ref().is_some_and(|it| it.bytes() == found.bytes())
                }
                _ => !is_new && name == Name::Network(done + 1),
            }
        };
        Ok(match name {
            Name::Journal => Journal::<Contents>::claim(guard, &path),
            Name::Games(_) => Archive::claim(guard, &path),
            Name::Checkpoint(_) => Checkpoint::claim(guard, &path),
            // It is never written again.
            Name::Network(round) if !is_new && round <= done => guard.check(&path, "", |_| true),
            Name::Best | Name::Network(_) => {
                guard.check(&path, "a network of this course", is_own_network)
            }
        }?)
    }

    /// The files of games that no round lists yet, by name.
    pub fn new_files(&self) -> Result<Vec<String>, TrainError> {
        let is_listed =
            |name: &String| self.rounds().iter().any(|round| round.files.contains(name));
        let mut names = self.file_names()?;
        names.retain(|it| it.ends_with(".jsonl") && !is_listed(it));
        Ok(names)
    }

    fn file_names(&self) -> Result<Vec<String>, TrainError> {
        let entries = fs::read_dir(&self.path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let entries = entries.map_err(|it| TrainError::Course(self.path.clone(), it.into()))?;
        let names = entries.iter().filter_map(|entry| entry.file_name().into_string().ok());
        let mut names: Vec<_> = names.collect();
        names.sort();
        Ok(names)
    }

    /// `None` for a course that began from the derived evaluation.
    pub fn start(&self) -> Result<Option<Network>, TrainError> {
        self.contents.start.map(|_| self.network(0)).transpose()
    }

    /// That of the last round that was kept, or else the start.
    pub fn best(&self) -> Result<Option<Network>, TrainError> {
        match self.rounds().iter().rposition(|round| round.is_kept) {
            Some(index) => self.network(index + 1).map(Some),
            None => self.start(),
        }
    }

    /// `network` is the one that the round tested.
    pub fn record(&mut self, round: Round, network: &Network) -> Result<(), TrainError> {
        if round.is_kept {
            self.claim(Name::Network(self.rounds().len() + 1))?.write(network.bytes())?;
        }
        self.contents.rounds.push(round);
        self.commit()
    }

    fn network(&self, round: usize) -> Result<Network, TrainError> {
        let path = self.file(Name::Network(round));
        Network::open(&NativeHost::new(), &path).map_err(|it| TrainError::Course(path, it.into()))
    }

    fn commit(&self) -> Result<(), TrainError> {
        self.journal.save(&self.contents)?;
        if let Some(best) = self.best()? {
            self.claim(Name::Best)?.write(best.bytes())?;
        }
        Ok(())
    }
}

/// Whether `directory` holds a course under the rules of `variant`.
pub fn holds_course_in(directory: &Path, variant: Variant) -> bool {
    let saved = Journal::<Contents>::read(&directory.join(Name::Journal.to_string()));
    saved.is_ok_and(|it| Fingerprint::is_of(it.progress.rules, variant))
}
