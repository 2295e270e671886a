//! Logistic regression, for the evaluations that are weighted sums.

use super::expected_score;
use crate::eval::network::VALUE_UNIT;

const STEPS: usize = 400;
const STEP_SIZE: f32 = 3.0;

/// The pull back to the weights that the fit starts from, so that a rare term stays sensible.
const RIDGE: f32 = 2e-7;

/// A position's amount of each term, and its mover's expected score.
pub type Sample<const TERMS: usize> = ([f32; TERMS], f32);

/// The mean gradient of the cross-entropy.
pub fn gradient<const TERMS: usize>(samples: &[Sample<TERMS>], weights: &[f32]) -> [f32; TERMS] {
    let mut gradient = [0.0; TERMS];
    for (terms, target) in samples {
        let value: f32 = terms.iter().zip(weights).map(|(amount, weight)| amount * weight).sum();
        let error = expected_score(value) - target;
        gradient.iter_mut().zip(terms).for_each(|(sum, amount)| *sum += error * amount);
    }
    gradient.map(|sum| sum / (VALUE_UNIT as f32 * samples.len().max(1) as f32))
}

/// Moves `weights` down the loss whose `gradient` is given, by Adam.
pub fn descend(weights: &mut [i32], gradient: &dyn Fn(&[f32]) -> Vec<f32>) {
    let mut exact: Vec<_> = weights.iter().map(|&weight| weight as f32).collect();
    let mut moments = vec![(0.0_f32, 0.0_f32); weights.len()];
    for step in 0..STEPS {
        let size = STEP_SIZE * (1.0 - step as f32 / STEPS as f32);
        for (term, slope) in gradient(&exact).into_iter().enumerate() {
            let slope = slope + RIDGE * (exact[term] - weights[term] as f32);
            let (mean, square) = &mut moments[term];
            (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.9 * *square + 0.1 * slope * slope);
            exact[term] -= size * *mean / (square.sqrt() + 1e-9);
        }
    }
    weights.iter_mut().zip(exact).for_each(|(weight, exact)| *weight = exact.round() as i32);
}
