//! The dialogue with the client, with times, for the option `LogFile`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use thiserror::Error;

use crate::dialogue::Log;
use crate::notation::{LineError, Lines};
use crate::storage::{Guard, Refusal};

#[derive(Debug, Error)]
#[error("LogFile: cannot write {path:.200}: {cause}", path = path.display().to_string())]
pub struct TranscriptError {
    path: PathBuf,
    cause: io::Error,
}

#[derive(Default)]
pub struct Transcript(Option<(File, PathBuf)>);

impl Log for Transcript {
    /// Appends to the file at `path` from now on. If that cannot be opened, nothing changes.
    fn redirect(&mut self, path: Option<&Path>) -> Result<(), Box<dyn std::error::Error>> {
        let switch_to = |path: &Path| match open(path) {
            Ok(file) => Ok((file, path.to_owned())),
            Err(cause) => Err(TranscriptError { path: path.to_owned(), cause }),
        };
        self.0 = path.map(switch_to).transpose()?;
        Ok(())
    }

    /// A failure ends the log.
    fn record(&mut self, direction: char, line: &str) -> Result<(), Box<dyn std::error::Error>> {
        let Some((mut file, path)) = self.0.take() else { return Ok(()) };
        let time = humantime::format_rfc3339_millis(SystemTime::now());
        // One write, so that engines that share a log do not tear each other's lines.
        match file.write_all(format!("{time} {direction} {line}\n").as_bytes()) {
            Ok(()) => self.0 = Some((file, path)),
            Err(cause) => return Err(TranscriptError { path, cause }.into()),
        }
        Ok(())
    }
}

fn open(path: &Path) -> io::Result<File> {
    let file = Guard::new(false).claim(path, "a log", is_log).and_then(|log| log.append());
    file.map_err(|error| match error.cause {
        // A client has no way to force it.
        Refusal::Foreign(_) => io::Error::other("it holds something other than this engine's log"),
        cause => io::Error::other(cause),
    })
}

fn is_log(file: File) -> bool {
    let Some(line) = Lines::of_file(file).next() else { return false };
    let mut words = line.as_deref().unwrap_or_else(LineError::head).split(' ');
    words.next().is_some_and(|time| humantime::parse_rfc3339(time).is_ok())
        && matches!(words.next(), Some("<" | ">"))
}
