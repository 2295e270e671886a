//! Moves as USI writes them: `2c2b`, `2b2a+`, `C*3c`.

use std::fmt;

use nom::branch::alt;
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{all_consuming, opt};
use nom::sequence::separated_pair;
use nom::{IResult, Parser};
use thiserror::Error;

use super::Letters;
use crate::position::{IllegalMove, Position};
use crate::types::{Action, Coord, Geometry, Move, PieceKind};

/// A move as it was written, before it is held against any position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveText {
    Step { from: Coord, to: Coord, promotes: bool },
    Drop { letter: char, to: Coord },
}

/// Why a text is not a move of a position.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum MoveError {
    #[error("a move is written like 2c2b, 2b2a+ or C*3c")]
    Syntax,
    #[error("{0} is not on the {1} board")]
    OffBoard(Coord, Geometry),
    #[error("{0} is not a piece that can be dropped")]
    NotDroppable(char),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

impl MoveText {
    pub fn new(mv: Move, geometry: Geometry, letters: Letters) -> Self {
        let to = geometry.coord(mv.to());
        match mv.action() {
            Action::Step { from, promotes, .. } => {
                Self::Step { from: geometry.coord(from), to, promotes }
            }
            Action::Drop { kind, .. } => {
                Self::Drop { letter: letters.on(geometry).letter(kind), to }
            }
        }
    }

    pub fn parse(text: &str) -> Result<Self, MoveError> {
        let step = (coord, coord, opt(one_of("+="))).map(|(from, to, mark)| Self::Step {
            from,
            to,
            promotes: mark == Some('+'),
        });
        let drop = separated_pair(satisfy(|letter| letter.is_ascii_alphabetic()), char('*'), coord)
            .map(|(letter, to)| Self::Drop { letter, to });
        let parsed = all_consuming(alt((step, drop))).parse(text);
        parsed.map(|(_, mv)| mv).map_err(|_| MoveError::Syntax)
    }

    /// The playable move of `position` that this text stands for.
    pub fn resolve(self, position: &Position) -> Result<Move, MoveError> {
        let (spec, geometry) = (position.spec(), position.spec().geometry);
        let square = |coord| geometry.square(coord).ok_or(MoveError::OffBoard(coord, geometry));
        let mv = match self {
            Self::Step { from, to, promotes } => {
                let (from, to) = (square(from)?, square(to)?);
                // On 3x4 a chick has no choice, so clients may leave out the plus.
                let must = |piece| spec.has_try() && spec.is_dead_end(piece, to);
                Move::step(from, to, promotes || position.piece_at(from).is_some_and(must))
            }
            Self::Drop { letter, to } => match Letters::read(letter, geometry) {
                Some((kind, _)) if PieceKind::IN_HAND.contains(&kind) => {
                    Move::drop(kind, square(to)?)
                }
                _ => return Err(MoveError::NotDroppable(letter)),
            },
        };
        position.check_move(mv)?;
        Ok(mv)
    }

    /// The alphabet that a drop is written in.
    pub fn letters(self, geometry: Geometry) -> Option<Letters> {
        let Self::Drop { letter, .. } = self else { return None };
        Letters::read(letter, geometry).map(|(_, letters)| letters)
    }
}

impl fmt::Display for MoveText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step { from, to, promotes: false } => write!(f, "{from}{to}"),
            Self::Step { from, to, promotes: true } => write!(f, "{from}{to}+"),
            Self::Drop { letter, to } => write!(f, "{letter}*{to}"),
        }
    }
}

fn coord(input: &str) -> IResult<&str, Coord> {
    (satisfy(|file| matches!(file, '1'..='9')), satisfy(|rank| matches!(rank, 'a'..='i')))
        .map(|(file, rank)| Coord { file: file as u8 - b'1', rank: rank as u8 - b'a' })
        .parse(input)
}
