//! Whether a game can begin where its definition says.

use thiserror::Error;

use super::{Board, Ending, Setup, SetupError};
use crate::types::Color;
use crate::variant::{Definition, Prepared};

#[derive(Debug, Error)]
pub enum StartError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("each player needs a king")]
    MissingKing,
    #[error("the game is over before it begins ({0})")]
    Over(Ending),
}

/// It needs no [`Variant`](crate::Variant), so a game that fails is never kept.
pub fn check_start(game: &Definition) -> Result<(), StartError> {
    let prepared = Prepared::new(game);
    let board = Board::new(prepared.universal(), &Setup::start(game)?)?;
    if Color::ALL.iter().any(|&color| board.king(color).is_none()) {
        return Err(StartError::MissingKing);
    }
    board.outcome().map_or(Ok(()), |outcome| Err(StartError::Over(outcome.ending)))
}
