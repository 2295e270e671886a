//! Weaker play without a table. A level looks only so far ahead, and is vague about which of the
//! best few moves is the better. The lapses of the low levels on 3x4 are the same with a table.

use fastrand::Rng;

use super::options::FULL_SKILL;
use crate::position::Position;
use crate::search::Line;
use crate::tablebase::TableId;
use crate::types::Score;

/// The percentage of its moves that each of the low levels makes without a look.
const LAPSES: [u8; 10] = [100, 95, 75, 56, 40, 27, 17, 11, 6, 3];

/// The percentage of wins in one that level 0 overlooks. No other level does.
const OVERSIGHTS: u8 = 25;

/// Which of `lines` a player of `level` takes on 3x4, if this move is one of its lapses.
pub fn lapse(lines: &[Line], level: u8, rng: &mut Rng) -> Option<usize> {
    if rng.u8(0..100) >= *LAPSES.get(usize::from(level))? {
        return None;
    }
    let is_alert = level > 0 || rng.u8(0..100) >= OVERSIGHTS;
    let win = lines.iter().position(|line| is_alert && line.score == Score::Win(1));
    win.or_else(|| rng.choice(0..lines.len()))
}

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

    /// Moves the level's choice to the front of `lines`, which are best first. Lapses apart, it
    /// never passes over a forced win that it has seen, nor walks into a forced loss.
    pub fn choose(self, position: &Position, lines: &mut [Line], rng: &mut Rng) {
        // A child's first game may begin before its table is there.
        if TableId::of(position).is_ok()
            && let Some(chosen) = lapse(lines, self.level, rng)
        {
            return lines[..=chosen].rotate_right(1);
        }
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
    use crate::position::Game;
    use crate::variant::Variant::{self, Dobutsu, Shogi};

    fn choices(variant: Variant, level: u8, scores: &[Score]) -> HashSet<Score> {
        let position = *Game::new(variant).position();
        let choose = |seed| {
            let mut lines: Vec<_> =
                scores.iter().map(|&score| Line { score, moves: Vec::new() }).collect();
            Handicap::of(level).unwrap().choose(&position, &mut lines, &mut Rng::with_seed(seed));
            lines[0].score
        };
        (0..200).map(choose).collect()
    }

    #[test]
    fn a_low_level_overlooks_a_piece_but_not_a_mate() {
        let (best, worse) = (Score::Estimate(0), Score::Estimate(-500));
        assert_eq!(choices(Shogi, 0, &[best, worse, Score::Loss(2)]), [best, worse].into());
        assert_eq!(
            choices(Shogi, 0, &[Score::Win(1), Score::Win(3), best]),
            [Score::Win(1)].into()
        );
        assert_eq!(choices(Shogi, 16, &[best, worse]), [best].into());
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
