//! Logistic regression with standard errors, by Newton's method.
//!
//! The positions of a game share its result, so they are not independent. The errors are therefore
//! cluster-robust: they come from the spread between whole games.

/// The precision of a weak normal prior at zero. It keeps the weights finite where the data are
/// separable, and gives a large error to one that they do not determine.
const PRIOR: f64 = 1.0 / 16.0;

const MOST_STEPS: usize = 50;
const TOLERANCE: f64 = 1e-6;

type Matrix = Vec<Vec<f64>>;

/// Observations with one outcome. All clusters weigh the same.
pub struct Cluster {
    /// The amount of each term, and how often that was observed.
    pub rows: Vec<(Vec<i8>, u16)>,
    /// From 0 to 1.
    pub target: f64,
}

/// In log-odds.
pub struct Estimate {
    pub weight: f64,
    pub standard_error: f64,
}

pub fn fit(clusters: &[Cluster], terms: usize) -> Vec<Estimate> {
    let mut weights = vec![0.0; terms];
    let mut variances = Vec::new();
    for _ in 0..MOST_STEPS {
        let mut gradient: Vec<_> = weights.iter().map(|weight| -PRIOR * weight).collect();
        let (mut hessian, mut spread) = (diagonal(terms, PRIOR), diagonal(terms, PRIOR));
        for cluster in clusters {
            let own = cluster.differentiate(&weights, &mut hessian);
            add(&mut gradient, 1.0, &own);
            add_square(&mut spread, 1.0, &own);
        }
        let inverse = invert(hessian);
        variances = inverse.iter().map(|row| dot(row, &multiply(&spread, row))).collect();
        let step = multiply(&inverse, &gradient);
        let largest = step.iter().fold(0.0, |most, it| it.abs().max(most));
        // Far from the optimum a whole step can overshoot.
        add(&mut weights, 1.0 / largest.max(1.0), &step);
        if largest < TOLERANCE {
            break;
        }
    }
    let estimate = |(weight, it): (f64, f64)| Estimate { weight, standard_error: it.sqrt() };
    weights.into_iter().zip(variances).map(estimate).collect()
}

impl Cluster {
    /// Gives the gradient of its log-likelihood, and adds its curvature to `hessian`.
    fn differentiate(&self, weights: &[f64], hessian: &mut Matrix) -> Vec<f64> {
        let total: f64 = self.rows.iter().map(|&(_, count)| f64::from(count)).sum();
        let mut gradient = vec![0.0; weights.len()];
        for (amounts, count) in &self.rows {
            let amounts: Vec<_> = amounts.iter().copied().map(f64::from).collect();
            let share = f64::from(*count) / total;
            let expected = 1.0 / (1.0 + libm::exp(-dot(&amounts, weights)));
            add(&mut gradient, share * (self.target - expected), &amounts);
            add_square(hessian, share * expected * (1.0 - expected), &amounts);
        }
        gradient
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn multiply(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

fn add(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, it)| *sum += factor * it);
}

fn add_square(sum: &mut Matrix, factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(row, it)| add(row, factor * it, vector));
}

fn diagonal(size: usize, value: f64) -> Matrix {
    let row = |own| (0..size).map(|column| if column == own { value } else { 0.0 }).collect();
    (0..size).map(row).collect()
}

/// Gauss-Jordan elimination, which needs no pivoting for a positive definite matrix.
fn invert(mut matrix: Matrix) -> Matrix {
    let mut inverse = diagonal(matrix.len(), 1.0);
    for pivot in 0..matrix.len() {
        let scale = matrix[pivot][pivot];
        matrix[pivot].iter_mut().chain(&mut inverse[pivot]).for_each(|it| *it /= scale);
        let (left, right) = (matrix[pivot].clone(), inverse[pivot].clone());
        for row in (0..matrix.len()).filter(|&row| row != pivot) {
            let factor = -matrix[row][pivot];
            add(&mut matrix[row], factor, &left);
            add(&mut inverse[row], factor, &right);
        }
    }
    inverse
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three wins in four with the first term, whose positions come so many times in each game.
    fn games(copies: usize, terms: &[i8]) -> Vec<Cluster> {
        let game = |target| Cluster { rows: vec![(terms.to_vec(), 1); copies], target };
        [1.0, 1.0, 1.0, 0.0].repeat(100).into_iter().map(game).collect()
    }

    #[test]
    fn the_error_is_the_textbooks_however_often_a_game_repeats_itself() {
        for copies in [1, 10] {
            let Estimate { weight, standard_error } = fit(&games(copies, &[1]), 1)[0];
            assert!((weight - 3_f64.ln()).abs() < 0.01, "{weight}");
            assert!((standard_error - (1.0_f64 / 300.0 + 1.0 / 100.0).sqrt()).abs() < 0.001);
        }
    }

    #[test]
    fn terms_that_move_in_step_or_not_at_all_get_large_errors() {
        assert!(fit(&games(1, &[1, 1, 0]), 3).iter().all(|it| it.standard_error > 2.5));
    }
}
