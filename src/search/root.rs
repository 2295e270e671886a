//! The moves at the root. Unlike those in the tree they may be any that a referee allows.

use std::cmp::Reverse;

use super::Line;
use super::value::{self, FORFEIT, Value};
use crate::position::Board;
use crate::types::{Color, Move, Score};
use crate::variant::Ruleset;

/// A move at the root, and the last exact thing that was found out about it.
#[derive(Clone, Debug)]
pub struct RootMove {
    pub value: Value,
    /// Starts with the move itself.
    pub line: Vec<Move>,
    /// Whether the move decides the game or gives the lion away, so that `value` is final.
    pub is_decided: bool,
    /// What its searches have cost.
    pub nodes: u64,
}

impl RootMove {
    /// `mv` leads to `child`. `repetition` is that one's value if it ends the game by occurring again,
    /// and `estimate` values it if it needs a search. Both are for its mover.
    pub fn new<R: Ruleset>(
        mv: Move,
        child: &Board<R>,
        repetition: Option<Value>,
        estimate: impl FnOnce() -> Value,
    ) -> Self {
        // A win by a repetition stays below a mate, which every referee grants.
        let decided = child.decided_score().or_else(|| match repetition {
            Some(value) => (value == FORFEIT).then_some(Score::Win(0)),
            None => child.can_capture_king().then_some(Score::Win(1)),
        });
        let value =
            decided.map_or_else(|| -estimate(), |score| value::from_score(score.before_move()));
        Self { value, line: vec![mv], is_decided: decided.is_some(), nodes: 0 }
    }

    pub fn mv(&self) -> Move {
        self.line[0]
    }

    /// A line that was cut off by a bound ends long before.
    pub fn reaches_its_mate(&self) -> bool {
        value::mate_ply(self.value).is_some_and(|plies| plies <= self.line.len() + 2)
    }

    /// The search sees the last move or two of a mate without making them; they are added here.
    pub fn to_line<R: Ruleset>(&self, board: &Board<R>) -> Line {
        let mut moves = self.line.clone();
        let end = moves.iter().fold(*board, |board, &mv| board.after(mv));
        let missing = value::mate_ply(self.value).and_then(|plies| plies.checked_sub(moves.len()));
        let winner = if self.value > 0 { board.turn() } else { !board.turn() };
        moves.extend(missing.and_then(|plies| finish(&end, plies, winner)).unwrap_or_default());
        Line { score: value::to_score(self.value), moves }
    }
}

/// Equal ones keep their order.
pub fn sort_best_first(moves: &mut [RootMove]) {
    moves.sort_by_key(|root_move| Reverse(root_move.value));
}

/// The last one or two moves of a game that `winner` wins.
fn finish<R: Ruleset>(board: &Board<R>, plies: usize, winner: Color) -> Option<Vec<Move>> {
    board.legal_moves().into_iter().find_map(|mv| {
        let child = board.after(mv);
        let won = if child.turn() == winner { Score::Win(0) } else { Score::Loss(0) };
        match (plies, child.decided_score()) {
            (1, score) => (score == Some(won)).then(|| vec![mv]),
            (2, None) => Some([vec![mv], finish(&child, 1, winner)?].concat()),
            _ => None,
        }
    })
}
