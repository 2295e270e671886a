//! Why a move is refused, in a player's words. The generator alone decides that it is.

use thiserror::Error;

use super::{Board, Ending};
use crate::types::{Action, Coord, Move, Piece, PieceKind, Square};
use crate::variant::{Drops, Rules};

/// The rule that a move breaks. Pieces go by their names in the game being played.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum IllegalMove {
    #[error("the game is over ({0})")]
    GameOver(Ending),
    #[error("it leaves the board")]
    OffBoard,
    #[error("there is no piece on {0}")]
    EmptyOrigin(Coord),
    #[error("the {0} on {1} is the opponent's")]
    OpponentsPiece(&'static str, Coord),
    #[error("{} {} {}", article(.0), .0, .1)]
    OutOfReach(&'static str, &'static str),
    #[error("the player's own {0} is on {1}")]
    OwnPieceOnTarget(&'static str, Coord),
    #[error("{} {} cannot promote", article(.0), .0)]
    NeverPromotes(&'static str),
    #[error("{} {} promotes only on a move into, within or out of the promotion zone", article(.0), .0)]
    PromotionOutsideZone(&'static str),
    #[error("the {0} must promote there, since it could never move again")]
    MustPromote(&'static str),
    #[error("it leaves the {0} in check")]
    LeavesCheck(&'static str),
    #[error("there is no {0} in hand")]
    NotInHand(&'static str),
    #[error("{0} is occupied, and a drop needs an empty square")]
    DropOnPiece(Coord),
    #[error("no piece may be dropped on the far rank")]
    DropOnFarRank,
    #[error("{} {} dropped there could never move", article(.0), .0)]
    DeadDrop(&'static str),
    #[error("the player already has an unpromoted {0} on file {1}")]
    DoubledPawn(&'static str, u8),
    #[error("a {0} may not be dropped to give mate")]
    PawnDropMate(&'static str),
}

fn article(noun: &str) -> &'static str {
    if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" }
}

impl<R: Rules> Board<R> {
    /// Accepts any of the [`Board::playable_moves`], and says what is wrong with any other.
    pub fn check_move(&self, mv: Move) -> Result<(), IllegalMove> {
        let is_on_board = |square: Square| square.index() < R::SPEC.geometry.area();
        if !mv.origin().is_none_or(is_on_board) || !is_on_board(mv.to()) {
            return Err(IllegalMove::OffBoard);
        }
        if self.is_playable(mv) {
            return Ok(());
        }
        Err(match (self.outcome(), mv.action()) {
            (Some(outcome), _) => IllegalMove::GameOver(outcome.ending),
            (None, Action::Step { from, to, promotes }) => self.fault_of_step(from, to, promotes),
            (None, Action::Drop { kind, to }) => self.fault_of_drop(kind, to),
        })
    }

    fn fault_of_step(&self, from: Square, to: Square, promotes: bool) -> IllegalMove {
        let (spec, us) = (R::SPEC, self.turn());
        let Some(piece) = self.piece_at(from) else {
            return IllegalMove::EmptyOrigin(spec.geometry.coord(from));
        };
        let name = spec.piece_name(piece.kind());
        if piece.color() != us {
            IllegalMove::OpponentsPiece(name, spec.geometry.coord(from))
        } else if !Self::attacks(piece, from, self.occupied()).contains(to) {
            IllegalMove::OutOfReach(name, spec.movement(piece.kind()).describe())
        } else if let Some(own) = self.piece_at(to).filter(|other| other.color() == us) {
            IllegalMove::OwnPieceOnTarget(spec.piece_name(own.kind()), spec.geometry.coord(to))
        } else if promotes && !spec.promotes(piece.kind()) {
            IllegalMove::NeverPromotes(name)
        } else if promotes && !spec.in_zone(us, from) && !spec.in_zone(us, to) {
            IllegalMove::PromotionOutsideZone(name)
        } else if !promotes && spec.is_dead_end(piece, to) {
            IllegalMove::MustPromote(name)
        } else {
            IllegalMove::LeavesCheck(spec.piece_name(PieceKind::King))
        }
    }

    fn fault_of_drop(&self, kind: PieceKind, to: Square) -> IllegalMove {
        let (spec, us) = (R::SPEC, self.turn());
        let (name, coord) = (spec.piece_name(kind), spec.geometry.coord(to));
        if !self.hand(us).has(kind) {
            IllegalMove::NotInHand(name)
        } else if self.piece_at(to).is_some() {
            IllegalMove::DropOnPiece(coord)
        } else if spec.drops == Drops::NotOnFarRank {
            IllegalMove::DropOnFarRank
        } else if spec.is_dead_end(Piece::new(us, kind), to) {
            IllegalMove::DeadDrop(name)
        } else if kind == PieceKind::Pawn && !self.pawnless_files(us).contains(to) {
            IllegalMove::DoubledPawn(name, coord.file + 1)
        } else if self.after(Move::drop(kind, to)).checkers(us).is_empty() {
            IllegalMove::PawnDropMate(name)
        } else {
            IllegalMove::LeavesCheck(spec.piece_name(PieceKind::King))
        }
    }
}
