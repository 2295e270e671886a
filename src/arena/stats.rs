//! What a set of game pairs says about a difference in strength.
//!
//! The two games of a pair share an opening, so they are not independent: the pair is the sample.

use std::f64::consts::SQRT_2;

use serde::{Deserialize, Serialize};

/// The normal quantile that leaves 2.5% in each tail.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// The score for each game of a pair that earned 0, ½, 1, 1½ or 2 points.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs earned 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pentanomial(pub [u64; 5]);

impl Pentanomial {
    /// Logistic Elo; infinite after nothing but wins or losses.
    pub fn elo(self) -> Option<f64> {
        self.mean().map(elo_of_score)
    }

    /// Half the width of the 95% interval, if that interval is bounded.
    pub fn elo_error(self) -> Option<f64> {
        let (mean, reach) = (self.mean()?, self.score_error()?);
        let width = elo_of_score(mean + reach) - elo_of_score(mean - reach);
        width.is_finite().then_some(width / 2.0)
    }

    /// Half the width of the 95% interval of the [mean](Self::mean) score.
    pub fn score_error(self) -> Option<f64> {
        Some(Z_95 * self.standard_error()?)
    }

    /// The likelihood of superiority.
    pub fn los(self) -> Option<f64> {
        let deviations = (self.mean()? - 0.5) / self.standard_error()?;
        Some(0.5 * libm::erfc(-deviations / SQRT_2))
    }

    fn pairs(self) -> f64 {
        self.0.iter().sum::<u64>() as f64
    }

    fn average(self, of: impl Fn(f64) -> f64) -> Option<f64> {
        let terms = self.0.into_iter().zip(SCORES).map(|(count, score)| count as f64 * of(score));
        (self.pairs() > 0.0).then(|| terms.sum::<f64>() / self.pairs())
    }

    pub fn mean(self) -> Option<f64> {
        self.average(|score| score)
    }

    /// Pairs that all ended alike say nothing of their spread.
    fn standard_error(self) -> Option<f64> {
        let mean = self.mean()?;
        let variance = self.average(|score| (score - mean).powi(2))?;
        (variance > 0.0).then(|| (variance / self.pairs()).sqrt())
    }
}

fn elo_of_score(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn score_of_elo(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// A sequential test of H0, that the difference is `elo0`, against H1, that it is `elo1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The risk of accepting H1 when H0 holds.
    pub alpha: f64,
    /// The risk of accepting H0 when H1 holds.
    pub beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SprtState {
    #[serde(flatten)]
    pub test: Sprt,
    pub llr: f64,
    pub lower: f64,
    pub upper: f64,
    pub accepted: Option<Hypothesis>,
}

impl Sprt {
    pub fn state(self, pairs: Pentanomial) -> SprtState {
        let lower = (self.beta / (1.0 - self.alpha)).ln();
        let upper = ((1.0 - self.beta) / self.alpha).ln();
        let llr = self.log_likelihood_ratio(pairs);
        let accepted = (llr >= upper).then_some(Hypothesis::H1);
        let accepted = accepted.or((llr <= lower).then_some(Hypothesis::H0));
        SprtState { test: self, llr, lower, upper, accepted }
    }

    /// The generalised ratio: each hypothesis is given its likeliest distribution. Unlike the
    /// normal approximation, this does not leap to a conclusion when the first pairs end alike.
    fn log_likelihood_ratio(self, pairs: Pentanomial) -> f64 {
        /// Keeps every outcome possible.
        const UNSEEN: f64 = 1e-3;
        if pairs.pairs() == 0.0 {
            return 0.0;
        }
        let counts = pairs.0.map(|count| UNSEEN.max(count as f64));
        let fit = |elo| best_log_likelihood(counts, score_of_elo(elo));
        fit(self.elo1) - fit(self.elo0)
    }
}

/// The greatest log-likelihood of `counts` under a distribution with this `mean`, less a constant.
///
/// That distribution divides each observed frequency by `1 + λ (score - mean)`, where the
/// Lagrange multiplier λ is the root of a decreasing function.
fn best_log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let terms = || counts.into_iter().zip(SCORES.map(|score| score - mean));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..64 {
        let lambda = f64::midpoint(low, high);
        let slope: f64 = terms().map(|(count, gap)| count * gap / (1.0 + lambda * gap)).sum();
        if slope > 0.0 { low = lambda } else { high = lambda }
    }
    -terms().map(|(count, gap)| count * (low * gap).ln_1p()).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sprt([elo0, elo1]: [f64; 2], pairs: [u64; 5]) -> SprtState {
        Sprt { elo0, elo1, alpha: 0.05, beta: 0.05 }.state(Pentanomial(pairs))
    }

    /// The expected values are SciPy's: `norm.interval` and `norm.sf` over the single pairs, and
    /// each likelihood maximised under its constraints by `minimize(method="SLSQP")`.
    #[test]
    fn figures_agree_with_a_general_optimiser() {
        for (counts, elo, error, los, bounds, llr) in [
            ([12, 210, 530, 260, 18], 10.4600, 8.0126, 0.9948, [0.0, 5.0], 2.3749),
            ([223, 9863, 20279, 10037, 246], 0.9402, 1.2360, 0.9320, [-1.5, 4.5], -8.4411),
            ([9, 14, 20, 5, 2], -81.3658, 52.5162, 0.0007, [0.0, 10.0], -1.0490),
            ([1, 2, 9, 11, 7], 126.9682, 72.6180, 0.9999, [0.0, 20.0], 1.3648),
        ] {
            let pairs = Pentanomial(counts);
            let found =
                [pairs.elo(), pairs.elo_error(), pairs.los(), Some(sprt(bounds, counts).llr)];
            for (found, expected) in found.into_iter().zip([elo, error, los, llr]) {
                assert!((found.unwrap() - expected).abs() < 1e-4, "{counts:?}: {found:?}");
            }
        }
    }

    #[test]
    fn a_test_ends_at_walds_bounds() {
        let undecided = sprt([0.0, 5.0], [12, 210, 530, 260, 18]);
        assert!(
            (undecided.upper - 19_f64.ln()).abs() + (undecided.lower + 19_f64.ln()).abs() < 1e-9
        );
        assert_eq!(undecided.accepted, None);
        assert_eq!(sprt([0.0, 5.0], [24, 420, 1060, 520, 36]).accepted, Some(Hypothesis::H1));
        assert_eq!(sprt([0.0, 5.0], [36, 520, 1060, 420, 24]).accepted, Some(Hypothesis::H0));
    }

    #[test]
    fn a_few_equal_pairs_prove_nothing() {
        let sweep = Pentanomial([0, 0, 0, 0, 3]);
        assert_eq!(
            (sweep.elo(), sweep.elo_error(), sweep.los()),
            (Some(f64::INFINITY), None, None)
        );
        assert_eq!(sprt([0.0, 5.0], sweep.0).accepted, None);
        assert_eq!((Pentanomial::default().elo(), sprt([0.0, 5.0], [0; 5]).llr), (None, 0.0));
    }
}
