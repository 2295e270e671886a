//! A network's value of a position.
//!
//! The sum of the rows for the pieces is kept for each place of a king, with the pieces that it
//! was made from. The next position with its king there costs only the difference. So a search
//! makes its moves without telling us, and pays nothing for positions that it does not evaluate.

use super::inputs::{Layout, View, rules_of};
use super::kernel::{AnyKernel, Kernel, with_kernel};
use super::tension::{self, Tension};
use super::{ACTIVATION_UNIT, DIRECT_LANE, HIDDEN_UNIT, Network, Row};
use crate::position::Board;
use crate::types::{Bitboard, Color, Piece, Square};
use crate::variant::Ruleset;

/// Well short of any value that a search gives a meaning of its own.
const MAX_VALUE: i32 = 15_000;

/// The largest board, in whole words.
const CELLS: usize = 88;

/// The sum of the rows for some pieces.
#[derive(Clone)]
struct Accumulator {
    sum: Row,
    held: u128,
    cells: [Option<Piece>; CELLS],
}

/// What one thread remembers between evaluations.
#[derive(Default)]
pub struct Accumulators {
    /// The checksum of the network whose rows were summed.
    network: Option<u32>,
    by_view: Vec<Accumulator>,
}

pub struct Evaluator<'a> {
    network: &'a Network,
    by_view: &'a mut [Accumulator],
    path: AnyKernel,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network, accumulators: &'a mut Accumulators) -> Self {
        Self::on_path(AnyKernel::fastest(), network, accumulators)
    }

    pub fn on_path(
        path: AnyKernel,
        network: &'a Network,
        accumulators: &'a mut Accumulators,
    ) -> Self {
        let (checksum, views) =
            (Some(network.checksum), View::ORIENTATIONS * network.geometry.area());
        if accumulators.network != checksum || accumulators.by_view.len() != views {
            let empty =
                Accumulator { sum: network.rows[Layout::BIAS], held: 0, cells: [None; CELLS] };
            *accumulators = Accumulators { network: checksum, by_view: vec![empty; views] };
        }
        Self { network, by_view: &mut accumulators.by_view, path }
    }

    /// The value for the mover. The board must be of the network's size.
    #[inline]
    pub fn evaluate<R: Ruleset>(&mut self, board: &Board<R>) -> i32 {
        if const { R::COMPILED.is_none() } {
            unreachable!("only compiled games have networks");
        }
        with_kernel!(self.path, |kernel| self.evaluate_with(kernel, board))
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
        let (view, rows) = (View::of(board, color), &self.network.rows[..]);

        let mut sum = self.by_view[view.index()].update(kernel, rows, board, view);
        let rows =
            &rows[const { Layout::of(rules_of::<R>().geometry).tension }..][..tension::INPUTS];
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
        let held = view.held(board);
        for bit in Bitboard(self.held & !held).map(Square::index) {
            sum = kernel.subtract(sum, &rows[Layout::HELD + bit]);
        }
        for bit in Bitboard(held & !self.held).map(Square::index) {
            sum = kernel.add(sum, &rows[Layout::HELD + bit]);
        }
        (self.sum, self.held) = (kernel.store(sum), held);
        self.cells[..board.cells().len()].copy_from_slice(board.cells());
        sum
    }
}

/// The squares of `now` that differ from `before`, found eight at a time.
#[inline(always)]
fn differences(before: &[Option<Piece>], now: &[Option<Piece>]) -> Bitboard<u128> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let word = |cells: &[Option<Piece>], start: usize| {
        let cell = |index: usize| cells[start + index].map_or(0, Piece::to_bits);
        u64::from_le_bytes(std::array::from_fn(cell))
    };
    let mut squares = 0;
    for index in 0..now.len().div_ceil(8) {
        // The last word overlaps the one before it.
        let start = (8 * index).min(now.len() - 8);
        // No piece has the top bit, so adding 127 sets it in just the bytes that differ.
        let flags = ((word(before, start) ^ word(now, start)) + 127 * EACH_BYTE) >> 7 & EACH_BYTE;
        let gathered = flags.wrapping_mul(0x0102_0408_1020_4080) >> 56;
        squares |= u128::from(gathered) << start;
    }
    Bitboard(squares)
}
