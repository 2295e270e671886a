//! What each piece is worth: as its game's extras say, or else by how it moves.

use std::cell::LazyCell;

use super::draft::Draft;
use super::pieces::Face;
use crate::types::{Color, Piece, PieceKind};
use crate::variant::{Modality, PieceValues, Rules};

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
    let alone = |face: &Face| {
        let by = |modality| mobility(rules, face.kind, modality);
        let quiet = by(Modality::Quiet);
        let captures = if face.rules.moves.is_divergent() { by(Modality::Capture) } else { quiet };
        30.0 + 100.0 * quiet.midpoint(captures)
    };
    let base = alone(&piece[0]);
    let promoted = piece.get(1).map_or(base, alone);
    if rules.promotion.is_reversible {
        [0.6 * base + 0.4 * promoted, 0.4 * base + 0.6 * promoted]
    } else {
        [base + 0.05 * (promoted - base).max(0.0), promoted]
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
