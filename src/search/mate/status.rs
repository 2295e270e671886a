//! What is known of a position.

use super::packed_hand::PackedHand;

/// More plies than any line has.
pub const FOREVER: u16 = u16::MAX;

/// How many positions must still be settled, at a guess, to show a mate and to rule one out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProofNumbers {
    pub proof: u64,
    pub disproof: u64,
}

impl ProofNumbers {
    pub const LEAST: Self = Self { proof: 1, disproof: 1 };
    pub const UNLIMITED: Self = Self { proof: u64::MAX, disproof: u64::MAX };

    /// Swaps the numbers for the defender, so that `proof` is about the mover's success.
    #[inline]
    pub fn for_mover(self, is_attacker: bool) -> Self {
        if is_attacker { self } else { Self { proof: self.disproof, disproof: self.proof } }
    }

    #[inline]
    pub fn reaches(self, limit: Self) -> bool {
        self.proof >= limit.proof || self.disproof >= limit.disproof
    }
}

/// There is a mate within `plies`, for an attacker who holds at least `hand`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mate {
    pub plies: u16,
    pub hand: PackedHand,
}

/// There is no mate within `plies`, for an attacker who holds at most `hand`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Escape {
    pub plies: u16,
    pub hand: PackedHand,
    /// The earliest ply of the current line to which the defender forces a return, or `FOREVER`.
    /// Below that ply the escape holds only on this line.
    pub returns_to: u16,
}

impl Escape {
    pub fn on_any_line(plies: u16, hand: PackedHand) -> Self {
        Self { plies, hand, returns_to: FOREVER }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Open(ProofNumbers),
    Mate(Mate),
    Escape(Escape),
}

impl Status {
    /// Whether this is settled in favour of the attacker, or else of the defender.
    #[inline]
    pub fn favours(self, attacker: bool) -> bool {
        match self {
            Self::Open(_) => false,
            Self::Mate(_) => attacker,
            Self::Escape(_) => !attacker,
        }
    }

    /// Whether no other move could settle it better: by the quickest mate, or by an escape for good.
    #[inline]
    pub fn is_best_for(self, attacker: bool) -> bool {
        match self {
            Self::Open(_) => false,
            Self::Mate(mate) => attacker && mate.plies == 0,
            Self::Escape(it) => !attacker && (it.plies, it.returns_to) == (FOREVER, FOREVER),
        }
    }

    pub fn mate_plies(self) -> Option<u16> {
        if let Self::Mate(mate) = self { Some(mate.plies) } else { None }
    }
}
