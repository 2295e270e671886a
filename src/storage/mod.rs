//! Files that outlive a process: where they are kept, and how they are shared, written and read.

mod atomic;
mod cache;
#[cfg(feature = "cli")]
mod guard;
#[cfg(feature = "cli")]
mod journal;
#[cfg(feature = "cli")]
mod json_lines;
#[cfg(feature = "cli")]
mod label;
mod open_file;
#[cfg(feature = "cli")]
mod output;
mod paths;
#[cfg(feature = "cli")]
mod scratch;
#[cfg(feature = "cli")]
mod streams;

pub use atomic::write_atomically;
pub use cache::{Lock, cache_directory};
pub use open_file::OpenFile;
#[cfg(feature = "cli")]
pub use {
    guard::Guard,
    journal::{Journal, JournalError, Progress, Saved},
    json_lines::{AppendError, Appender, is_cut_short},
    label::Label,
    output::{Output, OutputError, Refusal},
    paths::{resolve, sibling},
    scratch::scratch_file,
};
