//! A network's value of a position.
//!
//! The sum of the rows for the pieces is kept for each place of a king, with the pieces that it
//! was made from. The next position with its king there costs only the difference. So a search
//! makes its moves without telling us, and pays nothing for positions that it does not evaluate.
//!
//! The first block is summed in registers while the inputs are found. Any further blocks follow
//! the [`Trail`] that this leaves, in code that is the same for every game.

use arrayvec::ArrayVec;

use super::inputs::{Atlas, View};
use super::kernel::{AnyKernel, Kernel, with_kernel};
use super::tension::Tension;
use super::{Block, DIRECT_LANE, HIDDEN, HIDDEN_UNIT, Layout, Network, Row};
use crate::machine::{InstructionSet, Portable};
use crate::position::Board;
use crate::types::{Bitboard, ByColor, Color, Hand, Piece, PieceKind, Square};
use crate::variant::{Ruleset, Variant};

/// Well short of any value that a search gives a meaning of its own.
const MAX_VALUE: i32 = 15_000;

/// The largest board, in whole words.
const CELLS: usize = 88;

/// More inputs than can be on: two for each square, full hands, and the tension.
const MAX_INPUTS: usize = 2 * CELLS + 2 * PieceKind::SLOTS * u8::MAX as usize + 256;

/// The sum of the first block's rows for some pieces.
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
    further: Option<Box<Further>>,
}

/// What the blocks after the first need.
struct Further {
    /// For each block and view, the sum that goes with the [`Accumulator`].
    sums: Vec<Vec<Row>>,
    /// The mover's, and the opponent's.
    trails: [Trail; 2],
}

/// How one player's sum came from its view's [`Accumulator`].
#[derive(Default)]
struct Trail {
    view: usize,
    subtracted: ArrayVec<u16, MAX_INPUTS>,
    added: ArrayVec<u16, MAX_INPUTS>,
    /// So many of those added are pieces, which the accumulator keeps.
    kept: usize,
}

/// A sum of the first block's rows, in the making.
struct Sum<'a, K: Kernel> {
    kernel: K,
    lanes: K::Lanes,
    rows: &'a [Row],
    trail: Option<&'a mut Trail>,
}

impl<K: Kernel> Sum<'_, K> {
    #[inline(always)]
    fn add(&mut self, input: usize) {
        self.lanes = self.kernel.add(self.lanes, &self.rows[input]);
        if let Some(trail) = &mut self.trail {
            trail.added.push(input as u16);
        }
    }

    #[inline(always)]
    fn subtract(&mut self, input: usize) {
        self.lanes = self.kernel.subtract(self.lanes, &self.rows[input]);
        if let Some(trail) = &mut self.trail {
            trail.subtracted.push(input as u16);
        }
    }
}

pub struct Evaluator<'a> {
    network: &'a Network,
    first: &'a Block,
    atlas: &'a Atlas,
    by_view: &'a mut [Accumulator],
    further: Option<&'a mut Further>,
    kernel: AnyKernel,
}

impl<'a> Evaluator<'a> {
    /// The network must serve `variant`.
    pub fn new(network: &'a Network, variant: Variant, accumulators: &'a mut Accumulators) -> Self {
        let (source, first) = ((network.checksum, variant), &network.blocks[0]);
        accumulators.0.take_if(|sums| sums.source != source);
        let Sums { atlas, by_view, further, .. } = &mut **accumulators.0.get_or_insert_with(|| {
            let views = View::ORIENTATIONS * variant.rules().geometry.area();
            let sum = first.rows[Layout::BIAS];
            let empty = Accumulator { sum, held: 0, cells: [None; _], hands: ByColor::default() };
            let further = (network.blocks.len() > 1).then(|| {
                let sums = network.blocks[1..].iter().map(|it| vec![it.rows[Layout::BIAS]; views]);
                Box::new(Further { sums: sums.collect(), trails: Default::default() })
            });
            let (atlas, by_view) = (Atlas::of(variant), vec![empty; views]);
            Box::new(Sums { source, atlas, by_view, further })
        });
        let (further, kernel) = (further.as_deref_mut(), AnyKernel::fastest());
        Self { network, first, atlas, by_view, further, kernel }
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

        let mut excitements = kernel.excite(&activated, self.first);
        if let Some(further) = &mut self.further {
            further.excite(kernel, &self.network.blocks[1..], &mut excitements);
        }

        let mut hidden = 0;
        for (unit, excitement) in self.network.units.iter().zip(excitements) {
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
        let view = View::of(self.atlas, board, color);
        let accumulator = &mut self.by_view[view.index()];
        let trail = self.further.as_mut().map(|further| {
            let trail = &mut further.trails[usize::from(color != board.turn())];
            trail.view = view.index();
            trail.subtracted.clear();
            trail.added.clear();
            trail
        });
        let mut sum =
            Sum { kernel, lanes: kernel.load(&accumulator.sum), rows: &self.first.rows, trail };
        accumulator.update(&mut sum, board, view);
        if let Some(trail) = &mut sum.trail {
            trail.kept = trail.added.len();
        }
        view.standing(
            board,
            #[inline(always)]
            |input| sum.add(input),
        );
        tension.inputs(
            board,
            view,
            #[inline(always)]
            |input| sum.add(view.layout::<R>().tension + input),
        );
        sum.lanes
    }
}

impl Further {
    /// Follows the trails in each of `blocks`, and adds what that gives each unit.
    #[inline(never)]
    fn excite<K: Kernel>(&mut self, kernel: K, blocks: &[Block], excitements: &mut [i32; HIDDEN]) {
        kernel.run(
            #[inline(always)]
            || {
                for (block, sums) in blocks.iter().zip(&mut self.sums) {
                    let ours = self.trails[0].follow(kernel, &block.rows, sums);
                    let theirs = self.trails[1].follow(kernel, &block.rows, sums);
                    let more =
                        kernel.excite(&[kernel.activate(ours), kernel.activate(theirs)], block);
                    for unit in 0..HIDDEN {
                        excitements[unit] += more[unit];
                    }
                }
            },
        )
    }
}

impl Trail {
    #[inline(always)]
    fn follow<K: Kernel>(&self, kernel: K, rows: &[Row], sums: &mut [Row]) -> K::Lanes {
        let (kept, fresh) = self.added.split_at(self.kept);
        let sum = kernel.change(kernel.load(&sums[self.view]), rows, kept, &self.subtracted);
        sums[self.view] = kernel.store(sum);
        kernel.change(sum, rows, fresh, &[])
    }
}

impl Accumulator {
    /// Makes this, and `sum` which starts as it, the sum for the pieces of `board`.
    #[inline(always)]
    fn update<K: Kernel, R: Ruleset>(&mut self, sum: &mut Sum<K>, board: &Board<R>, view: View) {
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
        if const { R::COMPILED.is_some() } {
            self.update_held(sum, view.held(board));
        } else {
            self.update_hands(sum, board, view);
        }
        self.sum = sum.kernel.store(sum.lanes);
        self.cells[..board.cells().len()].copy_from_slice(board.cells());
    }

    #[inline(always)]
    fn update_held<K: Kernel>(&mut self, sum: &mut Sum<K>, held: u128) {
        for bit in Bitboard(self.held & !held).map(Square::index) {
            sum.subtract(Layout::HELD + bit);
        }
        for bit in Bitboard(held & !self.held).map(Square::index) {
            sum.add(Layout::HELD + bit);
        }
        self.held = held;
    }

    #[inline(always)]
    fn update_hands<K: Kernel, R: Ruleset>(
        &mut self,
        sum: &mut Sum<K>,
        board: &Board<R>,
        view: View,
    ) {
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
