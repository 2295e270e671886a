//! Weaker play. Like a person, a level sees a forced result only so far ahead, and where it sees
//! none it takes what looks good. A low level often does not look at all.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use fastrand::Rng;

use super::oracle::distance;
use super::shallow_search::ShallowSearch;
use crate::engine::handicap::{careless, lapses};
use crate::position::Position;
use crate::search::Line;
use crate::types::Score;

/// How many plies ahead each level sees a win or a loss on its best moves. On its worst it sees
/// half as far.
const HORIZONS: [u16; 20] = [3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 5, 7, 10, 13, 17, 22, 28, 36, 48, 70];

/// How far each level looks for what is good, on average, in tenths of a ply. A whole ply more
/// would be too large a step.
const DEPTHS: [i8; 20] = [0, 0, 0, 0, 2, 4, 6, 8, 10, 13, 16, 20, 25, 30, 33, 37, 40, 40, 40, 40];

/// Which of `lines`, best first, a player of `level`, below full strength, takes.
pub fn pick(
    shallow: &mut ShallowSearch,
    position: &Position,
    lines: &[Line],
    level: u8,
    rng: &mut Rng,
) -> usize {
    if lapses(level, rng) {
        return careless(lines, level == 0, rng);
    }
    let furthest = HORIZONS[usize::from(level)];
    let horizon = rng.u16(furthest.div_ceil(2)..=furthest);
    let plies = (DEPTHS[usize::from(level)] + rng.i8(0..10)) / 10;
    // In hundredths of a pawn: at a low level a whole piece may escape notice.
    let vagueness = 10 * i32::from(22 - level);

    let appeal = |&index: &usize| {
        let Line { score, ref moves } = lines[index];
        if distance(score).is_none_or(|distance| distance > horizon) {
            let looks = shallow.rate(position, moves[0], plies) + rng.i32(0..vagueness);
            return (Score::Estimate(looks), Reverse(0));
        }
        // Of the wins without a distance, only the first is sure to make progress.
        (score, Reverse(if matches!(score, Score::Estimate(_)) { index } else { 0 }))
    };
    (0..lines.len()).max_by_key(appeal).unwrap_or_default()
}
