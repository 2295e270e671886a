//! What a solver is asked, and what it answers.

use crate::position::{EnteringKing, Game};
use crate::types::{Color, Move};

/// The longest line that is followed, in plies. The longest composed problem has 1,525.
pub const LONGEST_MATE: u16 = 1999;

/// A position, and the terms on which it is to be won.
#[derive(Clone, Copy)]
pub struct MateTask<'a> {
    pub game: &'a Game,
    /// The other player can be to move only in check, and only in a problem that is mated by checks.
    pub attacker: Color,
    /// The moves that may start the mate; all of them if empty.
    pub first_moves: &'a [Move],
    pub entering_king: EnteringKing,
    /// The plies after which the game is drawn.
    pub plies_left: Option<u32>,
}

impl<'a> MateTask<'a> {
    /// For the player to move, under the game's own rules.
    pub fn new(game: &'a Game) -> Self {
        let (attacker, entering_king) = (game.turn(), EnteringKing::default());
        Self { game, attacker, first_moves: &[], entering_king, plies_left: None }
    }

    /// The plies that the mate may take.
    pub(super) fn longest(&self) -> u16 {
        self.plies_left.unwrap_or(u32::MAX).min(LONGEST_MATE.into()) as u16
    }

    /// The sorted keys of the positions that the line must not come to: those that would end the
    /// game by occurring once more, and a root that has lost moves.
    pub(super) fn barred_positions(&self) -> Vec<u64> {
        let root = Some(self.game.position().key()).filter(|_| !self.first_moves.is_empty());
        let mut keys: Vec<_> = self.game.spent_positions().into_keys().chain(root).collect();
        keys.sort_unstable();
        keys
    }

    pub(super) fn may_start_with(&self, mv: Move) -> bool {
        self.first_moves.is_empty() || self.first_moves.contains(&mv)
    }
}

/// What the solver found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MateAnswer {
    /// Checks and the answers to them, up to the mate.
    Mate(Vec<Move>),
    /// It is proven that checks alone do not mate.
    NoMate,
    /// The solver was stopped first.
    Unknown,
}
