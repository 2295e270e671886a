//! The lines of an XBoard engine.

use nom::branch::alt;
use nom::bytes::complete::{is_not, take_till};
use nom::character::complete::{char, space0};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};

use crate::arena::client::reply::{Choice, Listener, MAX_REFUSAL_CHARS, Objection, Reply, Thought};
use crate::arena::shorten;
use crate::types::{Color, Score};

/// A mate in N moves has this score and N more.
const MATE: u32 = 100_000;

#[derive(Default)]
pub struct XBoardListener {
    thought: Thought,
}

impl Listener for XBoardListener {
    fn hear(&mut self, line: &str) -> Option<Reply> {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let text = || shorten(line, MAX_REFUSAL_CHARS);
        let objection = |winner| Some(Reply::Objection(Objection { line: text(), winner }));
        let says = |words| line.to_ascii_lowercase().contains(words);
        match first.split('{').next()? {
            "feature" => Some(Reply::Features(features(rest).ok()?.1)),
            "pong" => Some(Reply::Ready(rest.trim().parse().ok())),
            "setup" => Some(Reply::Setup(start(rest)?)),
            "move" => Some(self.choose(rest.split_whitespace().next().unwrap_or_default())),
            "resign" => Some(self.choose("resign")),
            "1-0" => objection(Some(Color::First)),
            "0-1" => objection(Some(Color::Second)),
            "1/2-1/2" => objection(None),
            "Illegal" | "illegal" | "Error" | "tellusererror"
                if says("illegal move") || says("illegal position") || says("): setboard") =>
            {
                objection(None)
            }
            "tellusererror" => Some(Reply::Refusal(shorten(rest, MAX_REFUSAL_CHARS))),
            // Any other command may be one that the engine need not know.
            "Error" if says("): variant") || says("): option") => Some(Reply::Refusal(text())),
            _ => {
                // The lines of a search for several moves come together, the best first.
                let (new, old) = (thought(line)?, self.thought);
                if (new.depth, new.nodes) != (old.depth, old.nodes) || new.score > old.score {
                    self.thought = new;
                }
                None
            }
        }
    }

    fn forget_thought(&mut self) {
        self.thought = Thought::default();
    }
}

impl XBoardListener {
    fn choose(&mut self, text: &str) -> Reply {
        let thought = std::mem::take(&mut self.thought);
        Reply::Move(Choice { text: text.into(), ponder: None, thought })
    }
}

/// Reads `name=1 name="some words"`.
fn features(input: &str) -> IResult<&str, Vec<(String, String)>> {
    let quoted = delimited(char('"'), take_till(|it| it == '"'), char('"'));
    let pair = separated_pair(is_not("= \t"), char('='), alt((quoted, is_not(" \t"))));
    many0(preceded(space0, pair).map(|(name, value): (&str, &str)| (name.into(), value.into())))
        .parse(input)
}

/// The FEN in `[(PIECES) [SIZE_PARENT]] FEN`. Engines set its hand apart, or leave out the turn.
fn start(text: &str) -> Option<String> {
    let words =
        text.split_whitespace().skip_while(|word| word.starts_with('(') || !word.contains('/'));
    let fen = words.collect::<Vec<_>>().join(" ").replace(" [", "[");
    (!fen.is_empty()).then(|| if fen.contains(' ') { fen } else { fen + " w" })
}

/// Reads `DEPTH SCORE TIME NODES ...`. Some engines put a mark after the depth.
fn thought(line: &str) -> Option<Thought> {
    let mut words = line.split_whitespace();
    let depth = words.next()?.trim_end_matches(['.', '&', '+', '-']).parse().ok()?;
    let centipawns = words.next()?.parse::<i32>().ok()?;
    words.next()?.parse::<f64>().ok()?;
    let nodes = words.next()?.parse().ok()?;
    let moves = centipawns.unsigned_abs().checked_sub(MATE).map(|moves| moves.min(30_000) as u16);
    let score = match moves {
        None => Score::Estimate(centipawns),
        Some(moves) if centipawns > 0 => Score::Win((2 * moves).saturating_sub(1)),
        Some(moves) => Score::Loss(2 * moves),
    };
    Some(Thought { score: Some(score), depth: Some(depth), nodes: Some(nodes) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_has_the_last_best_line_of_thinking() {
        let mut listener = XBoardListener::default();
        for line in [
            "1 25 0 20 b1c2",
            "7. 100003 12 9139 1. Bc2 Bc4",
            "7 5 12 9139 a2a3",
            "# 8 1 1 1",
            "8 r n b",
        ] {
            assert_eq!(listener.hear(line), None);
        }
        let Some(Reply::Move(Choice { text, thought, .. })) = listener.hear("move T@b4") else {
            panic!()
        };
        let expected = Thought { score: Some(Score::Win(5)), depth: Some(7), nodes: Some(9139) };
        assert_eq!((text.as_str(), thought), ("T@b4", expected));
    }

    #[test]
    fn a_start_is_found_in_each_engines_setup_line() {
        for (line, fen) in [
            ("(P-G=NKp-g=nk) 5x5+4_shogi pgkst/5/5/5/TSKGP w 0 1", "pgkst/5/5/5/TSKGP w 0 1"),
            ("(PKpk) 5x5+5_shogi 4k/5/5/5/K4 [-] w 0 1", "4k/5/5/5/K4[-] w 0 1"),
            ("4k/5/5/5/K4", "4k/5/5/5/K4 w"),
        ] {
            assert_eq!(start(line).unwrap(), fen);
        }
    }
}
