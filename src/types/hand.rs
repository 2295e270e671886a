use super::PieceKind;

/// The captured pieces of one player. A promoted kind counts as its base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand(pub [u8; PieceKind::SLOTS]);

impl Hand {
    #[inline]
    pub fn count(&self, kind: PieceKind) -> u8 {
        self.0[kind.slot()]
    }

    #[inline]
    pub fn has(&self, kind: PieceKind) -> bool {
        self.count(kind) > 0
    }

    /// Saturates, so that an absurd count in a setup is still seen to be too many.
    #[inline]
    pub fn add(&mut self, kind: PieceKind, count: u8) {
        let held = &mut self.0[kind.slot()];
        *held = held.saturating_add(count);
    }

    /// Each kind that is held, with its count, in SFEN's order.
    pub fn iter(self) -> impl Iterator<Item = (PieceKind, u8)> {
        let counts = PieceKind::IN_HAND.into_iter().map(move |kind| (kind, self.count(kind)));
        counts.filter(|&(_, count)| count > 0)
    }
}
