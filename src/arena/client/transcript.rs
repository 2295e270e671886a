//! The log of all that is said to and by the engines.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Once};
use std::time::SystemTime;

use crate::notation::printable;

/// A log file, and the name that this handle puts on its lines. The default keeps nothing.
#[derive(Clone, Default)]
pub struct Transcript {
    file: Option<Arc<File>>,
    speaker: String,
}

impl Transcript {
    pub fn append_to(path: &Path) -> io::Result<Self> {
        let file = OpenOptions::new().create(true).append(true).open(path)?;
        Ok(Self { file: Some(Arc::new(file)), speaker: String::new() })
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
