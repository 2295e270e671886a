//! The moves of a piece other than the king between two squares, by what they ask of the rest.

use super::lender::Lender;
use crate::tablebase::layout::slot_of;
use crate::tablebase::reach::{Kinds, Line, only};
use crate::types::{PieceKind, Region, Square};
use crate::variant::Modality;

/// What a move asks of the kings, which are in no set of squares.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Passage {
    path: u128,
    /// Where on the path the one king must stand that a hop needs as its screen. If nowhere, the
    /// path must be free of kings.
    screens: u128,
    /// The square behind a piece that may borrow, and whether its own king must stand there.
    lender: Option<(Square, bool)>,
}

impl Passage {
    /// [`Passage::is_open`] for a regular game, which asks no more.
    #[inline(always)]
    pub fn is_clear(&self, kings: u128) -> bool {
        self.path & kings == 0
    }

    #[inline(never)]
    pub fn is_open(&self, kings: u128, own_king: Square) -> bool {
        let blockers = self.path & kings;
        let is_passable = if self.screens == 0 {
            blockers == 0
        } else {
            blockers.is_power_of_two() && blockers & self.screens != 0
        };
        self.lender.is_none_or(|(behind, lends)| (behind == own_king) == lends) && is_passable
    }
}

/// Some kinds that make a move on the same terms.
#[derive(Clone, Copy)]
pub struct Terms {
    pub kinds: Kinds,
    pub passage: Passage,
    pub lender: Option<Lender>,
}

impl Terms {
    /// For the kinds that go along `line` by their own nature, among the pieces of `set`.
    pub fn natural(line: &Line, modality: Modality, set: u128) -> impl Iterator<Item = Terms> {
        let (ways, path) = (line.ways[modality as usize], line.path);
        let if_unscreened = |kinds| if path & set == 0 { kinds } else { 0 };
        let all = [
            (ways.leapers, 0, 0),
            (line.movers(modality, set) & !ways.leapers, path, 0),
            (if_unscreened(ways.hoppers), path, path),
            (if_unscreened(ways.grasshoppers), path, line.last),
        ];
        all.into_iter().filter(|&(kinds, ..)| kinds != 0).map(|(kinds, path, screens)| Terms {
            kinds,
            passage: Passage { path, screens, lender: None },
            lender: None,
        })
    }

    /// What becomes of natural terms if a piece that stands `behind` may lend its moves.
    pub fn with_lender(self, behind: Option<Square>, set: u128) -> impl Iterator<Item = Terms> {
        let both = match behind {
            None => [Some(self), None],
            Some(behind) if Region(set).contains(behind) => {
                let slot = slot_of(set, behind);
                let lender = |kinds, may_be_enemy| Some(Lender { slot, kinds, may_be_enemy });
                let borrowed =
                    Terms { kinds: Kinds::MAX, lender: lender(self.kinds, false), ..self };
                [Some(Terms { lender: lender(0, true), ..self }), Some(borrowed)]
            }
            Some(behind) => {
                let passage = |lends| Passage { lender: Some((behind, lends)), ..self.passage };
                let borrowed = Terms { kinds: Kinds::MAX, passage: passage(true), ..self };
                let is_kings = self.kinds & only(PieceKind::KING) != 0;
                [Some(Terms { passage: passage(false), ..self }), is_kings.then_some(borrowed)]
            }
        };
        both.into_iter().flatten()
    }
}
