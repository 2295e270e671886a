//! All the moves of one kind of piece.

use super::Movement;

/// Whether a move goes to an empty square or to an occupied one: Betza's `m` and `c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modality {
    Quiet,
    Capture,
}

impl Modality {
    pub const ALL: [Self; 2] = [Self::Quiet, Self::Capture];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceMoves {
    pub quiet: Movement,
    pub captures: Movement,
    /// More moves and captures, along the [diagonal lines](super::Rules::diagonal_lines) only.
    pub along_diagonals: Movement,
}

impl PieceMoves {
    pub const NONE: Self = Self::alike(Movement::NONE);

    /// For a piece that captures as it moves.
    pub const fn alike(movement: Movement) -> Self {
        Self { quiet: movement, captures: movement, along_diagonals: Movement::NONE }
    }

    pub const fn of(self, modality: Modality) -> Movement {
        match modality {
            Modality::Quiet => self.quiet,
            Modality::Capture => self.captures,
        }
    }

    /// The quiet moves and the captures together.
    pub const fn either(self) -> Movement {
        self.quiet.or(self.captures)
    }

    pub const fn parts(self) -> [Movement; 3] {
        [self.quiet, self.captures, self.along_diagonals]
    }

    /// Whether it captures otherwise than it moves.
    pub const fn is_divergent(self) -> bool {
        !self.quiet.is_same(self.captures)
    }

    /// Whether it only leaps and slides, alike from every square and to any end.
    pub const fn is_regular(self) -> bool {
        let moves = self.quiet;
        self.is_same(Self::alike(moves)) && !moves.hops() && !moves.has_lame_leaps()
    }

    /// Whether it reaches the same squares whatever else is on the board.
    pub const fn only_leaps(self) -> bool {
        let all = self.either().or(self.along_diagonals);
        !self.is_divergent() && !all.slides() && !all.hops() && !all.has_lame_leaps()
    }

    pub const fn is_same(self, other: Self) -> bool {
        self.includes(other) && other.includes(self)
    }

    /// Whether it has every move of `other`.
    pub const fn includes(self, other: Self) -> bool {
        self.quiet.includes(other.quiet)
            && self.captures.includes(other.captures)
            && self.along_diagonals.includes(other.along_diagonals)
    }
}
