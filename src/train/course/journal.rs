//! A course's directory, and the file in it that says how far the course has come.
//!
//! A round counts once that file lists it. All else in the directory is written before, so a kill
//! at any moment leaves a course that can go on.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::names::Name;
use crate::encoding::read_text;
use crate::eval::network::{Fingerprint, Network, NetworkError};
use crate::host::NativeHost;
use crate::notation::printable;
use crate::storage::{Guard, Lock, Output};
use crate::train::TrainError;
use crate::train::archive::{Archive, MixedRules, first_variant};
use crate::train::checkpoint::Checkpoint;
use crate::variant::Variant;

const FORMAT: &str = "raion-course";
const VERSION: u32 = 1;
const JOURNAL: &str = "the record of a course";
/// Room for tens of thousands of rounds.
const MAX_BYTES: u64 = 64 << 20;

/// What is wrong with a course's directory, or with a file in it.
#[derive(Debug, Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Network(#[from] NetworkError),
    #[error("another process is training there")]
    Locked,
    #[error("it has format version {0}, but this Raion reads versions up to {VERSION}")]
    Version(u32),
    #[error("it is damaged: {}", printable(&.0.to_string()))]
    Damaged(#[from] serde_json::Error),
    #[error("it is a course in {}, under other rules than those of {}", printable(.0), .1)]
    OtherRules(String, Variant),
    #[error("its course began from another network; choose another directory")]
    OtherStart,
}

#[derive(Serialize, Deserialize)]
struct Label {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    #[serde(flatten)]
    label: Label,
    variant: String,
    rules: u32,
    /// The checksum of the network that the course began from.
    start: Option<u32>,
    rounds: Vec<Round>,
}

/// What came of a round.
#[derive(Clone, Serialize, Deserialize)]
pub struct Round {
    /// The names of its files of games.
    pub files: Vec<String>,
    pub games: u64,
    pub nodes: u64,
    /// Those of this round and earlier ones that were fitted.
    pub positions: u64,
    /// That of the best fit from nothing.
    pub decay: f32,
    /// Whether the network that was tested is the course's first one, fitted further.
    pub is_refined: bool,
    pub width: usize,
    pub loss: f64,
    /// How many pairs against the best so far earned 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
    pub is_kept: bool,
    /// What the fits and the test took.
    pub closing_seconds: f32,
}

pub struct Journal {
    directory: PathBuf,
    contents: Contents,
    /// Until the journal is first written, the directory holds no network of the course but its start.
    is_new: bool,
    guard: Guard,
    _lock: Lock,
}

impl Journal {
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
        let (path, rules) =
            (directory.join(Name::Journal.to_string()), Fingerprint::of(variant).hash);
        let lock = Lock::try_take(&path).map_err(|error| fault(error.into()))?;
        let _lock = lock.ok_or_else(|| fault(Fault::Locked))?;
        let found = match guard.check(&path, JOURNAL, is_journal)?.is_own() {
            true => Some(read(&path).map_err(|fault| TrainError::Course(path, fault))?),
            false => None,
        };
        let (is_new, checksum) = (found.is_none(), start.map(Network::checksum));
        let contents = match found {
            Some(it) if it.rules != rules => {
                return Err(fault(Fault::OtherRules(it.variant, variant)));
            }
            Some(it) if is_binding && it.start != checksum => return Err(fault(Fault::OtherStart)),
            Some(contents) => contents,
            None => Contents {
                label: Label { format: FORMAT.into(), version: VERSION },
                variant: variant.to_string(),
                rules,
                start: checksum,
                rounds: Vec::new(),
            },
        };
        let mut journal = Self { directory: directory.into(), contents, is_new, guard, _lock };
        // Whatever a round would find in its way is refused now.
        for name in journal.file_names()?.iter().filter_map(|name| Name::parse(name)) {
            journal.claim(name)?;
        }
        let files = journal.new_files()?;
        let mut games = files.iter().filter_map(|name| first_variant(&directory.join(name)));
        if let Some(other) = games.find(|&it| Fingerprint::of(it) != Fingerprint::of(variant)) {
            return Err(MixedRules(other, variant).into());
        }
        if let Some(start) = start.filter(|_| journal.is_new) {
            journal.claim(Name::Network(0))?.write(&start.to_bytes())?;
        }
        journal.is_new = false;
        journal.commit().map(|()| journal)
    }

    pub fn directory(&self) -> &Path {
        &self.directory
    }

    pub fn rounds(&self) -> &[Round] {
        &self.contents.rounds
    }

    pub fn path(&self, name: Name) -> PathBuf {
        self.directory.join(name.to_string())
    }

    /// One of the course's files, unless it holds what the course did not put there.
    pub fn claim(&self, name: Name) -> Result<Output, TrainError> {
        let is_new = self.is_new;
        let (guard, path, done) = (&self.guard, self.path(name), self.rounds().len());
        let is_own_network = |_| {
            let Ok(found) = Network::open(&NativeHost::new(), &path) else { return false };
            let is_copy =
                |round| self.network(round).is_ok_and(|it| it.checksum() == found.checksum());
            match name {
                // A kill can leave the copy behind the journal, and the next network ahead of it.
                Name::Best => !is_new && (0..=done).rev().any(is_copy),
                Name::Network(0) => self.contents.start == Some(found.checksum()),
                _ => !is_new && name == Name::Network(done + 1),
            }
        };
        Ok(match name {
            Name::Journal => guard.check(&path, JOURNAL, is_journal),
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
        let entries =
            fs::read_dir(&self.directory).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let entries =
            entries.map_err(|it| TrainError::Course(self.directory.clone(), it.into()))?;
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
            self.claim(Name::Network(self.rounds().len() + 1))?.write(&network.to_bytes())?;
        }
        self.contents.rounds.push(round);
        self.commit()
    }

    fn network(&self, round: usize) -> Result<Network, TrainError> {
        let path = self.path(Name::Network(round));
        Network::open(&NativeHost::new(), &path).map_err(|it| TrainError::Course(path, it.into()))
    }

    fn commit(&self) -> Result<(), TrainError> {
        let text = serde_json::to_vec_pretty(&self.contents).expect("it is plain data");
        self.claim(Name::Journal)?.write(&text)?;
        if let Some(best) = self.best()? {
            self.claim(Name::Best)?.write(&best.to_bytes())?;
        }
        Ok(())
    }
}

/// Whether `directory` holds a course under the rules of `variant`.
pub fn holds_course_in(directory: &Path, variant: Variant) -> bool {
    let journal = read(&directory.join(Name::Journal.to_string()));
    journal.is_ok_and(|contents| contents.rules == Fingerprint::of(variant).hash)
}

/// Even a damaged one, which can be mended by hand.
fn is_journal(file: File) -> bool {
    read_text(file, MAX_BYTES).is_ok_and(|text| {
        text.trim_start().starts_with('{') && text.contains(&format!("\"{FORMAT}\""))
    })
}

fn read(path: &Path) -> Result<Contents, Fault> {
    let text = read_text(File::open(path)?, MAX_BYTES)?;
    match serde_json::from_str(&text)? {
        Label { version: VERSION, .. } => Ok(serde_json::from_str(&text)?),
        Label { version, .. } => Err(Fault::Version(version)),
    }
}
