//! The numbers that training keeps for each lane of a row. The loops are simple enough for the
//! compiler to use vectors. No sum is reordered and no product is fused, so every processor fits
//! the same network.

use bytemuck::{Pod, Zeroable};

use crate::eval::network::{LANES, Row};

/// What stands for 1.0 in [`RowGradient`].
const GRADIENT_UNIT: f32 = 65_536.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Floats(pub [f32; LANES]);

/// A gradient, in integers, so that its sum does not depend on which thread added what.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct RowGradient([i32; LANES]);

/// The nearest integer, within `most` of zero, which is under 2²². `as` would use no vectors.
#[inline(always)]
fn round(number: f32, most: f32) -> i32 {
    const SHIFT: f32 = (3 << 22) as f32;
    (number.clamp(-most, most) + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()).cast_signed()
}

impl Floats {
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub fn from_fn(number: impl Fn(usize) -> f32) -> Self {
        let mut floats = Self::ZERO;
        for lane in 0..LANES {
            floats.0[lane] = number(lane);
        }
        floats
    }

    /// `unit` stands for 1.0 in `row`.
    #[inline(always)]
    pub fn of(row: &Row, unit: i32) -> Self {
        Self::from_fn(|lane| f32::from(row.0[lane]) / unit as f32)
    }

    #[inline(always)]
    pub fn to_row(self, unit: i32) -> Row {
        let mut row = Row::zeroed();
        for lane in 0..LANES {
            row.0[lane] = round(self.0[lane] * unit as f32, i16::MAX.into()) as i16;
        }
        row
    }

    #[inline(always)]
    pub fn add(&mut self, factor: f32, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] += factor * other.0[lane];
        }
    }
}

impl RowGradient {
    pub const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    pub fn of(floats: &Floats) -> Self {
        let mut gradient = Self::ZERO;
        for lane in 0..LANES {
            gradient.0[lane] = round(floats.0[lane] * GRADIENT_UNIT, 63.0 * GRADIENT_UNIT);
        }
        gradient
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> f32 {
        self.0[lane] as f32 / GRADIENT_UNIT
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane]);
        }
    }

    #[inline(always)]
    pub fn subtract(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_sub(other.0[lane]);
        }
    }
}
