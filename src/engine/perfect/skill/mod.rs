//! Weaker play. Like a person, a level sees a forced result only so far ahead, and where it sees
//! none it takes what looks good.

#[cfg(test)]
mod tests;

use fastrand::Rng;

use super::instinct;
use crate::position::Board;
use crate::search::Line;
use crate::types::Score;
use crate::variant::Rules;

/// How many plies ahead each level sees a win or a loss on its best moves. On its worst it sees
/// half as far.
const HORIZONS: [u16; 20] = [2, 2, 3, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 24, 30, 38, 48, 64, 96];

/// Which of `lines` a player of `level`, below full strength, takes.
pub fn pick<R: Rules>(board: &Board<R>, lines: &[Line], level: u8, rng: &mut Rng) -> usize {
    let furthest = HORIZONS[usize::from(level)];
    let horizon = rng.u16(furthest.div_ceil(2)..=furthest);
    let plies = (level / 4) as i8;
    // In hundredths of a chick: at the lowest level a whole piece may escape notice.
    let vagueness = 10 * i32::from(22 - level);

    let mut appeal = |line: &Line| match line.score {
        Score::Win(distance) | Score::Loss(distance) if distance <= horizon => line.score,
        _ => Score::Estimate(instinct::rate(board, line.moves[0], plies) + rng.i32(0..vagueness)),
    };
    (0..lines.len()).max_by_key(|&index| appeal(&lines[index])).unwrap_or_default()
}
