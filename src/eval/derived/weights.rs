//! The weights of the [terms](Term), in hundredths of a pawn. `raion train weights` fits them.

use super::Term;
use crate::variant::{Goal, Rules};

pub type Weights = [i32; Term::COUNT];

/// For checkmate on a cramped board and on a roomy one, for giving check, and for capture.
pub const SETS: [Weights; 4] = include!("weights.in");

/// The squares of the two boards between which the first two sets are blended.
const CRAMPED: f32 = 20.0;
const ROOMY: f32 = 64.0;

/// A game's share in each of the [`SETS`].
pub fn mixture(rules: &Rules) -> [f32; 4] {
    let room = ((rules.geometry.area() as f32 - CRAMPED) / (ROOMY - CRAMPED)).clamp(0.0, 1.0);
    let by_check = match rules.goal {
        Goal::Capture => return [0.0, 0.0, 0.0, 1.0],
        Goal::Checkmate => 0.0,
        Goal::Checks(needed) => 2.0 / (f32::from(needed.0[0]) + f32::from(needed.0[1])),
    };
    [(1.0 - room) * (1.0 - by_check), room * (1.0 - by_check), by_check, 0.0]
}

/// The weights of a game that has these `shares` in the `sets`.
pub fn blend(sets: &[[f32; Term::COUNT]; 4], shares: [f32; 4]) -> [f32; Term::COUNT] {
    std::array::from_fn(|term| sets.iter().zip(shares).map(|(set, share)| set[term] * share).sum())
}
