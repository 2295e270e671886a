//! Adam with decoupled weight decay (Loshchilov and Hutter).
//!
//! Games are scarce, and a network would rather learn them by heart than learn from them. So an
//! input's row is a sum: the row that it started with, a part for each of its families, and a part
//! of its own. Its own part decays the fastest, and keeps only what the games insist on.

use super::model::{Floats, MAX_UNIT_WEIGHT, Model};
use crate::eval::network::{DIRECT_LANE, Layout, WIDTH};

const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.995;

/// A gradient that stays below this moves its weight less than the rate would.
const GRADIENT_FLOOR: f32 = 0.001;

/// A shared part moves many rows at once, so its rate is this much of the others'.
const SHARED_PACE: f32 = 0.3;
const SHARED_DECAY: f32 = 0.3;
const HIDDEN_DECAY: f32 = 0.01;

/// The direct lane can learn little by heart, so its decay is this much of the others'.
const DIRECT_LENIENCE: f32 = 0.3;

/// Below this a number counts as zero, for subnormal ones are slow.
const NEGLIGIBLE: f32 = 1e-15;

/// Some weights, with running means of their gradient and of its square.
#[derive(Clone, Copy)]
struct Part {
    weights: Floats,
    mean: Floats,
    square: Floats,
}

impl Part {
    fn new(weights: Floats) -> Self {
        Self { weights, mean: Floats::ZERO, square: Floats::ZERO }
    }

    /// The means start at zero and are not corrected for it, so the first steps need a small `rate`.
    #[inline(always)]
    fn step(&mut self, gradient: &Floats, rate: f32, kept: &Floats) {
        let flushed = |number: f32| if number.abs() < NEGLIGIBLE { 0.0 } else { number };
        for lane in 0..WIDTH {
            let slope = gradient.0[lane];
            let mean = MEAN_MEMORY * self.mean.0[lane] + (1.0 - MEAN_MEMORY) * slope;
            let square =
                SQUARE_MEMORY * self.square.0[lane] + (1.0 - SQUARE_MEMORY) * slope * slope;
            let step = rate * mean / (square.sqrt() + GRADIENT_FLOOR);
            self.weights.0[lane] = flushed(kept.0[lane] * self.weights.0[lane] - step);
            (self.mean.0[lane], self.square.0[lane]) = (flushed(mean), flushed(square));
        }
    }
}

pub struct Optimiser {
    start: Vec<Floats>,
    own: Vec<Part>,
    own_decay: f32,
    /// Each with the inputs that share it.
    shared: Vec<(Part, Vec<usize>)>,
    hidden: Vec<Part>,
}

impl Optimiser {
    /// `model` is `start`, but for any random weights that it has been given. Those decay too.
    pub fn new(start: Model, model: &mut Model, families: Vec<Vec<usize>>, own_decay: f32) -> Self {
        let mut start = start.rows;
        start[Layout::BIAS] = model.rows[Layout::BIAS];
        let own = model.rows.iter().zip(&start).map(|(&(mut row), start)| {
            row.add(-1.0, start);
            Part::new(row)
        });
        Self {
            own: own.collect(),
            start,
            own_decay,
            shared: families.into_iter().map(|inputs| (Part::new(Floats::ZERO), inputs)).collect(),
            hidden: model.hidden_rows().map(|row| Part::new(*row)).collect(),
        }
    }

    /// Moves `model` against `gradient`, and clears that.
    #[inline(always)]
    pub fn step(&mut self, model: &mut Model, gradient: &mut Model, rate: f32) {
        let kept_at = |decay: f32| (1.0 - rate * decay).max(0.0);

        let mut kept = Floats([kept_at(self.own_decay); WIDTH]);
        kept.0[DIRECT_LANE] = kept_at(self.own_decay * DIRECT_LENIENCE);
        for (input, own) in self.own.iter_mut().enumerate() {
            own.step(&gradient.rows[input], rate, &kept);
            model.rows[input] = self.start[input];
            model.rows[input].add(1.0, &own.weights);
        }

        let kept = Floats([kept_at(SHARED_DECAY); WIDTH]);
        for (shared, inputs) in &mut self.shared {
            let mut sum = Floats::ZERO;
            for &input in inputs.iter() {
                sum.add(1.0, &gradient.rows[input]);
            }
            shared.step(&sum, rate * SHARED_PACE, &kept);
            for &input in inputs.iter() {
                model.rows[input].add(1.0, &shared.weights);
            }
        }
        gradient.rows.fill(Floats::ZERO);

        let kept = Floats([kept_at(HIDDEN_DECAY); WIDTH]);
        let rows = model.hidden_rows().zip(gradient.hidden_rows());
        for (part, (row, slopes)) in self.hidden.iter_mut().zip(rows) {
            part.step(slopes, rate, &kept);
            part.weights.0 = part.weights.0.map(|it| it.clamp(-MAX_UNIT_WEIGHT, MAX_UNIT_WEIGHT));
            (*row, *slopes) = (part.weights, Floats::ZERO);
        }
    }
}
