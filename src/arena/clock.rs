//! One engine's time in one game.

use std::time::Duration;

use super::settings::{MoveLimits, TimeControl};

/// A move may use its own increment, as in USI, whichever protocol the engine speaks.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    limits: MoveLimits,
    remaining: Duration,
    moves_made: u32,
}

impl Clock {
    pub fn new(limits: MoveLimits) -> Self {
        let TimeControl { time, increment, .. } = limits.tc.unwrap_or_default();
        Self { limits, remaining: Duration::from_millis(time + increment), moves_made: 0 }
    }

    pub fn limits(&self) -> &MoveLimits {
        &self.limits
    }

    /// The main time, with the next move's increment.
    pub fn remaining(&self) -> Duration {
        self.remaining
    }

    pub fn increment(&self) -> Duration {
        Duration::from_millis(self.limits.tc.map_or(0, |tc| tc.increment))
    }

    pub fn byoyomi(&self) -> Duration {
        Duration::from_millis(self.limits.byoyomi.unwrap_or(0))
    }

    pub fn moves_to_go(&self) -> Option<u32> {
        self.limits.tc?.moves.map(|period| period - self.moves_made % period)
    }

    /// How long the next move may take, if time limits it.
    pub fn allowance(&self) -> Option<Duration> {
        let by_clock = self.limits.has_clock().then(|| self.remaining + self.byoyomi());
        by_clock.into_iter().chain(self.limits.movetime.map(Duration::from_millis)).min()
    }

    pub fn spend(&mut self, time: Duration) {
        let refill =
            self.limits.tc.filter(|_| self.moves_to_go() == Some(1)).map_or(0, |tc| tc.time);
        self.remaining =
            self.remaining.saturating_sub(time) + self.increment() + Duration::from_millis(refill);
        self.moves_made += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowances(tc: TimeControl, byoyomi: Option<u64>, spent: [u64; 3]) -> [u128; 3] {
        let mut clock = Clock::new(MoveLimits { tc: Some(tc), byoyomi, ..MoveLimits::default() });
        spent.map(|time| {
            clock.spend(Duration::from_millis(time));
            clock.allowance().unwrap().as_millis()
        })
    }

    #[test]
    fn time_comes_from_increments_periods_and_byoyomi() {
        let tc = |moves, increment| TimeControl { moves, time: 1000, increment };
        assert_eq!(allowances(tc(None, 10), None, [110, 0, 930]), [910, 920, 10]);
        assert_eq!(allowances(tc(Some(2), 0), None, [400, 400, 400]), [600, 1200, 800]);
        assert_eq!(allowances(tc(None, 0), Some(50), [600, 440, 50]), [450, 50, 50]);
    }
}
