//! Conditions on the pieces of a slice, such as an attack. Unless pieces borrow moves, whatever
//! does not meet one is a box of rows and columns.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::DEFENDER;
use super::axis::{MAX_PIECES, Page};
use super::lanes::{COLUMNS, LaneBox, ROWS};
use super::layout::{Arrangement, Layout, Slice};
use super::reach::{Kinds, Line, only};
use crate::types::{Bitboard, Color, PieceKind, Square};
use crate::variant::Modality;

/// That the piece in a slot is one player's, and of certain kinds.
#[derive(Clone, Copy)]
pub struct Occupant {
    pub slot: u8,
    pub color: Color,
    pub kinds: Kinds,
}

impl Occupant {
    /// The axis of its slot, and the codes in which it is there.
    #[inline(always)]
    fn codes(self, pages: [&Page; 2], arrangement: Arrangement) -> (usize, u16) {
        let Occupant { slot, color, kinds } = self;
        let axis = usize::from(arrangement.row_slots >> slot & 1);
        let rows_before = (arrangement.row_slots & ((1 << slot) - 1)).count_ones() as usize;
        let place = if axis == ROWS { rows_before } else { usize::from(slot) - rows_before };
        let (kind, codes) = &pages[axis].board[place];
        let codes_if = |face: usize| {
            codes[2 * face + color as usize] * (kinds >> (kind.index() + face) & 1) as u16
        };
        (axis, codes_if(0) | codes_if(1))
    }
}

/// A condition on a slice, which any one of its parts meets.
pub struct Guard {
    /// Whether a king meets it, whatever the others are.
    is_met: bool,
    singles: ArrayVec<Occupant, MAX_PIECES>,
    /// A piece and the one behind it, together.
    couples: Vec<[Occupant; 2]>,
}

impl Guard {
    pub const NEVER: Guard =
        Guard { is_met: false, singles: ArrayVec::new_const(), couples: Vec::new() };

    pub fn any_of(occupants: impl IntoIterator<Item = Occupant>) -> Guard {
        Guard { singles: occupants.into_iter().collect(), ..Guard::NEVER }
    }

    /// That `color` has a piece on `square`.
    pub fn occupying(slice: &Slice, color: Color, square: Square) -> Guard {
        let piece = slice.slot(square).map(|slot| Occupant { slot, color, kinds: Kinds::MAX });
        Guard { is_met: slice.kings[color] == square, ..Guard::any_of(piece) }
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
        let (king, admitted) = (slice.kings[color], self.reach.post(color, target).admits);
        let (king_kind, mut guard) = (only(PieceKind::KING), Guard::NEVER);
        let pieces = (0..).map(Some).zip(Bitboard(slice.occupied));
        for (slot, from) in pieces.chain([(None, king)]) {
            let line = self.reach.line(color, from, target);
            let movers = line.movers(Modality::Capture, slice.occupied | 1 << king.index());
            if movers == 0 {
                continue;
            }
            let able =
                admitted & allowed(line) & if slot.is_some() { !king_kind } else { king_kind };
            let mut add = |kinds, lender: Option<Occupant>| match (
                slot.map(|slot| Occupant { slot, color, kinds }),
                lender,
            ) {
                _ if kinds == 0 => {}
                (Some(piece), Some(lender)) => guard.couples.push([piece, lender]),
                (Some(single), None) => guard.singles.push(single),
                (None, Some(lender)) => guard.couples.push([lender; 2]),
                (None, None) => guard.is_met = true,
            };
            // Whatever stands on the target has been captured, and lends nothing.
            let behind = self.reach.post(color, from).behind.filter(|&it| it != target);
            if let Some(slot) = behind.and_then(|it| slice.slot(it)) {
                add(able & movers, Some(Occupant { slot, color: !color, kinds: Kinds::MAX }));
                add(able, Some(Occupant { slot, color, kinds: movers }));
            } else if behind != Some(king) {
                add(able & movers, None);
            } else if movers & king_kind != 0 {
                add(able, None);
            }
        }
        guard
    }

    /// The positions of a block that meet none of `guards`, or only by [a couple](Layout::coupled).
    #[inline(always)]
    pub fn unguarded(&self, slots: usize, arrangement: Arrangement, guards: &[Guard]) -> LaneBox {
        let pages = self.pages(slots, arrangement);
        let mut lanes = LaneBox([pages[COLUMNS].codes, pages[ROWS].codes]);
        for guard in guards {
            if guard.is_met {
                return LaneBox::EMPTY;
            }
            for (axis, codes) in guard.singles.iter().map(|it| it.codes(pages, arrangement)) {
                lanes.0[axis] &= !codes;
            }
        }
        lanes
    }

    /// The positions of a block that meet `guards` by a piece and the one behind it.
    pub fn coupled(
        &self,
        slots: usize,
        arrangement: Arrangement,
        guards: &[Guard],
    ) -> impl Iterator<Item = LaneBox> {
        guards.iter().flat_map(|guard| &guard.couples).map(move |couple| {
            let (pages, mut lanes) = (self.pages(slots, arrangement), LaneBox([!0; 2]));
            for (axis, codes) in couple.map(|it| it.codes(pages, arrangement)) {
                lanes.0[axis] &= codes;
            }
            lanes
        })
    }

    /// For some blocks of a pair, the positions that have an entry: at least those in which the
    /// defender cannot capture the king.
    pub fn stored_lanes(&self, pair: usize, blocks: Range<usize>) -> impl Iterator<Item = LaneBox> {
        self.slices(pair, blocks).flat_map(move |(slice, span)| {
            let (slots, capture) = (slice.slots(), [self.king_capture(&slice, DEFENDER)]);
            self.arrangements(slots)[span]
                .iter()
                .map(move |&it| self.unguarded(slots, it, &capture))
        })
    }
}
