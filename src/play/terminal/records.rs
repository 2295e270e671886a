//! The game as a record, so that what was loaded is saved again with nothing lost.

use std::path::{Path, PathBuf};

use crate::notation::record::{Omission, Record};

/// The first game of a file.
pub struct Loaded {
    pub record: Record,
    /// `None` if there are more which cannot be written back, as those of a match cannot.
    pub further: Option<Vec<Record>>,
}

impl Loaded {
    pub fn has_more(&self) -> bool {
        self.further.as_ref().is_none_or(|games| !games.is_empty())
    }
}

/// The record that the game on the board came from.
pub struct Source {
    pub record: Record,
    /// Its file, whichever name leads there.
    pub path: Option<PathBuf>,
}

impl Source {
    pub fn new(record: Record, path: &Path) -> Self {
        Self { record, path: path.canonicalize().ok() }
    }
}

/// Such as "variations, times or bookmarks".
pub fn list(omissions: &[Omission]) -> Option<String> {
    const SHOWN: usize = 12;
    let mut names: Vec<_> = omissions.iter().take(SHOWN).map(Omission::to_string).collect();
    if omissions.len() > SHOWN {
        names.push(format!("{} more", omissions.len() - SHOWN));
    }
    let last = names.pop()?;
    Some(if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) })
}
