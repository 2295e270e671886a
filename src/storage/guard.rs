//! Decides which files a command may write. docs/files.md gives the rules.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};

use file_id::{FileId, get_file_id};

use super::output::{Found, Output, OutputError, Refusal};
use super::paths::resolve;
use super::streams::{is_windows_device, standard_stream};

/// Knows the files that a command reads and writes, and is the only source of an [`Output`].
pub struct Guard {
    is_forced: bool,
    in_use: HashMap<Identity, Role>,
}

/// The same for all links to a file, and for all spellings of its path.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Present(FileId),
    Missing(PathBuf),
}

impl Identity {
    fn of(path: &Path) -> Self {
        get_file_id(path).map_or_else(|_| Self::Missing(resolve(path)), Self::Present)
    }
}

#[derive(Clone, Copy)]
enum Role {
    Input,
    Output,
}

impl Guard {
    /// If it `is_forced`, it also gives up files that the command could not have written.
    pub fn new(is_forced: bool) -> Self {
        let guard = Self { is_forced, in_use: HashMap::new() };
        guard.reading(env::current_exe()).reading(["/dev/stdin"])
    }

    /// These files are never written, not even by force.
    pub fn reading(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.in_use.extend(paths.into_iter().map(|it| (Identity::of(it.as_ref()), Role::Input)));
        self
    }

    /// Makes `path` one of the command's outputs, and changes nothing yet.
    ///
    /// `is_own` says whether a file that is there already holds `what` the command writes.
    pub fn claim(
        &mut self,
        path: &Path,
        what: &str,
        is_own: impl FnOnce(File) -> bool,
    ) -> Result<Output, OutputError> {
        let output = self.check(path, what, is_own)?;
        if !output.is_stream() {
            self.in_use.insert(Identity::of(path), Role::Output);
        }
        Ok(output)
    }

    /// As [`Guard::claim`], for one of too many files to remember, whose names all differ.
    pub fn check(
        &self,
        path: &Path,
        what: &str,
        is_own: impl FnOnce(File) -> bool,
    ) -> Result<Output, OutputError> {
        match self.examine(path, is_own) {
            Ok(Found::Foreign) if !self.is_forced => Err(Refusal::Foreign(what.into())),
            found => found,
        }
        .map(|found| Output::new(path, found))
        .map_err(|refusal| OutputError::new(path, refusal))
    }

    fn examine(&self, path: &Path, is_own: impl FnOnce(File) -> bool) -> Result<Found, Refusal> {
        let length = match fs::metadata(path) {
            _ if is_windows_device(path) => return Ok(Found::Stream),
            Ok(it) if it.is_dir() => {
                return Err(io::Error::from(io::ErrorKind::IsADirectory).into());
            }
            Ok(it) if !it.is_file() => return Ok(Found::Stream),
            Ok(it) => it.len(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => 0,
            Err(error) => return Err(error.into()),
        };
        Ok(match self.in_use.get(&Identity::of(path)) {
            Some(Role::Input) => return Err(Refusal::Input),
            Some(Role::Output) => return Err(Refusal::Twice),
            None if standard_stream(path).is_some() => Found::Stream,
            None if length == 0 => Found::Nothing,
            None if is_own(File::open(path)?) => Found::Own,
            None => Found::Foreign,
        })
    }
}
