use super::mark::Mark;
use crate::position::Position;
use crate::search::Line;
use crate::types::{Move, Score};

/// How much longer the two searches are that check a mark.
pub const SECOND_LOOK: u64 = 4;

/// One move of a game. Values are for the player who makes it.
pub struct Judgement {
    pub before: Position,
    pub played: Choice,
    /// The played move, unless another is better.
    pub best: Choice,
    /// The best play after it, where that was asked for.
    pub refutation: Vec<Move>,
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub mv: Move,
    pub value: Score,
}

impl Judgement {
    pub(super) fn new(before: Position, played: Choice, best: Option<Choice>) -> Self {
        let best = best.filter(|best| best.mv != played.mv && best.value > played.value);
        Self { before, played, best: best.unwrap_or(played), refutation: Vec::new() }
    }

    /// From the best lines before `mv` and after it.
    pub fn between(before: Position, mv: Move, best: &Line, reply: Line) -> Self {
        let best = best.moves.first().map(|&mv| Choice { mv, value: best.score });
        let played = Choice { mv, value: reply.score.before_move() };
        Self { refutation: reply.moves, ..Self::new(before, played, best) }
    }

    pub fn mark(&self) -> Option<Mark> {
        Mark::of(self.best.value, self.played.value)
    }

    pub fn changes_result(&self) -> bool {
        self.mark() == Some(Mark::Blunder)
    }
}
