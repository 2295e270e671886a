//! Writes the games of matches as PGN and as KIF, and knows such exports again.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Merged, Spool, to_pgn};
use crate::arena::results::{Termination, Value};
use crate::notation::Lines;
use crate::notation::record::{self, MAX_BYTES};
use crate::storage::{Guard, Output, OutputError};

/// The games of some matches.
#[derive(Clone, Copy)]
pub struct Export<'a> {
    pub matches: &'a [Merged],
    pub spool: &'a Spool,
}

impl Export<'_> {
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
        let mut entries = self.matches.iter().flat_map(|merged| merged.entries(self.spool));
        output.write_with(|file| {
            entries.try_for_each(|(_, load)| {
                let (played, record) = load()?;
                file.write_all(to_pgn(&played, &record.game).as_bytes())
            })
        })
    }

    /// Looks at every file, so that a refusal comes before the first is written.
    pub fn check_kif(self, guard: &Guard, folder: &Path) -> Result<(), OutputError> {
        if folder.metadata().is_ok_and(|it| !it.is_dir()) {
            return Err(OutputError::new(folder, io::Error::from(io::ErrorKind::NotADirectory)));
        }
        self.kif_files(folder).try_for_each(|(path, render)| {
            let is_own = |file| render(&path).is_ok_and(|new| is_same_kif(file, &new));
            guard.check(&path, KIF, is_own).map(drop)
        })
    }

    pub fn write_kif(self, guard: &Guard, folder: &Path) -> Result<(), OutputError> {
        fs::create_dir_all(folder).map_err(|error| OutputError::new(folder, error))?;
        self.kif_files(folder).try_for_each(|(path, render)| {
            let new = render(&path).map_err(|error| OutputError::new(&path, error))?;
            guard.check(&path, KIF, |file| is_same_kif(file, &new))?.write(&new)
        })
    }

    /// Each game's file, and a way to make its bytes.
    fn kif_files(
        self,
        folder: &Path,
    ) -> impl Iterator<Item = (PathBuf, impl Fn(&Path) -> io::Result<Vec<u8>>)> {
        (1..).zip(self.matches).flat_map(move |(number, merged)| {
            let prefix = (self.matches.len() > 1).then(|| format!("match-{number}-"));
            let prefix = prefix.unwrap_or_default();
            merged.entries(self.spool).map(move |(game, load)| {
                let path = folder.join(format!("{prefix}game-{game:05}.kif"));
                (path, move |path: &Path| Ok(load()?.1.to_kif_file(path)))
            })
        })
    }
}

const KIF: &str = "this game as `raion report` exports it";

/// How a file was saved makes no difference, and nor does the release that wrote it.
fn is_same_kif(file: File, new: &[u8]) -> bool {
    let content = |bytes: &[u8]| {
        let is_label =
            |line: &str| ["#KIF ", "# Raion record format "].iter().any(|it| line.starts_with(it));
        let text = record::decode(bytes).ok()?;
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_label(line));
        Some(lines.collect::<Vec<_>>().join("\n"))
    };
    let mut old = Vec::new();
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut old).is_ok()
        && (old == new || content(&old).is_some_and(|old| Some(old) == content(new)))
}

/// Whether all games are from matches of the wanted variants, and nobody has annotated them.
fn is_exported_pgn(file: File, is_wanted: impl Fn(&str) -> bool) -> bool {
    const TAGS: [&str; 9] =
        ["Site", "Date", "Round", "White", "Black", "Result", "SetUp", "FEN", "Termination"];
    let mut has_event = false;
    Lines::of_file(file).all(|line| {
        let Ok(line) = line else { return false };
        let tag = line.strip_prefix('[').and_then(|it| it.strip_suffix("\"]")?.split_once(" \""));
        match tag {
            Some(("Event", event)) => {
                has_event = true;
                event == "raion match"
            }
            Some(("Variant", variant)) => is_wanted(variant),
            Some((name, _)) => has_event && TAGS.contains(&name),
            None => line.is_empty() || has_event && is_exported_movetext(&line),
        }
    })
}

/// An export never breaks a line within a comment.
fn is_exported_movetext(line: &str) -> bool {
    // Move numbers, moves and results all have a digit, and no mark of an annotator's.
    let is_plain = |word: &str| {
        word.contains(|it: char| it.is_ascii_digit())
            && word.chars().all(|it| it.is_ascii_alphanumeric() || "./+-@".contains(it))
    };
    line.split_inclusive('}').all(|part| {
        let commented = part.strip_suffix('}').and_then(|part| part.split_once('{'));
        commented.map_or(part, |(moves, _)| moves).split_whitespace().all(is_plain)
            && commented.is_none_or(|(_, comment)| is_exported_comment(comment))
    })
}

/// A move's score and time, the mark of an opening's move, or the reason why the game ended.
fn is_exported_comment(comment: &str) -> bool {
    let (score, time) = comment.split_once(' ').unwrap_or(("draw", comment));
    let is_time = time.strip_suffix('s').is_some_and(|seconds| seconds.parse::<f64>().is_ok());
    let reason = comment.split_once(": ").map_or(comment, |(reason, _)| reason);
    comment == "book"
        || is_time && Value::try_from(score.to_owned()).is_ok()
        || serde_json::from_value::<Termination>(reason.into()).is_ok()
}
