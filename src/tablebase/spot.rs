//! From a board to its spot in a layout, and back.

use arrayvec::ArrayVec;

use super::axis::{Key, MAX_PIECES};
use super::lanes::{COLUMNS, Lane, ROWS};
use super::layout::{Arrangement, Layout, Slice};
use super::{ATTACKER, DEFENDER};
use crate::position::{Board, Setup};
use crate::types::{Bitboard, ByColor, Color, Piece, PieceKind};
use crate::variant::{Ruleset, Variant};

/// A position's place in a [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub pair: usize,
    /// Counted among the blocks of the pair.
    pub block: usize,
    pub lane: Lane,
}

impl Spot {
    /// The spot of a board, seen from the player to move, if the layout has its kings and pieces.
    #[inline]
    pub fn of<R: Ruleset>(layout: &Layout, board: &Board<R>) -> Option<Spot> {
        let (geometry, mover) = (board.rules().geometry, board.turn());
        let turn = |square| if mover == DEFENDER { square } else { geometry.rotated(square) };
        let recolor = |piece: Piece| if mover == DEFENDER { piece } else { piece.opposite() };
        let kings = ByColor([turn(board.king(mover)?), turn(board.king(!mover)?)]);
        let (pair, is_mirrored) = layout.find_pair(kings)?;
        // Looking twice gives back the square, so this also leads from the table to the board.
        let look =
            |square| if is_mirrored { geometry.mirrored(turn(square)) } else { turn(square) };
        let others = board.occupied() ^ board.moving_like(PieceKind::KING);
        let occupied =
            others.fold(Bitboard::<R::Bits>::EMPTY, |set, it| set | Bitboard::of(look(it)));

        let (kings, mut keys, mut row_slots) = (layout.pairs[pair], [Key::default(); 2], 0);
        let mut packed = ArrayVec::<usize, MAX_PIECES>::new();
        for square in occupied {
            let piece = recolor(board.piece_at(look(square))?);
            let axis = layout.axis_of[piece.kind().slot()] % 2;
            keys[usize::from(axis)].place(piece);
            row_slots |= u16::from(axis) << packed.len();
            let kings_before = kings.0.iter().filter(|&&king| king < square).count();
            packed.push(square.index() - kings_before);
        }
        for color in Color::ALL.into_iter().filter(|_| board.rules().has_drops()) {
            for kind in board.kinds_held(color) {
                let key = &mut keys[usize::from(layout.axis_of[kind.slot()] % 2)];
                key.hold(recolor(Piece::new(color, kind)), board.held(color, kind));
            }
        }
        let (column_page, column) = layout.axes[COLUMNS].find(&keys[COLUMNS])?;
        let (row_page, row) = layout.axes[ROWS].find(&keys[ROWS])?;
        let arrangement = Arrangement { row_slots, pages: [column_page as u32, row_page as u32] };
        let block = layout.blocks.rank(packed.iter().rev().copied())
            + layout.arrangement_number(packed.len(), arrangement);
        Some(Spot { pair, block, lane: Lane::new([column, row]) })
    }

    /// Its slice, and the number of its arrangement.
    pub fn slice(self, layout: &Layout) -> (Slice, usize) {
        let mut slices = layout.slices(self.pair, self.block..self.block + 1);
        slices.next().map(|(slice, span)| (slice, span.start)).expect("a block lies in a slice")
    }

    /// The position here, in which `mover` is the defender.
    pub fn setup(self, layout: &Layout, variant: Variant, mover: Color) -> Setup {
        let (slice, number) = self.slice(layout);
        let arrangement = layout.arrangements(slice.slots())[number];
        let (pages, codes) = (layout.pages(slice.slots(), arrangement), self.lane.codes());
        let states = [COLUMNS, ROWS].map(|axis| {
            pages[axis].states[usize::from(codes[axis])].as_ref().expect("the lane is a position")
        });
        let recolor = |piece: Piece| if mover == DEFENDER { piece } else { piece.opposite() };
        let mut setup = Setup { turn: mover, ..Setup::empty(variant) };
        for color in [DEFENDER, ATTACKER] {
            setup.cells[slice.kings[color].index()] =
                Some(recolor(Piece::new(color, PieceKind::KING)));
        }
        let mut pieces = states.map(|state| state.board.iter().copied().map(recolor));
        for (slot, square) in Bitboard(slice.occupied).enumerate() {
            setup.cells[square.index()] =
                pieces[usize::from(arrangement.row_slots >> slot & 1)].next();
        }
        for piece in states.iter().flat_map(|state| &state.hands).copied().map(recolor) {
            setup.hands[piece.color()].add(piece.kind(), 1);
        }
        if mover != DEFENDER {
            setup.cells.reverse();
        }
        setup
    }

    /// The number of this spot in an array that has every lane of every block.
    #[inline]
    pub fn number(self, layout: &Layout) -> usize {
        (self.pair * layout.blocks_per_pair() + self.block) * Lane::COUNT + usize::from(self.lane.0)
    }
}
