//! How long an engine may think.

use nom::character::complete::{char, u32 as whole};
use nom::combinator::{all_consuming, opt};
use nom::number::complete::double;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};
use serde::{Deserialize, Serialize};

use super::key_values::{self, KeyValues, Parsed, SettingError};

const DEFAULT_MARGIN_MS: u64 = 100;
const DEFAULT_TIMEOUT_MS: u64 = 60_000;

/// A week: more than any match needs, and too little for a sum to overflow.
const LONGEST_MS: u64 = 7 * 24 * 3600 * 1000;

/// An engine's limits. Times are in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveLimits {
    pub tc: Option<TimeControl>,
    pub byoyomi: Option<u64>,
    pub movetime: Option<u64>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    /// By how much a move may be late.
    pub timemargin: u64,
    /// How long to wait for an answer that no clock limits.
    pub timeout: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    /// After how many moves `time` is added again.
    pub moves: Option<u32>,
    pub time: u64,
    pub increment: u64,
}

impl MoveLimits {
    pub(super) fn from_key_values(words: &KeyValues) -> Result<Self, SettingError> {
        let some = |time: &u64| *time > 0;
        let limits = Self {
            tc: words.get("tc", time_control)?.flatten(),
            byoyomi: words.get("byoyomi", milliseconds)?.filter(some),
            movetime: words
                .get("movetime", milliseconds)?
                .or(words.get("st", seconds)?)
                .filter(some),
            nodes: words.get("nodes", |text| key_values::number_in(text, 1..=u64::MAX))?,
            depth: words.get("depth", |text| key_values::number_in(text, 1..=1000))?,
            timemargin: words.get("timemargin", milliseconds)?.unwrap_or(DEFAULT_MARGIN_MS),
            timeout: words.get("timeout", seconds)?.unwrap_or(DEFAULT_TIMEOUT_MS),
        };
        limits.check()?;
        Ok(limits)
    }

    pub fn has_clock(&self) -> bool {
        self.tc.is_some() || self.byoyomi.is_some()
    }

    /// Each move's own time, beside any main time.
    pub fn time_per_move(&self) -> Option<u64> {
        self.byoyomi.into_iter().chain(self.movetime).min()
    }

    fn check(&self) -> Result<(), SettingError> {
        let is_timed = self.has_clock() || self.movetime.is_some();
        if !is_timed && self.nodes.is_none() && self.depth.is_none() {
            Err(SettingError::NoLimit)
        } else if self.tc.is_some_and(|tc| tc.time + tc.increment == 0) && self.byoyomi.is_none() {
            Err(SettingError::NoTime)
        } else if self.timeout == 0 {
            Err(SettingError::NoTimeout)
        } else {
            Ok(())
        }
    }
}

/// Reads `[moves/][minutes:]seconds[+increment]`, or `inf` for no clock.
fn time_control(text: &str) -> Parsed<Option<TimeControl>> {
    if text == "inf" {
        return Ok(None);
    }
    let count_before = |mark| opt(terminated(whole, char(mark)));
    let parsed: IResult<_, _> = all_consuming((
        count_before('/'),
        count_before(':'),
        double,
        opt(preceded(char('+'), double)),
    ))
    .parse(text);
    let control = parsed.ok().and_then(|(_, (moves, minutes, seconds, increment))| {
        Some(TimeControl {
            moves: moves.filter(|&moves| moves > 0),
            time: to_milliseconds(60.0 * f64::from(minutes.unwrap_or(0)) + seconds)?,
            increment: to_milliseconds(increment.unwrap_or(0.0))?,
        })
    });
    control.map(Some).ok_or_else(|| "seconds, as in 10+0.1, 1:30 or 40/60".into())
}

/// A fraction without a unit is refused: it was probably meant as seconds.
fn milliseconds(text: &str) -> Parsed<u64> {
    let time = text.parse().ok().filter(|&time| time <= LONGEST_MS).or_else(|| with_unit(text));
    time.ok_or_else(|| "whole milliseconds, or a time with its unit, as in 0.1s".into())
}

fn seconds(text: &str) -> Parsed<u64> {
    let time = text.parse().ok().and_then(to_milliseconds).or_else(|| with_unit(text));
    time.ok_or_else(|| "seconds, or a time with its unit, as in 500ms".into())
}

fn with_unit(text: &str) -> Option<u64> {
    to_milliseconds(humantime::parse_duration(text).ok()?.as_secs_f64())
}

fn to_milliseconds(seconds: f64) -> Option<u64> {
    let time = (seconds * 1000.0).round();
    (seconds >= 0.0 && time <= LONGEST_MS as f64).then_some(time as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_time_controls() {
        let control = |moves, time, increment| Ok(Some(TimeControl { moves, time, increment }));
        assert_eq!(time_control("10+0.1"), control(None, 10_000, 100));
        assert_eq!(time_control("40/1:30"), control(Some(40), 90_000, 0));
        assert_eq!(time_control("0+.01"), control(None, 0, 10));
        assert_eq!(time_control("inf"), Ok(None));
        for text in ["", "ten", "-1", "10+", "1+-1", "nan", "1e99", "10+0,1"] {
            assert!(time_control(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_fraction_of_a_millisecond_needs_a_unit() {
        assert_eq!(["100", "100ms", "0.1s"].map(milliseconds), [Ok(100), Ok(100), Ok(100)]);
        assert_eq!(["0.5", "500ms"].map(seconds), [Ok(500), Ok(500)]);
        assert!(milliseconds("0.1").is_err());
    }
}
