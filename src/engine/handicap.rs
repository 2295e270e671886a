//! Weaker play without a table. A level looks only so far ahead, and is vague about which of the
//! best few moves is the better.

use fastrand::Rng;

use super::options::FULL_SKILL;
use crate::search::Line;
use crate::types::Score;

#[derive(Clone, Copy)]
pub struct Handicap {
    level: u8,
}

impl Handicap {
    /// `None` at full strength.
    pub fn of(level: u8) -> Option<Self> {
        (level < FULL_SKILL).then_some(Self { level })
    }

    /// The plies that the level looks ahead.
    pub fn depth(self) -> u32 {
        1 + u32::from(self.level) / 2
    }

    /// How many of the best moves it chooses from.
    pub fn candidates(self) -> usize {
        1 + usize::from(FULL_SKILL - self.level)
    }

    /// Moves the level's choice to the front of `lines`, which are best first. It never passes
    /// over a forced win that it has seen, nor walks into a forced loss.
    pub fn choose(self, lines: &mut [Line], rng: &mut Rng) {
        let vagueness = 4 * i32::from(FULL_SKILL - self.level).pow(2);
        let mut appeal = |line: &Line| match line.score {
            Score::Estimate(centipawns) => Score::Estimate(centipawns + rng.i32(0..vagueness)),
            score => score,
        };
        let candidates = 0..lines.len().min(self.candidates());
        if let Some(chosen) = candidates.rev().max_by_key(|&index| appeal(&lines[index])) {
            lines[..=chosen].rotate_right(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn choices(level: u8, scores: &[Score]) -> HashSet<Score> {
        let choose = |seed| {
            let mut lines: Vec<_> =
                scores.iter().map(|&score| Line { score, moves: Vec::new() }).collect();
            Handicap::of(level).unwrap().choose(&mut lines, &mut Rng::with_seed(seed));
            lines[0].score
        };
        (0..200).map(choose).collect()
    }

    #[test]
    fn a_low_level_overlooks_a_piece_but_not_a_mate() {
        let (best, worse) = (Score::Estimate(0), Score::Estimate(-500));
        assert_eq!(choices(0, &[best, worse, Score::Loss(2)]), [best, worse].into());
        assert_eq!(choices(0, &[Score::Win(1), Score::Win(3), best]), [Score::Win(1)].into());
        assert_eq!(choices(16, &[best, worse]), [best].into());
    }
}
