use thiserror::Error;

use super::{MAX_BYTES, MAX_MOVES};
use crate::notation::{Excerpt, GameTextError, MoveError};
use crate::position::SetupError;
use crate::types::Coord;

/// Why a file is not a record.
#[derive(Debug, Error, PartialEq, Eq)]
pub enum RecordError {
    #[error("the file is larger than {} MiB, the limit for a record", MAX_BYTES >> 20)]
    TooLarge,
    #[error("the file is empty")]
    Empty,
    #[error("line {0}: {1}")]
    Line(usize, Fault),
}

/// What is wrong with one line.
#[derive(Debug, Error, PartialEq, Eq)]
pub enum Fault {
    #[error("the text is not UTF-8, UTF-16 or Shift-JIS")]
    Encoding,
    #[error("expected KIF or a USI position line, found {0}")]
    UnknownFormat(Excerpt),
    #[error("these moves are in the KI2 format; save the game as KIF")]
    Ki2,
    #[error("record format {0} needs a later version of Raion")]
    LaterFormat(Excerpt),
    #[error("the game has more than {MAX_MOVES} moves, the limit for a record")]
    TooManyMoves,
    #[error("a second game starts here; a KIF file holds one")]
    SecondGame,
    #[error("{0} is not a game or a handicap that Raion knows, and there is no diagram")]
    UnknownStart(Excerpt),
    #[error("cannot read {0} in the hand")]
    BadHand(Excerpt),
    #[error("cannot read {0} in the diagram")]
    BadRow(Excerpt),
    #[error("the diagram has {0} rows, not 4, 6 or 9")]
    RowCount(usize),
    #[error("this row of the diagram has {found} squares, not {files}")]
    RowLength { found: usize, files: u8 },
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("cannot read {0} as a move, which is written like ７六歩(77) or ５五角打")]
    BadMove(Excerpt),
    #[error("expected move {expected}, found move {found}")]
    MoveNumber { expected: u64, found: u32 },
    #[error("a move follows the end of the game")]
    MoveAfterEnd,
    #[error("{0} is illegal: {1}")]
    Move(Excerpt, MoveFault),
    #[error(transparent)]
    Usi(#[from] GameTextError),
}

/// Why a KIF move does not fit its position.
#[derive(Debug, Error, PartialEq, Eq)]
pub enum MoveFault {
    #[error("同 means the square of the move before, and there is none")]
    NoPreviousMove,
    #[error("the piece on {square} is the {found}, not the {named}")]
    OtherPiece { square: Coord, found: &'static str, named: &'static str },
    #[error("more than one {0} can go there, so the move needs its origin, like (77)")]
    Ambiguous(&'static str),
    #[error("no {0} can go there")]
    Unreachable(&'static str),
    #[error(transparent)]
    Rules(#[from] MoveError),
}

impl Fault {
    pub fn at(self, line: usize) -> RecordError {
        RecordError::Line(line, self)
    }
}
