//! What the rules that look at a game's past need to know of it.

use super::{Ending, Position};
use crate::types::Color;
use crate::variant::{Repetition, Wdl};

/// A position that has occurred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Visit {
    pub key: u64,
    /// For how many turns in a row, this one included, the mover has been in check.
    /// Always zero in a game without a check rule.
    pub checks: u32,
}

impl Visit {
    /// The visit to `position`, after those of `past`.
    pub fn next(past: &[Self], position: &Position) -> Self {
        let is_checked = position.rules().has_check_rule() && position.in_check();
        let earlier = past.iter().nth_back(1).map_or(0, |visit| visit.checks);
        Self { key: position.key(), checks: if is_checked { earlier + 1 } else { 0 } }
    }

    /// How a repetition over `plies` ends under `rule` for `mover`, who is to move at `self`.
    /// `previous` came just before.
    #[inline]
    pub fn judge(
        self,
        previous: Self,
        plies: usize,
        rule: &Repetition,
        mover: Color,
    ) -> (Wdl, Ending) {
        let was_checked_throughout =
            |visit: Self| rule.punishes_perpetual_check && 2 * visit.checks as usize >= plies;
        match (was_checked_throughout(self), was_checked_throughout(previous)) {
            (true, true) => (Wdl::Draw, Ending::Repetition),
            (true, false) => (Wdl::Win, Ending::PerpetualCheck),
            (false, true) => (Wdl::Loss, Ending::PerpetualCheck),
            (false, false) => (rule.verdicts[mover], Ending::Repetition),
        }
    }
}
