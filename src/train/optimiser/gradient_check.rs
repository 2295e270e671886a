//! Compares back-propagation with finite differences.
//!
//! The model's forward pass rounds to integers, which a small difference would not get through. So
//! the differences are those of the same network in `f64`, whose loss must be the model's.

use std::array::from_fn;
use std::ops::Range;

use fastrand::Rng;

use super::Optimiser;
use super::adam::{AdamRow, BETA_1};
use crate::eval::network::kernel::{AnyKernel, with_kernel};
use crate::eval::network::{
    Block, DIRECT_LANE, FeatureMap, FeatureSet, HIDDEN, LANES, Layout, Network, SUM_UNIT, factors,
};
use crate::position::testing::random_play;
use crate::train::chunks::{Chunk, ChunkWriter};
use crate::train::model::{BIAS, Gradient, Model, OUTPUT, TEMPO};
use crate::variant::Variant;

const FEATURES: FeatureSet = FeatureSet::Shogi;
const VARIANT: Variant = Variant::GoroGoro;
const BLOCKS: usize = 2;
const POSITIONS: usize = 16;
const WEIGHTS_OF_EACH_KIND: usize = 30;

/// Exact in `f32`, and far smaller than the steps in which the weights come.
const STEP: f32 = 1.0 / 65_536.0;
const TOLERANCE: f64 = 0.02;

/// Where the optimiser keeps a row. The first number of two is the block.
#[derive(Clone, Copy)]
enum Place {
    Own(usize, usize),
    Factor(usize, usize),
    Hidden(usize),
}

impl Place {
    fn of(self, optimiser: &mut Optimiser) -> &mut AdamRow {
        match self {
            Self::Own(block, input) => &mut optimiser.blocks[block].own[input],
            Self::Factor(block, factor) => &mut optimiser.blocks[block].factors[factor],
            Self::Hidden(index) => &mut optimiser.hidden[index],
        }
    }
}

/// Random weights that need no rounding. They put the sums on both sides of each clip.
fn random_weights(model: &Model, rng: &mut Rng) -> Optimiser {
    let start = vec![Block::zeroed(model.blocks[0].rows.len()); BLOCKS];
    let mut optimiser =
        Optimiser::new(start, model, factors(&Layout::of(VARIANT, FEATURES)), 0.0, 1.0);
    let mut fill = |rows: &mut [AdamRow], steps: Range<i16>| {
        for weight in rows.iter_mut().flat_map(|row| &mut row.weights.0) {
            *weight = f32::from(rng.i16(steps.clone())) / SUM_UNIT as f32;
        }
    };
    for block in &mut optimiser.blocks {
        fill(&mut block.own, -24..25);
        fill(&mut block.own[Layout::BIAS..][..1], 0..512);
        fill(&mut block.factors, -8..9);
    }
    fill(&mut optimiser.hidden, -128..129);
    optimiser
}

fn random_samples(rng: &mut Rng) -> Vec<Chunk> {
    let map = FeatureMap::of(VARIANT, FEATURES);
    let mut writer = ChunkWriter::new(&map);
    for position in random_play(VARIANT, 1).step_by(3).take(POSITIONS) {
        writer.add(&position, rng.f32());
    }
    writer.into_chunks()
}

fn first_layer_row(optimiser: &Optimiser, block: usize, input: usize) -> [f64; LANES] {
    let block = &optimiser.blocks[block];
    let factors = optimiser.factors_of[input].iter().map(|&factor| &block.factors[factor]);
    let mut row = block.start[input].0.map(|weight| f64::from(weight) / f64::from(SUM_UNIT));
    for part in factors.chain([&block.own[input]]) {
        (0..LANES).for_each(|lane| row[lane] += f64::from(part.weights.0[lane]));
    }
    row
}

fn exact_loss(optimiser: &Optimiser, chunks: &[Chunk]) -> f64 {
    let hidden = |row: usize, lane: usize| f64::from(optimiser.hidden[row].weights.0[lane]);
    let last = |lane| hidden(optimiser.hidden.len() - 1, lane);
    let mut loss = 0.0;
    for chunk in chunks {
        let mut sums = [[[0.0_f64; LANES]; 2]; BLOCKS];
        for sample in chunk.samples() {
            let mut pre_activations: [f64; HIDDEN] = from_fn(|unit| last(BIAS + unit));
            for (block, color) in (0..BLOCKS).flat_map(|block| [(block, 0), (block, 1)]) {
                let (sum, change) = (&mut sums[block][color], sample.changes[color]);
                for (inputs, sign) in [(change.on, 1.0), (change.off, -1.0)] {
                    for &input in inputs {
                        let row = first_layer_row(optimiser, block, input.into());
                        (0..LANES).for_each(|lane| sum[lane] += sign * row[lane]);
                    }
                }
                for (unit, pre_activation) in pre_activations.iter_mut().enumerate() {
                    let row = 2 * (block * HIDDEN + unit) + (color ^ sample.mover);
                    let term = |lane: usize| sum[lane].clamp(0.0, 1.0).powi(2) * hidden(row, lane);
                    *pre_activation += (0..LANES).map(term).sum::<f64>();
                }
            }
            let outputs = (0..HIDDEN).map(|it| pre_activations[it].max(0.0) * last(OUTPUT + it));
            let [ours, theirs] = [0, 1].map(|side| sums[0][sample.mover ^ side][DIRECT_LANE]);
            let logit = last(TEMPO) + outputs.sum::<f64>() + ours - theirs;
            loss += (1.0 / (1.0 + (-logit).exp()) - f64::from(sample.target)).powi(2);
        }
    }
    loss
}

#[test]
fn back_propagation_agrees_with_finite_differences() {
    let mut rng = Rng::with_seed(1);
    let mut model = Model::of(&Network::material(VARIANT), BLOCKS * LANES);
    let all = vec![true; model.blocks[0].rows.len()];
    let mut optimiser = random_weights(&model, &mut rng);
    let chunks = random_samples(&mut rng);
    optimiser.update_model(&mut model, &all);

    let mut gradient = Gradient::new(&model);
    let rounded_loss = with_kernel!(AnyKernel::fastest(), |kernel| {
        model.backpropagate(kernel, &chunks, &mut gradient)
    });
    let loss = exact_loss(&optimiser, &chunks);
    assert!((f64::from(rounded_loss) / loss - 1.0).abs() < 0.005, "{rounded_loss}, not {loss}");
    // A first step at a rate of zero moves nothing, and leaves each gradient in Adam's mean.
    optimiser.step(&mut [gradient], &all, 0.0);

    let changes = chunks.iter().flat_map(Chunk::samples).flat_map(|sample| sample.changes);
    let inputs: Vec<_> = changes.flat_map(|change| change.on).map(|&it| usize::from(it)).collect();
    let factors: Vec<_> = inputs.iter().flat_map(|&it| optimiser.factors_of[it].clone()).collect();
    let in_each_block = |place: fn(usize, usize) -> Place, indices: &[usize]| -> Vec<_> {
        indices.iter().flat_map(|&it| (0..BLOCKS).map(move |block| place(block, it))).collect()
    };
    let last = optimiser.hidden.len() - 1;
    for (kind, places, lanes) in [
        ("rows", in_each_block(Place::Own, &inputs), DIRECT_LANE + 1..LANES),
        ("direct lane", in_each_block(Place::Own, &inputs), DIRECT_LANE..DIRECT_LANE + 1),
        ("factors", in_each_block(Place::Factor, &factors), 0..LANES),
        ("hidden weights", (0..last).map(Place::Hidden).collect(), 0..LANES),
        ("hidden biases", vec![Place::Hidden(last)], BIAS..BIAS + HIDDEN),
        ("output weights", vec![Place::Hidden(last)], OUTPUT..OUTPUT + HIDDEN),
        ("tempo", vec![Place::Hidden(last)], TEMPO..TEMPO + 1),
    ] {
        let (mut squared_error, mut squared_length) = (0.0, 0.0);
        for _ in 0..WEIGHTS_OF_EACH_KIND {
            let place = places[rng.u32(..places.len() as u32) as usize];
            let lane = lanes.start + rng.u32(..lanes.len() as u32) as usize;
            // Forward differences, since a sum may lie exactly on a clip.
            place.of(&mut optimiser).weights.0[lane] += STEP;
            let expected = (exact_loss(&optimiser, &chunks) - loss) / f64::from(STEP);
            place.of(&mut optimiser).weights.0[lane] -= STEP;
            let found = f64::from(place.of(&mut optimiser).mean.0[lane] / (1.0 - BETA_1));
            squared_error += (found - expected).powi(2);
            squared_length += expected.powi(2);
        }
        let error = (squared_error / squared_length).sqrt();
        assert!(error < TOLERANCE, "the gradient of the {kind} is off by {error}");
    }
}
