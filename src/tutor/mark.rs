//! Winning chances, and the marks that a move earns by losing some.

use crate::eval::network::VALUE_UNIT;
use crate::types::{Color, Score};

/// The losses in winning chance from which a move is a mistake, and a blunder.
const MISTAKE: f64 = 0.1;
const BLUNDER: f64 = 0.2;

/// The chances from which a player counts as winning, and up to which as losing.
const WINNING: f64 = 0.7;
const LOSING: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Mistake,
    /// The move changed the result.
    Blunder,
}

impl Mark {
    /// Of a move worth `played`, where `best` was to be had.
    pub fn of(best: Score, played: Score) -> Option<Self> {
        let keeps_result = is_winning(played) || is_losing(best);
        match loss(best, played) {
            BLUNDER.. if !keeps_result => Some(Self::Blunder),
            MISTAKE.. => Some(Self::Mistake),
            _ => None,
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }
}

/// The expected score on the networks' scale, to three places. A draw counts as half a win.
pub fn chance(value: Score) -> f64 {
    match value {
        Score::Win(_) => 1.0,
        Score::Loss(_) => 0.0,
        Score::Draw => 0.5,
        Score::Estimate(centipawns) => {
            let odds_against = libm::exp(-f64::from(centipawns) / f64::from(VALUE_UNIT));
            round(1.0 / (1.0 + odds_against))
        }
    }
}

pub fn loss(best: Score, played: Score) -> f64 {
    round(chance(best) - chance(played))
}

pub fn is_winning(value: Score) -> bool {
    chance(value) >= WINNING
}

pub fn is_losing(value: Score) -> bool {
    chance(value) <= LOSING
}

/// In words between proven results, and else in percent.
pub fn describe_change(best: Score, played: Score) -> String {
    let words = |value| match value {
        Score::Win(_) | Score::ENDLESS_WIN => Some("winning"),
        Score::Loss(_) | Score::ENDLESS_LOSS => Some("losing"),
        Score::Draw => Some("level"),
        Score::Estimate(_) => None,
    };
    match words(best).zip(words(played)) {
        Some((before, after)) => format!("from {before} to {after}"),
        None => {
            let [before, after] = [best, played].map(|value| 100.0 * chance(value));
            format!("from {before:.0}% to {after:.0}%")
        }
    }
}

/// Winning chances fill the middle of the graph, and proven wins rise above them as they come near.
pub fn height(value: Score, player: Color) -> f64 {
    let proven = |plies| 0.7 + 0.3 * 20.0 / (20.0 + f64::from(plies));
    let height = match value {
        Score::Win(plies) => proven(plies),
        Score::Loss(plies) => -proven(plies),
        Score::Draw => 0.0,
        Score::Estimate(_) => 0.7 * (2.0 * chance(value) - 1.0),
    };
    round(if player == Color::First { height } else { -height })
}

fn round(chance: f64) -> f64 {
    (chance * 1000.0).round() / 1000.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::Score::{Draw, Estimate, Loss, Win};

    #[test]
    fn a_mark_goes_by_the_chance_that_is_lost_and_not_by_centipawns() {
        for (best, played, mark) in [
            (Estimate(350), Estimate(-350), Some(Mark::Blunder)),
            (Estimate(150), Estimate(-150), Some(Mark::Mistake)),
            (Estimate(420), Estimate(380), None),
            (Estimate(3000), Estimate(1500), None),
            (Win(7), Estimate(2000), None),
            (Win(7), Estimate(600), Some(Mark::Mistake)),
            (Estimate(-600), Loss(4), Some(Mark::Mistake)),
            (Win(1), Win(71), None),
            (Win(1), Score::ENDLESS_WIN, None),
            (Score::ENDLESS_WIN, Draw, Some(Mark::Blunder)),
            (Draw, Score::ENDLESS_LOSS, Some(Mark::Blunder)),
            (Win(71), Draw, Some(Mark::Blunder)),
            (Draw, Loss(70), Some(Mark::Blunder)),
        ] {
            assert_eq!(Mark::of(best, played), mark, "{best} to {played}");
        }
    }
}
