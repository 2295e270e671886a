//! What the core is given from outside: a clock, storage and a way to run a job.

mod in_place;
#[cfg(not(target_family = "wasm"))]
mod memory_limits;
#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(not(target_family = "wasm"))]
mod thread_pool;

use std::borrow::Cow;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use in_place::InPlaceHost;
#[cfg(not(target_family = "wasm"))]
pub use native::NativeHost;
#[cfg(feature = "python")]
pub use thread_pool::forget_idle_threads;

/// The stack that a search needs at its deepest.
pub const STACK_BYTES: usize = 16 << 20;

/// Work that a [`Host`] may give to another thread, which then needs 16 MiB of stack.
pub type Work<'a> = Box<dyn FnOnce() + Send + 'a>;

/// The engine's only way to a clock, a file or a thread.
///
/// Only the clock is required. The other methods start as those of a host without storage and
/// without threads, under which each job runs in place: within the call that asks for it.
///
/// ```
/// use std::path::Path;
/// use std::sync::Arc;
/// use std::time::{Duration, Instant};
///
/// use raion::{Blob, Engine, Host};
///
/// struct Embedded(Instant);
///
/// impl Host for Embedded {
///     fn now(&self) -> Duration {
///         self.0.elapsed()
///     }
///
///     fn open(&self, _: &Path) -> std::io::Result<Box<dyn Blob>> {
///         Ok(Box::new(b"any file holds this".to_vec()))
///     }
/// }
///
/// let mut engine = Engine::with_host(Arc::new(Embedded(Instant::now())));
/// let error = engine.set_option("Tablebase", "dobutsu.tb").unwrap_err();
/// assert!(error.to_string().contains("is not a Raion table"));
/// ```
pub trait Host: Send + Sync {
    /// The time since some fixed moment. It never goes back.
    fn now(&self) -> Duration;

    /// A number that makes one game differ from the next.
    fn seed(&self) -> u64 {
        self.now().as_nanos() as u64
    }

    /// How many more bytes of memory this process can use, if that is known.
    fn free_memory(&self) -> Option<u64> {
        None
    }

    /// Opens a file, to be read in pieces.
    fn open(&self, _path: &Path) -> io::Result<Box<dyn Blob>> {
        Err(no_storage())
    }

    /// Reads a file, but no more than its first `limit` bytes.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let file = self.open(path)?;
        Ok(file.read(0..file.size().min(limit as u64) as usize)?.into_owned())
    }

    /// Replaces a file, so that a reader finds either the old contents or the new.
    fn write(&self, _path: &Path, _bytes: &[u8]) -> io::Result<()> {
        Err(no_storage())
    }

    /// Where solved tables are kept for the next run. It need not exist yet.
    fn cache_directory(&self) -> io::Result<PathBuf> {
        Err(no_storage())
    }

    /// A table of the cache has been opened. A cache with a bound keeps it the longer for that.
    fn mark_used(&self, _path: &Path) {}

    /// A table has been added to the cache. A cache with a bound may now remove other tables, but
    /// only those that `may_remove` allows.
    fn trim_cache(&self, _may_remove: &mut dyn FnMut(&Path) -> bool) {}

    /// The right to make a file, until the value is dropped. `None` while another has it.
    fn try_lock(&self, _path: &Path) -> io::Result<Option<Box<dyn Send>>> {
        Ok(Some(Box::new(())))
    }

    /// How many threads can work at once. `None` if [`Host::spawn`] has no thread to give.
    fn cores(&self) -> Option<usize> {
        None
    }

    /// Starts `work` beside the caller, or else does it now.
    fn spawn(&self, _name: &str, work: Work<'static>) -> io::Result<()> {
        work();
        Ok(())
    }

    /// Starts as many of `helpers` as there are threads for, calls `lead`, and waits for them all.
    /// A helper that gets no thread is never run.
    fn scope<'a>(&self, _helpers: &mut dyn Iterator<Item = Work<'a>>, lead: &mut dyn FnMut()) {
        lead();
    }

    /// Lets other threads and processes work for a while.
    fn sleep(&self, _time: Duration) {}

    /// Long work calls this every few milliseconds, holding no lock that other work needs. So a
    /// host whose jobs are coroutines may give the others their turn.
    fn yield_now(&self) {}
}

impl dyn Host + '_ {
    pub(crate) fn since(&self, moment: Duration) -> Duration {
        self.now().saturating_sub(moment)
    }

    pub(crate) fn has_threads(&self) -> bool {
        self.cores().is_some()
    }
}

/// Bytes that any number of threads read in pieces, from memory or from a file.
pub trait Blob: Send + Sync {
    /// For a file, the length that it had when it was opened.
    fn size(&self) -> u64;

    /// A span that goes past the end is [`io::ErrorKind::UnexpectedEof`].
    fn read(&self, span: Range<usize>) -> io::Result<Cow<'_, [u8]>>;
}

impl Blob for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read(&self, span: Range<usize>) -> io::Result<Cow<'_, [u8]>> {
        self.get(span).map(Cow::Borrowed).ok_or_else(|| io::ErrorKind::UnexpectedEof.into())
    }
}

/// The host for a program that names none.
pub fn for_target() -> Arc<dyn Host> {
    #[cfg(not(target_family = "wasm"))]
    return Arc::new(NativeHost::new());
    #[cfg(target_family = "wasm")]
    return Arc::new(InPlaceHost::default());
}

/// Leaves the user's cache alone, and shares that of the integration tests.
#[cfg(test)]
pub fn for_tests() -> Arc<dyn Host> {
    let program = std::env::current_exe().unwrap();
    Arc::new(NativeHost::with_cache(program.ancestors().nth(3).unwrap().join("tmp/cache")))
}

fn no_storage() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "this program has no files")
}
