//! The products of bytes in the dense layers, once for each kind of processor. None of it
//! saturates, so each kernel gives the same values as the scalar one.

#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod x86;

use bytemuck::{Pod, Zeroable};

use super::layers::{CEILING, GROUP, Layers, UNITS, Weights};
use super::{Accumulator, WIDTH};
#[cfg(target_arch = "aarch64")]
use crate::machine::Neon;
#[cfg(target_arch = "x86_64")]
use crate::machine::{Avx2, Avx512Vnni};
use crate::machine::{InstructionSet, Portable};

pub trait DenseKernel: InstructionSet {
    /// 32-bit lanes: one or more for each unit, side by side.
    type Sums: Pod;

    /// How many groups are summed apart, so that no product waits for the one before.
    const CHAINS: usize = 1;

    fn multiply_add(self, sums: &mut Self::Sums, inputs: [u8; GROUP], weights: &Weights);

    #[inline(always)]
    fn products(self, inputs: &[u8], weights: &[Weights]) -> [i32; UNITS] {
        const MOST_CHAINS: usize = 4;
        let chains = &mut [Self::Sums::zeroed(); MOST_CHAINS][..Self::CHAINS];
        let groups = inputs.as_chunks().0.chunks_exact(Self::CHAINS);
        for (groups, weights) in groups.zip(weights.chunks_exact(Self::CHAINS)) {
            for (chain, sums) in chains.iter_mut().enumerate() {
                self.multiply_add(sums, groups[chain], &weights[chain]);
            }
        }
        let mut products = [0; UNITS];
        for sums in &*chains {
            let lanes: &[i32] = bytemuck::cast_slice(std::slice::from_ref(sums));
            for (product, lanes) in products.iter_mut().zip(lanes.chunks(lanes.len() / UNITS)) {
                *product += lanes.iter().sum::<i32>();
            }
        }
        products
    }

    /// The network's output for the mover's accumulator and the opponent's.
    #[inline(always)]
    fn propagate(self, layers: &Layers, sums: [&Accumulator; 2]) -> i32 {
        let mut inputs = [[0; WIDTH]; 2];
        for (inputs, sum) in inputs.iter_mut().zip(sums) {
            for (input, &lane) in inputs.iter_mut().zip(bytemuck::cast_slice::<_, i16>(sum)) {
                *input = lane.clamp(0, CEILING.into()) as u8;
            }
        }
        let Layers { first, second, .. } = layers;
        let hidden = first.activate(self.products(inputs.as_flattened(), &first.weights));
        layers.output(second.activate(self.products(&hidden, &second.weights)))
    }
}

/// One of the kernels, chosen at run time.
#[derive(Clone, Copy, Debug)]
pub enum AnyDenseKernel {
    #[cfg(target_arch = "x86_64")]
    Avx512Vnni(Avx512Vnni),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    Portable(Portable),
}

impl AnyDenseKernel {
    /// Those that this processor has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let kernels: [Option<Self>; _] = [
            #[cfg(target_arch = "x86_64")]
            Avx512Vnni::detect().map(Self::Avx512Vnni),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Self::Neon),
            Some(Self::Portable(Portable)),
        ];
        kernels.into_iter().flatten()
    }

    pub fn fastest() -> Self {
        Self::available().next().expect("the portable kernel runs anywhere")
    }

    #[inline]
    pub fn propagate(self, layers: &Layers, sums: [&Accumulator; 2]) -> i32 {
        #[inline(always)]
        fn run(kernel: impl DenseKernel, layers: &Layers, sums: [&Accumulator; 2]) -> i32 {
            kernel.run(
                #[inline(always)]
                || kernel.propagate(layers, sums),
            )
        }
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Vnni(kernel) => run(kernel, layers, sums),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(kernel) => run(kernel, layers, sums),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(kernel) => run(kernel, layers, sums),
            Self::Portable(kernel) => run(kernel, layers, sums),
        }
    }
}
