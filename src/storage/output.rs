//! The one way in which a command writes a file.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use thiserror::Error;

use super::atomic::{fill, replace};
use super::paths::resolve;
use super::streams::{is_stdout, standard_stream};
use crate::notation::printable;

/// Ends the name of a file that is being written. A plain `.partial` could be the user's own.
const PARTIAL: &str = ".raion-partial";

/// A file that a [`Guard`](super::Guard) has let a command write.
pub struct Output {
    path: PathBuf,
    found: Found,
}

/// What was at an output's path when it was claimed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Found {
    /// A device, a pipe, or the file to which the shell sends stdout or stderr.
    Stream,
    /// No file, or an empty one.
    Nothing,
    /// What the command could have written.
    Own,
    Foreign,
}

#[derive(Debug, Error)]
#[error("cannot write {}: {cause}", printable(&path.to_string_lossy()))]
pub struct OutputError {
    path: PathBuf,
    pub cause: Refusal,
}

#[derive(Debug, Error)]
pub enum Refusal {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this command also reads it; choose another file")]
    Input,
    #[error("two outputs of this command name the same file")]
    Twice,
    #[error("it holds something other than {0}; choose another file, or give --force")]
    Foreign(String),
}

impl OutputError {
    pub fn new(path: &Path, cause: impl Into<Refusal>) -> Self {
        Self { path: path.to_owned(), cause: cause.into() }
    }
}

impl Output {
    pub(super) fn new(path: &Path, found: Found) -> Self {
        Self { path: path.to_owned(), found }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it takes bytes once, and gives none back.
    pub fn is_stream(&self) -> bool {
        self.found == Found::Stream
    }

    /// Whether it holds the work of an earlier run.
    pub fn is_own(&self) -> bool {
        self.found == Found::Own
    }

    /// Whether what it holds was given up by force.
    pub(super) fn is_foreign(&self) -> bool {
        self.found == Found::Foreign
    }

    /// Fails now, and not after the work, if the file or its directory is read-only or missing.
    pub fn writable(self) -> Result<Self, OutputError> {
        if self.is_stream() {
            return Ok(self);
        }
        if self.length().is_some() {
            self.append()?;
        }
        if let Some(directory) = resolve(&self.path).parent().filter(|_| self.length() != Some(0)) {
            // The probe's own error would name its own file.
            let explain = |error: io::Error| match error.kind() {
                io::ErrorKind::NotFound => io::Error::other("its directory does not exist"),
                kind => kind.into(),
            };
            tempfile::tempfile_in(directory).map_err(|error| self.error(explain(error)))?;
        }
        Ok(self)
    }

    /// As [`Output::writable`], for a file that only grows and so needs nothing of its directory.
    pub fn appendable(self) -> Result<Self, OutputError> {
        if self.is_own() { Ok(self) } else { self.writable() }
    }

    /// Where the command prints: on stdout, unless that would spoil this output.
    pub fn console(&self) -> Box<dyn Write> {
        if is_stdout(&self.path) { Box::new(io::stderr()) } else { Box::new(io::stdout()) }
    }

    /// Replaces the contents. If that fails, the old ones stay whole.
    pub fn write(&self, bytes: &[u8]) -> Result<(), OutputError> {
        let is_same = !self.is_stream()
            && self.length() == Some(bytes.len() as u64)
            && fs::read(&self.path).is_ok_and(|old| old == bytes);
        if is_same { Ok(()) } else { self.write_with(|file| file.write_all(bytes)) }
    }

    /// As [`Output::write`], for more than memory should hold.
    pub fn write_with(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), OutputError> {
        let written = if self.is_stream() {
            fill(&self.append()?, write)
        } else if self.length() == Some(0) {
            // Whoever made an empty file for us may read it through a handle that is open already.
            let file = File::options().write(true).open(&self.path);
            file.and_then(|file| fill(&file, write).inspect_err(|_| drop(file.set_len(0))))
        } else {
            replace(&self.path, PARTIAL, write)
        };
        written.map_err(|error| self.error(error))
    }

    /// Opens the file so that each write goes to its end.
    pub fn append(&self) -> Result<File, OutputError> {
        let open = || File::options().create(true).append(true).open(&self.path);
        standard_stream(&self.path).map_or_else(open, Ok).map_err(|error| self.error(error))
    }

    /// For a side file that has served its purpose. To leave it behind does no harm.
    pub fn remove(&self) {
        if !self.is_stream() {
            let _ = fs::remove_file(&self.path);
        }
    }

    fn length(&self) -> Option<u64> {
        fs::metadata(&self.path).ok().map(|it| it.len())
    }

    fn error(&self, error: io::Error) -> OutputError {
        OutputError::new(&self.path, error)
    }
}

/// The path, fit for a message.
impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&printable(&self.path.to_string_lossy()))
    }
}
