//! A file of openings, one on each line.

use std::fs::File;
use std::io;
use std::path::Path;

use thiserror::Error;

use super::text;
use crate::notation::{GameTextError, LineError, Lines, printable};
use crate::position::{Ending, Game};
use crate::variant::Variant;

#[derive(Debug, Error)]
#[error("{path}: {cause}")]
pub struct FileError {
    path: String,
    cause: Cause,
}

#[derive(Debug, Error)]
enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {0}: {1}")]
    Line(usize, LineFault),
    #[error("the file holds no opening")]
    Empty,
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

/// At least one opening, each as a [`text::line`].
pub fn read(path: &Path, variant: Variant) -> Result<Vec<String>, FileError> {
    let openings = File::open(path).map_err(Cause::from).and_then(|file| parse(file, variant));
    openings.map_err(|cause| FileError { path: printable(&path.to_string_lossy()), cause })
}

fn parse(file: File, variant: Variant) -> Result<Vec<String>, Cause> {
    let mut openings = Vec::new();
    for (number, line) in (1..).zip(Lines::of_file(file)) {
        let opening = line.map_err(LineFault::from).and_then(|line| parse_line(&line, variant));
        openings
            .extend(opening.map_err(|fault| Cause::Line(number, fault))?.as_ref().map(text::line));
    }
    if openings.is_empty() { Err(Cause::Empty) } else { Ok(openings) }
}

/// Reads an SFEN, a FEN or a `position` line, up to a `#`.
fn parse_line(line: &str, variant: Variant) -> Result<Option<Game>, LineFault> {
    let line = line.split('#').next().unwrap_or_default();
    if matches!(line.trim(), "" | "position") {
        return Ok(None);
    }
    // Of a row of `raion sample` only the first column counts. Other tabs are spaces.
    let row = line.split_once('\t').filter(|_| !line.contains("moves"));
    let first_column = row.and_then(|(sfen, _)| text::read(sfen, variant).ok());
    let game = first_column.map_or_else(|| text::read(line, variant), Ok)?;
    game.outcome().map_or(Ok(Some(game)), |outcome| Err(LineFault::Over(outcome.ending)))
}
