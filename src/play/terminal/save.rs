//! Writing a game to a file without harming another.

use std::io;
use std::path::{Path, PathBuf};

use super::Sitting;
use super::records::Loaded;
use crate::notation::record::Record;
use crate::storage::{Guard, Output, OutputError};
use crate::types::Color;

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

/// The path that a player means: without quotes around it, and with `~` as the home directory.
pub fn path_from(typed: &str) -> PathBuf {
    let unquoted =
        ['"', '\''].iter().find_map(|&quote| typed.strip_prefix(quote)?.strip_suffix(quote));
    let typed = unquoted.unwrap_or(typed);
    match (typed.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => typed.into(),
    }
}

/// Fails with `AlreadyExists` rather than touch anything that is at `path`.
pub fn create(guard: &Guard, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let output = claim(guard, path)?;
    if path.symlink_metadata().is_ok() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    output.write(bytes).map_err(cause)
}

/// The old file stays whole unless the new one is.
pub fn replace(guard: &Guard, path: &Path, bytes: &[u8]) -> io::Result<()> {
    claim(guard, path)?.write(bytes).map_err(cause)
}

/// Any file will do, since the player is asked before one is replaced.
fn claim(guard: &Guard, path: &Path) -> io::Result<Output> {
    guard.check(path, "a record", |_| true).and_then(Output::writable).map_err(cause)
}

/// The player's message names the file already.
fn cause(error: OutputError) -> io::Error {
    io::Error::other(error.cause)
}
