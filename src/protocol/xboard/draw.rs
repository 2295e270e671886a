//! When to offer a draw, and when to accept one.

use crate::types::Score;

/// A score within so many centipawns of zero is level.
const LEVEL: i32 = 30;
/// With such a score or a worse one, a draw is welcome.
const WORSE: i32 = -300;
/// After so many of our moves in a row with a level score, the game is making no progress.
const STALE_MOVES: usize = 50;
/// The moves between one offer and the next.
const OFFER_INTERVAL: usize = 10;

/// What the scores of our own moves say of the game.
#[derive(Debug, Default)]
pub struct DrawPolicy {
    /// The length of the game after our last move, and that move's score.
    latest: Option<(usize, Score)>,
    level_moves: usize,
}

impl DrawPolicy {
    pub fn record(&mut self, ply: usize, score: Option<Score>) {
        self.latest = score.map(|score| (ply, score));
        self.level_moves = if score.is_some_and(is_level) { self.level_moves + 1 } else { 0 };
    }

    /// Our score, if the last of `ply` moves was ours.
    pub fn score_at(&self, ply: usize) -> Option<Score> {
        self.latest.filter(|&(then, _)| then == ply).map(|(_, score)| score)
    }

    /// Whether an offer goes with the move last recorded.
    pub fn offers(&self) -> bool {
        self.level_moves >= STALE_MOVES && self.level_moves.is_multiple_of(OFFER_INTERVAL)
    }

    pub fn accepts(&self, score: Score) -> bool {
        match score {
            Score::Win(_) => false,
            Score::Draw | Score::Loss(_) => true,
            Score::Estimate(centipawns) => {
                centipawns <= WORSE || is_level(score) && self.level_moves >= STALE_MOVES / 2
            }
        }
    }
}

fn is_level(score: Score) -> bool {
    matches!(score, Score::Draw)
        || matches!(score, Score::Estimate(centipawns) if centipawns.abs() <= LEVEL)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_game_is_offered_and_accepted_only_once_it_has_gone_stale() {
        let (mut policy, level) = (DrawPolicy::default(), Score::Estimate(12));
        assert!(!policy.accepts(level) && policy.accepts(Score::Estimate(-500)));
        let offers = (1..=70).filter(|&moves| {
            policy.record(2 * moves, Some(level));
            policy.offers()
        });
        assert_eq!(offers.collect::<Vec<_>>(), [50, 60, 70]);
        assert!(policy.accepts(level) && !policy.accepts(Score::Estimate(200)));

        policy.record(142, Some(Score::Estimate(200)));
        assert!(!policy.offers() && !policy.accepts(level));
    }
}
