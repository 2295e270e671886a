//! What an engine's lines mean to a referee.

use crate::arena::settings::Protocol;
use crate::arena::shorten;
use crate::types::Score;

const MAX_NAME_CHARS: usize = 100;
const MAX_REFUSAL_CHARS: usize = 500;

#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    Name(String),
    Option(Declared),
    /// `usiok` or `uciok`.
    Introduced,
    Ready,
    /// Raion's way to refuse a command.
    Refusal(String),
    BestMove {
        text: String,
        score: Option<Score>,
    },
}

/// An option that an engine has declared.
#[derive(Debug, PartialEq, Eq)]
pub struct Declared {
    pub name: String,
    /// Empty unless it is a combo.
    pub choices: Vec<String>,
}

/// Reads lines in order, and keeps a search's last score for its `bestmove`.
pub struct Listener {
    protocol: Protocol,
    score: Option<Score>,
}

impl Listener {
    pub fn new(protocol: Protocol) -> Self {
        Self { protocol, score: None }
    }

    pub fn hear(&mut self, line: &str) -> Option<Reply> {
        let mut words = line.split_whitespace();
        match (words.next()?, self.protocol) {
            ("info", _) => {
                self.score = score(words, self.protocol).or(self.score);
                let refusal = line.strip_prefix("info string error:")?.trim();
                Some(Reply::Refusal(shorten(refusal, MAX_REFUSAL_CHARS)))
            }
            ("bestmove", _) => {
                let text = words.next().unwrap_or_default().to_owned();
                Some(Reply::BestMove { text, score: self.score.take() })
            }
            ("readyok", _) => Some(Reply::Ready),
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
}

fn join<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.collect::<Vec<_>>().join(" ")
}

/// The score of an `info` line about the best move.
fn score<'a>(mut words: impl Iterator<Item = &'a str>, protocol: Protocol) -> Option<Score> {
    let mut score = None;
    while let Some(word) = words.next().filter(|word| !matches!(*word, "pv" | "string")) {
        match word {
            "multipv" if words.next()? != "1" => return None,
            "cp" => {
                score = Some(Score::Estimate(words.next()?.parse::<i32>().ok()?.max(-i32::MAX)))
            }
            "mate" => score = Some(mate(words.next()?, protocol)?),
            _ => {}
        }
    }
    score
}

/// USI counts plies and may give the sign alone; UCI counts moves.
fn mate(text: &str, protocol: Protocol) -> Option<Score> {
    let digits = text.trim_start_matches(['+', '-']);
    let count = if digits.is_empty() { 0 } else { digits.parse::<u32>().ok()?.min(30_000) as u16 };
    Some(match (protocol, text.starts_with('-')) {
        (Protocol::Usi, false) => Score::Win(count),
        (Protocol::Usi, true) => Score::Loss(count),
        (Protocol::Uci, false) if count > 0 => Score::Win(2 * count - 1),
        (Protocol::Uci, _) => Score::Loss(2 * count),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score_after(protocol: Protocol, lines: &[&str]) -> Option<Score> {
        let mut listener = Listener::new(protocol);
        assert!(lines.iter().all(|line| listener.hear(line).is_none()));
        let Some(Reply::BestMove { score, .. }) = listener.hear("bestmove 2c2b") else { panic!() };
        score
    }

    #[test]
    fn the_last_score_of_the_first_line_counts() {
        let lines = [
            "info depth 1 score cp 5 pv 2c2b",
            "info depth 2 multipv 1 score cp -7 upperbound pv 2c2b",
            "info depth 2 score cp -90 multipv 2 pv 1d1c",
            "info string score cp 1000",
            "info score cp nonsense",
        ];
        assert_eq!(score_after(Protocol::Usi, &lines), Some(Score::Estimate(-7)));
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
            assert_eq!(score_after(protocol, &[&format!("info score mate {mate}")]), Some(score));
        }
    }
}
