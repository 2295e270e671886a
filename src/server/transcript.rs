//! The dialogue with the client, with times, for the option `LogFile`.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use thiserror::Error;

use crate::dialogue::Log;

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
        let open = |path: &Path| match OpenOptions::new().create(true).append(true).open(path) {
            Ok(file) => Ok((file, path.to_owned())),
            Err(cause) => Err(TranscriptError { path: path.to_owned(), cause }),
        };
        self.0 = path.map(open).transpose()?;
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
