//! How Japanese notation tells apart like pieces that reach one square: 左, 直, 右, 上, 寄, 引.

use std::cmp::Ordering;

use crate::position::{IllegalMove, Position};
use crate::types::{Color, Move, Piece, PieceKind, Square};
use crate::variant::Movement;

/// Where the piece comes from, as its owner sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lateral {
    Left,
    Straight,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Forward,
    Sideways,
    Backward,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Relative {
    pub side: Option<Lateral>,
    pub motion: Option<Motion>,
}

impl Relative {
    /// The least that singles out the piece of `mv`, by the Japan Shogi Association's rules.
    pub fn of(position: &Position, mv: Move) -> Self {
        let Some(from) = mv.origin() else { return Self::default() };
        let kind = position.mover(mv).kind();
        let mut others = approaches(position, kind, mv.to());
        others.retain(|other| other.from != from);
        let own = Approach::new(position, from, mv.to());
        let Some(rival) = others.iter().find(|other| other.motion == own.motion) else {
            return Self { side: None, motion: others.first().map(|_| own.motion) };
        };
        // A horse or a dragon is left or right of its twin, and any other piece of its target.
        let is_twin =
            [Movement::HORSE, Movement::DRAGON].contains(&position.rules().movement(kind));
        let side = match own.leftward.cmp(&if is_twin { rival.leftward } else { 0 }) {
            Ordering::Greater => Lateral::Left,
            Ordering::Equal => Lateral::Straight,
            Ordering::Less => Lateral::Right,
        };
        let shares_side =
            side != Lateral::Straight && others.iter().any(|other| other.leftward == own.leftward);
        Self { side: Some(side), motion: shares_side.then_some(own.motion) }
    }

    /// The squares of the mover's pieces of this kind that reach `to` in this way.
    pub fn origins(self, position: &Position, kind: PieceKind, to: Square) -> Vec<Square> {
        let mut found = approaches(position, kind, to);
        let implied = (self.side == Some(Lateral::Straight)).then_some(Motion::Forward);
        found.retain(|one| self.motion.or(implied).is_none_or(|motion| motion == one.motion));
        let files = found.iter().map(|one| one.leftward);
        let wanted = self.side.and_then(|side| match side {
            Lateral::Left => files.max(),
            Lateral::Straight => Some(0),
            Lateral::Right => files.min(),
        });
        found.retain(|one| wanted.is_none_or(|file| file == one.leftward));
        found.into_iter().map(|one| one.from).collect()
    }
}

/// Whether a drop must say so, because a like piece on the board reaches its square.
pub fn is_contested_drop(position: &Position, mv: Move) -> bool {
    mv.is_drop() && !approaches(position, position.mover(mv).kind(), mv.to()).is_empty()
}

/// Whether `mv` turns down a promotion, or a turn back.
pub fn declines_promotion(position: &Position, mv: Move) -> bool {
    let may_turn =
        |from| position.check_move(Move::turn(position.mover(mv), from, mv.to())).is_ok();
    !mv.turns() && mv.origin().is_some_and(may_turn)
}

struct Approach {
    from: Square,
    /// How many files to the left of its target the piece stands.
    leftward: i8,
    motion: Motion,
}

impl Approach {
    fn new(position: &Position, from: Square, to: Square) -> Self {
        let [start, end] = [from, to].map(|square| position.rules().geometry.coord(square));
        let view = if position.turn() == Color::First { 1 } else { -1 };
        let motion = match (view * (start.rank as i8 - end.rank as i8)).cmp(&0) {
            Ordering::Greater => Motion::Forward,
            Ordering::Equal => Motion::Sideways,
            Ordering::Less => Motion::Backward,
        };
        Self { from, leftward: view * (start.file as i8 - end.file as i8), motion }
    }
}

/// A piece that is pinned counts too.
fn approaches(position: &Position, kind: PieceKind, to: Square) -> Vec<Approach> {
    let reaches = |&from: &Square| {
        position.piece_at(from) == Some(Piece::new(position.turn(), kind))
            && matches!(
                position.check_move(Move::step(from, to, false)),
                Ok(())
                    | Err(IllegalMove::MustPromote(..)
                        | IllegalMove::MustTurn(..)
                        | IllegalMove::LeavesCheck(..))
            )
    };
    let origins = position.rules().geometry.squares().filter(reaches);
    origins.map(|from| Approach::new(position, from, to)).collect()
}
