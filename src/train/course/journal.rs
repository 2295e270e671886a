//! A course's directory, and the file in it that says how far the course has come.
//!
//! A round counts once that file lists it. All else in the directory is written before, so a kill
//! at any moment leaves a course that can go on.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::eval::network::{Fingerprint, Network, NetworkError};
use crate::host::NativeHost;
use crate::notation::printable;
use crate::storage::Lock;
use crate::train::{TrainError, save};
use crate::variant::Variant;

const FORMAT: &str = "raion-course";
const VERSION: u32 = 1;
const JOURNAL: &str = "course.json";
const BEST: &str = "best.nnue";

/// What is wrong with a course's directory, or with a file in it.
#[derive(Debug, Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Network(#[from] NetworkError),
    #[error("another process is training there")]
    Locked,
    #[error("it holds a {BEST} but no {JOURNAL}; choose another directory")]
    Occupied,
    #[error("it is not the record of a course")]
    Foreign,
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
    _lock: Lock,
}

impl Journal {
    /// Opens the course in `directory`, or begins one from `start`. If that `is_binding`, a course
    /// from another start is refused.
    pub fn open(
        directory: &Path,
        variant: Variant,
        start: Option<&Network>,
        is_binding: bool,
    ) -> Result<Self, TrainError> {
        let fault = |fault| TrainError::Course(directory.into(), fault);
        let (path, rules) = (directory.join(JOURNAL), Fingerprint::of(variant).hash);
        let lock = Lock::try_take(&path).map_err(|error| fault(error.into()))?;
        let _lock = lock.ok_or_else(|| fault(Fault::Locked))?;
        let found = read(&path).map_err(|fault| TrainError::Course(path, fault))?;
        let (is_new, checksum) = (found.is_none(), start.map(Network::checksum));
        let contents = match found {
            None if directory.join(BEST).exists() => return Err(fault(Fault::Occupied)),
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
        let journal = Self { directory: directory.into(), contents, _lock };
        if let Some(start) = start.filter(|_| is_new) {
            save(&journal.path(0, "nnue"), &start.to_bytes())?;
        }
        journal.commit().map(|()| journal)
    }

    pub fn directory(&self) -> &Path {
        &self.directory
    }

    pub fn rounds(&self) -> &[Round] {
        &self.contents.rounds
    }

    /// A file of a round. They count from 1, and the start is round 0.
    pub fn path(&self, round: usize, extension: &str) -> PathBuf {
        self.directory.join(format!("round-{round}.{extension}"))
    }

    /// The files of games that no round lists yet, by name.
    pub fn new_files(&self) -> Result<Vec<String>, TrainError> {
        let entries =
            fs::read_dir(&self.directory).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let entries =
            entries.map_err(|it| TrainError::Course(self.directory.clone(), it.into()))?;
        let names = entries.iter().filter_map(|entry| entry.file_name().into_string().ok());
        let is_listed =
            |name: &String| self.rounds().iter().any(|round| round.files.contains(name));
        let mut names: Vec<_> =
            names.filter(|it| it.ends_with(".jsonl") && !is_listed(it)).collect();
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

    /// Where there is a copy of [`Journal::best`].
    pub fn best_path(&self) -> PathBuf {
        self.directory.join(BEST)
    }

    /// `network` is the one that the round tested.
    pub fn record(&mut self, round: Round, network: &Network) -> Result<(), TrainError> {
        if round.is_kept {
            save(&self.path(self.rounds().len() + 1, "nnue"), &network.to_bytes())?;
        }
        self.contents.rounds.push(round);
        self.commit()
    }

    fn network(&self, round: usize) -> Result<Network, TrainError> {
        let path = self.path(round, "nnue");
        Network::open(&NativeHost::new(), &path).map_err(|it| TrainError::Course(path, it.into()))
    }

    fn commit(&self) -> Result<(), TrainError> {
        let text = serde_json::to_vec_pretty(&self.contents).expect("it is plain data");
        save(&self.directory.join(JOURNAL), &text)?;
        self.best()?.map_or(Ok(()), |best| save(&self.best_path(), &best.to_bytes()))
    }
}

fn read(path: &Path) -> Result<Option<Contents>, Fault> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        bytes => bytes?,
    };
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    match serde_json::from_str(&text)? {
        Label { format, .. } if format != FORMAT => Err(Fault::Foreign),
        Label { version: VERSION, .. } => Ok(Some(serde_json::from_str(&text)?)),
        Label { version, .. } => Err(Fault::Version(version)),
    }
}
