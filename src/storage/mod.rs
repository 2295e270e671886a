//! Files that outlive a process: where they are kept, and how they are shared, written and read.

mod atomic;
mod bytes;
mod cache;

pub use atomic::write_atomically;
pub use bytes::Bytes;
pub use cache::{Lock, cache_directory};
