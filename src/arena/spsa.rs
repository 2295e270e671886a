//! Simultaneous perturbation stochastic approximation (Spall 1992), with games as its measure.
//!
//! Each step perturbs every margin up or down at random, plays that against the opposite
//! perturbation, and moves toward the winner.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::search::{Margin, MarginError, Overrides};

/// Spall's exponents for how the perturbations and the gain shrink.
const GAMMA: f64 = 0.101;
const ALPHA: f64 = 0.602;

/// The last perturbation is this share of a margin's range.
const LAST_PERTURBATION: f64 = 0.05;

/// A run, and how far it has got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spsa {
    pub steps: u32,
    /// The share of the last perturbation by which one more win than losses moves a margin.
    pub rate: f64,
    pub seed: u64,
    pub done: u32,
    pub values: BTreeMap<String, f64>,
}

impl Spsa {
    /// The two sides of the next step.
    pub fn candidates(&self) -> Result<[Overrides; 2], MarginError> {
        // Both round alike, so that a perturbation of less than one tells in its share of the steps.
        let side = |sign: f64| {
            let perturbed =
                self.perturbations()?.into_iter().map(|(margin, value, perturbation, rounding)| {
                    (margin, within(margin, value + sign * perturbation + rounding).floor() as i32)
                });
            Ok(Overrides(perturbed.collect()))
        };
        Ok([side(1.0)?, side(-1.0)?])
    }

    /// Ends a step in which the first side won `lead` more games than it lost.
    pub fn learn(&mut self, lead: i32) -> Result<(), MarginError> {
        let stability = f64::from(self.steps) / 10.0;
        let gain =
            self.rate * self.time_ratio(stability).powf(ALPHA) / self.perturbation_scale().powi(2);
        for (margin, value, perturbation, _) in self.perturbations()? {
            let moved = within(margin, value + gain * f64::from(lead) * perturbation);
            self.values.insert(margin.name.into(), moved);
        }
        self.done += 1;
        Ok(())
    }

    pub fn result(&self) -> Result<Overrides, MarginError> {
        let rounded = |(margin, value, ..): (_, f64, _, _)| (margin, value.round() as i32);
        Ok(Overrides(self.perturbations()?.into_iter().map(rounded).collect()))
    }

    /// Each margin with its value, its perturbation in the next step, and a fraction to round by.
    fn perturbations(&self) -> Result<Vec<(&'static Margin, f64, f64, f64)>, MarginError> {
        let mut random = Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ u64::from(self.done));
        let perturbation = |(name, &value): (&String, &f64)| {
            let margin = Margin::named(name)?;
            let range = f64::from(margin.range.end() - margin.range.start());
            let size = (LAST_PERTURBATION * range).max(0.5) * self.perturbation_scale();
            Ok((
                margin,
                within(margin, value),
                if random.bool() { size } else { -size },
                random.f64(),
            ))
        };
        self.values.iter().map(perturbation).collect()
    }

    fn perturbation_scale(&self) -> f64 {
        self.time_ratio(0.0).powf(GAMMA)
    }

    /// Falls to one at the last step.
    fn time_ratio(&self, offset: f64) -> f64 {
        (offset + f64::from(self.steps)) / (offset + f64::from(self.done) + 1.0)
    }
}

fn within(margin: &Margin, value: f64) -> f64 {
    value.clamp((*margin.range.start()).into(), (*margin.range.end()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noisy_games_lead_to_the_best_values() {
        let values = [("lmr_base".into(), 2500.0), ("rfp_depth".into(), 2.0)].into();
        let mut spsa = Spsa { steps: 4000, rate: 0.01, seed: 1, done: 0, values };
        let (best, scale, mut random) = ([1000.0, 9.0], [3000.0, 14.0], Rng::with_seed(2));
        let strength = |side: &Overrides| -> f64 {
            let error = |index: usize| (f64::from(side.0[index].1) - best[index]) / scale[index];
            -2.0 * (error(0).powi(2) + error(1).powi(2))
        };
        while spsa.done < spsa.steps {
            let [one, other] = spsa.candidates().unwrap().each_ref().map(strength);
            let game = |_| if random.f64() < 0.5 + one - other { 1 } else { -1 };
            spsa.learn((0..8).map(game).sum()).unwrap();
        }
        let [(_, lmr_base), (_, rfp_depth)] = spsa.result().unwrap().0[..] else { panic!() };
        assert!((800..1200).contains(&lmr_base) && (8..=10).contains(&rfp_depth), "{spsa:?}");
    }
}
