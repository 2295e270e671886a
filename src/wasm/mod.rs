//! The WebAssembly module's side of the npm package. `src/web/engine` has the other side.
//!
//! It has one thread. Each job is a coroutine with a stack of its own, which JavaScript suspends
//! and resumes where the job calls its [`Host`](crate::Host).

mod answers;
mod exports;
mod game;
mod host;
mod imports;
mod questions;
mod records;
mod tree;
