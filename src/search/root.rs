//! The moves at the root. Unlike those in the tree they may be any that a referee allows.

use super::value::{self, FORFEIT, Value};
use super::{Line, see};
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
    /// `repetition` is the value of the position after `mv`, if that ends the game by occurring again.
    /// `estimate` values a position that needs a search. Both are for its mover.
    pub fn new<R: Ruleset>(
        board: &Board<R>,
        mv: Move,
        repetition: Option<Value>,
        estimate: impl FnOnce(&Board<R>) -> Value,
    ) -> Self {
        let child = board.after(mv);
        // A win by a repetition stays below a mate, which every referee grants.
        let decided = child.decided_score().or_else(|| match repetition {
            Some(value) => (value == FORFEIT).then_some(Score::Win(0)),
            None => child.can_capture_king().then_some(Score::Win(1)),
        });
        let value = decided
            .map_or_else(|| -estimate(&child), |score| value::from_score(score.before_move()));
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

/// The root's moves that one iteration of a tiny search has time for.
pub struct Shortlist {
    quiet_moves: usize,
}

impl Shortlist {
    /// A root with no more moves than this is searched whole.
    const NARROW: usize = 24;
    /// So many quiet moves are tried whatever their estimates.
    const QUIET_MOVES: usize = 4;
    /// The most that a quiet move may give up: a pawn, but no more.
    const SACRIFICE: Value = 300;

    pub fn of(moves: &[RootMove]) -> Option<Self> {
        (moves.len() > Self::NARROW).then_some(Self { quiet_moves: 0 })
    }

    /// The moves come in the order of their estimates.
    pub fn admits<R: Ruleset>(&mut self, board: &Board<R>, next: &RootMove, alpha: Value) -> bool {
        let mv = next.mv();
        if next.is_decided || board.piece_at(mv.to()).is_some() {
            return true;
        }
        let is_likely = self.quiet_moves < Self::QUIET_MOVES || next.value > alpha;
        let gives_check = board.checks_directly(mv);
        let is_admitted =
            (is_likely || gives_check) && see::gains_at_least(board, mv, -Self::SACRIFICE);
        self.quiet_moves += usize::from(is_admitted && !gives_check);
        is_admitted
    }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::{Game, with_board};
    use crate::variant::Variant;

    #[test]
    fn a_shortlist_has_captures_safe_checks_and_the_first_few_quiet_moves() {
        let sfen = "4k4/9/2p6/9/9/2R6/9/9/4K4 b G 1";
        let game = Game::from_sfen(Variant::Shogi, sfen).unwrap();
        let moves = [
            ("7f7d", 0, false), // It hangs the rook.
            ("5i4h", 0, true),
            ("7f5f", 0, true), // A check does not count as one of the few.
            ("5i5h", 0, true),
            ("5i6h", 0, true),
            ("5i4i", 0, true),
            ("5i6i", 0, false),
            ("7f8f", 50, true),
            ("G*5b", 0, false), // It hangs the gold.
            ("7f7c", 0, true),
        ];
        with_board!(game.position(), |board| {
            let mut shortlist = Shortlist { quiet_moves: 0 };
            for (text, value, is_admitted) in moves {
                let next = RootMove::new(board, game.parse_move(text).unwrap(), None, |_| -value);
                assert_eq!(shortlist.admits(board, &next, 0), is_admitted, "{text}");
            }
        });
    }
}
