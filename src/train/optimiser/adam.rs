//! Adam with decoupled weight decay (Loshchilov and Hutter), for one row of weights.
//!
//! Updates are lazy: a step changes only the rows that its batch touches, and each first applies
//! the decay and the momentum of the steps that it has missed.

use bytemuck::{Pod, Zeroable};

use crate::eval::network::{DIRECT_LANE, LANES};
use crate::train::lanes::{Floats, RowGradient};

pub const BETA_1: f32 = 0.7;
const BETA_2: f32 = 0.995;
const EPSILON: f32 = 0.001;

/// Below this a number counts as zero, for subnormal ones are slow.
const NEGLIGIBLE: f32 = 1e-15;

/// How far training has come.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Clock {
    pub steps: u64,
    /// The sum of their rates.
    pub rate_sum: f64,
}

/// A row of weights, with running means of their gradient and of its square. Checkpoints hold
/// its bytes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct AdamRow {
    pub weights: Floats,
    pub mean: Floats,
    square: Floats,
    /// When it was last updated.
    clock: Clock,
    padding: [u64; 6],
}

/// The rate and the weight decay of one kind of row.
#[derive(Clone, Copy)]
pub struct Settings {
    /// Multiplies the learning rate.
    pub rate_scale: f32,
    pub decay: f32,
    /// That of the direct lane.
    pub direct_decay: f32,
}

impl Settings {
    /// What `steps` at `rate` leave of each weight.
    #[inline(always)]
    fn kept(self, rate: f32, steps: i32) -> Floats {
        let kept = |decay: f32| (1.0 - rate * decay).max(0.0).powi(steps);
        let (direct, others) = (kept(self.direct_decay), kept(self.decay));
        Floats::from_fn(|lane| if lane == DIRECT_LANE { direct } else { others })
    }
}

impl AdamRow {
    pub fn new(weights: Floats) -> Self {
        Self { weights, ..Self::zeroed() }
    }

    /// Takes the steps up to `now`, with no gradient and at their mean rate.
    #[inline(always)]
    pub fn catch_up(&mut self, now: Clock, settings: Settings) {
        let missed = i32::try_from(now.steps - self.clock.steps).unwrap_or(i32::MAX);
        if missed == 0 {
            return;
        }
        let rate = (now.rate_sum - self.clock.rate_sum) as f32 / missed as f32;
        let kept = settings.kept(rate * settings.rate_scale, missed);
        let [mean_kept, square_kept] = [BETA_1.powi(missed), BETA_2.powi(missed)];
        let momentum = rate * settings.rate_scale * BETA_1 * (1.0 - mean_kept) / (1.0 - BETA_1);
        let [mean_kept, square_kept] = [flushed(mean_kept), flushed(square_kept)];
        for lane in 0..LANES {
            let (mean, square) = (self.mean.0[lane], self.square.0[lane]);
            let step = momentum * mean / (square.sqrt() + EPSILON);
            self.weights.0[lane] = flushed(flushed(kept.0[lane]) * (self.weights.0[lane] - step));
            self.mean.0[lane] = flushed(mean_kept * mean);
            self.square.0[lane] = flushed(square_kept * square);
        }
        self.clock = now;
    }

    /// The means start at zero and are not corrected for it, so the first steps need a small rate.
    #[inline(always)]
    pub fn step(
        &mut self,
        gradient: &RowGradient,
        [before, after]: [Clock; 2],
        settings: Settings,
    ) {
        self.catch_up(before, settings);
        let rate = (after.rate_sum - before.rate_sum) as f32 * settings.rate_scale;
        let kept = settings.kept(rate, 1);
        for lane in 0..LANES {
            let derivative = gradient.get(lane);
            let mean = BETA_1 * self.mean.0[lane] + (1.0 - BETA_1) * derivative;
            let square = BETA_2 * self.square.0[lane] + (1.0 - BETA_2) * derivative * derivative;
            let step = rate * mean / (square.sqrt() + EPSILON);
            self.weights.0[lane] = flushed(kept.0[lane] * self.weights.0[lane] - step);
            (self.mean.0[lane], self.square.0[lane]) = (flushed(mean), flushed(square));
        }
        self.clock = after;
    }
}

#[inline(always)]
fn flushed(number: f32) -> f32 {
    if number.abs() < NEGLIGIBLE { 0.0 } else { number }
}
