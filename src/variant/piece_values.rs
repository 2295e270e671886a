use crate::types::PieceKind;

/// What each kind fetches in an exchange, in hundredths of a pawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceValues(pub(super) [i16; PieceKind::COUNT]);

impl PieceValues {
    /// Zero for the king, and for a kind that the game lacks.
    pub const fn of(&self, kind: PieceKind) -> i16 {
        self.0[kind.index()]
    }
}
