//! The JSON file in which a long run keeps its progress, so that it can go on after a kill.

use std::fs::File;
use std::io;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use thiserror::Error;

use super::guard::Guard;
use super::label::Label;
use super::lock::Lock;
use super::output::{Output, OutputError};
use crate::encoding::read_text;
use crate::types::printable;

/// Room for the longest definition, or for tens of thousands of rounds.
const MAX_BYTES: u64 = 64 << 20;

/// What one kind of run keeps.
pub trait Progress: Serialize + DeserializeOwned {
    const FORMAT: &str;
    /// The version that is written. The earlier ones are read too.
    const VERSION: u64;
    /// What a refusal calls such a file.
    const WHAT: &str;
}

/// What a journal held.
pub struct Saved<T> {
    pub version: u64,
    pub progress: T,
}

#[derive(Debug, Error)]
pub enum JournalError {
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error("{}: {}", printable(&.0.to_string_lossy()), .1)]
    File(PathBuf, Cause),
}

#[derive(Debug, Error)]
pub enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("another process is writing it")]
    Locked,
    #[error("it has format version {found}, but this Raion reads versions up to {latest}")]
    Version { found: u64, latest: u64 },
    #[error("it is damaged: {}", printable(&.0.to_string()))]
    Damaged(#[from] serde_json::Error),
}

/// The only writer of its file, for as long as it lives.
pub struct Journal<T> {
    output: Output,
    /// A stream has none.
    _lock: Option<Lock>,
    progress: PhantomData<T>,
}

impl<T: Progress> Journal<T> {
    /// Takes the file for this run, and gives what an earlier one left there. It writes nothing yet.
    pub fn open(guard: &Guard, path: &Path) -> Result<(Self, Option<Saved<T>>), JournalError> {
        let fail = |cause| JournalError::File(path.into(), cause);
        let lock = || Lock::try_take(path)?.ok_or(Cause::Locked);
        let is_file = !Self::claim(guard, path)?.writable()?.is_stream();
        let _lock = is_file.then(lock).transpose().map_err(fail)?;
        // Another run may have written the file before it let go of the lock.
        let output = Self::claim(guard, path)?;
        let saved = output.is_own().then(|| Self::read(path)).transpose()?;
        Ok((Self { output, _lock, progress: PhantomData }, saved))
    }

    /// Even force does not give up a damaged journal, which can be mended by hand.
    pub fn claim(guard: &Guard, path: &Path) -> Result<Output, OutputError> {
        let is_own = |text: String| {
            text.trim_start().starts_with('{') && text.contains(&format!("\"{}\"", T::FORMAT))
        };
        guard.check(path, T::WHAT, |file| read_text(file, MAX_BYTES).is_ok_and(is_own))
    }

    /// Needs no lock, since the file is only ever replaced whole.
    pub fn read(path: &Path) -> Result<Saved<T>, JournalError> {
        let read = || {
            let text = read_text(File::open(path)?, MAX_BYTES)?;
            let Label { version, .. } = serde_json::from_str(&text)?;
            if !(1..=T::VERSION).contains(&version) {
                return Err(Cause::Version { found: version, latest: T::VERSION });
            }
            Ok(Saved { version, progress: serde_json::from_str(&text)? })
        };
        read().map_err(|cause| JournalError::File(path.into(), cause))
    }

    pub fn save(&self, progress: &T) -> Result<(), OutputError> {
        #[derive(Serialize)]
        struct Labelled<'a, T> {
            #[serde(flatten)]
            label: Label,
            #[serde(flatten)]
            progress: &'a T,
        }
        let labelled = Labelled { label: Label::new(T::FORMAT, T::VERSION), progress };
        let text = serde_json::to_string_pretty(&labelled).expect("it is plain data");
        self.output.write(format!("{text}\n").as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Serialize, Deserialize)]
    struct Count {
        done: u32,
    }

    impl Progress for Count {
        const FORMAT: &str = "count";
        const VERSION: u64 = 2;
        const WHAT: &str = "a count";
    }

    #[test]
    fn a_journal_admits_readers_and_no_second_writer() {
        let directory = tempfile::tempdir().unwrap();
        let (guard, path) = (Guard::new(false), directory.path().join("count.json"));
        let (journal, saved) = Journal::open(&guard, &path).unwrap();
        assert!(saved.is_none());
        journal.save(&Count { done: 7 }).unwrap();

        let Saved { version, progress: Count { done } } = Journal::read(&path).unwrap();
        assert_eq!((version, done), (2, 7));
        let second = Journal::<Count>::open(&guard, &path);
        assert!(matches!(second, Err(JournalError::File(_, Cause::Locked))));
    }
}
