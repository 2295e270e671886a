//! The sum of the rows for the pieces is kept for each place of a king, with the pieces that it
//! was made from. The next position with its king there costs only the difference. So a search
//! makes its moves without telling us, and pays nothing for positions that it does not evaluate.

use arrayvec::ArrayVec;

use super::kernel::Kernel;
use super::threats::ThreatFeatures;
use super::view::View;
use super::{FeatureSet, Layout, Row};
use crate::position::Board;
use crate::types::{Bitboard, Bits, ByColor, Color, Hand, Piece, PieceKind, Square};
use crate::variant::Ruleset;

/// The largest board, in whole words.
const CELLS: usize = 88;

/// More inputs than can be on: two for each square, full hands, and the threat features.
const MAX_INPUTS: usize = 2 * CELLS + 2 * PieceKind::SLOTS * u8::MAX as usize + 256;

/// The pieces that a view's sums were made from.
#[derive(Clone)]
pub struct Pieces {
    /// The hands in [`FeatureSet::Shogi`], as their inputs.
    held: u128,
    cells: [Option<Piece>; CELLS],
    /// The hands in the general set.
    hands: ByColor<Hand>,
}

/// What is told of the inputs by which a view differs from its [`Pieces`].
pub trait Sink {
    fn add(&mut self, input: usize);

    fn subtract(&mut self, input: usize);

    /// The pieces are up to date. The inputs that follow hold for this position alone.
    fn keep(&mut self);
}

/// A sum of rows, in the making.
pub struct Sum<'a, K: Kernel> {
    kernel: K,
    pub lanes: K::Lanes,
    rows: &'a [Row],
    kept: &'a mut Row,
}

impl<'a, K: Kernel> Sum<'a, K> {
    #[inline(always)]
    pub fn new(kernel: K, rows: &'a [Row], kept: &'a mut Row) -> Self {
        Self { kernel, lanes: kernel.load(kept), rows, kept }
    }
}

impl<K: Kernel> Sink for Sum<'_, K> {
    #[inline(always)]
    fn add(&mut self, input: usize) {
        self.lanes = self.kernel.add(self.lanes, &self.rows[input]);
    }

    #[inline(always)]
    fn subtract(&mut self, input: usize) {
        self.lanes = self.kernel.subtract(self.lanes, &self.rows[input]);
    }

    #[inline(always)]
    fn keep(&mut self) {
        *self.kept = self.kernel.store(self.lanes);
    }
}

/// The feature delta: the inputs by which a position differs from a view's kept sum.
#[derive(Default)]
pub struct Delta {
    view: usize,
    subtracted: ArrayVec<u16, MAX_INPUTS>,
    added: ArrayVec<u16, MAX_INPUTS>,
    /// So many of those added are pieces.
    kept: usize,
}

impl Sink for Delta {
    #[inline(always)]
    fn add(&mut self, input: usize) {
        self.added.push(input as u16);
    }

    #[inline(always)]
    fn subtract(&mut self, input: usize) {
        self.subtracted.push(input as u16);
    }

    #[inline(always)]
    fn keep(&mut self) {
        self.kept = self.added.len();
    }
}

impl Delta {
    #[inline(always)]
    pub fn begin(&mut self, view: View) {
        self.view = view.index();
        self.subtracted.clear();
        self.added.clear();
    }

    /// `sums` are one block's, for each view.
    #[inline(always)]
    pub fn apply<K: Kernel>(&self, kernel: K, rows: &[Row], sums: &mut [Row]) -> K::Lanes {
        let (kept, fresh) = self.added.split_at(self.kept);
        let sum = kernel.change(kernel.load(&sums[self.view]), rows, kept, &self.subtracted);
        sums[self.view] = kernel.store(sum);
        kernel.change(sum, rows, fresh, &[])
    }
}

impl Pieces {
    pub fn none() -> Self {
        Self { held: 0, cells: [None; _], hands: ByColor::default() }
    }

    /// Tells `sum` of each input by which `board` differs, and becomes its pieces.
    #[inline(always)]
    pub fn compare<R: Ruleset>(
        &mut self,
        sum: &mut impl Sink,
        board: &Board<R>,
        threats: &ThreatFeatures<R>,
        view: View,
    ) {
        for square in differences(&self.cells, board.cells()) {
            let (before, now) = (self.cells[square.index()], board.piece_at(square));
            if let Some([placed, around]) = before.map(|piece| view.piece::<R>(piece, square)) {
                sum.subtract(placed);
                sum.subtract(around);
            }
            if let Some([placed, around]) = now.map(|piece| view.piece::<R>(piece, square)) {
                sum.add(placed);
                sum.add(around);
            }
        }
        if view.features::<R>() == FeatureSet::Shogi {
            self.update_held(sum, view.held(board));
        } else {
            self.update_hands(sum, board, view);
        }
        self.cells[..board.cells().len()].copy_from_slice(board.cells());
        sum.keep();
        view.standing(
            board,
            #[inline(always)]
            |input| sum.add(input),
        );
        threats.inputs(
            board,
            view,
            #[inline(always)]
            |input| sum.add(input),
        );
    }

    #[inline(always)]
    fn update_held(&mut self, sum: &mut impl Sink, held: u128) {
        for bit in Bitboard(self.held & !held).map(Square::index) {
            sum.subtract(Layout::HELD + bit);
        }
        for bit in Bitboard(held & !self.held).map(Square::index) {
            sum.add(Layout::HELD + bit);
        }
        self.held = held;
    }

    #[inline(always)]
    fn update_hands<R: Ruleset>(&mut self, sum: &mut impl Sink, board: &Board<R>, view: View) {
        for owner in Color::ALL {
            let (before, now) = (self.hands[owner], board.hand(owner));
            let mut changes = u128::from_le_bytes(before.0) ^ u128::from_le_bytes(now.0);
            while changes != 0 {
                let kind = PieceKind::in_slot(changes.trailing_zeros() as usize / 8);
                changes &= !(0xff << (8 * kind.slot()));
                let input = |earlier| view.layout::<R>().held(owner != view.color, kind, earlier);
                for earlier in now.count(kind)..before.count(kind) {
                    sum.subtract(input(earlier));
                }
                for earlier in before.count(kind)..now.count(kind) {
                    sum.add(input(earlier));
                }
            }
            self.hands[owner] = now;
        }
    }
}

/// The squares of `now` that differ from `before`, found eight at a time.
#[inline(always)]
pub fn differences(before: &[Option<Piece>], now: &[Option<Piece>]) -> Bitboard<u128> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let word = |cells: &[Option<Piece>], start: usize| {
        u64::from_le(bytemuck::pod_read_unaligned(&Piece::as_bytes(cells)[start..start + 8]))
    };
    let mut squares = 0;
    for index in 0..now.len().div_ceil(8) {
        // The last word overlaps the one before it.
        let start = (8 * index).min(now.len() - 8);
        // No piece has the top bit, so adding 127 sets it in just the bytes that differ.
        let flags = ((word(before, start) ^ word(now, start)) + 127 * EACH_BYTE) >> 7 & EACH_BYTE;
        let gathered = flags.wrapping_mul(0x0102_0408_1020_4080) >> 56;
        squares |= u128::from(gathered).shifted_up(start as u32);
    }
    Bitboard(squares)
}
