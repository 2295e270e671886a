//! The pieces that a table covers, and how many positions they make.

use serde::{Deserialize, Serialize};

use super::kings::pair_count;
use crate::position::Board;
use crate::types::{Color, PieceKind};
use crate::variant::{Rules, Ruleset};

/// How many pieces both players have together of the kind in each slot. The kings do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Material([u8; PieceKind::SLOTS]);

/// Where the pieces are that are not on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OffBoard {
    InHand,
    /// A hand that is never dropped from might as well be empty.
    Captured,
    /// The start has pieces in hand, but no capture adds to them.
    Either,
}

impl OffBoard {
    pub fn of(rules: &Rules) -> Self {
        match (rules.has_drops(), rules.drops.of_captures) {
            (true, true) => Self::InHand,
            (true, false) => Self::Either,
            (false, _) => Self::Captured,
        }
    }
}

impl Material {
    pub fn new(counts: impl IntoIterator<Item = (PieceKind, u8)>) -> Self {
        let mut material = Self::default();
        counts.into_iter().for_each(|(kind, count)| material.0[kind.slot()] = count);
        material
    }

    /// All that the game has.
    pub fn supply(rules: &Rules) -> Self {
        Self::new(PieceKind::IN_HAND.map(|kind| (kind, rules.supply(kind))))
    }

    #[inline]
    pub fn of<R: Ruleset>(board: &Board<R>) -> Self {
        let mut counts = [0; PieceKind::SLOTS];
        if board.rules().has_drops() {
            let [first, second] = Color::ALL.map(|color| board.hand(color).0);
            counts = std::array::from_fn(|slot| first[slot] + second[slot]);
        }
        board.pieces_on(board.occupied()).for_each(|(_, piece)| counts[piece.kind().slot()] += 1);
        counts[PieceKind::KING.slot()] = 0;
        Self(counts)
    }

    pub fn count(self, kind: PieceKind) -> u8 {
        self.0[kind.slot()]
    }

    pub fn total(self) -> usize {
        self.0.iter().copied().map(usize::from).sum()
    }

    /// The unpromoted kinds that it has, with their counts.
    pub fn kinds(self) -> impl Iterator<Item = (PieceKind, u8)> {
        (0..PieceKind::SLOTS).map(PieceKind::in_slot).zip(self.0).filter(|&(_, count)| count > 0)
    }

    pub fn includes(self, other: Self) -> bool {
        self.0.iter().zip(other.0).all(|(&own, others)| own >= others)
    }

    /// In how many ways these pieces can stand on `squares` squares or be off the board.
    pub fn placements(self, rules: &Rules, squares: usize) -> f64 {
        // By the number of pieces on the board, as if their squares were given.
        let mut ways = vec![1.0];
        for (kind, count) in self.kinds() {
            let states: f64 = if rules.has(kind.promoted()) { 4.0 } else { 2.0 };
            let mut with_kind = vec![0.0; ways.len() + usize::from(count)];
            for placed in 0..=usize::from(count) {
                let off_board = (usize::from(count) - placed) as f64;
                let hands = match OffBoard::of(rules) {
                    OffBoard::InHand => off_board + 1.0,
                    OffBoard::Captured => 1.0,
                    OffBoard::Either => (off_board + 1.0) * (off_board + 2.0) / 2.0,
                };
                for (others, way) in ways.iter().enumerate() {
                    with_kind[others + placed] += way
                        * binomial(others + placed, placed)
                        * states.powi(placed as i32)
                        * hands;
                }
            }
            ways = with_kind;
        }
        ways.iter().enumerate().map(|(placed, way)| way * binomial(squares, placed)).sum()
    }

    /// All positions with one player to move, legal or not.
    pub fn positions(self, rules: &Rules) -> f64 {
        f64::from(pair_count(rules)) * self.placements(rules, rules.geometry.area() - 2)
    }
}

pub fn binomial(n: usize, k: usize) -> f64 {
    (0..k).map(|taken| n.saturating_sub(taken) as f64 / (taken + 1) as f64).product()
}
