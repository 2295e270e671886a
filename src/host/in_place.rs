use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::Host;

/// A host without threads or storage, and the default one in WebAssembly.
///
/// Each job runs within the call that asks for it. A table is solved when something waits for it,
/// which a search under a time limit never does, and it stays in memory.
///
/// ```
/// use std::sync::Arc;
/// use std::time::{Duration, Instant};
///
/// use raion::{Engine, Game, InPlaceHost, Limits, Variant};
///
/// let started = Instant::now();
/// let mut engine = Engine::with_host(Arc::new(InPlaceHost::new(move || started.elapsed())));
/// let mut limits = Limits::default();
/// limits.move_time = Some(Duration::from_millis(20));
/// assert_eq!(engine.search(&Game::new(Variant::Dobutsu), &limits).lines.len(), 1);
/// ```
pub struct InPlaceHost {
    clock: Box<dyn Fn() -> Duration + Send + Sync>,
}

impl InPlaceHost {
    /// `clock` gives the time since some fixed moment.
    pub fn new(clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self { clock: Box::new(clock) }
    }
}

impl Default for InPlaceHost {
    /// Has no real clock: each look at the time counts as half a millisecond. So a time limit
    /// ends a search, but not punctually.
    fn default() -> Self {
        let micros = AtomicU64::new(0);
        Self::new(move || Duration::from_micros(micros.fetch_add(500, Relaxed)))
    }
}

impl Host for InPlaceHost {
    fn now(&self) -> Duration {
        (self.clock)()
    }
}
