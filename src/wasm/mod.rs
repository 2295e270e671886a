//! The WebAssembly module's side of the npm package. `src/web/engine` has the other side.
//!
//! It has one thread. Each job is a coroutine with a stack of its own, which JavaScript suspends
//! and resumes where the job calls its [`Host`](crate::Host).

// Elsewhere it is built only for the types of its JSON.
#![cfg_attr(not(target_family = "wasm"), allow(dead_code))]

mod answers;
#[cfg(target_family = "wasm")]
mod exports;
mod game;
mod handicaps;
#[cfg(target_family = "wasm")]
mod host;
#[cfg(target_family = "wasm")]
mod imports;
mod puzzle;
mod questions;
mod records;
mod table;
mod tree;
#[cfg(feature = "typescript")]
pub mod typescript;
mod variant;
