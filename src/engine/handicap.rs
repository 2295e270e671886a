//! Weaker play without a table. A level looks only so far ahead, and is vague about which of the
//! best few moves is the better. The lapses of the low levels are the same with a table.

use fastrand::Rng;

use crate::position::Position;
use crate::search::Line;
use crate::types::Score;

pub const FULL_SKILL: u8 = 20;

/// The percentage of its moves that each of the low levels makes without a look.
const LAPSES: [u8; 10] = [100, 95, 75, 56, 40, 27, 17, 11, 6, 3];

/// The percentage of wins in one that level 0 overlooks on 3x4, or with a table. No other level does.
const OVERSIGHTS: u8 = 25;

/// Whether a player of `level` makes its next move without a look.
pub fn lapses(level: u8, rng: &mut Rng) -> bool {
    let roll = rng.u8(0..100);
    LAPSES.get(usize::from(level)).is_some_and(|&share| roll < share)
}

/// Which of `lines` a lapse takes: a win in one, or else any.
pub fn careless(lines: &[Line], may_overlook: bool, rng: &mut Rng) -> usize {
    let is_alert = !may_overlook || rng.u8(0..100) >= OVERSIGHTS;
    let win = lines.iter().position(|line| is_alert && line.score == Score::Win(1));
    win.or_else(|| rng.choice(0..lines.len())).unwrap_or_default()
}

/// How a level makes one move.
pub struct Handicap {
    level: u8,
    is_lapse: bool,
    rng: Rng,
}

impl Handicap {
    /// `None` at full strength.
    pub fn of(level: u8, seed: u64) -> Option<Self> {
        let mut rng = Rng::with_seed(seed);
        (level < FULL_SKILL).then(|| Self { level, is_lapse: lapses(level, &mut rng), rng })
    }

    /// The plies that it looks ahead.
    pub fn depth(&self) -> u32 {
        if self.is_lapse { 1 } else { 1 + u32::from(self.level) / 2 }
    }

    /// How many of the best moves it chooses from.
    pub fn candidates(&self) -> usize {
        if self.is_lapse { usize::MAX } else { 1 + usize::from(FULL_SKILL - self.level) }
    }

    /// Moves its choice to the front of `lines`, which are best first. Lapses apart, it never
    /// passes over a forced win that it has seen, nor walks into a forced loss.
    pub fn choose(mut self, position: &Position, lines: &mut [Line]) {
        let (candidates, rng) = (0..lines.len().min(self.candidates()), &mut self.rng);
        if self.is_lapse {
            let may_overlook = self.level == 0 && position.variant().is_classic_3x4();
            let chosen = careless(lines, may_overlook, rng);
            return lines[..=chosen].rotate_right(1);
        }
        let vagueness = 4 * i32::from(FULL_SKILL - self.level).pow(2);
        let mut appeal = |line: &Line| match line.score {
            Score::Estimate(centipawns) => Score::Estimate(centipawns + rng.i32(0..vagueness)),
            score => score,
        };
        if let Some(chosen) = candidates.rev().max_by_key(|&index| appeal(&lines[index])) {
            lines[..=chosen].rotate_right(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::position::Game;
    use crate::variant::Variant::{self, Dobutsu, Shogi};

    fn choices(variant: Variant, level: u8, scores: &[Score]) -> HashSet<Score> {
        let position = *Game::new(variant).position();
        let choose = |seed| {
            let mut lines: Vec<_> =
                scores.iter().map(|&score| Line { score, moves: Vec::new() }).collect();
            Handicap::of(level, seed).unwrap().choose(&position, &mut lines);
            lines[0].score
        };
        (0..200).map(choose).collect()
    }

    #[test]
    fn a_level_overlooks_a_piece_and_a_low_one_any_danger_but_none_a_mate_in_one() {
        let (best, worse, loss) = (Score::Estimate(0), Score::Estimate(-300), Score::Loss(2));
        assert_eq!(choices(Shogi, 0, &[best, worse, loss]), [best, worse, loss].into());
        assert_eq!(choices(Shogi, 10, &[best, worse, loss]), [best, worse].into());
        assert_eq!(choices(Shogi, 16, &[best, worse]), [best].into());
        assert_eq!(
            choices(Shogi, 0, &[Score::Win(1), Score::Win(3), best]),
            [Score::Win(1)].into()
        );
    }

    #[test]
    fn on_3x4_a_low_level_leaves_its_lion_to_be_taken_and_only_the_lowest_spares_one() {
        let (win, quiet, loss) = (Score::Win(1), Score::Estimate(0), Score::Loss(2));
        assert_eq!(choices(Dobutsu, 0, &[win, loss]), [win, loss].into());
        assert_eq!(choices(Dobutsu, 1, &[win, loss]), [win].into());
        assert_eq!(choices(Dobutsu, 1, &[quiet, loss]), [quiet, loss].into());
        assert_eq!(choices(Dobutsu, 10, &[quiet, loss]), [quiet].into());
    }
}
