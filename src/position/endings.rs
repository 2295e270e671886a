//! The ways to end a game on which referees differ.

use super::EnteringKing;
use crate::variant::{Repetition, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Endings {
    pub repetition: Repetition,
    /// The declaration that the referee makes for a player, as soon as it holds.
    pub impasse: Option<EnteringKing>,
}

impl Endings {
    /// The game's own.
    pub fn of(variant: Variant) -> Self {
        Self { repetition: variant.rules().repetition, impasse: None }
    }
}
