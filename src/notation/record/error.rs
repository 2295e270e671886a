use std::fmt;

use thiserror::Error;

use super::format::Format;
use super::verdict::Verdict;
pub use crate::notation::error::MAX_MOVES;
use crate::notation::{Excerpt, GameTextError, MoveError};
use crate::position::SetupError;
use crate::types::{Color, Coord};
use crate::variant::Variant;
use crate::variant::definition::DefinitionError;

/// The largest file. A game with analysis on every move has a few hundred KiB.
pub const MAX_BYTES: usize = 8 << 20;
/// The most moves in one game and its variations, which is more than the largest KIF file holds.
pub const MAX_MOVES_IN_ALL: usize = 500_000;
/// How deep variations may lie within each other in JKF, where each level is scanned anew.
pub const MAX_NESTING: usize = 200;
/// The most sections in all the definitions of one file, as in a `variants.ini`.
pub const MAX_SECTIONS: usize = 1000;

/// Why a file is not a record, or a record does not fit a format.
///
/// ```
/// use raion::{Record, RecordError, RecordFault, RecordPlace};
///
/// let refusal = Record::parse("PI\n+\n+7775FU", None);
/// assert!(matches!(refusal, Err(RecordError::At(RecordPlace::Line(3), RecordFault::Move(..)))));
/// ```
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordError {
    /// The file is past the limit of 8 MiB.
    #[error("the file is larger than {} MiB, the limit for a record", MAX_BYTES >> 20)]
    TooLarge,
    /// The file has only white space.
    #[error("the file is empty")]
    Empty,
    /// Something is wrong at one place of the file.
    #[error("{0}: {1}")]
    At(Place, Fault),
    /// The record defines its own game, and that is refused.
    #[error("the rules in the record cannot be played: {0}")]
    Rules(#[from] DefinitionError),
    /// The format cannot hold the record.
    #[error(transparent)]
    Unwritable(#[from] Unwritable),
}

/// Where a fault is. JKF is often one long line, so it goes by its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// Counted from 1.
    Line(usize),
    /// The start position.
    Start,
    /// The move of this number.
    Move(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Start => write!(f, "the start"),
            Self::Move(number) => write!(f, "move {number}"),
        }
    }
}

/// What is wrong at one place.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Fault {
    #[error("the text is not UTF-8, Shift-JIS, EUC-JP, or UTF-16 with a byte-order mark")]
    Encoding,
    #[error("expected KIF, KI2, CSA, JKF, PGN or a USI position line, found {0}")]
    UnknownFormat(Excerpt),
    #[error("neither a start nor a move follows")]
    NoGame,
    #[error("cannot read the JSON as JKF at column {column}: {cause}")]
    Json { cause: String, column: usize },
    #[error("record format {0} needs a later version of Raion")]
    LaterFormat(Excerpt),
    #[error("the game has more than {MAX_MOVES} moves, the limit for a record")]
    TooManyMoves,
    #[error("the variations have more than {MAX_MOVES_IN_ALL} moves, the limit for a record")]
    TooManyMovesInAll,
    #[error("the variations are nested more than {MAX_NESTING} deep, the limit for JKF")]
    TooDeep,
    #[error("the file defines more than {MAX_SECTIONS} games, the limit for a record")]
    TooManyDefinitions,
    #[error("a second game starts here; put a line with only / before it")]
    SecondGame,
    #[error("{0} is not a game or a handicap that Raion knows, and there is no diagram")]
    UnknownStart(Excerpt),
    #[error("{0} is another game, which Raion does not play")]
    OtherGame(Excerpt),
    #[error("the handicap gives up {0} on {1}, where there is none")]
    NotThere(&'static str, Coord),
    #[error("the board has no row P{0}")]
    MissingRow(u8),
    #[error("cannot read {0} in the hand")]
    BadHand(Excerpt),
    #[error("cannot read {0} in the diagram")]
    BadRow(Excerpt),
    #[error("cannot read {0} in the diagram as a piece of {1}")]
    ForeignPiece(Excerpt, Variant),
    #[error("cannot read {0} as the checks that are left, which are written like 3+2")]
    BadChecks(Excerpt),
    #[error("cannot read {0} as a halfmove clock, which is a number of plies")]
    BadClock(Excerpt),
    #[error("the diagram has {0} rows, but {1} is played on {size}", size = .1.rules().geometry)]
    RowCount(usize, Variant),
    #[error("this row of the diagram has {found} squares, not {files}")]
    RowLength { found: usize, files: u8 },
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("cannot read {0} as a move, which is written like {1}")]
    BadMove(Excerpt, &'static str),
    #[error("expected move {expected}, found move {found}")]
    MoveNumber { expected: u64, found: u32 },
    #[error("a move follows the end of the game")]
    MoveAfterEnd,
    #[error("{0} is illegal: {1}")]
    Move(Excerpt, MoveFault),
    #[error("cannot read {0} as a tag, which is written like [Variant \"minishogi\"]")]
    BadTag(Excerpt),
    #[error("this {0} is never closed")]
    Unclosed(char),
    #[error("cannot play {0}: {1}")]
    Algebraic(Excerpt, String),
    #[error(transparent)]
    Usi(#[from] GameTextError),
}

/// Why a written move does not fit its position.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum MoveFault {
    #[error("it is the {0} player's turn")]
    OutOfTurn(Color),
    #[error("it follows an illegal move")]
    AfterIllegalMove,
    #[error("同 means the square of the move before, and there is none")]
    NoPreviousMove,
    #[error("the piece on {square} is the {found}, not the {named}")]
    OtherPiece { square: Coord, found: &'static str, named: &'static str },
    #[error(
        "more than one {0} can go there, so the move needs a word such as 右 or 上, or its origin"
    )]
    Ambiguous(&'static str),
    #[error("no {0} can go there")]
    Unreachable(&'static str),
    #[error(transparent)]
    Rules(#[from] MoveError),
}

/// Why a format cannot hold a record.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Unwritable {
    #[error("{0} holds only {games}, not {1}; a .kif file holds every game", games = .0.games())]
    Game(Format, Variant),
    #[error("{0} cannot say that {1} at this point; a .kif file can")]
    Verdict(Format, Verdict),
    #[error("JKF holds variations to {MAX_NESTING} levels; a .kif file holds any")]
    TooDeep,
    #[error("the file would be larger than {} MiB, the limit for a record", MAX_BYTES >> 20)]
    TooLarge,
}

impl Fault {
    /// Whether the file is refused for it even in a variation, where other faults do no harm.
    pub(crate) fn is_limit(&self) -> bool {
        matches!(self, Self::TooManyMoves | Self::TooManyMovesInAll)
    }

    pub(crate) fn at(self, line: usize) -> RecordError {
        RecordError::At(Place::Line(line), self)
    }
}
