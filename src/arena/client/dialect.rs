//! Where USI and UCI differ.

use std::fmt::Write;
use std::time::Duration;

use crate::arena::clock::Clock;
use crate::arena::settings::Protocol;
use crate::notation::{Letters, MoveText, fen, fen_game, sfen};
use crate::position::{Game, Position};
use crate::types::{ByColor, Color, Move};
use crate::variant::Variant;

/// A `position` command, which grows with its game.
pub struct PositionLine {
    protocol: Protocol,
    variant: Variant,
    text: String,
    has_moves: bool,
}

impl PositionLine {
    pub fn new(protocol: Protocol, opening: &Game) -> Self {
        let (variant, start) = (opening.variant(), opening.start_setup());
        let text = match protocol {
            _ if start == Game::new(variant).setup() => "position startpos".to_owned(),
            Protocol::Usi => format!("position sfen {}", sfen::write(&start, Letters::default())),
            Protocol::Uci => format!("position fen {}", fen::write(&start, Letters::default())),
        };
        let mut line = Self { protocol, variant, text, has_moves: false };
        opening.moves().iter().for_each(|&mv| line.push(mv));
        line
    }

    pub fn push(&mut self, mv: Move) {
        self.text += if std::mem::replace(&mut self.has_moves, true) { " " } else { " moves " };
        self.text += &self.protocol.write_move(mv, self.variant);
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
    }
}

impl Protocol {
    pub fn write_move(self, mv: Move, variant: Variant) -> String {
        let text = MoveText::new(mv, variant, Letters::default());
        match self {
            Self::Usi => text.to_string(),
            Self::Uci => fen::write_move(text, variant.rules().geometry),
        }
    }

    /// The legal move that `text` names, or why there is none.
    pub fn read_move(self, text: &str, position: &Position) -> Result<Move, String> {
        let geometry = position.rules().geometry;
        match self {
            Self::Usi => {
                let mv = MoveText::parse(text).and_then(|text| text.resolve(position));
                mv.map_err(|fault| fault.to_string())
            }
            Self::Uci => {
                let text = fen::parse_move(text, geometry).map_err(|fault| fault.to_string())?;
                text.resolve(position).map_err(|fault| fen_game::explain_move(&fault, geometry))
            }
        }
    }

    pub(super) fn go(self, clocks: &ByColor<Clock>, turn: Color) -> String {
        let (own, limits) = (&clocks[turn], clocks[turn].limits());
        // An opponent without a clock is shown as level.
        let shown =
            clocks.0.each_ref().map(|clock| if clock.limits().has_clock() { clock } else { own });
        let mut movetime = limits.movetime;
        let mut line = "go".to_owned();
        match self {
            _ if !limits.has_clock() => {}
            Self::Usi => line += &usi_clocks(shown, own),
            // UCI has no byoyomi, but a fixed time for the move comes to the same.
            Self::Uci if own.remaining().is_zero() && limits.byoyomi.is_some() => {
                movetime = movetime.into_iter().chain(limits.byoyomi).min();
            }
            Self::Uci => line += &uci_clocks(shown),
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
        [Protocol::Usi, Protocol::Uci].map(|protocol| protocol.go(&clocks, Color::Second))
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
