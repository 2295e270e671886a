//! The log of all that is said to and by the engines.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::{Arc, Once};
use std::time::SystemTime;

use crate::notation::{Lines, printable};
use crate::storage::{Guard, Output, OutputError};

/// A log file, and the name that this handle puts on its lines. The default keeps nothing.
#[derive(Clone, Default)]
pub struct Transcript {
    file: Option<Arc<File>>,
    speaker: String,
}

impl Transcript {
    pub fn claim(guard: &mut Guard, path: &Path) -> Result<Output, OutputError> {
        guard.claim(path, "the log of a match", is_log)
    }

    pub fn append_to(log: &Output) -> Result<Self, OutputError> {
        Ok(Self { file: Some(Arc::new(log.append()?)), speaker: String::new() })
    }

    pub(super) fn of(&self, engine: &str, board: usize) -> Self {
        Self { file: self.file.clone(), speaker: format!("{}({board})", printable(engine)) }
    }

    /// One write to a file that appends keeps the lines of several threads apart.
    pub(super) fn note(&self, mark: char, text: &str) {
        static WARNING: Once = Once::new();
        let Some(mut file) = self.file.as_deref() else { return };
        let now = humantime::format_rfc3339_micros(SystemTime::now());
        let line = format!("{now} {} {mark} {}\n", self.speaker, printable(text));
        if let Err(error) = file.write_all(line.as_bytes()) {
            WARNING.call_once(|| log::warn!("the log is incomplete: {error}"));
        }
    }
}

fn is_log(file: File) -> bool {
    let Some(Ok(line)) = Lines::of_file(file).next() else { return false };
    let (time, rest) = line.split_once(' ').unwrap_or_default();
    humantime::parse_rfc3339(time).is_ok()
        && [") <", ") >", ") !"].iter().any(|it| rest.contains(it))
}
