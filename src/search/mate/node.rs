//! One position's moves, and how their results add up to its own.

use super::memory::Key;
use super::packed_hand::PackedHand;
use super::status::{Escape, FOREVER, Mate, ProofNumbers, Status};
use crate::position::Board;
use crate::types::{Action, Move};
use crate::variant::Ruleset;

/// A move, and what is known of the position after it.
#[derive(Clone, Copy, Debug)]
pub struct Child {
    pub mv: Move,
    pub key: Key,
    pub status: Status,
    /// Moves of a family mostly share their fate, so they are tried and counted one at a time.
    pub family: u16,
}

/// Drops between king and checker are a family for each square. A pawn, bishop or rook that
/// declines to promote is of a family with the promotion.
pub fn family<R: Ruleset>(board: &Board<R>, mv: Move, is_attacker: bool) -> u16 {
    match mv.action() {
        Action::Drop { to, .. } if !is_attacker => to.index() as u16,
        Action::Step { from, to, .. }
            if board.classes().gains_by_promoting(board.mover(mv).kind()) =>
        {
            Move::step(from, to, false).to_bits()
        }
        _ => mv.to_bits(),
    }
}

/// Large numbers mostly count the same positions, reached in another order, again and again. So
/// they add up only this far each, and beyond it the largest stands for all.
const DISTINCT_POSITIONS: u64 = 400;

/// The open children of a position, as its mover sees them.
pub struct Survey {
    /// The child that looks easiest to succeed with.
    pub best: usize,
    best_effort: ProofNumbers,
    /// The proof number of the next best.
    runner_up: u64,
    /// The disproof number of them all, in two parts: see [`DISTINCT_POSITIONS`].
    distinct: u64,
    shared: u64,
}

impl Survey {
    /// `None` once a child succeeds or all have failed. `children` are sorted by family.
    pub fn of(children: &[Child], is_attacker: bool) -> Option<Self> {
        let (mut best, mut best_effort) = (None, ProofNumbers::UNLIMITED);
        let (mut runner_up, mut distinct, mut shared) = (u64::MAX, 0, 0);
        let mut counted_family = None;
        for (index, child) in children.iter().enumerate() {
            if child.status.favours(is_attacker) {
                return None;
            }
            let Status::Open(numbers) = child.status else { continue };
            if counted_family.replace(child.family) == Some(child.family) {
                continue;
            }
            let numbers = numbers.for_mover(is_attacker);
            distinct += numbers.disproof.min(DISTINCT_POSITIONS);
            shared = shared.max(numbers.disproof.saturating_sub(DISTINCT_POSITIONS));
            runner_up = runner_up.min(numbers.proof.max(best_effort.proof));
            if numbers.proof < best_effort.proof {
                (best, best_effort) = (Some(index), numbers);
            }
        }
        Some(Self { best: best?, best_effort, runner_up, distinct, shared })
    }

    pub fn numbers(&self) -> ProofNumbers {
        ProofNumbers { proof: self.best_effort.proof, disproof: self.distinct + self.shared }
    }

    /// How far the best child may be searched before another is better or `limit` is reached.
    pub fn allowance(&self, limit: ProofNumbers) -> ProofNumbers {
        // Staying a little longer than is due saves going back and forth between two children.
        let patience = self.runner_up.saturating_add(1 + self.runner_up / 4);
        let others = match self.best_effort.disproof {
            own @ ..DISTINCT_POSITIONS => self.distinct - own + self.shared,
            _ => self.distinct - DISTINCT_POSITIONS,
        };
        ProofNumbers { proof: limit.proof.min(patience), disproof: limit.disproof - others }
    }
}

/// The verdict on a position with the attacker to move, whose `children` decide it.
pub fn attack_verdict<R: Ruleset>(board: &Board<R>, children: &[Child]) -> Status {
    let hand_before = |mv: Move, hand: PackedHand| match board.piece_at(mv.to()) {
        Some(captured) => hand.without(PackedHand::one(board, captured.kind())),
        None if mv.is_drop() => hand.plus(PackedHand::one(board, board.mover(mv).kind())),
        None => hand,
    };
    if let Some((mv, mate)) = mates(children).min_by_key(|(_, mate)| mate.plies) {
        return Status::Mate(Mate { plies: mate.plies + 1, hand: hand_before(mv, mate.hand) });
    }
    // A kind that the attacker lacks would have given other checks.
    let [own, other] = hands(board);
    let unchecked = Escape::on_any_line(FOREVER, own.plus(other).found_in(own));
    Status::Escape(escapes(children).fold(unchecked, |all, (mv, escape)| Escape {
        plies: all.plies.min(escape.plies.saturating_add(1)),
        hand: all.hand.intersection(hand_before(mv, escape.hand)),
        returns_to: all.returns_to.min(escape.returns_to),
    }))
}

/// The verdict on a position with the defender to move, whose `children` decide it.
pub fn defence_verdict<R: Ruleset>(board: &Board<R>, children: &[Child]) -> Status {
    let [own, attacker] = hands(board);
    if let Some((_, escape)) = escapes(children).max_by_key(|(_, it)| (it.returns_to, it.plies)) {
        let hand = escape.hand.intersection(own.plus(attacker));
        return Status::Escape(Escape { plies: escape.plies.saturating_add(1), hand, ..escape });
    }
    // A kind that the defender lacks would have been another way to block.
    let hand = if can_be_blocked(board) { attacker.missing_from(own) } else { PackedHand::EMPTY };
    Status::Mate(mates(children).fold(Mate { plies: 0, hand }, |all, (_, mate)| Mate {
        plies: all.plies.max(mate.plies + 1),
        hand: all.hand.union(mate.hand),
    }))
}

fn mates(children: &[Child]) -> impl Iterator<Item = (Move, Mate)> {
    children.iter().filter_map(|child| match child.status {
        Status::Mate(mate) => Some((child.mv, mate)),
        _ => None,
    })
}

fn escapes(children: &[Child]) -> impl Iterator<Item = (Move, Escape)> {
    children.iter().filter_map(|child| match child.status {
        Status::Escape(escape) => Some((child.mv, escape)),
        _ => None,
    })
}

/// The mover's hand, and the other.
fn hands<R: Ruleset>(board: &Board<R>) -> [PackedHand; 2] {
    [board.turn(), !board.turn()].map(|color| PackedHand::of(board, color))
}

fn can_be_blocked<R: Ruleset>(board: &Board<R>) -> bool {
    let checkers = board.checkers(board.turn());
    match (board.king(board.turn()), checkers.first()) {
        // One drop may spoil a hop, or block two checks.
        _ if board.is_irregular() => true,
        (Some(king), Some(checker)) if !checkers.has_several() => {
            !board.blocking_squares(king, checker).is_empty()
        }
        _ => false,
    }
}

pub fn sort_by_family(children: &mut [Child]) {
    children.sort_by_key(|child| child.family);
}
