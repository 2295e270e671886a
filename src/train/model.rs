//! A network in floating point, and the gradient of its error.
//!
//! No sum is reordered and no product is fused, so every processor fits the same network.

use std::array::from_fn;

use fastrand::Rng;

use super::expected_score;
use super::samples::Sample;
use crate::eval::network::{
    DIRECT_LANE, HIDDEN, HIDDEN_UNIT, Layout, Network, Row, SUM_UNIT, Unit, VALUE_UNIT, WIDTH,
};
use crate::variant::Variant;

/// Keeps a unit's sum within 32 bits once it is in integers.
pub const MAX_UNIT_WEIGHT: f32 = 1.99;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Floats(pub [f32; WIDTH]);

impl Floats {
    pub const ZERO: Self = Self([0.0; WIDTH]);

    fn of(row: &Row, unit: i32) -> Self {
        Self(row.0.map(|weight| f32::from(weight) / unit as f32))
    }

    fn to_row(self, unit: i32) -> Row {
        Row(self.0.map(|weight| quantise(weight, unit)))
    }

    #[inline(always)]
    pub fn add(&mut self, factor: f32, other: &Self) {
        for (sum, term) in self.0.iter_mut().zip(&other.0) {
            *sum += factor * term;
        }
    }
}

fn quantise(weight: f32, unit: i32) -> i16 {
    (weight * unit as f32).round() as i16
}

#[inline(always)]
fn dot(one: &[Floats; 2], other: &[Floats; 2]) -> f32 {
    let mut sums = [0.0_f32; 16];
    for (one, other) in one.iter().zip(other) {
        for (one, other) in one.0.as_chunks::<16>().0.iter().zip(other.0.as_chunks::<16>().0) {
            for lane in 0..16 {
                sums[lane] += one[lane] * other[lane];
            }
        }
    }
    let quarters: [f32; 4] = from_fn(|at| sums[at] + sums[at + 4] + (sums[at + 8] + sums[at + 12]));
    quarters.iter().sum()
}

/// The weights of a network, or a number for each of them.
#[derive(Clone)]
pub struct Model {
    pub rows: Vec<Floats>,
    pub units: [[Floats; 2]; HIDDEN],
    /// Each unit's bias, then each unit's worth, then the tempo.
    pub rest: Floats,
}

const BIAS: usize = 0;
const WORTH: usize = HIDDEN;
const TEMPO: usize = 2 * HIDDEN;

/// What the model made of a sample, layer by layer.
struct Pass {
    /// The sums, clipped.
    clipped: [Floats; 2],
    activated: [Floats; 2],
    hidden: [f32; HIDDEN],
    expected: f32,
}

impl Model {
    pub fn of(network: &Network) -> Self {
        let (units, mut rest) = (network.units(), Floats::ZERO);
        for (index, unit) in units.iter().enumerate() {
            rest.0[BIAS + index] = f32::from(unit.bias) / HIDDEN_UNIT as f32;
            rest.0[WORTH + index] = f32::from(unit.worth) / VALUE_UNIT as f32;
        }
        rest.0[TEMPO] = f32::from(network.tempo()) / VALUE_UNIT as f32;
        Self {
            rows: network.rows().iter().map(|row| Floats::of(row, SUM_UNIT)).collect(),
            units: from_fn(|unit| units[unit].weights.map(|row| Floats::of(&row, HIDDEN_UNIT))),
            rest,
        }
    }

    pub fn to_network(&self, variant: Variant) -> Network {
        let rows = self.rows.iter().map(|row| row.to_row(SUM_UNIT)).collect();
        let units = from_fn(|unit| Unit {
            weights: self.units[unit].map(|row| row.to_row(HIDDEN_UNIT)),
            bias: quantise(self.rest.0[BIAS + unit], HIDDEN_UNIT),
            worth: quantise(self.rest.0[WORTH + unit], VALUE_UNIT),
        });
        Network::new(variant, rows, units, quantise(self.rest.0[TEMPO], VALUE_UNIT))
    }

    pub fn zeroed(&self) -> Self {
        let rows = vec![Floats::ZERO; self.rows.len()];
        Self { rows, units: [[Floats::ZERO; 2]; HIDDEN], rest: Floats::ZERO }
    }

    /// The weights after the first layer.
    pub fn hidden_rows(&mut self) -> impl Iterator<Item = &mut Floats> {
        self.units.as_flattened_mut().iter_mut().chain([&mut self.rest])
    }

    /// Gives an untrained network small random weights, for no gradient leads from zero.
    pub fn awaken(&mut self, rng: &mut Rng) {
        let mut scatter = |row: &mut Floats, reach: f32| {
            let lanes = row.0.iter_mut().enumerate().filter(|&(lane, _)| lane != DIRECT_LANE);
            lanes.for_each(|(_, weight)| *weight = reach * (2.0 * rng.f32() - 1.0));
        };
        self.rows.iter_mut().for_each(|row| scatter(row, 0.02));
        self.units.as_flattened_mut().iter_mut().for_each(|row| scatter(row, 0.1));
        self.rows[Layout::BIAS].add(0.25, &Floats([1.0; WIDTH]));
        for unit in 0..HIDDEN {
            self.rest.0[BIAS + unit] = 0.2;
            self.rest.0[WORTH + unit] = if unit % 2 == 0 { 0.3 } else { -0.3 };
        }
    }

    /// The squared error of the expected score.
    #[inline(always)]
    pub fn loss(&self, sample: &Sample) -> f32 {
        let error = self.forward(sample).expected - sample.target;
        error * error
    }

    /// Adds the gradient of the sample's loss to `gradient`, and returns that loss.
    #[inline(always)]
    pub fn learn(&self, sample: &Sample, gradient: &mut Self) -> f32 {
        let Pass { clipped, activated, hidden, expected } = self.forward(sample);
        let error = expected - sample.target;
        let by_value = 2.0 * error * expected * (1.0 - expected);
        gradient.rest.0[TEMPO] += by_value;

        let mut by_sum = [Floats::ZERO; 2];
        for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0) {
            let by_unit = by_value * self.rest.0[WORTH + unit];
            gradient.rest.0[WORTH + unit] += by_value * hidden[unit];
            gradient.rest.0[BIAS + unit] += by_unit;
            for side in 0..2 {
                gradient.units[unit][side].add(by_unit, &activated[side]);
                by_sum[side].add(by_unit, &self.units[unit][side]);
            }
        }

        for (side, sign) in [(0, 1.0), (1, -1.0)] {
            let mut by_sum = by_sum[side];
            for (slope, &sum) in by_sum.0.iter_mut().zip(&clipped[side].0) {
                *slope *= if sum < 1.0 { 2.0 * sum } else { 0.0 };
            }
            by_sum.add(sign * by_value, &DIRECT);
            for &input in sample.inputs[side] {
                gradient.rows[usize::from(input)].add(1.0, &by_sum);
            }
        }
        error * error
    }

    #[inline(always)]
    fn forward(&self, sample: &Sample) -> Pass {
        let (mut clipped, mut activated) = ([Floats::ZERO; 2], [Floats::ZERO; 2]);
        let mut value = self.rest.0[TEMPO];
        for (side, sign) in [(0, 1.0), (1, -1.0)] {
            let mut sum = Floats::ZERO;
            for &input in sample.inputs[side] {
                sum.add(1.0, &self.rows[usize::from(input)]);
            }
            clipped[side] = sum;
            // Reading one lane of `sum` itself would keep the loop above from using vectors.
            value += sign * std::hint::black_box(&clipped[side]).0[DIRECT_LANE];
            for (sum, square) in clipped[side].0.iter_mut().zip(&mut activated[side].0) {
                *sum = sum.clamp(0.0, 1.0);
                *square = *sum * *sum;
            }
        }
        let mut hidden = [0.0; HIDDEN];
        for (unit, activity) in hidden.iter_mut().enumerate() {
            *activity = (self.rest.0[BIAS + unit] + dot(&activated, &self.units[unit])).max(0.0);
            value += *activity * self.rest.0[WORTH + unit];
        }
        Pass { clipped, activated, hidden, expected: expected_score(value * VALUE_UNIT as f32) }
    }
}

/// One in the direct lane, and zero elsewhere.
const DIRECT: Floats = {
    let mut lanes = Floats::ZERO;
    lanes.0[DIRECT_LANE] = 1.0;
    lanes
};
