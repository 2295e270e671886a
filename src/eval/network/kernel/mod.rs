//! The arithmetic on rows, once for each kind of processor. All of it wraps, and none of it
//! rounds differently, so each kernel gives the same values as the scalar one.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;
#[cfg(target_feature = "simd128")]
mod simd128;

use bytemuck::Pod;

use super::{ACTIVATION_UNIT, Block, HIDDEN, Row, SUM_UNIT};
#[cfg(target_arch = "aarch64")]
use crate::machine::Neon;
#[cfg(target_arch = "x86_64")]
use crate::machine::{Avx2, Avx512};
use crate::machine::{InstructionSet, Portable};

/// A sum is clipped to this. Shifted left by [`SQUARING_SHIFT`] and squared, its high half is the
/// activation.
const CEILING: i16 = SUM_UNIT as i16 - 1;
const SQUARING_SHIFT: i32 = 5;

pub trait Kernel: InstructionSet {
    /// One register of 16-bit lanes.
    type Vector: Pod;
    /// One register of 32-bit lanes.
    type Wide: Pod;
    /// A [`Row`] in registers.
    type Lanes: Pod + AsRef<[Self::Vector]> + AsMut<[Self::Vector]>;

    fn plus(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;

    fn minus(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;

    fn clipped_square(self, sum: Self::Vector) -> Self::Vector;

    /// Adds the product of each two lanes to some lane of `sum`.
    fn multiply_add(self, sum: Self::Wide, one: Self::Vector, other: Self::Vector) -> Self::Wide;

    fn total(self, sum: Self::Wide) -> i32;

    #[inline(always)]
    fn load(self, row: &Row) -> Self::Lanes {
        *bytemuck::cast_ref(row)
    }

    #[inline(always)]
    fn store(self, lanes: Self::Lanes) -> Row {
        bytemuck::cast(lanes)
    }

    #[inline(always)]
    fn add(self, mut sum: Self::Lanes, row: &Row) -> Self::Lanes {
        let terms = self.load(row);
        for (at, sum) in sum.as_mut().iter_mut().enumerate() {
            *sum = self.plus(*sum, terms.as_ref()[at]);
        }
        sum
    }

    #[inline(always)]
    fn subtract(self, mut sum: Self::Lanes, row: &Row) -> Self::Lanes {
        let terms = self.load(row);
        for (at, sum) in sum.as_mut().iter_mut().enumerate() {
            *sum = self.minus(*sum, terms.as_ref()[at]);
        }
        sum
    }

    /// Adds the rows of the inputs that come `on`, and subtracts those of the ones that go `off`.
    #[inline(always)]
    fn change(self, mut sum: Self::Lanes, rows: &[Row], on: &[u16], off: &[u16]) -> Self::Lanes {
        for &input in on {
            sum = self.add(sum, &rows[usize::from(input)]);
        }
        for &input in off {
            sum = self.subtract(sum, &rows[usize::from(input)]);
        }
        sum
    }

    #[inline(always)]
    fn activate(self, mut sum: Self::Lanes) -> Self::Lanes {
        for sum in sum.as_mut() {
            *sum = self.clipped_square(*sum);
        }
        sum
    }

    #[inline(always)]
    fn dot(self, activated: &[Self::Lanes; 2], weights: &[Row; 2]) -> i32 {
        let mut sum = bytemuck::Zeroable::zeroed();
        for side in 0..2 {
            let weights = self.load(&weights[side]);
            for (at, &lanes) in activated[side].as_ref().iter().enumerate() {
                sum = self.multiply_add(sum, lanes, weights.as_ref()[at]);
            }
        }
        self.total(sum)
    }

    /// What one block gives each unit.
    #[inline(always)]
    fn pre_activations(self, activated: &[Self::Lanes; 2], block: &Block) -> [i32; HIDDEN] {
        let mut pre_activations = [0; HIDDEN];
        for (unit, weights) in block.weights.iter().enumerate() {
            pre_activations[unit] = self.dot(activated, weights) >> ACTIVATION_UNIT.ilog2();
        }
        pre_activations
    }
}

/// One of the kernels, chosen at run time.
#[derive(Clone, Copy, Debug)]
pub enum AnyKernel {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    Portable(Portable),
}

impl AnyKernel {
    pub const PORTABLE: Self = Self::Portable(Portable);

    /// The vector paths that this processor has, fastest first.
    pub fn vectorised() -> impl Iterator<Item = Self> {
        let paths: [Option<Self>; _] = [
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Self::Neon),
        ];
        paths.into_iter().flatten()
    }

    /// AVX2, if this kernel is at least as wide.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub fn avx2(self) -> Option<Avx2> {
        match self {
            Self::Avx512(_) => Avx2::detect(),
            Self::Avx2(kernel) => Some(kernel),
            Self::Portable(_) => None,
        }
    }

    pub fn fastest() -> Self {
        Self::vectorised().next().unwrap_or(Self::PORTABLE)
    }
}

/// Evaluates `$body`, compiled once for each kernel, with the kernel inside a [`AnyKernel`].
macro_rules! with_kernel {
    ($path:expr, |$kernel:ident| $body:expr) => {{
        use $crate::eval::network::kernel as kernels;
        use $crate::machine::InstructionSet;
        match $path {
            #[cfg(target_arch = "x86_64")]
            kernels::AnyKernel::Avx512($kernel) => InstructionSet::run(
                $kernel,
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "x86_64")]
            kernels::AnyKernel::Avx2($kernel) => InstructionSet::run(
                $kernel,
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "aarch64")]
            kernels::AnyKernel::Neon($kernel) => InstructionSet::run(
                $kernel,
                #[inline(always)]
                || $body,
            ),
            kernels::AnyKernel::Portable($kernel) => InstructionSet::run(
                $kernel,
                #[inline(always)]
                || $body,
            ),
        }
    }};
}
pub(crate) use with_kernel;
