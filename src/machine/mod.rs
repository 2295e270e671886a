//! What the processor and the memory offer beyond portable Rust.

mod instructions;
#[cfg_attr(target_family = "wasm", path = "heap_pages.rs")]
mod pages;

#[cfg(target_arch = "aarch64")]
pub use instructions::Neon;
#[cfg(target_arch = "x86_64")]
pub use instructions::{Avx2, Avx512, Avx512Gfni};
// `Portable` is the best that needs no detection.
#[cfg(not(target_feature = "simd128"))]
pub use instructions::Baseline as Portable;
pub use instructions::{Baseline, InstructionSet, prefetch, with_bit_instructions};
#[cfg(target_feature = "simd128")]
pub use instructions::{Simd128, Simd128 as Portable};
pub use pages::Pages;
