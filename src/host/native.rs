use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{io, thread};

use sysinfo::System;

use super::{Blob, Host, STACK_BYTES, Work, memory_limits, thread_pool};
use crate::storage::{self, Lock, OpenFile};

/// The operating system's clock, files and threads: the default host wherever there are such.
///
/// ```
/// use raion::{Host, NativeHost};
///
/// let host = NativeHost::with_cache("tables");
/// assert_eq!(host.cache_directory().unwrap(), std::path::Path::new("tables"));
/// let engine = raion::Engine::with_host(std::sync::Arc::new(host));
/// ```
#[derive(Clone, Debug, Default)]
pub struct NativeHost {
    cache: Option<PathBuf>,
}

impl NativeHost {
    /// Keeps tables in `$RAION_CACHE`, or else in `raion` in the user's cache directory.
    /// `$RAION_CACHE_MB` bounds the size of any cache.
    pub const fn new() -> Self {
        Self { cache: None }
    }

    /// Keeps tables in `directory`.
    pub fn with_cache(directory: impl Into<PathBuf>) -> Self {
        Self { cache: Some(directory.into()) }
    }
}

impl Host for NativeHost {
    fn now(&self) -> Duration {
        static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
        EPOCH.elapsed()
    }

    fn seed(&self) -> u64 {
        fastrand::u64(..)
    }

    fn free_memory(&self) -> Option<u64> {
        let mut system = System::new();
        system.refresh_memory();
        let available = Some(system.available_memory()).filter(|&bytes| bytes > 0);
        available.into_iter().chain(memory_limits::headroom(Path::new("/proc/self"))).min()
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Blob>> {
        Ok(Box::new(OpenFile::open(path)?))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        storage::write_atomically(path, bytes)
    }

    fn cache_directory(&self) -> io::Result<PathBuf> {
        let missing = || io::Error::other("there is no cache directory, so set RAION_CACHE");
        self.cache.clone().or_else(storage::cache_directory).ok_or_else(missing)
    }

    fn mark_used(&self, path: &Path) {
        // A cache that is read-only loses nothing either.
        let _ = storage::mark_used(path);
    }

    fn trim_cache(&self, may_remove: &mut dyn FnMut(&Path) -> bool) {
        let mut trim =
            || storage::trim_cache(&self.cache_directory()?, storage::cache_limit()?, may_remove);
        if let Err(error) = trim() {
            log::warn!("cannot trim the cache: {error}");
        }
    }

    fn try_lock(&self, path: &Path) -> io::Result<Option<Box<dyn Send>>> {
        Ok(Lock::try_take_transient(path)?.map(|lock| Box::new(lock) as _))
    }

    fn cores(&self) -> Option<usize> {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
        Some(*CORES)
    }

    fn spawn(&self, name: &str, work: Work<'static>) -> io::Result<()> {
        thread::Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(work).map(drop)
    }

    fn scope<'a>(&self, helpers: &mut dyn Iterator<Item = Work<'a>>, lead: &mut dyn FnMut()) {
        thread_pool::scope(helpers, lead);
    }

    fn sleep(&self, time: Duration) {
        thread::sleep(time);
    }
}

impl Blob for OpenFile {
    fn size(&self) -> u64 {
        self.length
    }

    fn read(&self, span: Range<usize>) -> io::Result<Cow<'_, [u8]>> {
        self.read_span(span).map(Cow::Owned)
    }
}
