//! Moves as KIF writes them: `７六歩(77)`, `同　角成(88)`, `５五角打`.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of, space0};
use nom::combinator::{opt, value};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::words::{self, FILES, NUMERALS};
use crate::notation::record::error::MoveFault;
use crate::notation::{Letters, MoveError, MoveText};
use crate::position::{Game, Position};
use crate::types::{Action, Coord, Move, PieceKind};

pub fn write(position: &Position, mv: Move, previous: Option<Move>) -> String {
    let geometry = position.spec().geometry;
    let to = geometry.coord(mv.to());
    let target = if previous.map(Move::to) == Some(mv.to()) {
        "同　".into()
    } else {
        String::from_iter([FILES[usize::from(to.file)], NUMERALS[usize::from(to.rank)]])
    };
    let name = words::name_in_move(position.spec(), position.mover(mv).kind());
    match mv.action() {
        Action::Drop { .. } => format!("{target}{name}打"),
        Action::Step { from, promotes, .. } => {
            let (from, promotion) = (geometry.coord(from), if promotes { "成" } else { "" });
            format!("{target}{name}{promotion}({}{})", from.file + 1, from.rank + 1)
        }
    }
}

/// A move as it was written, before it is held against a position.
#[derive(Clone, Copy, Debug)]
pub struct KifMove {
    /// `None` for `同`, the square of the move before.
    to: Option<Coord>,
    kind: PieceKind,
    promotes: bool,
    origin: Origin,
}

#[derive(Clone, Copy, Debug)]
enum Origin {
    Square(Coord),
    Hand,
    /// Left out, as people do who type a record.
    Unstated,
}

impl KifMove {
    pub fn parse(input: &str) -> IResult<&str, Self> {
        let same = || (one_of("同仝"), space0);
        let to = alt(((coord, opt(same())).map(|(to, _)| Some(to)), value(None, same())));
        // These tell apart pieces that can reach the same square, which the origin does too.
        let directions = (opt(one_of("右左直")), opt(one_of("上引寄行入")));
        let promotes = alt((value(false, alt((tag("不成"), tag("生")))), value(true, tag("成"))));
        let origin = alt((
            value(Origin::Hand, alt((tag("打(00)"), tag("打"), tag("(00)")))),
            preceded(space0, delimited(char('('), coord, char(')'))).map(Origin::Square),
        ));
        (to, words::piece, directions, opt(promotes), opt(origin))
            .map(|(to, kind, _, promotes, origin)| Self {
                to,
                kind,
                promotes: promotes.unwrap_or(false),
                origin: origin.unwrap_or(Origin::Unstated),
            })
            .parse(input)
    }

    /// The playable move of the game's position that this stands for.
    pub fn resolve(self, game: &Game) -> Result<Move, MoveFault> {
        let (position, spec) = (game.position(), game.position().spec());
        let previous = game.moves().last().map(|mv| spec.geometry.coord(mv.to()));
        let to = self.to.or(previous).ok_or(MoveFault::NoPreviousMove)?;
        let from = match self.origin {
            Origin::Square(from) => Some(from),
            Origin::Hand => None,
            Origin::Unstated => self.only_origin(position, to)?,
        };
        let named = spec.piece_name(self.kind);
        let Some(from) = from else {
            if self.kind.is_promoted() || self.promotes {
                return Err(MoveFault::Unreachable(named));
            }
            let letter = Letters::Shogi.letter(self.kind);
            return Ok(MoveText::Drop { letter, to }.resolve(position)?);
        };
        let found = spec.geometry.square(from).and_then(|square| position.piece_at(square));
        if let Some(other) = found.filter(|piece| piece.kind() != self.kind) {
            let found = spec.piece_name(other.kind());
            return Err(MoveFault::OtherPiece { square: from, found, named });
        }
        Ok(MoveText::Step { from, to, promotes: self.promotes }.resolve(position)?)
    }

    /// Where the one piece of this kind that can go to `to` stands; `None` is the hand.
    fn only_origin(self, position: &Position, to: Coord) -> Result<Option<Coord>, MoveFault> {
        let (geometry, name) = (position.spec().geometry, position.spec().piece_name(self.kind));
        let target = geometry.square(to).ok_or(MoveError::OffBoard(to, geometry))?;
        let moves = position.playable_moves();
        let mut origins = moves.iter().filter_map(|&mv| match mv.action() {
            Action::Step { from, to, .. } if to == target => {
                (position.mover(mv).kind() == self.kind).then(|| geometry.coord(from))
            }
            _ => None,
        });
        match origins.next() {
            Some(from) if origins.any(|other| other != from) => Err(MoveFault::Ambiguous(name)),
            None if !position.hand(position.turn()).has(self.kind) => {
                Err(MoveFault::Unreachable(name))
            }
            origin => Ok(origin),
        }
    }
}

fn coord(input: &str) -> IResult<&str, Coord> {
    (words::digit, words::digit)
        .map(|(file, rank)| Coord { file: file - 1, rank: rank - 1 })
        .parse(input)
}
