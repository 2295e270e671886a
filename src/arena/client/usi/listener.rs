//! The lines of a USI or UCI engine.

use crate::arena::client::reply::{
    Choice, Declared, Listener, MAX_NAME_CHARS, MAX_REFUSAL_CHARS, Reply, Thought,
};
use crate::arena::settings::Protocol;
use crate::arena::shorten;
use crate::types::Score;

pub struct UsiListener {
    protocol: Protocol,
    thought: Thought,
}

impl UsiListener {
    pub fn new(protocol: Protocol) -> Self {
        Self { protocol, thought: Thought::default() }
    }

    /// A depth counts only with a score, since an engine also announces the depth that it begins.
    fn read_info<'a>(&self, mut words: impl Iterator<Item = &'a str>) -> Option<Thought> {
        let (mut score, mut depth, mut nodes) = (None, None, None);
        while let Some(word) = words.next().filter(|word| !matches!(*word, "pv" | "string")) {
            match word {
                "multipv" if words.next()? != "1" => return None,
                "cp" => {
                    score = Some(Score::Estimate(words.next()?.parse::<i32>().ok()?.max(-i32::MAX)))
                }
                "mate" => score = Some(mate(words.next()?, self.protocol)?),
                "depth" => depth = words.next()?.parse().ok(),
                "nodes" => nodes = words.next()?.parse().ok(),
                _ => {}
            }
        }
        let last = self.thought;
        let depth = depth.filter(|_| score.is_some() || last.score.is_none()).or(last.depth);
        Some(Thought { score: score.or(last.score), depth, nodes: nodes.or(last.nodes) })
    }
}

impl Listener for UsiListener {
    fn hear(&mut self, line: &str) -> Option<Reply> {
        let mut words = line.split_whitespace();
        match (words.next()?, self.protocol) {
            ("info", _) => {
                self.thought = self.read_info(words).unwrap_or(self.thought);
                let refusal = line.strip_prefix("info string error:")?.trim();
                Some(Reply::Refusal(shorten(refusal, MAX_REFUSAL_CHARS)))
            }
            ("bestmove", _) => {
                let text = words.next().unwrap_or_default().to_owned();
                let ponder = words.skip_while(|&word| word != "ponder").nth(1).map(str::to_owned);
                Some(Reply::Move(Choice {
                    text,
                    ponder,
                    thought: std::mem::take(&mut self.thought),
                }))
            }
            ("readyok", _) => Some(Reply::Ready(None)),
            ("usiok", Protocol::Usi) | ("uciok", Protocol::Uci) => Some(Reply::Introduced),
            ("id", _) if words.next()? == "name" => {
                Some(Reply::Name(shorten(&join(words), MAX_NAME_CHARS)))
            }
            ("option", _) if words.next()? == "name" => {
                let name = join(words.by_ref().take_while(|&word| word != "type"));
                let rest: Vec<_> = words.collect();
                let choices = rest.windows(2).filter(|pair| pair[0] == "var");
                let choices = choices.map(|pair| pair[1].to_owned()).collect();
                Some(Reply::Option(Declared { name, choices }))
            }
            _ => None,
        }
    }

    fn forget_thought(&mut self) {
        self.thought = Thought::default();
    }
}

fn join<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.collect::<Vec<_>>().join(" ")
}

/// USI counts plies and may give the sign alone; UCI counts moves.
fn mate(text: &str, protocol: Protocol) -> Option<Score> {
    let digits = text.trim_start_matches(['+', '-']);
    let count = if digits.is_empty() { 0 } else { digits.parse::<u32>().ok()?.min(30_000) as u16 };
    Some(match (protocol, text.starts_with('-')) {
        (Protocol::Usi, false) => Score::Win(count),
        (Protocol::Usi, true) => Score::Loss(count),
        (_, false) if count > 0 => Score::Win(2 * count - 1),
        _ => Score::Loss(2 * count),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn thought_after(protocol: Protocol, lines: &[&str]) -> Thought {
        let mut listener = UsiListener::new(protocol);
        assert!(lines.iter().all(|line| listener.hear(line).is_none()));
        let Some(Reply::Move(choice)) = listener.hear("bestmove 2c2b") else { panic!() };
        choice.thought
    }

    #[test]
    fn the_last_score_of_the_first_line_counts() {
        let lines = [
            "info depth 1 score cp 5 pv 2c2b",
            "info depth 2 multipv 1 score cp -7 upperbound pv 2c2b",
            "info depth 2 score cp -90 multipv 2 pv 1d1c",
            "info string score cp 1000",
            "info score cp nonsense",
            "info depth 3 nodes 90",
        ];
        let thought = Thought { score: Some(Score::Estimate(-7)), depth: Some(2), nodes: Some(90) };
        assert_eq!(thought_after(Protocol::Usi, &lines), thought);
    }

    #[test]
    fn mates_are_counted_in_plies() {
        for (protocol, mate, score) in [
            (Protocol::Usi, "3", Score::Win(3)),
            (Protocol::Usi, "-78", Score::Loss(78)),
            (Protocol::Usi, "-", Score::Loss(0)),
            (Protocol::Uci, "3", Score::Win(5)),
            (Protocol::Uci, "-39", Score::Loss(78)),
        ] {
            assert_eq!(
                thought_after(protocol, &[&format!("info score mate {mate}")]).score,
                Some(score)
            );
        }
    }
}
