//! What the search asks of an evaluation.

use crate::position::{Board, Threats};
use crate::types::Move;
use crate::variant::Ruleset;

/// No evaluation gets further from zero, which is well short of the values of mates.
pub const MAX_VALUE: i32 = 15_000;

/// The boards must be of the game that it was made for.
pub trait Evaluator: 'static {
    /// What the search carries from move to move on its behalf, if anything.
    type State: Copy + Default;

    #[inline(always)]
    fn state<R: Ruleset>(_board: &Board<R>) -> Self::State {
        Self::State::default()
    }

    /// The state after `mv`, given that of `board`.
    #[inline(always)]
    fn after<R: Ruleset>(state: Self::State, _board: &Board<R>, _mv: Move) -> Self::State {
        state
    }

    /// The value for the mover.
    fn evaluate<R: Ruleset>(
        &mut self,
        board: &Board<R>,
        state: Self::State,
        threats: &Threats<R>,
    ) -> i32;
}
