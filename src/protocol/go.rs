//! The arguments of `go`.

use std::iter::Peekable;
use std::str::SplitWhitespace;
use std::time::Duration;

use thiserror::Error;

use crate::engine::whole_number;
use crate::notation::{Excerpt, MoveText};
use crate::search::Clock;
use crate::session::{Go, Search};
use crate::types::{ByColor, Color};

/// Deeper than anyone could wait for, and shallow enough for the stack.
const MAX_PERFT_DEPTH: u64 = 64;

type Words<'a> = Peekable<SplitWhitespace<'a>>;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum GoError {
    #[error("{0} needs a number")]
    MissingNumber(String),
    #[error("{0} takes a whole number, not {1}")]
    BadNumber(String, Excerpt),
    #[error("perft goes no deeper than {MAX_PERFT_DEPTH}")]
    PerftTooDeep,
    #[error("{0} is neither a limit nor a move after searchmoves")]
    UnknownWord(Excerpt),
}

/// What differs between the dialects' `go`.
pub struct GoSyntax<'a> {
    /// The player whose clock is `btime`.
    pub black: Color,
    /// Whether a move may already spend the increment that it earns.
    pub increment_comes_first: bool,
    pub parse_move: &'a dyn Fn(&str) -> Option<MoveText>,
}

impl GoSyntax<'_> {
    /// A `go` that cannot be read is still answered, as [`GoSyntax::hasty`] says.
    pub fn parse(&self, arguments: &str) -> (Go, Option<GoError>) {
        let mut words = arguments.split_whitespace();
        let parsed = match words.next() {
            Some("perft") => parse_perft(words.next()),
            Some("mate") => self.parse_mate(words.peekable()),
            _ => self.parse_search(arguments).map(Go::Search),
        };
        parsed.map_or_else(|error| (self.hasty(arguments), Some(error)), |go| (go, None))
    }

    /// What stands in for an unreadable `go`: one that takes no time, and whose answer the client
    /// is waiting for.
    pub fn hasty(&self, text: &str) -> Go {
        let has = |keyword| text.split_whitespace().any(|word| word == keyword);
        let (move_time, is_ponder, is_infinite) =
            (Some(Duration::ZERO), has("ponder"), has("infinite"));
        if has("mate") {
            return Go::Mate { move_time, nodes: None, search_moves: Vec::new() };
        }
        Go::Search(Search { move_time, is_ponder, is_infinite, ..Search::default() })
    }

    pub fn parse_search(&self, arguments: &str) -> Result<Search, GoError> {
        let (mut search, mut clocks) = (Search::default(), None::<ByColor<StatedClock>>);
        let mut words = arguments.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut number = || number(word, words.next());
            match word {
                "depth" => search.depth = Some(number()?.try_into().unwrap_or(u32::MAX)),
                "nodes" => search.nodes = Some(number()?),
                "movetime" => search.move_time = Some(Duration::from_millis(number()?)),
                "btime" | "wtime" | "binc" | "winc" | "byoyomi" | "movestogo" => {
                    self.set_clocks(
                        clocks.get_or_insert_default(),
                        word,
                        signed(word, words.next())?,
                    );
                }
                "ponder" => search.is_ponder = true,
                "infinite" => search.is_infinite = true,
                "searchmoves" => search.search_moves.extend(self.moves(&mut words)),
                _ => return Err(GoError::UnknownWord(word.into())),
            }
        }
        let usable = |clock: StatedClock| clock.usable(self.increment_comes_first);
        search.clocks = clocks.map(|clocks| ByColor(clocks.0.map(usable)));
        Ok(search)
    }

    /// Reads a time or `infinite`, `nodes N` and `searchmoves`, in any order.
    fn parse_mate(&self, mut words: Words) -> Result<Go, GoError> {
        let (mut move_time, mut nodes, mut has_time) = (None, None, false);
        let mut search_moves = Vec::new();
        while let Some(word) = words.next() {
            match word {
                "nodes" => nodes = Some(number(word, words.next())?),
                "searchmoves" => search_moves.extend(self.moves(&mut words)),
                _ if std::mem::replace(&mut has_time, true) => {}
                "infinite" => {}
                time => move_time = Some(Duration::from_millis(number("mate", Some(time))?)),
            }
        }
        Ok(Go::Mate { move_time, nodes, search_moves })
    }

    /// Takes the words that are moves.
    fn moves(&self, words: &mut Words) -> Vec<MoveText> {
        let next = || {
            let mv = (self.parse_move)(words.peek()?)?;
            words.next().map(|_| mv)
        };
        std::iter::from_fn(next).collect()
    }

    fn set_clocks(&self, clocks: &mut ByColor<StatedClock>, keyword: &str, number: i64) {
        let moves = number.try_into().ok().filter(|&moves| moves > 0);
        let color = if keyword.starts_with('b') { self.black } else { !self.black };
        match keyword {
            "btime" | "wtime" => clocks[color].time = number,
            "binc" | "winc" => clocks[color].increment = number.max(0),
            "byoyomi" => clocks.0.iter_mut().for_each(|clock| clock.byoyomi = number.max(0)),
            _ => clocks.0.iter_mut().for_each(|clock| clock.moves_to_go = moves),
        }
    }
}

/// One player's clock as `go` states it, in milliseconds.
#[derive(Clone, Copy, Default)]
struct StatedClock {
    /// Below zero if the client has taken off more increment or byoyomi than there was time.
    time: i64,
    increment: i64,
    byoyomi: i64,
    moves_to_go: Option<u32>,
}

impl StatedClock {
    /// The time that this move has under every client that would state its clock so.
    fn usable(self, increment_comes_first: bool) -> Clock {
        let Self { time, increment, byoyomi, moves_to_go } = self;
        let credited = time.saturating_add(if increment_comes_first { increment } else { 0 });
        // lishogi sends both, but gives no increment once the main time is gone.
        let remaining = if byoyomi > 0 { time } else { credited };
        let byoyomi = byoyomi + credited.min(0);
        let [remaining, increment, byoyomi] =
            [remaining, increment, byoyomi].map(|time| Duration::from_millis(time.max(0) as u64));
        Clock { remaining, increment, byoyomi, moves_to_go }
    }
}

fn parse_perft(depth: Option<&str>) -> Result<Go, GoError> {
    let depth = Some(number("perft", depth)?).filter(|&depth| depth <= MAX_PERFT_DEPTH);
    depth.map(|depth| Go::Perft(depth as u32)).ok_or(GoError::PerftTooDeep)
}

/// A limit below zero is as good as zero.
fn number(keyword: &str, word: Option<&str>) -> Result<u64, GoError> {
    Ok(signed(keyword, word)?.max(0) as u64)
}

fn signed(keyword: &str, word: Option<&str>) -> Result<i64, GoError> {
    let word = word.ok_or_else(|| GoError::MissingNumber(keyword.into()))?;
    whole_number(word).ok_or_else(|| GoError::BadNumber(keyword.into(), word.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The main time and the byoyomi that the player of `btime` may use, in milliseconds.
    fn usable(increment_comes_first: bool, arguments: &str) -> (u128, u128) {
        let syntax = GoSyntax { black: Color::First, increment_comes_first, parse_move: &|_| None };
        let clock = syntax.parse_search(arguments).unwrap().clocks.unwrap()[Color::First];
        (clock.remaining.as_millis(), clock.byoyomi.as_millis())
    }

    #[test]
    fn an_increment_counts_only_where_every_client_has_added_it() {
        assert_eq!(usable(true, "btime 0 wtime 0 binc 5000 winc 5000"), (5000, 0));
        assert_eq!(usable(true, "btime 200 binc 5000 byoyomi 0"), (5200, 0));
        assert_eq!(usable(true, "btime 0 wtime 0 binc 5000 winc 5000 byoyomi 3000"), (0, 3000));
        assert_eq!(usable(true, "byoyomi 3000 binc 5000 btime 200"), (200, 3000));
        assert_eq!(usable(false, "btime 200 binc 5000"), (200, 0));
    }

    #[test]
    fn a_negative_time_comes_off_the_increment_and_then_the_byoyomi() {
        assert_eq!(usable(true, "btime -4000 wtime 1000 binc 5000 winc 5000"), (1000, 0));
        assert_eq!(usable(true, "btime -6000 binc 5000"), (0, 0));
        assert_eq!(usable(true, "btime -2000 byoyomi 3000"), (0, 1000));
        assert_eq!(usable(true, "btime -4000 binc 5000 byoyomi 3000"), (0, 3000));
        assert_eq!(usable(true, "btime -7000 binc 5000 byoyomi 3000"), (0, 1000));
        assert_eq!(usable(true, "btime -99999999999999999999 binc -1 byoyomi -1"), (0, 0));
        assert_eq!(usable(false, "btime -100 binc 5000"), (0, 0));
    }
}
