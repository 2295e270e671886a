//! Fits the weights of the derived evaluation to scored games, by logistic regression.

use std::collections::HashSet;
use std::path::PathBuf;

use super::archive::{self, ArchiveError, ScoredGame};
use super::targets::for_each_target;
use super::{DEFAULT_LAMBDA, expected_score};
use crate::eval::derived::{Measurer, SETS, Term, UNIT, Weights, blend, mixture};
use crate::eval::network::VALUE_UNIT;
use crate::position::Position;
use crate::variant::Variant;

const STEPS: usize = 400;
const STEP_SIZE: f32 = 3.0;

/// The pull back to the weights that the fit starts from, so that a rare term stays sensible.
const RIDGE: f32 = 2e-7;

/// Quiet positions of one variant, each with its mover's expected score.
struct Lesson {
    variant: Variant,
    measurer: Measurer,
    shares: [f32; SETS.len()],
    positions: Vec<([f32; Term::COUNT], f32)>,
}

impl Lesson {
    fn new(variant: Variant) -> Self {
        Self {
            variant,
            measurer: Measurer::new(variant.rules()),
            shares: mixture(variant.rules()),
            positions: Vec::new(),
        }
    }

    /// A compiled game has an evaluation of its own, and teaches nothing.
    fn add(&mut self, position: &Position, target: f32) {
        let terms = match position {
            Position::Narrow(board) => self.measurer.terms(board),
            Position::Wide(board) => self.measurer.terms(board),
            _ => return,
        };
        self.positions.push((terms.map(|amount| amount as f32 / UNIT as f32), target));
    }

    /// The mean gradient of the cross-entropy under this game's blend of `sets`.
    fn gradient(&self, sets: &[[f32; Term::COUNT]; SETS.len()]) -> [f32; Term::COUNT] {
        let (weights, mut gradient) = (blend(sets, self.shares), [0.0; Term::COUNT]);
        for (terms, target) in &self.positions {
            let value: f32 =
                terms.iter().zip(weights).map(|(amount, weight)| amount * weight).sum();
            let error = expected_score(value) - target;
            gradient.iter_mut().zip(terms).for_each(|(sum, amount)| *sum += error * amount);
        }
        gradient.map(|sum| sum / (VALUE_UNIT as f32 * self.positions.len().max(1) as f32))
    }
}

/// The built-in weights, moved toward the games in `paths`. These may be of many variants.
pub fn fit_weights(paths: &[PathBuf]) -> Result<[Weights; SETS.len()], ArchiveError> {
    let (mut lessons, mut seen) = (Vec::<Lesson>::new(), HashSet::new());
    for path in paths {
        archive::read(path, |ScoredGame { spec, game, scores }| {
            if !seen.insert(spec.key()) {
                return;
            }
            let variant = spec.variant;
            let index = lessons.iter().position(|it| it.variant == variant).unwrap_or_else(|| {
                lessons.push(Lesson::new(variant));
                lessons.len() - 1
            });
            for_each_target(game.start(), game.moves(), &scores, DEFAULT_LAMBDA, |it, target| {
                lessons[index].add(it, target)
            });
        })?;
    }
    Ok(fit(&lessons, &SETS))
}

/// Adam from `start`, with each variant counting alike.
fn fit(lessons: &[Lesson], start: &[Weights; SETS.len()]) -> [Weights; SETS.len()] {
    let mut sets = start.map(|set| set.map(|weight| weight as f32));
    let mut moments = [[(0.0_f32, 0.0_f32); Term::COUNT]; SETS.len()];
    for step in 0..STEPS {
        let gradients: Vec<_> = lessons.iter().map(|lesson| lesson.gradient(&sets)).collect();
        let size = STEP_SIZE * (1.0 - step as f32 / STEPS as f32);
        for (set, term) in
            (0..SETS.len()).flat_map(|set| (0..Term::COUNT).map(move |term| (set, term)))
        {
            let parts =
                lessons.iter().zip(&gradients).map(|(lesson, it)| lesson.shares[set] * it[term]);
            let slope = parts.sum::<f32>() + RIDGE * (sets[set][term] - start[set][term] as f32);
            let (mean, square) = &mut moments[set][term];
            (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.9 * *square + 0.1 * slope * slope);
            sets[set][term] -= size * *mean / (square.sqrt() + 1e-9);
        }
    }
    sets.map(|set| set.map(|weight| weight.round() as i32))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::testing::random_play;

    #[test]
    fn only_the_sets_that_a_game_shares_in_learn_from_it() {
        let variant = "minishogi".parse().unwrap();
        let mut lesson = Lesson::new(variant);
        // Games that the mover always wins.
        random_play(variant, 1).take(20).for_each(|position| lesson.add(&position, 1.0));
        let [cramped, _, by_check, by_capture] = fit(&[lesson], &SETS);
        assert!(cramped[Term::Tempo as usize] > SETS[0][Term::Tempo as usize]);
        assert_eq!([by_check, by_capture], SETS[2..]);
    }
}
