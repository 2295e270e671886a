//! Updates the model's weights, with a factoriser on the first layer.
//!
//! Games are scarce, so a network overfits easily. Each input's row is therefore a sum: the row
//! that it started with, a row for each factor that it shares with similar inputs, and a row of its
//! own. Its own row decays the fastest.

mod adam;
#[cfg(test)]
mod gradient_check;

use bytemuck::Zeroable;
use rayon::prelude::*;

use self::adam::{AdamRow, Clock, Settings};
use super::lanes::{Floats, RowGradient};
use super::model::{Gradient, Model};
use crate::eval::network::kernel::{AnyKernel, with_kernel};
use crate::eval::network::{Block, Layout, Row, SUM_UNIT};

/// A factor moves many rows at once, and a hidden weight every value, so both learn more slowly.
const SHARED_RATE_SCALE: f32 = 0.3;

/// Their decays are these multiples of an own row's, which counts only up to a limit.
const FACTOR_DECAY_SCALE: f32 = 0.6;
const HIDDEN_DECAY_SCALE: f32 = 0.1;
const MAX_SHARED_DECAY: f32 = 5.0;

/// The direct lane can hardly overfit, so it decays less.
const DIRECT_DECAY_SCALE: f32 = 0.3;

/// Keeps what a block gives a unit within 32 bits once it is in integers.
const MAX_UNIT_WEIGHT: f32 = 1.99;

const ROWS_IN_A_TASK: usize = 128;

/// What the rows of one block are sums of.
struct Factorised {
    start: Vec<Row>,
    own: Vec<AdamRow>,
    factors: Vec<AdamRow>,
}

pub struct Optimiser {
    blocks: Vec<Factorised>,
    hidden: Vec<AdamRow>,
    /// The inputs of each factor, and the factors of each input.
    members: Vec<Vec<usize>>,
    factors_of: Vec<Vec<usize>>,
    own_decay: f32,
    /// Multiplies every decay.
    decay_scale: f32,
    clock: Clock,
}

impl Optimiser {
    /// `model` is `start`, but for any random weights that it has been given. Those decay too.
    pub fn new(
        start: Vec<Block>,
        model: &Model,
        members: Vec<Vec<usize>>,
        own_decay: f32,
        decay_scale: f32,
    ) -> Self {
        let mut factors_of = vec![Vec::new(); start[0].rows.len()];
        for (factor, inputs) in members.iter().enumerate() {
            inputs.iter().for_each(|&input| factors_of[input].push(factor));
        }
        let parts = |(Block { rows: mut start, .. }, block): (Block, &Block)| {
            start[Layout::BIAS] = block.rows[Layout::BIAS];
            let own = block.rows.iter().zip(&start).map(|(row, start)| {
                let mut weights = Floats::of(row, SUM_UNIT);
                weights.add(-1.0, &Floats::of(start, SUM_UNIT));
                AdamRow::new(weights)
            });
            Factorised {
                own: own.collect(),
                start,
                factors: vec![AdamRow::zeroed(); members.len()],
            }
        };
        Self {
            blocks: start.into_iter().zip(&model.blocks).map(parts).collect(),
            hidden: model.hidden.iter().copied().map(AdamRow::new).collect(),
            members,
            factors_of,
            own_decay,
            decay_scale,
            clock: Clock::zeroed(),
        }
    }

    pub fn steps(&self) -> u64 {
        self.clock.steps
    }

    /// All that changes, to be saved or restored.
    pub fn state(&mut self) -> Vec<&mut [u8]> {
        let parts = self.blocks.iter_mut().flat_map(|parts| [&mut parts.own, &mut parts.factors]);
        let parts = parts.chain([&mut self.hidden]).map(|parts| bytemuck::cast_slice_mut(parts));
        parts.chain([bytemuck::bytes_of_mut(&mut self.clock)]).collect()
    }

    /// Brings the hidden weights of `model` up to date, and its rows for the `touched` inputs.
    pub fn update_model(&self, model: &mut Model, touched: &[bool]) {
        for (block, Factorised { start, own, factors }) in model.blocks.iter_mut().zip(&self.blocks)
        {
            for_each_touched(
                &mut block.rows,
                touched,
                #[inline(always)]
                |input, row| {
                    let mut sum = Floats::of(&start[input], SUM_UNIT);
                    sum.add(1.0, &own[input].weights);
                    for &factor in &self.factors_of[input] {
                        sum.add(1.0, &factors[factor].weights);
                    }
                    *row = sum.to_row(SUM_UNIT);
                },
            );
        }
        model.hidden.iter_mut().zip(&self.hidden).for_each(|(row, part)| *row = part.weights);
        model.derive_from_hidden();
    }

    /// Takes a step against the sum of `gradients`, whose rows count only for the `touched` inputs.
    pub fn step(&mut self, gradients: &mut [Gradient], touched: &[bool], rate: f32) {
        let Clock { steps, rate_sum } = self.clock;
        let clocks = [self.clock, Clock { steps: steps + 1, rate_sum: rate_sum + f64::from(rate) }];
        let (sum, others) = gradients.split_first_mut().expect("there is at least one thread");
        let is_touched = |members: &Vec<usize>| members.iter().any(|&input| touched[input]);
        let touched_factors: Vec<_> = self.members.iter().map(is_touched).collect();

        for block in 0..self.blocks.len() {
            let [own_settings, factor_settings] = self.row_settings(block);
            let (rows, Factorised { own, factors, .. }) =
                (&mut sum.rows[block], &mut self.blocks[block]);
            for_each_touched(
                rows,
                touched,
                #[inline(always)]
                |input, row| {
                    for other in others.iter() {
                        row.add(&other.rows[block][input]);
                    }
                },
            );
            for_each_touched(
                own,
                touched,
                #[inline(always)]
                |input, part| part.step(&rows[input], clocks, own_settings),
            );
            for_each_touched(
                factors,
                &touched_factors,
                #[inline(always)]
                |factor, part| {
                    let mut gradient = RowGradient::ZERO;
                    for &input in &self.members[factor] {
                        if touched[input] {
                            gradient.add(&rows[input]);
                        }
                    }
                    part.step(&gradient, clocks, factor_settings);
                },
            );
        }

        let settings = self.shared_settings(HIDDEN_DECAY_SCALE);
        for (index, part) in self.hidden.iter_mut().enumerate() {
            others.iter().for_each(|other| sum.hidden[index].add(&other.hidden[index]));
            part.step(&sum.hidden[index], clocks, settings);
            part.weights
                .0
                .iter_mut()
                .for_each(|it| *it = it.clamp(-MAX_UNIT_WEIGHT, MAX_UNIT_WEIGHT));
        }
        self.clock = clocks[1];
    }

    /// Lets every row make up for the steps that it has missed.
    pub fn catch_up(&mut self) {
        for block in 0..self.blocks.len() {
            let (row_settings, now) = (self.row_settings(block), self.clock);
            let Factorised { own, factors, .. } = &mut self.blocks[block];
            for (parts, settings) in [own, factors].into_iter().zip(row_settings) {
                parts.iter_mut().for_each(|part| part.catch_up(now, settings));
            }
        }
    }

    /// Those of a block's own rows, and of its factors.
    fn row_settings(&self, block: usize) -> [Settings; 2] {
        let mut own = self.settings(1.0, self.own_decay);
        if block == 0 {
            own.direct_decay *= DIRECT_DECAY_SCALE;
        }
        [own, self.shared_settings(FACTOR_DECAY_SCALE)]
    }

    fn shared_settings(&self, decay_scale: f32) -> Settings {
        self.settings(SHARED_RATE_SCALE, decay_scale * self.own_decay.min(MAX_SHARED_DECAY))
    }

    fn settings(&self, rate_scale: f32, decay: f32) -> Settings {
        Settings {
            rate_scale,
            decay: decay * self.decay_scale,
            direct_decay: decay * self.decay_scale,
        }
    }
}

/// Shares the work out among the threads, and compiles it for each kind of processor.
fn for_each_touched<T: Send>(
    items: &mut [T],
    touched: &[bool],
    work: impl Fn(usize, &mut T) + Sync,
) {
    let kernel = AnyKernel::fastest();
    items.par_chunks_mut(ROWS_IN_A_TASK).enumerate().for_each(|(task, items)| {
        with_kernel!(kernel, |kernel| {
            for (offset, item) in items.iter_mut().enumerate() {
                let index = task * ROWS_IN_A_TASK + offset;
                if touched[index] {
                    work(index, item);
                }
            }
        });
    });
}
