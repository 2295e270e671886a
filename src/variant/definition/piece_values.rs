//! What each piece is worth: as its game's extras say, or else by how it moves.

use std::cell::LazyCell;

use super::draft::Draft;
use super::pieces::Face;
use crate::types::{Color, Geometry, PieceKind};
use crate::variant::{Movement, PieceValues, Rules};

/// The chance that a slide gets past a square.
const OPENNESS: f64 = 0.72;

pub fn of(draft: &Draft, rules: &Rules, faces: &[Face]) -> PieceValues {
    let mut values = PieceValues([0; _]);
    let pieces = faces.chunk_by(|one, other| one.kind.base() == other.kind.base());
    for piece in pieces.filter(|piece| piece[0].kind != PieceKind::KING) {
        let estimates = LazyCell::new(|| estimate(rules, piece));
        for (index, face) in piece.iter().enumerate() {
            let given = draft.said_of(face.symbol, "pieceValues").and_then(|it| it.parse().ok());
            values.0[face.kind.index()] = given.unwrap_or_else(|| estimates[index] as i16);
        }
    }
    values
}

/// A piece's two faces. Each has a share in the other if it can become it.
fn estimate(rules: &Rules, piece: &[Face]) -> [f64; 2] {
    let alone = |face: &Face| 30.0 + 100.0 * mobility(rules.geometry, face.rules.moves);
    let base = alone(&piece[0]);
    let promoted = piece.get(1).map_or(base, alone);
    if rules.promotion.is_reversible {
        [0.6 * base + 0.4 * promoted, 0.4 * base + 0.6 * promoted]
    } else {
        [base + 0.05 * (promoted - base).max(0.0), promoted]
    }
}

/// The moves from an average square of a board with other pieces on it. Forward ones count most.
fn mobility(geometry: Geometry, moves: Movement) -> f64 {
    let mut total = 0.0;
    for from in geometry.squares() {
        let leaps = moves.leap_targets(geometry, Color::First, from);
        for to in moves.targets(geometry, Color::First, from) {
            let is_leap = leaps >> to.index() & 1 != 0;
            let passed = if is_leap { 0 } else { geometry.distance(from, to) - 1 };
            let weight =
                if geometry.coord(to).rank < geometry.coord(from).rank { 1.15 } else { 0.85 };
            total += (0..passed).fold(weight, |chance, _| chance * OPENNESS);
        }
    }
    (total / geometry.area() as f64).min(15.0)
}
