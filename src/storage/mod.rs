//! Files that outlive a process: where they are kept, and how they are shared, written and read.

mod atomic;
mod bytes;
mod cache;
mod json_lines;

pub use atomic::write_atomically;
pub use bytes::Bytes;
pub use cache::{Lock, cache_directory};
pub use json_lines::{AppendError, Appender, is_cut_short};
