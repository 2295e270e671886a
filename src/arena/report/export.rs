//! Writes the games of matches as PGN, KIF and CSA, in place of earlier exports.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::own_pgn::is_exported_pgn;
use super::pgn::to_pgn;
use super::{Merged, RecordFormat, Spool};
use crate::arena::results::Played;
use crate::notation::record::{self, MAX_BYTES, Record};
use crate::storage::{Guard, Output, OutputError};

/// The games of some matches.
#[derive(Clone, Copy)]
pub struct Export<'a> {
    pub matches: &'a [Merged],
    pub spool: &'a Spool,
}

impl<'a> Export<'a> {
    /// What can be known before the results are read, and with them their variants.
    pub fn precheck_pgn(guard: &Guard, path: &Path) -> Result<Output, OutputError> {
        guard.check(path, "games as `raion report` exports them", |file| {
            is_exported_pgn(file, |_| true)
        })
    }

    pub fn claim_pgn(self, guard: &mut Guard, path: &Path) -> Result<Output, OutputError> {
        let mut names: Vec<_> = self.matches.iter().map(|it| it.standings.variant.name()).collect();
        names.dedup();
        let what = format!("games of {} as `raion report` exports them", names.join(" or "));
        guard.claim(path, &what, |file| is_exported_pgn(file, |name| names.contains(&name)))
    }

    pub fn write_pgn(self, output: &Output) -> Result<(), OutputError> {
        output.write_with(|file| {
            for merged in self.matches {
                for (_, load) in merged.entries(self.spool) {
                    let (played, record) = load()?;
                    file.write_all(
                        to_pgn(&played, &record.game, merged.limits(&played)).as_bytes(),
                    )?;
                }
            }
            Ok(())
        })
    }

    /// Looks at every file, so that a refusal comes before the first is written.
    pub fn check_records(
        self,
        guard: &Guard,
        folder: &Path,
        format: RecordFormat,
    ) -> Result<(), OutputError> {
        if folder.metadata().is_ok_and(|it| !it.is_dir()) {
            return Err(OutputError::new(folder, io::Error::from(io::ErrorKind::NotADirectory)));
        }
        self.files(folder, format).try_for_each(|game| game.check(guard).map(drop))
    }

    pub fn write_records(
        self,
        guard: &Guard,
        folder: &Path,
        format: RecordFormat,
    ) -> Result<(), OutputError> {
        fs::create_dir_all(folder).map_err(|error| OutputError::new(folder, error))?;
        self.files(folder, format).try_for_each(|game| {
            let bytes = game.bytes().map_err(|error| OutputError::new(&game.path, error))?;
            game.check(guard)?.write(&bytes)
        })
    }

    fn files(
        self,
        folder: &Path,
        format: RecordFormat,
    ) -> impl Iterator<Item = GameFile<'a, impl Fn() -> io::Result<(Played, Record)>>> {
        (1..).zip(self.matches).flat_map(move |(number, merged)| {
            let prefix = (self.matches.len() > 1).then(|| format!("match-{number}-"));
            let prefix = prefix.unwrap_or_default();
            merged.entries(self.spool).map(move |(game, load)| {
                let path = folder.join(format!("{prefix}game-{game:05}.{}", format.extension()));
                GameFile { path, format, merged, load }
            })
        })
    }
}

/// One game's file, and a way to `load` the game.
struct GameFile<'a, F> {
    path: PathBuf,
    format: RecordFormat,
    merged: &'a Merged,
    load: F,
}

impl<F: Fn() -> io::Result<(Played, Record)>> GameFile<'_, F> {
    fn bytes(&self) -> io::Result<Vec<u8>> {
        let (played, record) = (self.load)()?;
        let bytes = self.format.write(&played, record, self.merged.limits(&played), &self.path);
        bytes.map_err(io::Error::other)
    }

    fn check(&self, guard: &Guard) -> Result<Output, OutputError> {
        guard.check(&self.path, "this game as `raion report` exports it", |file| {
            self.is_held_by(file)
        })
    }

    /// How the file was saved makes no difference, and nor does the release that wrote it. Some
    /// wrote KIF with only the names, the moves and their times.
    fn is_held_by(&self, file: File) -> bool {
        let mut old = Vec::new();
        let is_read = file.take(MAX_BYTES as u64 + 1).read_to_end(&mut old).is_ok();
        let is_same =
            |new: Vec<u8>| old == new || content(&old).is_some_and(|it| Some(it) == content(&new));
        let plain = || (self.load)().map(|(_, record)| record.to_kif_file(&self.path));
        is_read
            && (self.bytes().is_ok_and(is_same)
                || self.format == RecordFormat::Kif && plain().is_ok_and(is_same))
    }
}

/// A record's text without its layout, and without the lines that name its encoding and version.
fn content(bytes: &[u8]) -> Option<String> {
    const LABELS: [&str; 3] = ["#KIF ", "# Raion record format ", "'CSA encoding="];
    let is_label = |line: &str| LABELS.iter().any(|label| line.starts_with(label));
    let text = record::decode(bytes).ok()?;
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_label(line));
    Some(lines.collect::<Vec<_>>().join("\n"))
}
