//! The commands that tell an XBoard engine its time.

use std::time::Duration;

use crate::arena::clock::Clock;
use crate::types::{ByColor, Color};

pub enum Control {
    /// A `level` command, which holds for the game.
    Level(String),
    /// An `st` command.
    PerMove(String),
}

/// The protocol has no byoyomi, so that is given as UCI gives it.
pub fn control(clock: &Clock) -> Control {
    let limits = clock.limits();
    match limits.tc.filter(|_| !clock.remaining().is_zero() || limits.byoyomi.is_none()) {
        Some(tc) => {
            let (moves, seconds) = (tc.moves.unwrap_or(0), tc.time.div_ceil(1000));
            let increment = (clock.increment() + clock.byoyomi()).as_secs_f64();
            Control::Level(format!(
                "level {moves} {}:{:02} {increment}",
                seconds / 60,
                seconds % 60
            ))
        }
        None => Control::PerMove(format!("st {}", available(clock).as_secs_f64())),
    }
}

/// `time` and `otim`. They go with `st` too, which some engines read only in whole seconds.
pub fn times(clocks: &ByColor<Clock>, turn: Color) -> [String; 2] {
    // An opponent without a clock is shown as level.
    let other = if clocks[!turn].allowance().is_some() { !turn } else { turn };
    [("time", turn), ("otim", other)].map(|(command, color)| {
        format!("{command} {}", (available(&clocks[color]).as_millis() / 10).max(1))
    })
}

/// An engine that was told no time would search by a default of its own.
fn available(clock: &Clock) -> Duration {
    clock.allowance().unwrap_or(Duration::from_millis(clock.limits().timeout))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::settings::EngineConfig;

    /// What the first player is told after it has thought for two seconds.
    fn told(limits: &str) -> String {
        let words: Vec<_> = limits.split(' ').chain(["cmd=x"]).map(str::to_owned).collect();
        let mut clocks = ByColor([Clock::new(EngineConfig::parse(&[], &words).unwrap().limits); 2]);
        clocks[Color::First].spend(Duration::from_secs(2));
        let (Control::Level(line) | Control::PerMove(line)) = control(&clocks[Color::First]);
        format!("{line}, {}", times(&clocks, Color::First).join(", "))
    }

    #[test]
    fn every_time_control_has_a_form() {
        assert_eq!(told("tc=10+0.1"), "level 0 0:10 0.1, time 820, otim 1010");
        assert_eq!(told("tc=40/1:30"), "level 40 1:30 0, time 8800, otim 9000");
        assert_eq!(told("tc=3 byoyomi=500"), "level 0 0:03 0.5, time 150, otim 350");
        assert_eq!(told("tc=1 byoyomi=500"), "st 0.5, time 50, otim 150");
        assert_eq!(told("movetime=250"), "st 0.25, time 25, otim 25");
        assert_eq!(told("depth=3"), "st 60, time 6000, otim 6000");
    }
}
