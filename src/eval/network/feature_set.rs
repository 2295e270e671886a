//! Which inputs a network has. Its file says so, and docs/networks.md lists them.

use crate::variant::Variant;

/// The numbers are those in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeatureSet {
    /// For any game: a class for each face of each kind, and hands of any size.
    General = 0,
    /// For shogi's pieces: fewer classes, and an input for each piece that a hand can hold.
    Shogi = 1,
}

impl FeatureSet {
    pub const ALL: [Self; 2] = [Self::General, Self::Shogi];

    /// The one that a new network gets.
    pub fn usual_for(game: Variant) -> Self {
        if Self::Shogi.fits(game) { Self::Shogi } else { Self::General }
    }

    pub fn fits(self, game: Variant) -> bool {
        self == Self::General
            || matches!(
                game.twin(),
                Some(Variant::GoroGoro | Variant::GoroGoroPlus | Variant::Shogi)
            )
    }
}
