//! Moves as USI writes them: `2c2b`, `2b2a+`, `C*3c`.

use std::fmt;

use nom::branch::alt;
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{all_consuming, opt};
use nom::sequence::separated_pair;
use nom::{IResult, Parser};
use thiserror::Error;

use crate::position::{IllegalMove, Position};
use crate::types::{Action, Coord, Geometry, Move, Square};
use crate::variant::{Letters, Symbol, Variant, placement};

/// A move as it was written, before it is held against any position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveText {
    Step { from: Coord, to: Coord, mark: Mark },
    Drop { symbol: Symbol, to: Coord },
}

/// What follows a step's squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    None,
    /// A promotion, or on lishogi any turn of the piece.
    Plus,
    /// A demotion.
    Minus,
}

impl Mark {
    /// XBoard marks a declined promotion with `=`.
    pub fn parse(input: &str) -> IResult<&str, Self> {
        let mark = |mark| match mark {
            Some('+') => Self::Plus,
            Some('-') => Self::Minus,
            _ => Self::None,
        };
        opt(one_of("+-=")).map(mark).parse(input)
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::None => "",
            Self::Plus => "+",
            Self::Minus => "-",
        })
    }
}

/// Why a text is not a move of a position.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum MoveError {
    #[error("a move is written like 2c2b, 2b2a+ or C*3c")]
    Syntax,
    #[error("{0} is not on the {1} board")]
    OffBoard(Coord, Geometry),
    #[error("{0} is not a piece that can be dropped")]
    NotDroppable(Symbol),
    #[error("a minus turns a promoted piece back, and there is none on {0}")]
    NotPromoted(Coord),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

impl MoveText {
    pub fn new(mv: Move, game: Variant, letters: Letters) -> Self {
        let (geometry, names) = (game.rules().geometry, game.names());
        let to = geometry.coord(mv.to());
        match mv.action() {
            Action::Step { from, turns, .. } => {
                let mark = match turns {
                    true if mv.demotes() && letters == Letters::Own => Mark::Minus,
                    true => Mark::Plus,
                    false => Mark::None,
                };
                Self::Step { from: geometry.coord(from), to, mark }
            }
            Action::Drop { kind, .. } => Self::Drop { symbol: letters.of_kind(names, kind), to },
        }
    }

    pub fn parse(text: &str) -> Result<Self, MoveError> {
        let step =
            (coord, coord, Mark::parse).map(|(from, to, mark)| Self::Step { from, to, mark });
        let drop = separated_pair(placement::symbol, char('*'), coord)
            .map(|(symbol, to)| Self::Drop { symbol, to });
        let parsed = all_consuming(alt((step, drop))).parse(text);
        parsed.map(|(_, mv)| mv).map_err(|_| MoveError::Syntax)
    }

    /// The playable move of `position` that this text stands for.
    pub fn resolve(self, position: &Position) -> Result<Move, MoveError> {
        let (rules, geometry) = (position.rules(), position.rules().geometry);
        let square = |coord| geometry.square(coord).ok_or(MoveError::OffBoard(coord, geometry));
        let mv = match self {
            Self::Step { from, to, mark } => step(position, square(from)?, square(to)?, mark)?,
            Self::Drop { symbol, to } => match symbol.read(position.names()) {
                Some((piece, _)) if rules.drops(piece.kind()) => {
                    Move::drop(piece.kind(), square(to)?)
                }
                _ => return Err(MoveError::NotDroppable(symbol)),
            },
        };
        position.check_move(mv)?;
        Ok(mv)
    }

    /// The alphabet that it shows, as a move of `position`.
    pub fn letters(self, position: &Position) -> Option<Letters> {
        match self {
            Self::Drop { symbol, .. } => symbol.read(position.names())?.1,
            Self::Step { mark: Mark::None, .. } => None,
            Self::Step { mark: Mark::Minus, .. } => Some(Letters::Own),
            Self::Step { from, mark: Mark::Plus, .. } => {
                let piece = position.piece_at(position.rules().geometry.square(from)?)?;
                piece.kind().is_promoted().then_some(Letters::Lishogi)
            }
        }
    }
}

fn step(position: &Position, from: Square, to: Square, mark: Mark) -> Result<Move, MoveError> {
    let (rules, mover) = (position.rules(), position.turn());
    let Some(piece) = position.piece_at(from).filter(|piece| piece.color() == mover && from != to)
    else {
        return Ok(Move::step(from, to, false));
    };
    let turn = Move::turn(piece, from, to);
    match mark {
        Mark::Minus if !piece.kind().is_promoted() => {
            Err(MoveError::NotPromoted(rules.geometry.coord(from)))
        }
        Mark::Plus | Mark::Minus => Ok(turn),
        // Where the player has no choice, clients may leave out the mark.
        Mark::None if rules.promotion.is_forced && position.check_move(turn).is_ok() => Ok(turn),
        Mark::None => Ok(Move::step(from, to, false)),
    }
}

impl fmt::Display for MoveText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step { from, to, mark } => write!(f, "{from}{to}{mark}"),
            Self::Drop { symbol, to } => write!(f, "{symbol}*{to}"),
        }
    }
}

fn coord(input: &str) -> IResult<&str, Coord> {
    (satisfy(|file| matches!(file, '1'..='9')), satisfy(|rank| matches!(rank, 'a'..='i')))
        .map(|(file, rank)| Coord { file: file as u8 - b'1', rank: rank as u8 - b'a' })
        .parse(input)
}
