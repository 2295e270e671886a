//! What each piece is worth: as its game's extras say, or else by how it moves.

use super::{Modality, Rules};
use crate::types::{Color, Piece, PieceKind};

/// The chance that a slide gets past a square.
const OPENNESS: f64 = 0.72;

/// The values that a definition states, by kind.
pub type GivenValues = [Option<i16>; PieceKind::COUNT];

/// What each kind fetches in an exchange, in hundredths of a pawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceValues(pub(super) [i16; PieceKind::COUNT]);

impl PieceValues {
    /// Estimates those that are not given.
    pub(super) fn new(rules: &Rules, given: &GivenValues) -> Self {
        Self(std::array::from_fn(|index| {
            let kind = PieceKind::from_index(index);
            let has_value = rules.has(kind) && kind != PieceKind::KING;
            given[index].unwrap_or_else(|| if has_value { estimate(rules, kind) as i16 } else { 0 })
        }))
    }

    /// Zero for the king, and for a kind that the game lacks.
    pub const fn of(&self, kind: PieceKind) -> i16 {
        self.0[kind.index()]
    }
}

/// Each face of a piece has a share in the other if it can become it.
fn estimate(rules: &Rules, kind: PieceKind) -> f64 {
    let alone = |face| {
        let by = |modality| mobility(rules, face, modality);
        let quiet = by(Modality::Quiet);
        let captures = if rules.moves(face).is_divergent() { by(Modality::Capture) } else { quiet };
        30.0 + 100.0 * quiet.midpoint(captures)
    };
    let own = alone(kind);
    let other_face = if kind.is_promoted() { kind.base() } else { kind.promoted() };
    let other = || if rules.has(other_face) { alone(other_face) } else { own };
    if rules.promotion.is_reversible {
        0.6 * own + 0.4 * other()
    } else if kind.is_promoted() {
        own
    } else {
        own + 0.05 * (other() - own).max(0.0)
    }
}

/// The moves from an average square of a board with other pieces on it. Forward ones count most.
fn mobility(rules: &Rules, kind: PieceKind, modality: Modality) -> f64 {
    let (geometry, piece, mut total) = (rules.geometry, Piece::new(Color::First, kind), 0.0);
    for from in geometry.squares() {
        let pattern = rules.pattern::<u128>(piece, from, modality);
        for to in pattern.targets() {
            let weight =
                if geometry.coord(to).rank < geometry.coord(from).rank { 1.15 } else { 0.85 };
            let passed = geometry.distance(from, to) - 1;
            let clear = |squares| (0..squares).fold(weight, |chance, _| chance * OPENNESS);
            let screened = |places: u8| f64::from(places) * (1.0 - OPENNESS) * clear(passed - 1);
            total += match to {
                _ if pattern.leaps.contains(to) => weight,
                _ if (pattern.slides | pattern.lame_leaps).contains(to) => clear(passed),
                _ => screened(if pattern.hops.contains(to) { passed } else { 1 }),
            };
        }
    }
    (total / geometry.area() as f64).min(15.0)
}
