use crate::position::Game;
use crate::search::Line;
use crate::types::Move;

/// What the engine would do on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// Make this move.
    Play(Move),
    /// There is no move, or the option `ResignValue` says to give up.
    Resign,
    /// Claim a win under the entering-king rule.
    Declare,
}

/// The answer to [`Engine::search`](super::Engine::search).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// What to do.
    pub decision: Decision,
    /// As many as the option `MultiPV` asks for, the chosen one first. None if there is no move.
    pub lines: Vec<Line>,
}

impl Analysis {
    pub(crate) fn without_move(decision: Decision) -> Self {
        Self { decision, lines: Vec::new() }
    }

    /// The reply that is expected to the chosen move.
    pub(crate) fn ponder_move(&self) -> Option<Move> {
        self.lines.first()?.moves.get(1).copied()
    }

    /// A playable move that keeps the king safe if any does, for when the search has failed.
    pub(super) fn unsearched(game: &Game, search_moves: &[Move]) -> Self {
        let is_unsafe = |&mv: &Move| game.position().after(mv).can_capture_king();
        let mv = candidates(game, search_moves).into_iter().min_by_key(is_unsafe);
        Self::without_move(mv.map_or(Decision::Resign, Decision::Play))
    }
}

/// The playable moves among `search_moves`, or all playable moves if there is none.
pub(super) fn candidates(game: &Game, search_moves: &[Move]) -> Vec<Move> {
    let playable = game.position().playable_moves();
    let asked: Vec<_> = playable.iter().copied().filter(|mv| search_moves.contains(mv)).collect();
    if asked.is_empty() { playable.to_vec() } else { asked }
}
