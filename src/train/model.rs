//! A network in training, and the gradient of its error.
//!
//! The forward pass uses the engine's own integers, so what is fitted is what will play.
//! A name such as `d_sums` is a gradient with respect to the sums.

use std::array::from_fn;

use bytemuck::Zeroable;
use fastrand::Rng;

use super::chunks::{Change, Chunk, Sample};
use super::expected_score;
use super::lanes::{Floats, RowGradient};
use crate::eval::network::kernel::Kernel;
use crate::eval::network::{
    Block, DIRECT_LANE, FeatureSet, HIDDEN, HIDDEN_UNIT, LANES, Layout, MAX_WIDTH, Network, Row,
    SUM_UNIT, Unit, VALUE_UNIT,
};
use crate::variant::Variant;

/// The lanes of the last of [`Model::hidden`]: the hidden biases, the output weights and the
/// output's bias.
pub const BIAS: usize = 0;
pub const OUTPUT: usize = HIDDEN;
pub const TEMPO: usize = 2 * HIDDEN;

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
    /// side; and last the units' biases and output weights, and the tempo.
    pub hidden: Vec<Floats>,
    /// For each block, the gradient of the value with respect to the activations.
    d_activations: Vec<ByPattern>,
}

/// One thread's share of the gradient of a batch.
pub struct Gradient {
    /// For each block and input.
    pub rows: Vec<Vec<RowGradient>>,
    /// For each of [`Model::hidden`].
    pub hidden: Vec<RowGradient>,
    /// For the last of [`Model::hidden`], summed over the current chunks.
    d_last: Floats,
    /// For each block, the activations times their position's `d_value`, summed likewise.
    activations: Vec<ByPattern>,
    /// For each position of a chunk and each block, the gradient for each colour's sum.
    d_sums: Vec<[RowGradient; 2]>,
}

impl Gradient {
    pub fn new(model: &Model) -> Self {
        Self {
            rows: model
                .blocks
                .iter()
                .map(|block| vec![RowGradient::ZERO; block.rows.len()])
                .collect(),
            hidden: vec![RowGradient::ZERO; model.hidden.len()],
            d_last: Floats::ZERO,
            activations: bytemuck::zeroed_vec(model.blocks.len()),
            d_sums: Vec::new(),
        }
    }
}

impl Model {
    /// `network`, with blocks of zeros added up to `width`.
    pub fn of(network: &Network, width: usize) -> Self {
        let (mut blocks, mut last) = (network.blocks().to_vec(), Floats::ZERO);
        blocks.resize(width / LANES, Block::zeroed(network.inputs()));
        for (index, unit) in network.units().iter().enumerate() {
            last.0[BIAS + index] = f32::from(unit.bias) / HIDDEN_UNIT as f32;
            last.0[OUTPUT + index] = f32::from(unit.output_weight) / VALUE_UNIT as f32;
        }
        last.0[TEMPO] = f32::from(network.tempo()) / VALUE_UNIT as f32;
        let weights = blocks.iter().flat_map(|block| block.weights.as_flattened());
        let hidden = weights.map(|row| Floats::of(row, HIDDEN_UNIT)).chain([last]).collect();
        Self { d_activations: bytemuck::zeroed_vec(blocks.len()), blocks, hidden }
    }

    pub fn to_network(&self, variant: Variant, features: FeatureSet) -> Network {
        let [biases, outputs] = [HIDDEN_UNIT, VALUE_UNIT].map(|unit| self.last().to_row(unit).0);
        let units =
            from_fn(|at| Unit { bias: biases[BIAS + at], output_weight: outputs[OUTPUT + at] });
        Network::new(variant, features, self.blocks.clone(), units, outputs[TEMPO])
    }

    /// Brings all that follows from [`Model::hidden`] up to date.
    pub fn derive_from_hidden(&mut self) {
        let last = *self.last();
        for (index, weights) in self.hidden.as_chunks::<2>().0.iter().enumerate() {
            let (block, unit) = (index / HIDDEN, index % HIDDEN);
            let (patterns, bit) =
                (&mut self.d_activations[block][unit / GROUP], 1 << (unit % GROUP));
            for side in 0..2 {
                self.blocks[block].weights[unit][side] = weights[side].to_row(HIDDEN_UNIT);
                for others in 0..bit {
                    patterns[bit + others][side] = patterns[others][side];
                    patterns[bit + others][side].add(last.0[OUTPUT + unit], &weights[side]);
                }
            }
        }
    }

    /// Gives small random weights to all but the first `trained` blocks, since zeros get no
    /// gradient. If any block is trained, the network's values stay as they are.
    pub fn randomise_untrained(&mut self, trained: usize, rng: &mut Rng) {
        let mut noise = |amplitude: f32| Floats(from_fn(|_| amplitude * (2.0 * rng.f32() - 1.0)));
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
                last.0[OUTPUT + unit] = if unit % 2 == 0 { 0.3 } else { -0.3 };
            }
        }
        self.derive_from_hidden();
    }

    /// The sum of the squared errors of the expected scores.
    #[inline(always)]
    pub fn loss<K: Kernel>(&self, kernel: K, chunk: &Chunk) -> f32 {
        let (mut sums, mut loss) = (Sums::zeroed(), 0.0);
        for sample in chunk.samples() {
            let error = self.forward(kernel, &sample, &mut sums).1 - sample.target;
            loss += error * error;
        }
        loss
    }

    /// Adds the gradient of the chunks' loss to `gradient`, and returns that loss.
    #[inline(always)]
    pub fn backpropagate<K: Kernel>(
        &self,
        kernel: K,
        chunks: &[Chunk],
        gradient: &mut Gradient,
    ) -> f32 {
        let (mut samples, mut loss) = (Vec::with_capacity(64), 0.0);
        for chunk in chunks {
            let mut sums = Sums::zeroed();
            samples.clear();
            gradient.d_sums.clear();
            for sample in chunk.samples() {
                let (hidden_outputs, expected) = self.forward(kernel, &sample, &mut sums);
                let error = expected - sample.target;
                let d_value = 2.0 * error * expected * (1.0 - expected);
                self.backward(sample.mover, &sums, &hidden_outputs, d_value, gradient);
                loss += error * error;
                samples.push(sample);
            }
            for (block, rows) in gradient.rows.iter_mut().enumerate() {
                for color in 0..2 {
                    // An input counts in each position from that in which it comes on.
                    let mut suffix_sum = RowGradient::ZERO;
                    for index in (0..samples.len()).rev() {
                        suffix_sum.add(&gradient.d_sums[index * self.blocks.len() + block][color]);
                        add_to_rows(&suffix_sum, samples[index].changes[color], rows);
                    }
                }
            }
        }
        self.expand_patterns(gradient);
        loss
    }

    /// Moves the gradient of the current chunks to [`Gradient::hidden`].
    #[inline(always)]
    fn expand_patterns(&self, Gradient { hidden, d_last, activations, .. }: &mut Gradient) {
        for (index, patterns) in activations.as_flattened_mut().iter_mut().enumerate() {
            for member in (0..GROUP).rev() {
                let (unit, bit) = (GROUP * index + member, 1 << member);
                for side in 0..2 {
                    let mut d_row = Floats::ZERO;
                    for others in 0..bit {
                        let sum =
                            std::mem::replace(&mut patterns[bit + others][side], Floats::ZERO);
                        d_row.add(self.last().0[OUTPUT + unit % HIDDEN], &sum);
                        patterns[others][side].add(1.0, &sum);
                    }
                    hidden[2 * unit + side].add(&RowGradient::of(&d_row));
                }
            }
            patterns[0] = [Floats::ZERO; 2];
        }
        hidden[self.hidden.len() - 1].add(&RowGradient::of(d_last));
        *d_last = Floats::ZERO;
    }

    #[inline(always)]
    fn last(&self) -> &Floats {
        &self.hidden[self.hidden.len() - 1]
    }

    /// Updates `sums` for `sample`. Returns the hidden units' outputs, and the expected score.
    #[inline(always)]
    fn forward<K: Kernel>(
        &self,
        kernel: K,
        sample: &Sample,
        sums: &mut Sums,
    ) -> ([f32; HIDDEN], f32) {
        let (mover, last, mut pre_activations) = (sample.mover, self.last(), [0_i32; HIDDEN]);
        for (index, block) in self.blocks.iter().enumerate() {
            let sums = &mut sums[index];
            for (color, sum) in sums.iter_mut().enumerate() {
                let Change { on, off } = sample.changes[color];
                *sum = kernel.store(kernel.change(kernel.load(sum), &block.rows, on, off));
            }
            let (ours, theirs) = (kernel.load(&sums[mover]), kernel.load(&sums[mover ^ 1]));
            let more =
                kernel.pre_activations(&[kernel.activate(ours), kernel.activate(theirs)], block);
            for unit in 0..HIDDEN {
                pre_activations[unit] = pre_activations[unit].wrapping_add(more[unit]);
            }
        }
        let (mut hidden_outputs, mut terms) = ([0.0; HIDDEN], [0.0; HIDDEN]);
        for unit in 0..HIDDEN {
            let pre_activation = pre_activations[unit] as f32 / HIDDEN_UNIT as f32;
            hidden_outputs[unit] = (pre_activation + last.0[BIAS + unit]).max(0.0);
            terms[unit] = hidden_outputs[unit] * last.0[OUTPUT + unit];
        }
        // In halves, so that no addition waits for more than three.
        for half in [8, 4, 2, 1] {
            (0..half).for_each(|unit| terms[unit] += terms[unit + half]);
        }
        let direct = |color: usize| f32::from(sums[0][color].0[DIRECT_LANE]);
        let value = (last.0[TEMPO] + terms[0]) * VALUE_UNIT as f32;
        (hidden_outputs, expected_score(value + direct(mover) - direct(mover ^ 1)))
    }

    /// Propagates `d_value` back to the hidden weights and to the sums.
    #[inline(always)]
    fn backward(
        &self,
        mover: usize,
        sums: &Sums,
        hidden_outputs: &[f32; HIDDEN],
        d_value: f32,
        Gradient { d_last, activations, d_sums, .. }: &mut Gradient,
    ) {
        let (last, mut active) = (*self.last(), 0);
        d_last.0[TEMPO] += d_value;
        for (unit, &hidden_output) in hidden_outputs.iter().enumerate() {
            let is_active = hidden_output > 0.0;
            d_last.0[BIAS + unit] += d_value * last.0[OUTPUT + unit] * f32::from(is_active);
            d_last.0[OUTPUT + unit] += d_value * hidden_output;
            active |= usize::from(is_active) << unit;
        }

        for (block, sums) in sums.iter().enumerate().take(self.blocks.len()) {
            let mut d_colors = [RowGradient::ZERO; 2];
            for (side, sign) in [(0, 1.0), (1, -1.0)] {
                let sum = Floats::of(&sums[mover ^ side], SUM_UNIT);
                let clipped = Floats::from_fn(|lane| sum.0[lane].clamp(0.0, 1.0));
                let weighted = Floats::from_fn(|lane| d_value * clipped.0[lane] * clipped.0[lane]);
                let mut d_activation = Floats::ZERO;
                for (group, activations) in activations[block].iter_mut().enumerate() {
                    let pattern = (active >> (GROUP * group)) % PATTERNS;
                    activations[pattern][side].add(1.0, &weighted);
                    d_activation.add(1.0, &self.d_activations[block][group][pattern][side]);
                }
                let mut d_sum = Floats::from_fn(|lane| {
                    let slope = if clipped.0[lane] < 1.0 { clipped.0[lane] } else { 0.0 };
                    2.0 * d_value * slope * d_activation.0[lane]
                });
                d_sum.add(if block == 0 { sign * d_value } else { 0.0 }, &DIRECT);
                d_colors[mover ^ side] = RowGradient::of(&d_sum);
            }
            d_sums.push(d_colors);
        }
    }
}

#[inline(always)]
fn add_to_rows(d_row: &RowGradient, Change { on, off }: Change, rows: &mut [RowGradient]) {
    for &input in on {
        rows[usize::from(input)].add(d_row);
    }
    for &input in off {
        rows[usize::from(input)].subtract(d_row);
    }
}

/// One in the direct lane, and zero elsewhere.
const DIRECT: Floats = {
    let mut lanes = Floats::ZERO;
    lanes.0[DIRECT_LANE] = 1.0;
    lanes
};
