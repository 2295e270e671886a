//! Conditions on the pieces of a slice, such as an attack. Whatever does not meet one is a box of
//! rows and columns.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::DEFENDER;
use super::axis::MAX_PIECES;
use super::lanes::{COLUMNS, LaneBox, ROWS};
use super::layout::{Arrangement, Layout, Slice, slot_of};
use super::reach::{Kinds, Line, only};
use crate::types::{Bitboard, Color, PieceKind, Square};
use crate::variant::Modality;

/// A condition on a slice: that one of a player's pieces is of certain kinds.
pub struct Guard {
    color: Color,
    /// Whether the king meets it, whatever the others are.
    is_met: bool,
    slots: ArrayVec<(u8, Kinds), MAX_PIECES>,
}

impl Guard {
    pub const NEVER: Guard = Guard { color: DEFENDER, is_met: false, slots: ArrayVec::new_const() };

    /// That `color` has a piece on `square`.
    pub fn occupying(slice: &Slice, color: Color, square: Square) -> Guard {
        let slot = (slice.occupied >> square.index() & 1 != 0)
            .then(|| (slot_of(slice.occupied, square), Kinds::MAX));
        Guard { color, is_met: slice.kings[color] == square, slots: slot.into_iter().collect() }
    }
}

impl Layout {
    /// That `color` attacks `target`, with the king of the other out of the way.
    pub fn attack(&self, slice: &Slice, color: Color, target: Square) -> Guard {
        self.guard(slice, color, target, |_| Kinds::MAX)
    }

    /// That `color` could capture the other's king, in a game without a check rule or with one.
    pub fn king_capture(&self, slice: &Slice, color: Color) -> Guard {
        let has_check_rule = self.rules.has_check_rule();
        let allowed = |line: &Line| if has_check_rule { Kinds::MAX } else { line.may_capture() };
        self.guard(slice, color, slice.kings[!color], allowed)
    }

    fn guard(
        &self,
        slice: &Slice,
        color: Color,
        target: Square,
        allowed: impl Fn(&Line) -> Kinds,
    ) -> Guard {
        let kinds = |from| {
            let line = self.reach.line(color, from, target);
            let occupied = slice.occupied | 1 << slice.kings[color].index();
            line.movers(Modality::Capture, occupied) & allowed(line)
        };
        let slots = (0..).zip(Bitboard(slice.occupied).map(kinds));
        Guard {
            color,
            is_met: kinds(slice.kings[color]) & only(PieceKind::KING) != 0,
            slots: slots.filter(|&(_, kinds)| kinds & !only(PieceKind::KING) != 0).collect(),
        }
    }

    /// The positions of a block that meet none of `guards`.
    #[inline(always)]
    pub fn unguarded(&self, slots: usize, arrangement: Arrangement, guards: &[Guard]) -> LaneBox {
        let pages = self.pages(slots, arrangement);
        let mut lanes = LaneBox([pages[COLUMNS].codes, pages[ROWS].codes]);
        for guard in guards {
            if guard.is_met {
                return LaneBox::EMPTY;
            }
            for &(slot, kinds) in &guard.slots {
                let axis = usize::from(arrangement.row_slots >> slot & 1);
                let rows_before = (arrangement.row_slots & ((1 << slot) - 1)).count_ones() as usize;
                let place =
                    if axis == ROWS { rows_before } else { usize::from(slot) - rows_before };
                let (kind, codes) = &pages[axis].board[place];
                let codes_if = |face: usize| {
                    codes[2 * face + guard.color as usize]
                        * (kinds >> (kind.index() + face) & 1) as u16
                };
                lanes.0[axis] &= !(codes_if(0) | codes_if(1));
            }
        }
        lanes
    }

    /// For some blocks of a pair, the positions that have an entry: the defender cannot capture
    /// the king.
    pub fn stored_lanes(&self, pair: usize, blocks: Range<usize>) -> impl Iterator<Item = LaneBox> {
        self.slices(pair, blocks).flat_map(move |(slice, span)| {
            let (slots, capture) = (slice.slots(), [self.king_capture(&slice, DEFENDER)]);
            self.arrangements(slots)[span]
                .iter()
                .map(move |&it| self.unguarded(slots, it, &capture))
        })
    }
}
