//! The kernel for any processor, and the definition of what the others must give.

use super::{DenseKernel, GROUP, UNITS, Weights};
use crate::machine::Baseline;

impl DenseKernel for Baseline {
    type Sums = [i32; UNITS];

    #[inline(always)]
    fn multiply_add(self, sums: &mut Self::Sums, inputs: [u8; GROUP], weights: &Weights) {
        for (sum, weights) in sums.iter_mut().zip(&weights.0) {
            *sum +=
                (0..GROUP).map(|at| i32::from(inputs[at]) * i32::from(weights[at])).sum::<i32>();
        }
    }
}
