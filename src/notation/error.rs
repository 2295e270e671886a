use thiserror::Error;

use super::MoveError;
use super::sfen::SfenError;
use crate::position::{IllegalMove, SetupError};

/// The most moves in one line of a record. The longest real games have a few hundred.
pub const MAX_MOVES: usize = 10_000;

/// Why a position or a move was refused.
///
/// ```
/// use raion::{Error, Game, IllegalMove, Variant};
///
/// let refusal = Game::new(Variant::Dobutsu).parse_move("C*1c");
/// assert!(matches!(refusal, Err(Error::IllegalMove(IllegalMove::NotInHand(_)))));
/// ```
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The text is not an SFEN or a FEN.
    #[error(transparent)]
    Sfen(#[from] SfenError),
    /// The pieces are not a position of the game.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The text names no move on this board.
    #[error(transparent)]
    MoveText(MoveError),
    /// The move breaks a rule.
    #[error(transparent)]
    IllegalMove(#[from] IllegalMove),
    /// A record's line has its end already.
    #[error("a move follows the end of the game")]
    MoveAfterEnd,
    /// A record's line has no room for another move.
    #[error("the game has more than {MAX_MOVES} moves, the limit for a record")]
    TooManyMoves,
}

impl From<MoveError> for Error {
    fn from(fault: MoveError) -> Self {
        match fault {
            MoveError::Illegal(illegal) => Self::IllegalMove(illegal),
            other => Self::MoveText(other),
        }
    }
}
