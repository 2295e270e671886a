//! Adam with decoupled weight decay (Loshchilov and Hutter).
//!
//! Games are scarce, and a network would rather learn them by heart than learn from them. So an
//! input's row is a sum: the row that it started with, a part for each of its families, and a part
//! of its own. Its own part decays the fastest, and keeps only what the games insist on.
//!
//! A step moves only the parts that its batch touches. Each then makes up for the steps that it
//! has missed, in which it would have decayed and coasted.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

use super::lanes::{Floats, Slopes};
use super::model::{Gradient, Model};
use crate::eval::network::kernel::{AnyKernel, with_kernel};
use crate::eval::network::{Block, DIRECT_LANE, LANES, Layout, Row, SUM_UNIT};

const MEAN_MEMORY: f32 = 0.7;
const SQUARE_MEMORY: f32 = 0.995;

/// A gradient that stays below this moves its weight less than the rate would.
const GRADIENT_FLOOR: f32 = 0.001;

/// A shared part moves many rows at once, and a hidden weight every value. So their rate is this
/// much of the others'.
const SHARED_PACE: f32 = 0.3;

/// And their decays are so much of an own part's, or of the highest that they follow.
const SHARED_LENIENCE: f32 = 0.6;
const HIDDEN_LENIENCE: f32 = 0.1;
const HIGHEST_FOLLOWED_DECAY: f32 = 5.0;

/// The direct lane can learn little by heart, so its decay is this much of the others'.
const DIRECT_LENIENCE: f32 = 0.3;

/// Below this a number counts as zero, for subnormal ones are slow.
const NEGLIGIBLE: f32 = 1e-15;

/// Keeps what a block gives a unit within 32 bits once it is in integers.
const MAX_UNIT_WEIGHT: f32 = 1.99;

const ROWS_IN_A_TASK: usize = 128;

/// How far training has come.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Clock {
    steps: u64,
    /// The sum of their rates.
    travel: f64,
}

/// Some weights, with running means of their gradient and of its square.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Part {
    weights: Floats,
    mean: Floats,
    square: Floats,
    /// When it last moved.
    clock: Clock,
    padding: [u64; 6],
}

/// How one kind of part moves.
#[derive(Clone, Copy)]
struct Pace {
    /// Its share of the rate.
    share: f32,
    decay: f32,
    /// That of the direct lane.
    direct_decay: f32,
}

impl Pace {
    /// What `steps` at `rate` leave of each weight.
    #[inline(always)]
    fn kept(self, rate: f32, steps: i32) -> Floats {
        let kept = |decay: f32| (1.0 - rate * decay).max(0.0).powi(steps);
        let (direct, others) = (kept(self.direct_decay), kept(self.decay));
        Floats::from_fn(|lane| if lane == DIRECT_LANE { direct } else { others })
    }
}

impl Part {
    fn new(weights: Floats) -> Self {
        Self { weights, ..Self::zeroed() }
    }

    /// Takes the steps up to `now`, with no gradient and at their mean rate.
    #[inline(always)]
    fn catch_up(&mut self, now: Clock, pace: Pace) {
        let missed = i32::try_from(now.steps - self.clock.steps).unwrap_or(i32::MAX);
        if missed == 0 {
            return;
        }
        let rate = (now.travel - self.clock.travel) as f32 / missed as f32;
        let kept = pace.kept(rate * pace.share, missed);
        let [mean_kept, square_kept] = [MEAN_MEMORY.powi(missed), SQUARE_MEMORY.powi(missed)];
        let coast = rate * pace.share * MEAN_MEMORY * (1.0 - mean_kept) / (1.0 - MEAN_MEMORY);
        let [mean_kept, square_kept] = [flushed(mean_kept), flushed(square_kept)];
        for lane in 0..LANES {
            let (mean, square) = (self.mean.0[lane], self.square.0[lane]);
            let step = coast * mean / (square.sqrt() + GRADIENT_FLOOR);
            self.weights.0[lane] = flushed(flushed(kept.0[lane]) * (self.weights.0[lane] - step));
            self.mean.0[lane] = flushed(mean_kept * mean);
            self.square.0[lane] = flushed(square_kept * square);
        }
        self.clock = now;
    }

    /// The means start at zero and are not corrected for it, so the first steps need a small rate.
    #[inline(always)]
    fn step(&mut self, gradient: &Slopes, [before, after]: [Clock; 2], pace: Pace) {
        self.catch_up(before, pace);
        let rate = (after.travel - before.travel) as f32 * pace.share;
        let kept = pace.kept(rate, 1);
        for lane in 0..LANES {
            let slope = gradient.get(lane);
            let mean = MEAN_MEMORY * self.mean.0[lane] + (1.0 - MEAN_MEMORY) * slope;
            let square =
                SQUARE_MEMORY * self.square.0[lane] + (1.0 - SQUARE_MEMORY) * slope * slope;
            let step = rate * mean / (square.sqrt() + GRADIENT_FLOOR);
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

/// What the rows of one block are sums of.
struct Parts {
    start: Vec<Row>,
    own: Vec<Part>,
    shared: Vec<Part>,
}

pub struct Optimiser {
    blocks: Vec<Parts>,
    hidden: Vec<Part>,
    /// The inputs of each family, and the families of each input.
    members: Vec<Vec<usize>>,
    families: Vec<Vec<usize>>,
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
        let mut families = vec![Vec::new(); start[0].rows.len()];
        for (family, inputs) in members.iter().enumerate() {
            inputs.iter().for_each(|&input| families[input].push(family));
        }
        let parts = |(Block { rows: mut start, .. }, block): (Block, &Block)| {
            start[Layout::BIAS] = block.rows[Layout::BIAS];
            let own = block.rows.iter().zip(&start).map(|(row, start)| {
                let mut weights = Floats::of(row, SUM_UNIT);
                weights.add(-1.0, &Floats::of(start, SUM_UNIT));
                Part::new(weights)
            });
            Parts { own: own.collect(), start, shared: vec![Part::zeroed(); members.len()] }
        };
        Self {
            blocks: start.into_iter().zip(&model.blocks).map(parts).collect(),
            hidden: model.hidden.iter().copied().map(Part::new).collect(),
            members,
            families,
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
        let parts = self.blocks.iter_mut().flat_map(|parts| [&mut parts.own, &mut parts.shared]);
        let parts = parts.chain([&mut self.hidden]).map(|parts| bytemuck::cast_slice_mut(parts));
        parts.chain([bytemuck::bytes_of_mut(&mut self.clock)]).collect()
    }

    /// Brings the hidden weights of `model` up to date, and its rows for the `touched` inputs.
    pub fn compose(&self, model: &mut Model, touched: &[bool]) {
        for (block, Parts { start, own, shared }) in model.blocks.iter_mut().zip(&self.blocks) {
            for_each_touched(
                &mut block.rows,
                touched,
                #[inline(always)]
                |input, row| {
                    let mut sum = Floats::of(&start[input], SUM_UNIT);
                    sum.add(1.0, &own[input].weights);
                    for &family in &self.families[input] {
                        sum.add(1.0, &shared[family].weights);
                    }
                    *row = sum.to_row(SUM_UNIT);
                },
            );
        }
        model.hidden.iter_mut().zip(&self.hidden).for_each(|(row, part)| *row = part.weights);
        model.derive_from_hidden();
    }

    /// Moves against the sum of `gradients`, whose rows count only for the `touched` inputs.
    pub fn step(&mut self, gradients: &mut [Gradient], touched: &[bool], rate: f32) {
        let Clock { steps, travel } = self.clock;
        let clocks = [self.clock, Clock { steps: steps + 1, travel: travel + f64::from(rate) }];
        let (sum, others) = gradients.split_first_mut().expect("there is at least one thread");
        let is_touched = |members: &Vec<usize>| members.iter().any(|&input| touched[input]);
        let touched_families: Vec<_> = self.members.iter().map(is_touched).collect();

        for block in 0..self.blocks.len() {
            let [own_pace, shared_pace] = self.paces(block);
            let (rows, Parts { own, shared, .. }) = (&mut sum.rows[block], &mut self.blocks[block]);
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
                |input, part| part.step(&rows[input], clocks, own_pace),
            );
            for_each_touched(
                shared,
                &touched_families,
                #[inline(always)]
                |family, part| {
                    let mut slopes = Slopes::ZERO;
                    for &input in &self.members[family] {
                        if touched[input] {
                            slopes.add(&rows[input]);
                        }
                    }
                    part.step(&slopes, clocks, shared_pace);
                },
            );
        }

        let pace = self.shared_pace(HIDDEN_LENIENCE);
        for (index, part) in self.hidden.iter_mut().enumerate() {
            others.iter().for_each(|other| sum.hidden[index].add(&other.hidden[index]));
            part.step(&sum.hidden[index], clocks, pace);
            part.weights
                .0
                .iter_mut()
                .for_each(|it| *it = it.clamp(-MAX_UNIT_WEIGHT, MAX_UNIT_WEIGHT));
        }
        self.clock = clocks[1];
    }

    /// Lets every part make up for the steps that it has missed.
    pub fn settle(&mut self) {
        for block in 0..self.blocks.len() {
            let (paces, now) = (self.paces(block), self.clock);
            let Parts { own, shared, .. } = &mut self.blocks[block];
            for (parts, pace) in [own, shared].into_iter().zip(paces) {
                parts.iter_mut().for_each(|part| part.catch_up(now, pace));
            }
        }
    }

    /// Those of a block's own parts, and of its shared ones.
    fn paces(&self, block: usize) -> [Pace; 2] {
        let mut own = self.pace(1.0, self.own_decay);
        if block == 0 {
            own.direct_decay *= DIRECT_LENIENCE;
        }
        [own, self.shared_pace(SHARED_LENIENCE)]
    }

    fn shared_pace(&self, lenience: f32) -> Pace {
        self.pace(SHARED_PACE, lenience * self.own_decay.min(HIGHEST_FOLLOWED_DECAY))
    }

    fn pace(&self, share: f32, decay: f32) -> Pace {
        Pace { share, decay: decay * self.decay_scale, direct_decay: decay * self.decay_scale }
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
