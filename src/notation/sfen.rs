//! SFEN for a board of any size: `gle/1c1/1C1/ELG b - 1`.

use thiserror::Error;

use super::fen::{self, FenError};
use super::pieces::{write_board, write_hand};
use super::{Excerpt, Letters, SetupText};
use crate::position::Setup;
use crate::types::Color;
use crate::variant::placement::{Placement, PlacementError};

/// Why a text is not an SFEN.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum SfenError {
    #[error("the SFEN has no {0}")]
    MissingField(&'static str),
    #[error(transparent)]
    Placement(#[from] PlacementError),
    #[error("the side to move is {0}, not b or w")]
    BadTurn(Excerpt),
    #[error("the move number {0} is not a whole number below 2^32")]
    BadMoveNumber(Excerpt),
    #[error("unexpected {0} after the SFEN")]
    Trailing(Excerpt),
    #[error(transparent)]
    Fen(Box<FenError>),
}

impl From<FenError> for SfenError {
    fn from(fault: FenError) -> Self {
        Self::Fen(Box::new(fault))
    }
}

/// Reads an SFEN, whose move number may be missing. A FEN that cannot be mistaken for an SFEN is
/// read too.
pub fn parse(text: &str) -> Result<SetupText, SfenError> {
    if fen::is_unmistakable(text) {
        return Ok(fen::parse(text, None)?);
    }
    parse_strictly(text)
}

/// Reads only an SFEN.
pub fn parse_strictly(text: &str) -> Result<SetupText, SfenError> {
    let mut fields = text.split_whitespace();
    let mut field = |name| fields.next().ok_or(SfenError::MissingField(name));

    let mut setup = SetupText::new(Placement::parse(field("board")?, "-")?);
    setup.turn = match field("side to move")? {
        "b" => Color::First,
        "w" => Color::Second,
        other => return Err(SfenError::BadTurn(other.into())),
    };
    setup.placement.read_hands(field("hand (write - for none)")?)?;
    if let Some(number) = fields.next() {
        setup.move_number = number.parse().map_err(|_| SfenError::BadMoveNumber(number.into()))?;
    }
    fields.next().map_or(Ok(setup), |extra| Err(SfenError::Trailing(extra.into())))
}

pub fn write(setup: &Setup, letters: Letters) -> String {
    let turn = if setup.turn == Color::First { 'b' } else { 'w' };
    let hands = Color::ALL.map(|color| write_hand(setup, color, letters)).concat();
    let hands = if hands.is_empty() { "-" } else { &hands };
    format!("{} {turn} {hands} {}", write_board(setup, letters), setup.move_number)
}
