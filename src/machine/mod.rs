//! What the processor and the memory offer beyond portable Rust.

mod instructions;
#[cfg_attr(target_family = "wasm", path = "heap_pages.rs")]
mod pages;

#[cfg(target_arch = "aarch64")]
pub use instructions::Neon;
#[cfg(target_arch = "x86_64")]
pub use instructions::{Avx2, Avx512, Avx512Gfni};
pub use instructions::{Baseline, InstructionSet, prefetch};
pub use pages::Pages;
