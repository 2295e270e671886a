//! XBoard gives the limits of a search ahead of time, one by one.

use std::time::Duration;

use crate::search::Clock;
use crate::session::Search;
use crate::types::ByColor;

/// For a client that has set no limit at all.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeControl {
    /// `base` for each `moves` moves, or for the whole game if that is zero.
    Level {
        moves: u32,
        base: Duration,
        increment: Duration,
    },
    PerMove(Duration),
}

#[derive(Debug, Default)]
pub struct Allowance {
    pub depth: Option<u32>,
    /// The engine's clock, as last told.
    pub remaining: Option<Duration>,
    control: Option<TimeControl>,
    /// The ply of the game from which the time control counts moves.
    first_ply: usize,
}

impl Allowance {
    pub fn set_control(&mut self, control: TimeControl, ply: usize) {
        (self.control, self.remaining, self.first_ply) = (Some(control), None, ply);
    }

    /// Only the time control outlasts a game.
    pub fn new_game(&mut self) {
        *self = Self { control: self.control, ..Self::default() };
    }

    /// The search for the move that follows `ply` others.
    pub fn search(&self, ply: usize) -> Search {
        let clocks = self.clock(ply).map(|clock| ByColor([clock; 2]));
        let move_time = match self.control {
            Some(TimeControl::PerMove(time)) => Some(time),
            _ => (clocks.is_none() && self.depth.is_none()).then_some(DEFAULT_MOVE_TIME),
        };
        Search { depth: self.depth, move_time, clocks, ..Search::default() }
    }

    fn clock(&self, ply: usize) -> Option<Clock> {
        match self.control {
            Some(TimeControl::PerMove(_)) => None,
            Some(TimeControl::Level { moves, base, increment }) => {
                let made = (ply.saturating_sub(self.first_ply) / 2) as u32;
                let moves_to_go = made.checked_rem(moves).map(|made| moves - made);
                let remaining = self.remaining.unwrap_or(base);
                Some(Clock { remaining, increment, moves_to_go, ..Clock::default() })
            }
            None => self.remaining.map(|remaining| Clock { remaining, ..Clock::default() }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::xboard::command::Command;

    fn clock(level: &str, set_at: usize, ply: usize) -> Clock {
        let Command::TimeControl(control) = Command::parse(level) else { panic!("{level}") };
        let mut allowance = Allowance::default();
        allowance.set_control(control, set_at);
        allowance.clock(ply).unwrap()
    }

    #[test]
    fn a_level_counts_down_its_moves_and_starts_again() {
        let moves_to_go = |set_at, ply| clock("level 40 5 0", set_at, ply).moves_to_go.unwrap();
        assert_eq!([0, 1, 2, 79, 80].map(|ply| moves_to_go(0, ply)), [40, 40, 39, 1, 40]);
        assert_eq!(moves_to_go(11, 13), 39);
    }

    #[test]
    fn a_level_has_minutes_seconds_and_a_fractional_increment() {
        let [remaining, increment] = [90_000, 250].map(Duration::from_millis);
        let expected = Clock { remaining, increment, ..Clock::default() };
        assert_eq!(clock("level 0 1:30+5 0.25", 0, 0), expected);
    }
}
