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
mod lock;
mod open_file;
#[cfg(feature = "cli")]
mod output;
mod paths;
#[cfg(feature = "cli")]
mod room;
#[cfg(feature = "cli")]
mod scratch;
#[cfg(feature = "cli")]
mod streams;

pub use atomic::write_atomically;
pub use cache::{cache_directory, cache_limit, mark_used, trim_cache};
pub use lock::Lock;
pub use open_file::OpenFile;
#[cfg(feature = "cli")]
pub use {
    cache::{CachedFile, remove_leftovers},
    guard::Guard,
    journal::{Journal, JournalError, Progress, Saved},
    json_lines::{AppendError, Appender, is_cut_short},
    label::Label,
    output::{Output, OutputError, Refusal},
    paths::{resolve, sibling},
    room::check_room,
    scratch::scratch_file,
};
