//! How long a search may take, and how it is told to stop.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{Clock, Limits};
use crate::host::Host;

/// What a client can tell one running search.
#[derive(Debug, Default)]
pub struct Signals {
    stop: AtomicBool,
    ponder_hit: OnceLock<(Duration, Option<Clock>)>,
}

impl Signals {
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Starts the clock of a pondering search. `clock` replaces the one that it was given.
    pub fn ponder_hit(&self, now: Duration, clock: Option<Clock>) {
        let _ = self.ponder_hit.set((now, clock));
    }
}

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Budget {
    /// What an average move deserves. `None` if time that is not used is lost.
    target: Option<Duration>,
    limit: Duration,
}

impl Budget {
    /// The moves that a main time is spread over, however many have been played.
    const HORIZON: u32 = 24;

    /// The overheads that stay on the clock.
    const CUSHION: u32 = 10;

    /// However large the overhead, a move may take one part in so many of the main time.
    const SLIVER: u32 = 200;

    fn new(move_time: Option<Duration>, clock: Option<Clock>, overhead: Duration) -> Option<Self> {
        let fixed = move_time.map(|time| time - overhead.min(time / 2));
        let Some(clock) = clock else { return fixed.map(|limit| Self { target: None, limit }) };
        let budget = Self::from_clock(clock, overhead);
        Some(Self { limit: budget.limit.min(fixed.unwrap_or(Duration::MAX)), ..budget })
    }

    fn from_clock(clock: Clock, overhead: Duration) -> Self {
        // No clock is worth more than a year, and the sums below cannot overflow that.
        let [remaining, increment, byoyomi] = [clock.remaining, clock.increment, clock.byoyomi]
            .map(|time| time.min(Duration::from_secs(365 * 24 * 3600)));
        let horizon =
            clock.moves_to_go.map_or(Self::HORIZON, |moves| moves.clamp(1, Self::HORIZON));

        // Every move to come costs its overhead, unless the clock gives that back.
        let reserve = overhead.saturating_sub(increment + byoyomi) * horizon;
        let least = remaining / Self::SLIVER;
        let share = (remaining.saturating_sub(reserve) / horizon + increment * 3 / 4).max(least);
        // Half is safe even with a client that adds the increment later than we think. The cushion
        // is for a stalled machine, and the increment refills it.
        let spare = remaining.saturating_sub(overhead * Self::CUSHION);
        let main_limit = (share * 4).min(spare / 2).max(increment.min(remaining) / 4).max(least);
        // Byoyomi is used to its end, where any delay forfeits, so it gets a wider margin.
        let byoyomi = byoyomi - (byoyomi / 10).min(Duration::from_millis(50));

        let latest = (remaining + byoyomi).saturating_sub(overhead);
        let limit = (main_limit + byoyomi).min(latest);
        Self { target: (main_limit >= byoyomi / 2).then_some(share + byoyomi), limit }
    }
}

/// The clock of one search.
pub struct Timer<'a> {
    host: &'a dyn Host,
    started: Duration,
    signals: &'a Signals,
    is_ponder: bool,
    move_time: Option<Duration>,
    clock: Option<Clock>,
    overhead: Duration,
}

impl<'a> Timer<'a> {
    /// For a search that starts now, and that no client waits for.
    pub fn start(host: &'a dyn Host, signals: &'a Signals, limits: &Limits) -> Self {
        Self::new(host, host.now(), signals, false, limits, Duration::ZERO)
    }

    /// A pondering search has no time limit until [`Signals::ponder_hit`].
    pub fn new(
        host: &'a dyn Host,
        started: Duration,
        signals: &'a Signals,
        is_ponder: bool,
        limits: &Limits,
        overhead: Duration,
    ) -> Self {
        let (move_time, clock) = (limits.move_time, limits.clock);
        Self { host, started, signals, is_ponder, move_time, clock, overhead }
    }

    pub fn host(&self) -> &'a dyn Host {
        self.host
    }

    pub fn elapsed(&self) -> Duration {
        self.host.since(self.started)
    }

    /// `None` while no clock runs.
    pub fn time_left(&self) -> Option<Duration> {
        self.running().map(|(used, budget)| budget.limit.saturating_sub(used))
    }

    /// Whether the search must end now. Under a host of coroutines, this is when a stop can come.
    pub fn has_expired(&self) -> bool {
        self.host.yield_now();
        self.signals.is_stopped() || self.time_left().is_some_and(|left| left.is_zero())
    }

    /// Whether a move that deserves `percent` of an average one's time has had it.
    pub fn has_had_enough(&self, percent: u32) -> bool {
        let Some((used, Budget { target: Some(target), .. })) = self.running() else {
            return false;
        };
        used >= target * percent / 100
    }

    fn running(&self) -> Option<(Duration, Budget)> {
        let (since, clock) = match self.is_ponder {
            true => *self.signals.ponder_hit.get()?,
            false => (self.started, None),
        };
        Some((
            self.host.since(since),
            Budget::new(self.move_time, clock.or(self.clock), self.overhead)?,
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn budget(remaining: u64, increment: u64, byoyomi: u64, moves_to_go: Option<u32>) -> Budget {
        let [remaining, increment, byoyomi] =
            [remaining, increment, byoyomi].map(Duration::from_millis);
        Budget::from_clock(Clock { remaining, increment, byoyomi, moves_to_go }, OVERHEAD)
    }

    #[test]
    fn no_clock_is_overstepped() {
        let times = [0, 1, 10, 30, 200, 5000, 600_000, u64::MAX / 2];
        for (remaining, increment) in times.iter().flat_map(|&one| times.map(|other| (one, other)))
        {
            for (byoyomi, moves_to_go) in
                times.iter().zip([None, Some(0), Some(1), Some(40)].iter().cycle())
            {
                let allowed = Duration::from_millis(remaining + byoyomi).saturating_sub(OVERHEAD);
                assert!(budget(remaining, increment, *byoyomi, *moves_to_go).limit <= allowed);
            }
        }
    }

    #[test]
    fn a_low_clock_is_refilled_from_the_increment() {
        assert!(budget(60, 10, 0, None).limit < Duration::from_millis(5));
    }

    #[test]
    fn a_large_overhead_leaves_time_to_think() {
        let clock = Clock { remaining: Duration::from_secs(14), ..Clock::default() };
        let time = Duration::from_millis(70);
        let budget = Budget::from_clock(clock, Duration::from_millis(1500));
        assert_eq!(budget, Budget { target: Some(time), limit: time });
    }

    #[test]
    fn byoyomi_is_used_and_main_time_is_spread() {
        assert_eq!(
            budget(0, 0, 1000, None),
            Budget { target: None, limit: Duration::from_millis(940) }
        );
        let target = budget(60_000, 0, 0, None).target.unwrap();
        assert!((Duration::from_secs(1)..Duration::from_secs(4)).contains(&target));
    }
}
