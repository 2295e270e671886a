//! The game as a record, so that what was loaded is saved again with nothing lost.

use std::path::{Path, PathBuf};

use super::Sitting;
use crate::notation::record::{Omission, Record};
use crate::types::Color;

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
    record: Record,
    /// Its file, whichever name leads there.
    path: Option<PathBuf>,
}

impl Source {
    pub fn new(record: Record, path: &Path) -> Self {
        Self { record, path: path.canonicalize().ok() }
    }
}

impl Sitting<'_> {
    /// The game on the board is its main line. A loaded line that it has left is a variation.
    pub(super) fn record(&self) -> Record {
        let Some(source) = &self.source else {
            let mut record = Record::without_end(self.game.clone());
            record.push_end(record.last(), self.verdict());
            let engine = format!("Raion level {}", self.level);
            for color in Color::ALL {
                record.set_name(color, if color == self.person() { "Player" } else { &engine });
            }
            return record;
        };
        let mut record = source.record.clone();
        record.set_main_line(self.game.moves(), self.verdict());
        record
    }

    /// What to write at `path`, and the question to ask if a file is there. The file that the game
    /// came from keeps its further games.
    pub(super) fn games_for(&self, path: &Path) -> (Vec<Record>, &'static str) {
        let mut games = vec![self.record()];
        let present = path.is_file().then(|| (self.load)(path).ok()).flatten();
        let source = self.source.as_ref().and_then(|source| source.path.as_ref());
        let is_source = source.is_some() && source == path.canonicalize().ok().as_ref();
        let question = match present.filter(Loaded::has_more) {
            Some(Loaded { further: Some(further), .. }) if is_source => {
                games.extend(further);
                "exists. Replace this game in it, and keep the others?"
            }
            Some(_) => "holds several games, and all of them would be lost. Replace it?",
            None => "exists. Replace it?",
        };
        (games, question)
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
