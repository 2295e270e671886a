//! Fits the weights of the derived evaluation to scored games, by logistic regression.

use std::array::from_fn;
use std::collections::HashSet;
use std::path::PathBuf;

use super::DEFAULT_LAMBDA;
use super::archive::{self, ArchiveError, ScoredGame};
use super::regression::{Sample, descend, gradient};
use super::targets::for_each_target;
use crate::eval::derived::{Measurer, SETS, Term, UNIT, Weights, blend, mixture};
use crate::position::Position;
use crate::variant::Variant;

/// Quiet positions of one variant.
struct Dataset {
    variant: Variant,
    measurer: Measurer,
    shares: [f32; SETS.len()],
    samples: Vec<Sample<{ Term::COUNT }>>,
}

impl Dataset {
    fn new(variant: Variant) -> Self {
        let rules = variant.played_as().rules();
        Self {
            variant,
            measurer: Measurer::new(rules),
            shares: mixture(rules),
            samples: Vec::new(),
        }
    }

    fn add(&mut self, position: &Position, target: f32) {
        let terms = position.with_universal_board(|board| self.measurer.terms(board));
        self.samples.push((terms.map(|amount| amount as f32 / UNIT as f32), target));
    }
}

/// The built-in weights, moved toward the games in `paths`. These may be of many variants.
pub fn fit_weights(paths: &[PathBuf]) -> Result<[Weights; SETS.len()], ArchiveError> {
    let (mut datasets, mut seen) = (Vec::<Dataset>::new(), HashSet::new());
    for path in paths {
        archive::read(path, |ScoredGame { spec, game, scores }| {
            if !seen.insert(spec.key()) {
                return;
            }
            let variant = spec.variant;
            let index = datasets.iter().position(|it| it.variant == variant).unwrap_or_else(|| {
                datasets.push(Dataset::new(variant));
                datasets.len() - 1
            });
            for_each_target(game.start(), game.moves(), &scores, DEFAULT_LAMBDA, |it, target| {
                datasets[index].add(it, target)
            });
        })?;
    }
    Ok(fit(&datasets, &SETS))
}

/// Each variant counts alike.
fn fit(datasets: &[Dataset], start: &[Weights; SETS.len()]) -> [Weights; SETS.len()] {
    let slopes = |weights: &[f32]| {
        let sets = from_fn(|set| weights.as_chunks().0[set]);
        let mut slopes = [[0.0; Term::COUNT]; SETS.len()];
        for Dataset { shares, samples, .. } in datasets {
            let gradient = gradient(samples, &blend(&sets, *shares));
            for (set, share) in slopes.iter_mut().zip(shares) {
                set.iter_mut().zip(gradient).for_each(|(sum, slope)| *sum += share * slope);
            }
        }
        slopes.concat()
    };
    let mut sets = *start;
    descend(sets.as_flattened_mut(), &slopes);
    sets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::testing::random_play;

    #[test]
    fn only_the_sets_that_a_game_shares_in_learn_from_it() {
        let variant = "minishogi".parse().unwrap();
        let mut dataset = Dataset::new(variant);
        // Games that the mover always wins.
        random_play(variant, 1).take(20).for_each(|position| dataset.add(&position, 1.0));
        let [cramped, _, by_check, by_capture] = fit(&[dataset], &SETS);
        assert!(cramped[Term::Tempo as usize] > SETS[0][Term::Tempo as usize]);
        assert_eq!([by_check, by_capture], SETS[2..]);
    }
}
