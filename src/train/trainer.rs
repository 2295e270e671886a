//! Fits a network to samples, an epoch at a time and on every thread. The network does not depend
//! on how many threads there are.

use std::io;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use bytemuck::Zeroable;
use fastrand::Rng;
use rayon::prelude::*;

use super::TrainError;
use super::checkpoint::Checkpoint;
use super::chunks::Chunk;
use super::lanes::RowGradient;
use super::model::{Gradient, Model};
use super::optimiser::Optimiser;
use super::samples::Samples;
use super::seed::mix;
use super::shuffle::Shuffle;
use crate::eval::network::kernel::{AnyKernel, with_kernel};
use crate::eval::network::{Layout, Network, factors};
use crate::storage::Output;

/// The rate and the decays are stated for batches of so many positions.
const USUAL_BATCH: f32 = 4096.0;

/// A batch is as large as leaves so many steps, within these bounds. Larger ones are quicker,
/// but fit less well.
const ENOUGH_STEPS: u64 = 4000;
const SMALLEST_BATCH: u64 = 2048;
const LARGEST_BATCH: u64 = 32_768;

/// The steps over which the rate rises from zero. After that it falls back to zero in a line.
const WARM_UP_STEPS: f32 = 50.0;

const CHUNKS_IN_A_TASK: usize = 8;

/// Losses are summed in integers, as gradients are. This stands for 1.0.
const LOSS_UNIT: f32 = (1 << 24) as f32;

#[derive(Clone, Copy)]
pub struct Hyperparameters {
    pub width: usize,
    pub epochs: u32,
    /// The highest learning rate.
    pub rate: f32,
    /// The weight decay of each input's own row.
    pub decay: f32,
    pub seed: u64,
}

pub struct Trainer<'a> {
    samples: &'a Samples,
    parameters: Hyperparameters,
    model: Model,
    optimiser: Optimiser,
    checkpoint: Option<Checkpoint<'a>>,
    steps_in_epoch: u64,
    /// Multiplies the rate and the decays, so that the size of a batch hardly matters.
    scale: f32,
    batch: Vec<Chunk>,
    /// One for each thread.
    gradients: Vec<Gradient>,
    /// The sum of the losses in this epoch so far.
    loss: u64,
}

impl<'a> Trainer<'a> {
    /// `start` serves the samples' game. If `checkpoint` holds part of this very fit, it goes on.
    pub fn new(
        samples: &'a Samples,
        start: &Network,
        parameters: Hyperparameters,
        checkpoint: Option<&'a Output>,
    ) -> Result<Self, TrainError> {
        let Hyperparameters { width, epochs, rate, decay, seed } = parameters;
        if width < start.width() {
            return Err(TrainError::Narrower(start.width()));
        }
        let mut model = Model::of(start, width);
        let before = model.blocks.clone();
        let trained = if start.is_trained() { start.blocks().len() } else { 0 };
        model.randomise_untrained(trained, &mut Rng::with_seed(seed));

        let (chunks, positions) = (samples.training.chunks(), samples.training.positions());
        let size =
            (positions * u64::from(epochs) / ENOUGH_STEPS).clamp(SMALLEST_BATCH, LARGEST_BATCH);
        let steps_in_epoch = positions.div_ceil(size);
        let scale = (size as f32 / USUAL_BATCH).sqrt();
        let tasks = chunks.div_ceil(steps_in_epoch * CHUNKS_IN_A_TASK as u64) as usize;
        let threads = rayon::current_num_threads().min(tasks);

        let [data, origin, rate, decay_bits] =
            [samples.training.checksum(), start.checksum(), rate.to_bits(), decay.to_bits()]
                .map(u64::from);
        let fit = mix(&[data, origin, width as u64, epochs.into(), rate, decay_bits, seed]);
        let factors = factors(&Layout::of(samples.variant, samples.features));
        let mut trainer = Self {
            samples,
            parameters,
            optimiser: Optimiser::new(before, &model, factors, decay, scale),
            gradients: (0..threads).map(|_| Gradient::new(&model)).collect(),
            model,
            checkpoint: None,
            steps_in_epoch,
            scale,
            batch: Vec::new(),
            loss: 0,
        };
        if let Some(checkpoint) = checkpoint.map(|output| Checkpoint::new(output, fit)) {
            checkpoint.restore(trainer.state());
            trainer.checkpoint = Some(checkpoint);
        }
        trainer.update_whole_model();
        Ok(trainer)
    }

    /// How many steps have been taken, and how many there are in all.
    pub fn progress(&self) -> (u64, u64) {
        (self.optimiser.steps(), self.steps_in_epoch * u64::from(self.parameters.epochs))
    }

    /// The epoch that has the next step, from 1. `None` once the fit is done.
    pub fn next_epoch(&self) -> Option<u64> {
        let (taken, in_all) = self.progress();
        (taken < in_all).then_some(taken / self.steps_in_epoch + 1)
    }

    /// Trains on the rest of this epoch's samples, and returns the mean loss in the epoch.
    pub fn run_epoch(&mut self, mut on_step: impl FnMut()) -> Result<f64, TrainError> {
        let epoch = self.optimiser.steps() / self.steps_in_epoch;
        let order =
            Shuffle::new(self.samples.training.chunks(), mix(&[self.parameters.seed, epoch]));
        for step in self.optimiser.steps() % self.steps_in_epoch..self.steps_in_epoch {
            if self.checkpoint.as_ref().is_some_and(Checkpoint::is_due) {
                self.save()?;
            }
            // From within the pool, the threads stay awake between the parts of a step.
            rayon::scope(|_| self.step(&order, step)).map_err(TrainError::Scratch)?;
            on_step();
        }
        self.optimiser.catch_up();
        self.update_whole_model();
        let loss = std::mem::take(&mut self.loss);
        if epoch == 0 && self.next_epoch().is_some() {
            self.save()?;
        }
        Ok(mean(loss, self.samples.training.positions()))
    }

    /// The mean loss on the held-out games.
    pub fn held_out_loss(&self) -> Result<f64, TrainError> {
        let (held_out, kernel) = (&self.samples.held_out, AnyKernel::fastest());
        let losses = (0..held_out.chunks()).into_par_iter().map(|number| {
            let mut chunk = Chunk::zeroed();
            held_out.read(number, &mut chunk).map_err(TrainError::Scratch)?;
            Ok((with_kernel!(kernel, |kernel| self.model.loss(kernel, &chunk)) * LOSS_UNIT) as u64)
        });
        Ok(mean(losses.sum::<Result<_, TrainError>>()?, held_out.positions()))
    }

    pub fn network(&self) -> Network {
        self.model.to_network(self.samples.variant, self.samples.features)
    }

    fn step(&mut self, order: &Shuffle, step: u64) -> io::Result<()> {
        let touched = self.load(order, step)?;
        self.optimiser.update_model(&mut self.model, &touched);

        let (kernel, next, loss) = (AnyKernel::fastest(), AtomicUsize::new(0), AtomicU64::new(0));
        let Self { model, batch, .. } = self;
        self.gradients.par_iter_mut().with_max_len(1).for_each(|gradient| {
            with_kernel!(kernel, |kernel| {
                gradient.hidden.fill(RowGradient::ZERO);
                for rows in &mut gradient.rows {
                    for input in (0..rows.len()).filter(|&input| touched[input]) {
                        rows[input] = RowGradient::ZERO;
                    }
                }
                while let Some(chunks) =
                    batch.chunks(CHUNKS_IN_A_TASK).nth(next.fetch_add(1, Relaxed))
                {
                    loss.fetch_add(
                        (model.backpropagate(kernel, chunks, gradient) * LOSS_UNIT) as u64,
                        Relaxed,
                    );
                }
            });
        });
        self.loss += loss.into_inner();

        let (taken, in_all) = self.progress();
        let left = 1.0 - taken as f32 / in_all as f32;
        let warm_up = ((taken + 1) as f32 / WARM_UP_STEPS).min(1.0);
        let rate = self.parameters.rate * self.scale * warm_up * left;
        self.optimiser.step(&mut self.gradients, &touched, rate);
        Ok(())
    }

    /// Reads the batch of an epoch's `step`, and says of each input whether it is on in any of it.
    fn load(&mut self, order: &Shuffle, step: u64) -> io::Result<Vec<bool>> {
        let (training, inputs) = (&self.samples.training, self.model.blocks[0].rows.len());
        let [first, end] = [step, step + 1].map(|at| at * training.chunks() / self.steps_in_epoch);
        self.batch.resize((end - first) as usize, Chunk::zeroed());
        let size = self.batch.len().div_ceil(self.gradients.len()).max(1);
        let shares = self.batch.par_chunks_mut(size).enumerate().map(|(share, chunks)| {
            let mut touched = vec![false; inputs];
            for (place, chunk) in (first + (share * size) as u64..).zip(chunks) {
                training.read(order.at(place), chunk)?;
                for sample in chunk.samples() {
                    for change in sample.changes {
                        change.on.iter().for_each(|&input| touched[usize::from(input)] = true);
                    }
                }
            }
            Ok(touched)
        });
        let mut touched = vec![false; inputs];
        for share in shares.collect::<io::Result<Vec<_>>>()? {
            (0..inputs).for_each(|input| touched[input] |= share[input]);
        }
        Ok(touched)
    }

    fn update_whole_model(&mut self) {
        let all = vec![true; self.model.blocks[0].rows.len()];
        self.optimiser.update_model(&mut self.model, &all);
    }

    fn state(&mut self) -> Vec<&mut [u8]> {
        let mut state = self.optimiser.state();
        state.push(bytemuck::bytes_of_mut(&mut self.loss));
        state
    }

    fn save(&mut self) -> Result<(), TrainError> {
        if let Some(mut checkpoint) = self.checkpoint.take() {
            checkpoint.save(self.state())?;
            self.checkpoint = Some(checkpoint);
        }
        Ok(())
    }
}

fn mean(loss: u64, positions: u64) -> f64 {
    loss as f64 / f64::from(LOSS_UNIT) / positions as f64
}
