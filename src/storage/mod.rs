//! Files that outlive a process: where they are kept, and how they are shared, written and read.

mod atomic;
mod cache;
#[cfg(feature = "cli")]
mod json_lines;
mod open_file;

pub use atomic::write_atomically;
pub use cache::{Lock, cache_directory};
#[cfg(feature = "cli")]
pub use json_lines::{AppendError, Appender, is_cut_short};
pub use open_file::{OpenFile, read_at};
