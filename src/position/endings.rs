//! The ways to end a game on which referees differ.

use super::{Ending, EnteringKing, Visit};
use crate::types::Color;
use crate::variant::{Repetition, Variant, Wdl};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Endings {
    pub repetition: Repetition,
    /// A player who completes a repetition with so many checks in a row loses it.
    pub forfeiting_checks: Option<u32>,
    /// The declaration that the referee makes for a player, as soon as it holds.
    pub impasse: Option<EnteringKing>,
}

impl Endings {
    /// The game's own.
    pub fn of(variant: Variant) -> Self {
        Self { repetition: variant.rules().repetition, forfeiting_checks: None, impasse: None }
    }

    /// As [`Visit::judge`], with this referee's rule for checks.
    pub fn judge(&self, [previous, last]: [Visit; 2], plies: usize, mover: Color) -> (Wdl, Ending) {
        // Checks throughout one cycle are enough, since the next cycles bring more.
        let is_forfeit = |most: u32| last.checks >= most || 2 * last.checks as usize >= plies;
        if self.forfeiting_checks.is_some_and(is_forfeit) {
            (Wdl::Win, Ending::PerpetualCheck)
        } else {
            last.judge(previous, plies, &self.repetition, mover)
        }
    }
}
