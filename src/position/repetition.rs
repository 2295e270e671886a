//! What the rules that look at a game's past need to know of it.

use crate::variant::Verdict;

/// A position that has occurred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Visit {
    pub key: u64,
    /// For how many turns in a row, this one included, the mover has been in check.
    /// Always zero in a game that allows perpetual check.
    pub checks: u32,
    /// The plies since the last capture, drop or lasting promotion.
    pub quiet_plies: u32,
}

impl Visit {
    /// If a player gave check throughout a repetition over `plies`, how that ends for the one who
    /// is to move at `self`. `previous` came just before.
    #[inline]
    pub fn perpetual_check(self, previous: Self, plies: usize) -> Option<Verdict> {
        let was_checked_throughout = |visit: Self| 2 * visit.checks as usize >= plies;
        match (was_checked_throughout(self), was_checked_throughout(previous)) {
            (true, true) => Some(Verdict::Draw),
            (true, false) => Some(Verdict::Win),
            (false, true) => Some(Verdict::Loss),
            (false, false) => None,
        }
    }
}
