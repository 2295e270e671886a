//! Openings from files: one on each line, or the games of records.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use super::text;
use crate::notation::record::{self, Record, RecordError, Source, SourceError};
use crate::notation::{GameTextError, LineError, Lines, fen, printable};
use crate::position::{Ending, Game};
use crate::variant::Variant;

/// Of the files in a directory that hold openings.
const EXTENSIONS: [&str; 10] =
    ["csa", "epd", "jkf", "ki2", "ki2u", "kif", "kifu", "pgn", "sfen", "usi"];

#[derive(Debug, Error)]
#[error("{path}: {cause}")]
pub struct FileError {
    path: String,
    cause: Box<Cause>,
}

#[derive(Debug, Error)]
enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {0}: {1}")]
    Line(usize, LineFault),
    #[error(transparent)]
    Unreadable(#[from] RecordError),
    #[error("game {0}: {1}")]
    Record(usize, SourceError),
    #[error("game {0} is already over ({1}); --plies N takes only the start of each game")]
    Over(usize, Ending),
    #[error("the {0} holds no opening")]
    Empty(&'static str),
}

#[derive(Debug, Error)]
enum LineFault {
    #[error(transparent)]
    Text(#[from] LineError),
    #[error(transparent)]
    Game(#[from] GameTextError),
    #[error("the game is already over ({0})")]
    Over(Ending),
}

/// The file at `path`, or those of a directory in the order of their names.
pub fn files(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = fs::read_dir(path)?.map(|it| Ok(it?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| {
        let is_hidden = file.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
        let extension = file.extension().unwrap_or_default();
        !is_hidden && EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    });
    files.sort();
    Ok(files)
}

/// At least one opening, each as a [`text::line`] of at most `plies` moves.
pub fn read(path: &Path, variant: Variant, plies: Option<usize>) -> Result<Vec<String>, FileError> {
    let fail = |path: &Path, cause| FileError {
        path: printable(&path.to_string_lossy()),
        cause: Box::new(cause),
    };
    let mut book = Book { variant, plies, openings: Vec::new(), finished: 0 };
    for file in files(path).map_err(|error| fail(path, error.into()))? {
        book.read(&file).map_err(|cause| fail(&file, cause))?;
    }
    if book.openings.is_empty() {
        return Err(fail(path, Cause::Empty(if path.is_dir() { "directory" } else { "file" })));
    }
    if book.finished > 0 {
        log::warn!("games that end within --plies are left out of the openings: {}", book.finished);
    }
    Ok(book.openings)
}

struct Book {
    variant: Variant,
    plies: Option<usize>,
    openings: Vec<String>,
    /// How many games were over before the limit on plies.
    finished: usize,
}

impl Book {
    fn read(&mut self, path: &Path) -> Result<(), Cause> {
        let source = Source::new(File::open(path)?)?;
        let preview = source.preview();
        let first = preview.lines().find_map(|line| parse_line(line, self.variant).transpose());
        if first.is_some_and(|opening| opening.is_err()) && record::is_record(&preview) {
            return source.with_records(Some(self.variant), |games| self.add_records(games))?;
        }
        for (number, line) in (1..).zip(Lines::of_file(source.into_reader())) {
            self.add_line(line).map_err(|fault| Cause::Line(number, fault))?;
        }
        Ok(())
    }

    fn add_line(&mut self, line: Result<String, LineError>) -> Result<(), LineFault> {
        let game = parse_line(&line?, self.variant)?;
        game.map_or(Ok(()), |game| self.add(&game)).map_err(LineFault::Over)
    }

    fn add_records(
        &mut self,
        records: impl Iterator<Item = Result<Record, SourceError>>,
    ) -> Result<(), Cause> {
        (1..).zip(records).try_for_each(|(number, record)| {
            let record = record.map_err(|fault| Cause::Record(number, fault))?;
            self.add(record.game()).map_err(|ending| Cause::Over(number, ending))
        })
    }

    fn add(&mut self, whole: &Game) -> Result<(), Ending> {
        let mut game = whole.restarted();
        for &mv in whole.moves().iter().take(self.plies.unwrap_or(usize::MAX)) {
            game.try_play(mv).expect("the move has been played before");
        }
        match (game.outcome(), self.plies) {
            (None, _) => self.openings.push(text::line(&game)),
            (Some(_), Some(_)) => self.finished += 1,
            (Some(outcome), None) => return Err(outcome.ending),
        }
        Ok(())
    }
}

/// Reads an SFEN, a FEN, a line of EPD or a `position` line, up to a `#`.
fn parse_line(line: &str, variant: Variant) -> Result<Option<Game>, GameTextError> {
    if let Some(fen) = without_operations(line) {
        return text::read(&fen, variant).map(Some);
    }
    let line = line.split('#').next().unwrap_or_default();
    if matches!(line.trim(), "" | "position") {
        return Ok(None);
    }
    // Of a row of `raion sample` only the first column counts. Other tabs are spaces.
    let row = line.split_once('\t').filter(|_| !line.contains("moves"));
    let first_column = row.and_then(|(sfen, _)| text::read(sfen, variant).ok());
    first_column.map_or_else(|| text::read(line, variant), Ok).map(Some)
}

/// The position in a line of EPD that has operations, such as `bm Sb3#; id "one";`.
fn without_operations(line: &str) -> Option<String> {
    let (head, _) = line.split_once(';')?;
    let is_opcode = |word: &&str| word.starts_with(char::is_alphabetic);
    let words: Vec<_> = head.split_whitespace().collect();
    let length = words.iter().skip(2).position(is_opcode).map_or(words.len(), |at| at + 2);
    let fen = words[..length].join(" ");
    let is_epd = fen::is_unmistakable(&fen) && !fen.contains('#');
    (is_epd && words.get(length) != Some(&"moves")).then_some(fen)
}
