//! `position` and `go`, where USI and UCI differ.

use std::fmt::Write;
use std::time::Duration;

use crate::arena::clock::Clock;
use crate::arena::settings::Protocol;
use crate::notation::{Letters, fen, sfen};
use crate::position::Game;
use crate::types::{ByColor, Color, Move};

/// A `position` command, which grows with its game.
pub struct PositionLine {
    protocol: Protocol,
    start: String,
    /// Each with a space before it.
    moves: String,
    plies: usize,
}

impl PositionLine {
    pub fn new(protocol: Protocol, game: &Game) -> Self {
        let start = game.start_setup();
        let start = match protocol {
            _ if start == Game::new(game.variant()).setup() => "startpos".to_owned(),
            Protocol::Usi => format!("sfen {}", sfen::write(&start, Letters::default())),
            _ => format!("fen {}", fen::write(&start, Letters::default())),
        };
        Self { protocol, start, moves: String::new(), plies: 0 }
    }

    /// The command for `game` as it now stands, with one more move if that is `expected`.
    pub fn text(&mut self, game: &Game, expected: Option<Move>) -> String {
        let write = |&mv: &Move| format!(" {}", self.protocol.write_move(mv, game.variant()));
        self.moves.extend(game.moves()[self.plies..].iter().map(write));
        self.plies = game.moves().len();
        let moves = self.moves.clone() + &expected.iter().map(write).collect::<String>();
        format!("position {}{}{moves}", self.start, if moves.is_empty() { "" } else { " moves" })
    }
}

/// What follows `go`.
pub fn limits(protocol: Protocol, clocks: &ByColor<Clock>, turn: Color) -> String {
    let (own, limits) = (&clocks[turn], clocks[turn].limits());
    // An opponent without a clock is shown as level.
    let shown =
        clocks.0.each_ref().map(|clock| if clock.limits().has_clock() { clock } else { own });
    let mut movetime = limits.movetime;
    let mut line = String::new();
    match protocol {
        _ if !limits.has_clock() => {}
        Protocol::Usi => line += &usi_clocks(shown, own),
        // UCI has no byoyomi, but a fixed time for the move comes to the same.
        _ if own.remaining().is_zero() && limits.byoyomi.is_some() => {
            movetime = movetime.into_iter().chain(limits.byoyomi).min();
        }
        _ => line += &uci_clocks(shown),
    }
    for (name, limit) in [
        ("movestogo", own.moves_to_go().map(u64::from)),
        ("movetime", movetime),
        ("nodes", limits.nodes),
        ("depth", limits.depth.map(u64::from)),
    ] {
        if let Some(limit) = limit {
            let _ = write!(line, " {name} {limit}");
        }
    }
    line
}

/// USI's times leave out the increment, though the move may use it.
fn usi_clocks(clocks: [&Clock; 2], own: &Clock) -> String {
    let [btime, wtime] = clocks.map(|clock| {
        let time = clock.remaining().saturating_sub(clock.increment());
        if clock.byoyomi().is_zero() { at_least_one(time) } else { time.as_millis() }
    });
    let [binc, winc] = clocks.map(|clock| clock.increment().as_millis());
    let mut text = format!(" btime {btime} wtime {wtime}");
    if !own.increment().is_zero() {
        let _ = write!(text, " binc {binc} winc {winc}");
    }
    if own.increment().is_zero() || !own.byoyomi().is_zero() {
        let _ = write!(text, " byoyomi {}", own.byoyomi().as_millis());
    }
    text
}

/// Byoyomi is time that every move can count on, as an increment is.
fn uci_clocks(clocks: [&Clock; 2]) -> String {
    let [wtime, btime] = clocks.map(|clock| at_least_one(clock.remaining() + clock.byoyomi()));
    let [winc, binc] = clocks.map(|clock| (clock.increment() + clock.byoyomi()).as_millis());
    format!(" wtime {wtime} btime {btime} winc {winc} binc {binc}")
}

/// Some engines take clocks of zero to mean no limit.
fn at_least_one(time: Duration) -> u128 {
    time.as_millis().max(1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::settings::EngineConfig;

    /// The second player's `go` in USI and UCI, after the first has thought for a second.
    fn go(limits: &str) -> [String; 2] {
        let words: Vec<_> = limits.split(' ').chain(["cmd=x"]).map(str::to_owned).collect();
        let mut clocks = ByColor([Clock::new(EngineConfig::parse(&[], &words).unwrap().limits); 2]);
        clocks[Color::First].spend(Duration::from_secs(1));
        [Protocol::Usi, Protocol::Uci]
            .map(|protocol| format!("go{}", super::limits(protocol, &clocks, Color::Second)))
    }

    #[test]
    fn both_dialects_are_offered_the_same_time() {
        let usi = "go btime 9100 wtime 10000 binc 100 winc 100";
        assert_eq!(go("tc=10+0.1"), [usi, "go wtime 9200 btime 10100 winc 100 binc 100"]);
        assert_eq!(go("byoyomi=50"), ["go btime 0 wtime 0 byoyomi 50", "go movetime 50"]);
        let usi = "go btime 1000 wtime 2000 byoyomi 50";
        assert_eq!(go("tc=2 byoyomi=50"), [usi, "go wtime 1050 btime 2050 winc 50 binc 50"]);
        assert_eq!(go("nodes=9 depth=2 movetime=5"), ["go movetime 5 nodes 9 depth 2"; 2]);
    }
}
