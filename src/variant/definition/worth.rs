//! What a piece is worth, from how it moves.

use crate::types::{Color, Geometry};
use crate::variant::Movement;

/// The chance that a slide gets past a square.
const OPENNESS: f64 = 0.72;

/// A piece's two faces, in hundredths of a pawn. Each has a share in the other if it can become it.
pub fn of(
    geometry: Geometry,
    base: Movement,
    promoted: Option<Movement>,
    is_reversible: bool,
) -> (i16, i16) {
    let [base, promoted] =
        [base, promoted.unwrap_or(base)].map(|it| 30.0 + 100.0 * mobility(geometry, it));
    let (base, promoted) = if is_reversible {
        (0.6 * base + 0.4 * promoted, 0.4 * base + 0.6 * promoted)
    } else {
        (base + 0.05 * (promoted - base).max(0.0), promoted)
    };
    (base as i16, promoted as i16)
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
