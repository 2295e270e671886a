//! A network in training, and the gradient of its error.
//!
//! The forward pass uses the engine's own integers, so what is fitted is what will play.

use std::array::from_fn;

use bytemuck::Zeroable;
use fastrand::Rng;

use super::expected_score;
use super::lanes::{Floats, Slopes};
use super::pages::{Change, Page, Sample};
use crate::eval::network::kernel::Kernel;
use crate::eval::network::{
    Block, DIRECT_LANE, HIDDEN, HIDDEN_UNIT, LANES, Layout, MAX_WIDTH, Network, Row, SUM_UNIT,
    Unit, VALUE_UNIT,
};
use crate::variant::Variant;

/// The lanes of the last of [`Model::hidden`].
const BIAS: usize = 0;
const WORTH: usize = HIDDEN;
const TEMPO: usize = 2 * HIDDEN;

/// The backward pass takes the units in groups. What a group does there depends only on which of
/// its units are active, so it is worked out once for each such pattern (the Four Russians' method).
const GROUP: usize = 4;
const PATTERNS: usize = 1 << GROUP;

/// For each group and pattern, a row for the mover's side and one for the opponent's.
type ByPattern = [[[Floats; 2]; PATTERNS]; HIDDEN / GROUP];

/// Each block's sums, for each colour.
type Sums = [[Row; 2]; MAX_WIDTH / LANES];

pub struct Model {
    pub blocks: Vec<Block>,
    /// The weights after the first layer, before they are rounded: those of each block, unit and
    /// side; and last the units' biases and worths, and the tempo.
    pub hidden: Vec<Floats>,
    /// For each block, the gradient of the value by the activations.
    by_activations: Vec<ByPattern>,
}

/// One thread's share of the gradient of a batch.
pub struct Gradient {
    /// For each block and input.
    pub rows: Vec<Vec<Slopes>>,
    /// For each of [`Model::hidden`].
    pub hidden: Vec<Slopes>,
    /// For the pages in hand: that by the last of those; and for each block the activations,
    /// each times the gradient by its position's value.
    by_last: Floats,
    activations: Vec<ByPattern>,
    /// For each position of a page and each block, the gradient by each colour's sum.
    by_sums: Vec<[Slopes; 2]>,
}

impl Gradient {
    pub fn new(model: &Model) -> Self {
        Self {
            rows: model.blocks.iter().map(|block| vec![Slopes::ZERO; block.rows.len()]).collect(),
            hidden: vec![Slopes::ZERO; model.hidden.len()],
            by_last: Floats::ZERO,
            activations: bytemuck::zeroed_vec(model.blocks.len()),
            by_sums: Vec::new(),
        }
    }
}

impl Model {
    /// `network`, with silent blocks added up to `width`.
    pub fn of(network: &Network, width: usize) -> Self {
        let (mut blocks, mut last) = (network.blocks().to_vec(), Floats::ZERO);
        blocks.resize(width / LANES, Block::zeroed(network.inputs()));
        for (index, unit) in network.units().iter().enumerate() {
            last.0[BIAS + index] = f32::from(unit.bias) / HIDDEN_UNIT as f32;
            last.0[WORTH + index] = f32::from(unit.worth) / VALUE_UNIT as f32;
        }
        last.0[TEMPO] = f32::from(network.tempo()) / VALUE_UNIT as f32;
        let weights = blocks.iter().flat_map(|block| block.weights.as_flattened());
        let hidden = weights.map(|row| Floats::of(row, HIDDEN_UNIT)).chain([last]).collect();
        Self { by_activations: bytemuck::zeroed_vec(blocks.len()), blocks, hidden }
    }

    pub fn to_network(&self, variant: Variant) -> Network {
        let [biases, worths] = [HIDDEN_UNIT, VALUE_UNIT].map(|unit| self.last().to_row(unit).0);
        let units = from_fn(|at| Unit { bias: biases[BIAS + at], worth: worths[WORTH + at] });
        Network::new(variant, self.blocks.clone(), units, worths[TEMPO])
    }

    /// Brings all that follows from [`Model::hidden`] up to date.
    pub fn derive_from_hidden(&mut self) {
        let last = *self.last();
        for (index, weights) in self.hidden.as_chunks::<2>().0.iter().enumerate() {
            let (block, unit) = (index / HIDDEN, index % HIDDEN);
            let (patterns, bit) =
                (&mut self.by_activations[block][unit / GROUP], 1 << (unit % GROUP));
            for side in 0..2 {
                self.blocks[block].weights[unit][side] = weights[side].to_row(HIDDEN_UNIT);
                for others in 0..bit {
                    patterns[bit + others][side] = patterns[others][side];
                    patterns[bit + others][side].add(last.0[WORTH + unit], &weights[side]);
                }
            }
        }
    }

    /// Gives small random weights to what has learnt nothing, for no gradient leads from zero.
    /// That is all after the first `trained` blocks. If there are such, the value stays as it is.
    pub fn awaken(&mut self, trained: usize, rng: &mut Rng) {
        let mut noise = |reach: f32| Floats(from_fn(|_| reach * (2.0 * rng.f32() - 1.0)));
        for (index, block) in self.blocks.iter_mut().enumerate().skip(trained) {
            for (input, row) in block.rows.iter_mut().enumerate() {
                let mut weights = noise(0.02);
                if index == 0 {
                    weights.0[DIRECT_LANE] = f32::from(row.0[DIRECT_LANE]) / SUM_UNIT as f32;
                }
                if input == Layout::BIAS {
                    weights.add(0.25, &Floats([1.0; LANES]));
                }
                *row = weights.to_row(SUM_UNIT);
            }
        }
        if let (0, [weights @ .., last]) = (trained, &mut self.hidden[..]) {
            weights.fill_with(|| noise(0.1));
            weights[..2 * HIDDEN].iter_mut().for_each(|row| row.0[DIRECT_LANE] = 0.0);
            for unit in 0..HIDDEN {
                last.0[BIAS + unit] = 0.2;
                last.0[WORTH + unit] = if unit % 2 == 0 { 0.3 } else { -0.3 };
            }
        }
        self.derive_from_hidden();
    }

    /// The sum of the squared errors of the expected scores.
    #[inline(always)]
    pub fn loss<K: Kernel>(&self, kernel: K, page: &Page) -> f32 {
        let (mut sums, mut loss) = (Sums::zeroed(), 0.0);
        for sample in page.samples() {
            let error = self.forward(kernel, &sample, &mut sums).1 - sample.target;
            loss += error * error;
        }
        loss
    }

    /// Adds the gradient of the pages' loss to `gradient`, and returns that loss.
    #[inline(always)]
    pub fn learn<K: Kernel>(&self, kernel: K, pages: &[Page], gradient: &mut Gradient) -> f32 {
        let (mut samples, mut loss) = (Vec::with_capacity(64), 0.0);
        for page in pages {
            let mut sums = Sums::zeroed();
            samples.clear();
            gradient.by_sums.clear();
            for sample in page.samples() {
                let (activities, expected) = self.forward(kernel, &sample, &mut sums);
                let error = expected - sample.target;
                let by_value = 2.0 * error * expected * (1.0 - expected);
                self.backward(sample.mover, &sums, &activities, by_value, gradient);
                loss += error * error;
                samples.push(sample);
            }
            for (block, rows) in gradient.rows.iter_mut().enumerate() {
                for color in 0..2 {
                    // An input counts in each position from that in which it comes on.
                    let mut onward = Slopes::ZERO;
                    for index in (0..samples.len()).rev() {
                        onward.add(&gradient.by_sums[index * self.blocks.len() + block][color]);
                        spread(&onward, samples[index].changes[color], rows);
                    }
                }
            }
        }
        self.unfold(gradient);
        loss
    }

    /// Moves the gradient of the pages in hand to [`Gradient::hidden`].
    #[inline(always)]
    fn unfold(&self, Gradient { hidden, by_last, activations, .. }: &mut Gradient) {
        for (index, patterns) in activations.as_flattened_mut().iter_mut().enumerate() {
            for member in (0..GROUP).rev() {
                let (unit, bit) = (GROUP * index + member, 1 << member);
                for side in 0..2 {
                    let mut slopes = Floats::ZERO;
                    for others in 0..bit {
                        let sum =
                            std::mem::replace(&mut patterns[bit + others][side], Floats::ZERO);
                        slopes.add(self.last().0[WORTH + unit % HIDDEN], &sum);
                        patterns[others][side].add(1.0, &sum);
                    }
                    hidden[2 * unit + side].add(&Slopes::of(&slopes));
                }
            }
            patterns[0] = [Floats::ZERO; 2];
        }
        hidden[self.hidden.len() - 1].add(&Slopes::of(by_last));
        *by_last = Floats::ZERO;
    }

    #[inline(always)]
    fn last(&self) -> &Floats {
        &self.hidden[self.hidden.len() - 1]
    }

    /// Takes `sums` on to `sample`. Returns the units' activities, and the expected score.
    #[inline(always)]
    fn forward<K: Kernel>(
        &self,
        kernel: K,
        sample: &Sample,
        sums: &mut Sums,
    ) -> ([f32; HIDDEN], f32) {
        let (mover, last, mut excitements) = (sample.mover, self.last(), [0_i32; HIDDEN]);
        for (index, block) in self.blocks.iter().enumerate() {
            let sums = &mut sums[index];
            for (color, sum) in sums.iter_mut().enumerate() {
                let Change { on, off } = sample.changes[color];
                *sum = kernel.store(kernel.change(kernel.load(sum), &block.rows, on, off));
            }
            let (ours, theirs) = (kernel.load(&sums[mover]), kernel.load(&sums[mover ^ 1]));
            let more = kernel.excite(&[kernel.activate(ours), kernel.activate(theirs)], block);
            for unit in 0..HIDDEN {
                excitements[unit] = excitements[unit].wrapping_add(more[unit]);
            }
        }
        let (mut activities, mut worths) = ([0.0; HIDDEN], [0.0; HIDDEN]);
        for unit in 0..HIDDEN {
            let excitement = excitements[unit] as f32 / HIDDEN_UNIT as f32;
            activities[unit] = (excitement + last.0[BIAS + unit]).max(0.0);
            worths[unit] = activities[unit] * last.0[WORTH + unit];
        }
        // In halves, so that no addition waits for more than three.
        for half in [8, 4, 2, 1] {
            (0..half).for_each(|unit| worths[unit] += worths[unit + half]);
        }
        let direct = |color: usize| f32::from(sums[0][color].0[DIRECT_LANE]);
        let value = (last.0[TEMPO] + worths[0]) * VALUE_UNIT as f32;
        (activities, expected_score(value + direct(mover) - direct(mover ^ 1)))
    }

    /// From the gradient by the value to those by the hidden weights and by the sums.
    #[inline(always)]
    fn backward(
        &self,
        mover: usize,
        sums: &Sums,
        activities: &[f32; HIDDEN],
        by_value: f32,
        Gradient { by_last, activations, by_sums, .. }: &mut Gradient,
    ) {
        let (last, mut active) = (*self.last(), 0);
        by_last.0[TEMPO] += by_value;
        for (unit, &activity) in activities.iter().enumerate() {
            let is_active = activity > 0.0;
            by_last.0[BIAS + unit] += by_value * last.0[WORTH + unit] * f32::from(is_active);
            by_last.0[WORTH + unit] += by_value * activity;
            active |= usize::from(is_active) << unit;
        }

        for (block, sums) in sums.iter().enumerate().take(self.blocks.len()) {
            let mut by_colors = [Slopes::ZERO; 2];
            for (side, sign) in [(0, 1.0), (1, -1.0)] {
                let sum = Floats::of(&sums[mover ^ side], SUM_UNIT);
                let clipped = Floats::from_fn(|lane| sum.0[lane].clamp(0.0, 1.0));
                let weighted = Floats::from_fn(|lane| by_value * clipped.0[lane] * clipped.0[lane]);
                let mut by_activation = Floats::ZERO;
                for (group, activations) in activations[block].iter_mut().enumerate() {
                    let pattern = (active >> (GROUP * group)) % PATTERNS;
                    activations[pattern][side].add(1.0, &weighted);
                    by_activation.add(1.0, &self.by_activations[block][group][pattern][side]);
                }
                let mut by_sum = Floats::from_fn(|lane| {
                    let slope = if clipped.0[lane] < 1.0 { clipped.0[lane] } else { 0.0 };
                    2.0 * by_value * slope * by_activation.0[lane]
                });
                by_sum.add(if block == 0 { sign * by_value } else { 0.0 }, &DIRECT);
                by_colors[mover ^ side] = Slopes::of(&by_sum);
            }
            by_sums.push(by_colors);
        }
    }
}

#[inline(always)]
fn spread(slopes: &Slopes, Change { on, off }: Change, rows: &mut [Slopes]) {
    for &input in on {
        rows[usize::from(input)].add(slopes);
    }
    for &input in off {
        rows[usize::from(input)].subtract(slopes);
    }
}

/// One in the direct lane, and zero elsewhere.
const DIRECT: Floats = {
    let mut lanes = Floats::ZERO;
    lanes.0[DIRECT_LANE] = 1.0;
    lanes
};
