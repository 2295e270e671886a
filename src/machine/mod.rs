//! What the processor and the memory offer beyond portable Rust.

mod instructions;
#[cfg_attr(target_family = "wasm", path = "heap_pages.rs")]
mod pages;
#[cfg(any(target_family = "wasm", test))]
mod segmented;

#[cfg(target_arch = "aarch64")]
pub use instructions::Neon;
#[cfg(target_arch = "x86_64")]
pub use instructions::{Avx2, Avx512, Avx512Gfni, Avx512Vnni};
// `Portable` is the best that needs no detection.
#[cfg(not(target_feature = "simd128"))]
pub use instructions::Baseline as Portable;
pub use instructions::{
    Baseline, InstructionSet, has_common_instructions, prefetch, with_bit_instructions,
    with_common_instructions,
};
#[cfg(target_feature = "simd128")]
pub use instructions::{Simd128, Simd128 as Portable};
pub use pages::Pages;

/// The array of a hash table whose size the user sets.
#[cfg(not(target_family = "wasm"))]
pub type LargeArray<T> = Pages<T>;
#[cfg(target_family = "wasm")]
pub type LargeArray<T> = segmented::Segmented<T>;

/// Whether freed memory goes back to the system. WebAssembly's never shrinks.
pub const RETURNS_MEMORY: bool = cfg!(not(target_family = "wasm"));
