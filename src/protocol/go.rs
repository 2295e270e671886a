//! The arguments of `go`.

use std::time::Duration;

use thiserror::Error;

use crate::engine::whole_number;
use crate::notation::{Excerpt, MoveText};
use crate::search::Clock;
use crate::session::{Go, Search};
use crate::types::{ByColor, Color};

/// Deeper than anyone could wait for, and shallow enough for the stack.
const MAX_PERFT_DEPTH: u64 = 64;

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
            Some("mate") => parse_mate(words.next()),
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
            return Go::Mate(move_time);
        }
        Go::Search(Search { move_time, is_ponder, is_infinite, ..Search::default() })
    }

    pub fn parse_search(&self, arguments: &str) -> Result<Search, GoError> {
        let mut search = Search::default();
        let mut words = arguments.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut number = || number(word, words.next());
            match word {
                "depth" => search.depth = Some(number()?.try_into().unwrap_or(u32::MAX)),
                "nodes" => search.nodes = Some(number()?),
                "movetime" => search.move_time = Some(Duration::from_millis(number()?)),
                "btime" | "wtime" | "binc" | "winc" | "byoyomi" | "movestogo" => {
                    self.set_clocks(search.clocks.get_or_insert_default(), word, number()?);
                }
                "ponder" => search.is_ponder = true,
                "infinite" => search.is_infinite = true,
                "searchmoves" => {
                    while let Some(mv) = words.peek().and_then(|word| (self.parse_move)(word)) {
                        search.search_moves.push(mv);
                        words.next();
                    }
                }
                _ => return Err(GoError::UnknownWord(word.into())),
            }
        }
        for clock in search.clocks.iter_mut().flat_map(|clocks| &mut clocks.0) {
            if self.increment_comes_first {
                clock.remaining += clock.increment;
            }
        }
        Ok(search)
    }

    fn set_clocks(&self, clocks: &mut ByColor<Clock>, keyword: &str, number: u64) {
        let (time, moves) =
            (Duration::from_millis(number), number.try_into().ok().filter(|&moves| moves > 0));
        let color = if keyword.starts_with('b') { self.black } else { !self.black };
        match keyword {
            "btime" | "wtime" => clocks[color].remaining = time,
            "binc" | "winc" => clocks[color].increment = time,
            "byoyomi" => clocks.0.iter_mut().for_each(|clock| clock.byoyomi = time),
            _ => clocks.0.iter_mut().for_each(|clock| clock.moves_to_go = moves),
        }
    }
}

fn parse_perft(depth: Option<&str>) -> Result<Go, GoError> {
    let depth = Some(number("perft", depth)?).filter(|&depth| depth <= MAX_PERFT_DEPTH);
    depth.map(|depth| Go::Perft(depth as u32)).ok_or(GoError::PerftTooDeep)
}

fn parse_mate(time: Option<&str>) -> Result<Go, GoError> {
    Ok(Go::Mate(match time {
        None | Some("infinite") => None,
        time => Some(Duration::from_millis(number("mate", time)?)),
    }))
}

/// A clock that has run out may be sent as negative, which is as good as zero.
fn number(keyword: &str, word: Option<&str>) -> Result<u64, GoError> {
    let word = word.ok_or_else(|| GoError::MissingNumber(keyword.into()))?;
    let number =
        whole_number(word).ok_or_else(|| GoError::BadNumber(keyword.into(), word.into()))?;
    Ok(number.max(0) as u64)
}
