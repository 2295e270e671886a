//! Why a move is refused, in a player's words. The generator alone decides that it is.

use thiserror::Error;

use super::{Board, Ending};
use crate::types::{Action, Coord, Move, Piece, PieceKind, Square};
use crate::variant::{Names, Ruleset};

/// The rule that a move breaks. Pieces go by their names in the game being played.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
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
    OutOfReach(&'static str, String),
    #[error("the {0} moves as {1}")]
    OutOfBorrowedReach(&'static str, String),
    #[error("the {0} must keep to its own part of the board, and {1} is outside it")]
    OutsideRegion(&'static str, Coord),
    #[error("the player's own {0} is on {1}")]
    OwnPieceOnTarget(&'static str, Coord),
    #[error("{} {} cannot promote", article(.0), .0)]
    NeverPromotes(&'static str),
    #[error("{} {} promotes only on a move into, within or out of the promotion zone", article(.0), .0)]
    PromotionOutsideZone(&'static str),
    #[error("the {0} must promote there, since it could never move again")]
    MustPromote(&'static str),
    #[error("the {0} must be turned over on that move")]
    MustTurn(&'static str),
    #[error("{} {} is turned over only when it captures", article(.0), .0)]
    TurnWithoutCapture(&'static str),
    #[error("{} {} there could never move again", article(.0), .0)]
    DeadEnd(&'static str),
    #[error("it leaves the {0} in check")]
    LeavesCheck(&'static str),
    #[error("there is no {0} in hand")]
    NotInHand(&'static str),
    #[error("{0} is occupied, and a drop needs an empty square")]
    DropOnPiece(Coord),
    #[error("no piece may be dropped on the far rank")]
    DropOnFarRank,
    #[error("no piece may be dropped on {0}")]
    DropOutsideRegion(Coord),
    #[error("{} {} dropped there could never move", article(.0), .0)]
    DeadDrop(&'static str),
    #[error("the player already has an unpromoted {0} on file {1}")]
    DoubledPawn(&'static str, u8),
    #[error("file {1} has as many of the player's {0}s as a drop may bring it")]
    FullFile(&'static str, u8),
    #[error("a {0} may not be dropped to give mate")]
    PawnDropMate(&'static str),
}

fn article(noun: &str) -> &'static str {
    if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" }
}

impl<R: Ruleset> Board<R> {
    /// What is wrong with `mv`, which stays on the board but is not playable.
    pub(super) fn fault_of(&self, mv: Move, names: &'static Names) -> IllegalMove {
        // A referee may play on past the limit of quiet moves, so that is never the fault.
        let outcome = self.outcome().filter(|it| it.ending != Ending::NoProgress);
        match (outcome, mv.action()) {
            (Some(outcome), _) => IllegalMove::GameOver(outcome.ending),
            (None, Action::Step { from, to, turns }) => self.fault_of_step(from, to, turns, names),
            (None, Action::Drop { kind, to }) => self.fault_of_drop(kind, to, names),
        }
    }

    fn fault_of_step(
        &self,
        from: Square,
        to: Square,
        turns: bool,
        names: &'static Names,
    ) -> IllegalMove {
        let (rules, us) = (self.rules(), self.turn());
        let Some(piece) = self.piece_at(from) else {
            return IllegalMove::EmptyOrigin(rules.geometry.coord(from));
        };
        let name = names.piece(piece.kind());
        let touches_zone = rules.in_zone(us, from) || rules.in_zone(us, to);
        let lacks_capture = rules.promotion.needs_capture && self.piece_at(to).is_none();
        let may_turn = rules.turns(piece.kind()) && touches_zone && !lacks_capture;
        if piece.color() != us {
            IllegalMove::OpponentsPiece(name, rules.geometry.coord(from))
        } else if !rules.region(piece).contains(to) {
            IllegalMove::OutsideRegion(name, rules.geometry.coord(to))
        } else if !self.reaches(piece, from, to) {
            let role = self.role(piece, from).kind();
            let moves = rules.moves(role).describe();
            if role == piece.kind() {
                IllegalMove::OutOfReach(name, moves)
            } else {
                let lender = format!("the {} behind it, which {moves}", names.piece(role));
                IllegalMove::OutOfBorrowedReach(name, lender)
            }
        } else if let Some(own) = self.piece_at(to).filter(|other| other.color() == us) {
            IllegalMove::OwnPieceOnTarget(names.piece(own.kind()), rules.geometry.coord(to))
        } else if turns && !rules.turns(piece.kind()) {
            IllegalMove::NeverPromotes(name)
        } else if turns && !touches_zone {
            IllegalMove::PromotionOutsideZone(name)
        } else if turns && lacks_capture {
            IllegalMove::TurnWithoutCapture(name)
        } else if !turns && rules.bans_as_dead(piece, to) {
            if may_turn { IllegalMove::MustPromote(name) } else { IllegalMove::DeadEnd(name) }
        } else if !turns && (may_turn && rules.promotion.is_forced || rules.bars(piece, to)) {
            IllegalMove::MustTurn(name)
        } else {
            IllegalMove::LeavesCheck(names.piece(PieceKind::KING))
        }
    }

    fn reaches(&self, piece: Piece, from: Square, to: Square) -> bool {
        if self.is_irregular() {
            self.destinations(piece, from, self.tables().board).contains(to)
        } else {
            self.attacks(piece, from, self.occupied()).contains(to)
        }
    }

    fn fault_of_drop(&self, kind: PieceKind, to: Square, names: &'static Names) -> IllegalMove {
        let (rules, us) = (self.rules(), self.turn());
        let (name, coord) = (names.piece(kind), rules.geometry.coord(to));
        let (piece, region) = (Piece::new(us, kind), rules.drops.region[us]);
        let most_per_file = rules.pieces.get(kind.base()).and_then(|held| held.most_per_file);
        let is_full = |&most: &u8| !self.open_files(Piece::new(us, kind.base()), most).contains(to);
        if !rules.drops(kind) || self.held(us, kind) == 0 {
            IllegalMove::NotInHand(name)
        } else if self.piece_at(to).is_some() {
            IllegalMove::DropOnPiece(coord)
        } else if !region.contains(to) && region == rules.geometry.band(1, u8::MAX)[us] {
            IllegalMove::DropOnFarRank
        } else if !region.contains(to) {
            IllegalMove::DropOutsideRegion(coord)
        } else if !rules.region(piece).contains(to) {
            IllegalMove::OutsideRegion(name, coord)
        } else if !rules.allows_drop(piece, to) {
            IllegalMove::DeadDrop(name)
        } else if let Some(most) = most_per_file.filter(is_full) {
            let fault = if most == 1 { IllegalMove::DoubledPawn } else { IllegalMove::FullFile };
            fault(name, coord.file + 1)
        } else if self.after(Move::drop(kind, to)).checkers(us).is_empty() {
            IllegalMove::PawnDropMate(name)
        } else {
            IllegalMove::LeavesCheck(names.piece(PieceKind::KING))
        }
    }
}
