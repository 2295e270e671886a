//! Fits a network to samples, an epoch at a time.

use fastrand::Rng;

use super::model::Model;
use super::optimiser::Optimiser;
use super::samples::{SampleSet, Samples};
use crate::eval::network::kernel::{AnyKernel, with_kernel};
use crate::eval::network::{Layout, Network, families};

const BATCH: usize = 4096;

/// The steps over which the rate rises from zero. After that it falls back to zero in a line.
const WARM_UP_STEPS: f32 = 50.0;

/// How a network is fitted.
#[derive(Clone, Copy)]
pub struct Regimen {
    pub epochs: u32,
    /// The highest learning rate.
    pub rate: f32,
    /// How quickly an input forgets what it alone has learnt.
    pub decay: f32,
    pub seed: u64,
}

pub struct Trainer<'a> {
    samples: &'a Samples,
    model: Model,
    gradient: Model,
    optimiser: Optimiser,
    rng: Rng,
    peak_rate: f32,
    steps_taken: u64,
    steps_in_all: u64,
}

impl<'a> Trainer<'a> {
    /// `start` serves the samples' game.
    pub fn new(samples: &'a Samples, start: &Network, regimen: Regimen) -> Self {
        let Regimen { epochs, rate, decay, seed } = regimen;
        let (mut model, mut rng) = (Model::of(start), Rng::with_seed(seed));
        if !start.is_trained() {
            model.awaken(&mut rng);
        }
        Self {
            samples,
            gradient: model.zeroed(),
            optimiser: Optimiser::new(
                Model::of(start),
                &mut model,
                families(&Layout::of(samples.variant)),
                decay,
            ),
            model,
            rng,
            peak_rate: rate,
            steps_taken: 0,
            steps_in_all: u64::from(epochs) * samples.training.len().div_ceil(BATCH) as u64,
        }
    }

    /// Shows the model each training sample once, and returns its mean loss on them.
    /// `on_batch` is told how many more samples have been seen.
    pub fn run_epoch(&mut self, mut on_batch: impl FnMut(usize)) -> f64 {
        let training = &self.samples.training;
        let mut order: Vec<u32> = (0..training.len() as u32).collect();
        self.rng.shuffle(&mut order);
        let (mut batch, mut loss) = (SampleSet::default(), 0.0);
        for indices in order.chunks(BATCH) {
            batch.gather(training, indices);
            loss += with_kernel!(AnyKernel::fastest(), |kernel| self.learn(&batch));
            on_batch(indices.len());
        }
        loss / training.len() as f64
    }

    /// The mean loss on the held-out games.
    pub fn held_out_loss(&self) -> f64 {
        let held_out = &self.samples.held_out;
        let losses = (0..held_out.len()).map(|index| self.model.loss(&held_out.get(index)));
        losses.map(f64::from).sum::<f64>() / held_out.len() as f64
    }

    pub fn network(&self) -> Network {
        self.model.to_network(self.samples.variant)
    }

    #[inline(always)]
    fn learn(&mut self, batch: &SampleSet) -> f64 {
        let mut loss = 0.0;
        for index in 0..batch.len() {
            loss += f64::from(self.model.learn(&batch.get(index), &mut self.gradient));
        }
        let left = 1.0 - self.steps_taken as f32 / self.steps_in_all as f32;
        self.steps_taken += 1;
        let warmth = (self.steps_taken as f32 / WARM_UP_STEPS).min(1.0);
        self.optimiser.step(&mut self.model, &mut self.gradient, self.peak_rate * warmth * left);
        loss
    }
}
