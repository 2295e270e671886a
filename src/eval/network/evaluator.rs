//! A network's value of a position.
//!
//! The sum of the rows for the pieces is kept for each place of a king, with the pieces that it
//! was made from. The next position with its king there costs only the difference. So a search
//! makes its moves without telling us, and pays nothing for positions that it does not evaluate.

use super::inputs::{Atlas, View};
use super::kernel::{AnyKernel, Kernel, with_kernel};
use super::tension::Tension;
use super::{ACTIVATION_UNIT, DIRECT_LANE, HIDDEN_UNIT, Layout, Network, Row};
use crate::machine::{InstructionSet, Portable};
use crate::position::Board;
use crate::types::{Bitboard, Bits, ByColor, Color, Hand, Piece, PieceKind, Square};
use crate::variant::{Ruleset, Variant};

/// Well short of any value that a search gives a meaning of its own.
const MAX_VALUE: i32 = 15_000;

/// The largest board, in whole words.
const CELLS: usize = 88;

/// The sum of the rows for some pieces.
#[derive(Clone)]
#[repr(C)]
struct Accumulator {
    sum: Row,
    /// The hands of a compiled game, as their inputs.
    held: u128,
    cells: [Option<Piece>; CELLS],
    /// Those of any other game.
    hands: ByColor<Hand>,
}

/// What one thread remembers between evaluations.
#[derive(Default)]
pub struct Accumulators(Option<Box<Sums>>);

struct Sums {
    /// The checksum of the network whose rows were summed, and the game.
    source: (u32, Variant),
    atlas: Atlas,
    by_view: Vec<Accumulator>,
}

pub struct Evaluator<'a> {
    network: &'a Network,
    atlas: &'a Atlas,
    by_view: &'a mut [Accumulator],
    kernel: AnyKernel,
}

impl<'a> Evaluator<'a> {
    /// The network must serve `variant`.
    pub fn new(network: &'a Network, variant: Variant, accumulators: &'a mut Accumulators) -> Self {
        let source = (network.checksum, variant);
        accumulators.0.take_if(|sums| sums.source != source);
        let Sums { atlas, by_view, .. } = &mut **accumulators.0.get_or_insert_with(|| {
            let sum = network.rows[Layout::BIAS];
            let empty = Accumulator { sum, held: 0, cells: [None; _], hands: ByColor::default() };
            let by_view = vec![empty; View::ORIENTATIONS * variant.rules().geometry.area()];
            Box::new(Sums { source, atlas: Atlas::of(variant), by_view })
        });
        Self { network, atlas, by_view, kernel: AnyKernel::fastest() }
    }

    #[cfg(test)]
    pub fn using(self, kernel: AnyKernel) -> Self {
        Self { kernel, ..self }
    }

    /// The value for the mover. The board must be of the evaluator's game.
    #[inline]
    pub fn evaluate<R: Ruleset>(&mut self, board: &Board<R>) -> i32 {
        if const { R::COMPILED.is_some() } {
            with_kernel!(self.kernel, |kernel| self.evaluate_with(kernel, board))
        } else {
            // Each kernel costs compile time, so the other games have only two.
            #[cfg(target_arch = "x86_64")]
            if let Some(kernel) = self.kernel.avx2() {
                return kernel.run(
                    #[inline(always)]
                    || self.evaluate_with(kernel, board),
                );
            }
            Portable.run(
                #[inline(always)]
                || self.evaluate_with(Portable, board),
            )
        }
    }

    #[inline(always)]
    fn evaluate_with<K: Kernel, R: Ruleset>(&mut self, kernel: K, board: &Board<R>) -> i32 {
        let tension = Tension::of(board);
        let ours = self.sum(kernel, board, &tension, board.turn());
        let theirs = self.sum(kernel, board, &tension, !board.turn());
        let direct = |sum: K::Lanes| i32::from(kernel.store(sum).0[DIRECT_LANE]);
        let activated = [kernel.activate(ours), kernel.activate(theirs)];

        let mut hidden = 0;
        for unit in &self.network.units {
            let excitement = kernel.dot(&activated, &unit.weights) >> ACTIVATION_UNIT.ilog2();
            let activity = (excitement + i32::from(unit.bias)).max(0);
            hidden += i64::from(activity) * i64::from(unit.worth);
        }
        let hidden = (hidden >> HIDDEN_UNIT.ilog2()) as i32;
        let value = i32::from(self.network.tempo) + direct(ours) - direct(theirs) + hidden;
        value.clamp(-MAX_VALUE, MAX_VALUE)
    }

    /// The sum of the rows for every input that is on for `color`.
    #[inline(always)]
    fn sum<K: Kernel, R: Ruleset>(
        &mut self,
        kernel: K,
        board: &Board<R>,
        tension: &Tension<R>,
        color: Color,
    ) -> K::Lanes {
        let (view, rows) = (View::of(self.atlas, board, color), &self.network.rows[..]);

        let mut sum = self.by_view[view.index()].update(kernel, rows, board, view);
        view.standing(
            board,
            #[inline(always)]
            |input| sum = kernel.add(sum, &rows[input]),
        );
        let rows = &rows[view.layout::<R>().tension..view.layout::<R>().checks];
        tension.inputs(
            board,
            view,
            #[inline(always)]
            |input| sum = kernel.add(sum, &rows[input]),
        );
        sum
    }
}

impl Accumulator {
    /// Makes this the sum for the pieces of `board`, and returns it.
    #[inline(always)]
    fn update<K: Kernel, R: Ruleset>(
        &mut self,
        kernel: K,
        rows: &[Row],
        board: &Board<R>,
        view: View,
    ) -> K::Lanes {
        let mut sum = kernel.load(&self.sum);
        for square in differences(&self.cells, board.cells()) {
            let (before, now) = (self.cells[square.index()], board.piece_at(square));
            if let Some([placed, around]) = before.map(|piece| view.piece::<R>(piece, square)) {
                sum = kernel.subtract(kernel.subtract(sum, &rows[placed]), &rows[around]);
            }
            if let Some([placed, around]) = now.map(|piece| view.piece::<R>(piece, square)) {
                sum = kernel.add(kernel.add(sum, &rows[placed]), &rows[around]);
            }
        }
        sum = if const { R::COMPILED.is_some() } {
            self.update_held(kernel, sum, rows, view.held(board))
        } else {
            self.update_hands(kernel, sum, rows, board, view)
        };
        self.sum = kernel.store(sum);
        self.cells[..board.cells().len()].copy_from_slice(board.cells());
        sum
    }

    #[inline(always)]
    fn update_held<K: Kernel>(
        &mut self,
        kernel: K,
        mut sum: K::Lanes,
        rows: &[Row],
        held: u128,
    ) -> K::Lanes {
        for bit in Bitboard(self.held & !held).map(Square::index) {
            sum = kernel.subtract(sum, &rows[Layout::HELD + bit]);
        }
        for bit in Bitboard(held & !self.held).map(Square::index) {
            sum = kernel.add(sum, &rows[Layout::HELD + bit]);
        }
        self.held = held;
        sum
    }

    #[inline(always)]
    fn update_hands<K: Kernel, R: Ruleset>(
        &mut self,
        kernel: K,
        mut sum: K::Lanes,
        rows: &[Row],
        board: &Board<R>,
        view: View,
    ) -> K::Lanes {
        for owner in Color::ALL {
            let (before, now) = (self.hands[owner], board.hand(owner));
            let mut changes = u128::from_le_bytes(before.0) ^ u128::from_le_bytes(now.0);
            while changes != 0 {
                let kind = PieceKind::in_slot(changes.trailing_zeros() as usize / 8);
                changes &= !(0xff << (8 * kind.slot()));
                let input = |earlier| view.layout::<R>().held(owner != view.color, kind, earlier);
                for earlier in now.count(kind)..before.count(kind) {
                    sum = kernel.subtract(sum, &rows[input(earlier)]);
                }
                for earlier in before.count(kind)..now.count(kind) {
                    sum = kernel.add(sum, &rows[input(earlier)]);
                }
            }
            self.hands[owner] = now;
        }
        sum
    }
}

/// The squares of `now` that differ from `before`, found eight at a time.
#[inline(always)]
fn differences(before: &[Option<Piece>], now: &[Option<Piece>]) -> Bitboard<u128> {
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
