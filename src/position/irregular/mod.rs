//! Games whose pieces hop, are blocked, confined or borrow their moves, or whose number decides.
//!
//! Shogi's shortcuts fail in them: a move can give check by becoming a screen, answer two checks at
//! once, or expose its own king by a capture. So attacks come from [patterns](crate::variant::Patterns),
//! and the few moves that touch a king's [critical squares](Board::critical_squares) are tried one by one.

mod attacks;
mod checks;
mod extinction;
mod movegen;
#[cfg(test)]
mod tests;

use super::Board;
use crate::variant::Ruleset;

impl<R: Ruleset> Board<R> {
    /// Only the universal ruleset plays such games, so in the others this code folds away.
    #[inline(always)]
    pub fn is_irregular(&self) -> bool {
        R::IS_UNIVERSAL && self.classes().is_irregular
    }
}
