//! SFEN for a board of any size: `gle/1c1/1C1/ELG b - 1`.

use std::fmt::Write;

use thiserror::Error;

use super::fen::{self, FenError};
use super::{Excerpt, Letters, SetupText};
use crate::position::Setup;
use crate::types::{Color, Piece};
use crate::variant::placement::{Placement, PlacementError};

/// Why a text is not an SFEN.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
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

pub fn write_board(setup: &Setup, letters: Letters) -> String {
    let (geometry, symbol) =
        (setup.geometry(), |piece| letters.symbol(setup.rules(), piece).to_string());
    let write_row = |rank| {
        let cells: Vec<_> = geometry.row(rank).map(|square| setup.cells[square.index()]).collect();
        let runs = cells.chunk_by(|left, right| left.is_none() && right.is_none());
        runs.map(|run| run[0].map_or_else(|| run.len().to_string(), symbol)).collect::<String>()
    };
    (0..geometry.ranks).map(write_row).collect::<Vec<_>>().join("/")
}

/// One player's part of the third field; nothing for an empty hand.
pub fn write_hand(setup: &Setup, color: Color, letters: Letters) -> String {
    let mut text = String::new();
    for (kind, count) in setup.hands[color].iter() {
        if count > 1 {
            let _ = write!(text, "{count}");
        }
        let _ = write!(text, "{}", letters.symbol(setup.rules(), Piece::new(color, kind)));
    }
    text
}
