//! A move as any format writes it, before it is held against a position.

use super::error::MoveFault;
use super::relative::Relative;
use crate::notation::{Letters, Mark, MoveError, MoveText};
use crate::position::{IllegalMove, Position};
use crate::types::{Color, Coord, Move, PieceKind, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenMove {
    pub player: Option<Color>,
    /// `None` for `同`, the square of the move before.
    pub to: Option<Coord>,
    pub kind: PieceKind,
    /// `None` where `kind` is the piece as it ends the move.
    pub promotes: Option<bool>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Square(Coord),
    Hand,
    /// The one piece that fits, on the board or else in the hand.
    Implied(Relative),
}

impl WrittenMove {
    /// A playable move, in full.
    pub fn of(position: &Position, mv: Move) -> Self {
        let coord = |square| position.rules().geometry.coord(square);
        Self {
            player: Some(position.turn()),
            to: Some(coord(mv.to())),
            kind: position.mover(mv).kind(),
            promotes: Some(mv.turns()),
            origin: mv.origin().map_or(Origin::Hand, |from| Origin::Square(coord(from))),
        }
    }

    /// The playable move that this stands for, after a move to `previous`.
    pub fn resolve(self, position: &Position, previous: Option<Coord>) -> Result<Move, MoveFault> {
        if self.player.is_some_and(|player| player != position.turn()) {
            return Err(MoveFault::OutOfTurn(position.turn()));
        }
        let to = self.to.or(previous).ok_or(MoveFault::NoPreviousMove)?;
        match self.origin {
            Origin::Square(from) => self.step(position, from, to),
            Origin::Hand => self.drop(position, to),
            Origin::Implied(relative) => self.implied(position, relative, to),
        }
    }

    /// With all that the position tells of an illegal move, so that any format can spell it.
    pub fn completed(self, position: Option<&Position>) -> Self {
        let Some(position) = position else {
            return Self { promotes: self.promotes.or(Some(false)), ..self };
        };
        let geometry = position.rules().geometry;
        let origin = match (self.origin, self.to.and_then(|to| geometry.square(to))) {
            (Origin::Implied(way), Some(to)) => match way.origins(position, self.kind, to)[..] {
                [from] => Origin::Square(geometry.coord(from)),
                [] if way == Relative::default() && self.promotes != Some(true) => Origin::Hand,
                _ => self.origin,
            },
            _ => self.origin,
        };
        let found = match origin {
            Origin::Square(from) => geometry.square(from).and_then(|at| position.piece_at(at)),
            _ => None,
        };
        let promotes = self.promotes.unwrap_or_else(|| {
            self.kind.is_promoted() && found.is_some_and(|it| it.kind() == self.kind.base())
        });
        let kind = if promotes { self.kind.base() } else { self.kind };
        let kind = if self.promotes.is_some() { self.kind } else { kind };
        Self { kind, promotes: Some(promotes), origin, ..self }
    }

    fn step(self, position: &Position, from: Coord, to: Coord) -> Result<Move, MoveFault> {
        let rules = position.rules();
        let found = rules.geometry.square(from).and_then(|square| position.piece_at(square));
        let found = found.map_or(self.kind, |piece| piece.kind());
        let promotes = self.promotes.unwrap_or(found != self.kind && found.promoted() == self.kind);
        if found != self.kind && !(promotes && found.promoted() == self.kind) {
            let [found, named] = [found, self.kind].map(|kind| position.names().piece(kind));
            return Err(MoveFault::OtherPiece { square: from, found, named });
        }
        let mark = if promotes { Mark::Plus } else { Mark::None };
        Ok(MoveText::Step { from, to, mark }.resolve(position)?)
    }

    fn drop(self, position: &Position, to: Coord) -> Result<Move, MoveFault> {
        if !position.rules().drops(self.kind) || self.promotes == Some(true) {
            return Err(MoveFault::Unreachable(position.names().piece(self.kind)));
        }
        Ok(MoveText::Drop { symbol: Letters::Own.of_kind(position.names(), self.kind), to }
            .resolve(position)?)
    }

    /// Programs differ on whether a pinned piece counts, so the one legal reading is taken.
    fn implied(self, position: &Position, way: Relative, to: Coord) -> Result<Move, MoveFault> {
        let (geometry, name) = (position.rules().geometry, position.names().piece(self.kind));
        if let Some(outcome) = position.outcome().filter(|_| position.playable_moves().is_empty()) {
            return Err(MoveError::from(IllegalMove::GameOver(outcome.ending)).into());
        }
        let target = geometry.square(to).ok_or(MoveError::OffBoard(to, geometry))?;
        let step = |from: Square| self.step(position, geometry.coord(from), to);
        let origins = way.origins(position, self.kind, target).into_iter();
        let (mut legal, mut illegal): (Vec<_>, Vec<_>) = origins.map(step).partition(Result::is_ok);
        if legal.len() > 1 {
            return Err(MoveFault::Ambiguous(name));
        }
        // A piece that could move there, if only it promoted, is not the one in the hand.
        let is_pinned = |reading: &Result<_, _>| {
            matches!(
                reading,
                Err(MoveFault::Rules(MoveError::Illegal(IllegalMove::LeavesCheck(..))))
            )
        };
        let may_drop = way == Relative::default()
            && position.hand(position.turn()).has(self.kind)
            && illegal.iter().all(is_pinned);
        match (legal.pop(), may_drop.then(|| self.drop(position, to))) {
            (Some(mv), _) | (None, Some(mv @ Ok(_))) => mv,
            (None, dropped) => {
                illegal.pop().or(dropped).unwrap_or(Err(MoveFault::Unreachable(name)))
            }
        }
    }
}
