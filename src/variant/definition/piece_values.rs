//! What each piece is worth: as its game's extras say, or else by how it moves.

use super::draft::Draft;
use super::pieces::Face;
use crate::types::{Color, Geometry, PieceKind};
use crate::variant::{Movement, PieceValues, Rules};

/// The chance that a slide gets past a square.
const OPENNESS: f64 = 0.72;

pub fn of(draft: &Draft, rules: &Rules, faces: &[Face]) -> PieceValues {
    let mut values = PieceValues([0; _]);
    for face in faces.iter().filter(|face| face.kind != PieceKind::KING) {
        let given = draft.said_of(face.symbol, "pieceValues").and_then(|it| it.parse().ok());
        values.0[face.kind.index()] = given.unwrap_or_else(|| estimate(rules, face.kind));
    }
    values
}

/// Each face of a piece has a share in the other if it can become it.
fn estimate(rules: &Rules, kind: PieceKind) -> i16 {
    let promoted = Some(kind.promoted()).filter(|&it| rules.has(it)).unwrap_or(kind);
    let [base, promoted] = [kind.base(), promoted]
        .map(|face| 30.0 + 100.0 * mobility(rules.geometry, rules.movement(face)));
    let value = match (rules.promotion.is_reversible, kind.is_promoted()) {
        (true, false) => 0.6 * base + 0.4 * promoted,
        (true, true) => 0.4 * base + 0.6 * promoted,
        (false, false) => base + 0.05 * (promoted - base).max(0.0),
        (false, true) => promoted,
    };
    value as i16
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
