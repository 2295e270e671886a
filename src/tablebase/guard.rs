//! Conditions on the pieces of a slice, such as an attack. Unless pieces borrow moves, whatever
//! does not meet one is a box of rows and columns.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::DEFENDER;
use super::axis::{MAX_PIECES, Page};
use super::lanes::{COLUMNS, LaneBox, ROWS};
use super::layout::{Arrangement, Layout, Slice};
use super::reach::{Kinds, Line, only};
use crate::types::{Bitboard, ByColor, Color, Piece, PieceKind, Square};
use crate::variant::Modality;

/// That the piece in a slot is of certain kinds, which depend on its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Demand {
    pub slot: u8,
    kinds: [Kinds; 2],
}

impl Demand {
    /// That it is `color`'s and of the `own` kinds, or else the other's if that `may_be_others`.
    pub fn new(slot: u8, color: Color, own: Kinds, may_be_others: bool) -> Demand {
        let mut kinds = ByColor([Kinds::MAX * Kinds::from(may_be_others); 2]);
        kinds[color] = own;
        Demand { slot, kinds: kinds.0 }
    }

    pub fn in_slot(self, slot: u8) -> Demand {
        Demand { slot, ..self }
    }

    #[inline(always)]
    pub fn is_met_by(self, piece: Piece) -> bool {
        self.kinds[piece.color() as usize] & only(piece.kind()) != 0
    }

    /// The axis of its slot, and the codes there that meet it.
    #[inline(always)]
    fn codes(self, pages: [&Page; 2], arrangement: Arrangement) -> (usize, u16) {
        let axis = usize::from(arrangement.row_slots >> self.slot & 1);
        let rows_before = (arrangement.row_slots & ((1 << self.slot) - 1)).count_ones() as usize;
        let place = if axis == ROWS { rows_before } else { usize::from(self.slot) - rows_before };
        let (kind, codes) = &pages[axis].board[place];
        let codes_if = |face: usize, owner: usize| {
            codes[2 * face + owner] * (self.kinds[owner] >> (kind.index() + face) & 1) as u16
        };
        (axis, codes_if(0, 0) | codes_if(0, 1) | codes_if(1, 0) | codes_if(1, 1))
    }
}

/// A condition on a slice, which any one of its parts meets.
pub struct Guard {
    /// Whether a king meets it, whatever the others are.
    is_met: bool,
    singles: ArrayVec<Demand, MAX_PIECES>,
    /// On a piece and on the one behind it, together.
    couples: Vec<[Demand; 2]>,
}

impl Guard {
    pub const NEVER: Guard =
        Guard { is_met: false, singles: ArrayVec::new_const(), couples: Vec::new() };

    /// That there is a `demand`, and it is not met.
    pub fn failing(demand: Option<Demand>) -> Guard {
        let opposite = demand.map(|it| Demand { kinds: it.kinds.map(|kinds| !kinds), ..it });
        Guard { singles: opposite.into_iter().collect(), ..Guard::NEVER }
    }

    /// That `color` has a piece on `square`.
    pub fn occupying(slice: &Slice, color: Color, square: Square) -> Guard {
        let piece = slice.slot(square).map(|slot| Demand::new(slot, color, Kinds::MAX, false));
        let is_met = slice.kings[color] == square;
        Guard { is_met, singles: piece.into_iter().collect(), ..Guard::NEVER }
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
            let mut add = |kinds, lender: Option<Demand>| match (
                slot.map(|slot| Demand::new(slot, color, kinds, false)),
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
            if let Some(lender) = behind.and_then(|it| slice.slot(it)) {
                add(able & movers, Some(Demand::new(lender, color, 0, true)));
                add(able, Some(Demand::new(lender, color, movers, false)));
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
    #[inline(always)]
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
