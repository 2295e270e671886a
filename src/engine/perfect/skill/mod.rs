//! Weaker play. Like a person, a level sees a forced result only so far ahead, and where it sees
//! none it takes what looks good. A low level often does not look at all.

#[cfg(test)]
mod tests;

use fastrand::Rng;

use super::shallow_search;
use crate::engine::handicap::{careless, lapses};
use crate::position::Board;
use crate::search::Line;
use crate::types::Score;
use crate::variant::Ruleset;

/// How many plies ahead each level sees a win or a loss on its best moves. On its worst it sees
/// half as far.
const HORIZONS: [u16; 20] = [3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 5, 7, 10, 13, 17, 22, 28, 36, 48, 70];

/// How far each level looks for what is good, on average, in tenths of a ply. A whole ply more
/// would be too large a step.
const DEPTHS: [i8; 20] = [0, 0, 0, 0, 2, 4, 6, 8, 10, 13, 16, 20, 25, 30, 33, 37, 40, 40, 40, 40];

/// Which of `lines` a player of `level`, below full strength, takes.
pub fn pick<R: Ruleset>(board: &Board<R>, lines: &[Line], level: u8, rng: &mut Rng) -> usize {
    if lapses(level, rng) {
        return careless(lines, level == 0, rng);
    }
    let furthest = HORIZONS[usize::from(level)];
    let horizon = rng.u16(furthest.div_ceil(2)..=furthest);
    let plies = (DEPTHS[usize::from(level)] + rng.i8(0..10)) / 10;
    // In hundredths of a chick: at a low level a whole piece may escape notice.
    let vagueness = 10 * i32::from(22 - level);

    let mut appeal = |line: &Line| match line.score {
        Score::Win(distance) | Score::Loss(distance) if distance <= horizon => line.score,
        _ => Score::Estimate(
            shallow_search::rate(board, line.moves[0], plies) + rng.i32(0..vagueness),
        ),
    };
    (0..lines.len()).max_by_key(|&index| appeal(&lines[index])).unwrap_or_default()
}
