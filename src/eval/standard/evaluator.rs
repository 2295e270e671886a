//! A standard network's value of a position.
//!
//! As with Raion's own networks, each accumulator is kept with the pieces that it was made from,
//! and the next position costs only the difference.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::features::{Features, IN_HAND, MISSING, PIECES, SQUARES, place};
use super::kernel::AnyDenseKernel;
use super::{Accumulator, StandardNetwork};
use crate::eval::evaluator::{Evaluator, MAX_VALUE};
use crate::eval::network::differences;
use crate::eval::network::kernel::{AnyKernel, Kernel, with_kernel};
use crate::position::{Board, Threats};
use crate::types::{ByColor, Color, Hand, Piece, PieceKind, Square};
use crate::variant::Ruleset;

/// YaneuraOu's bound, which is beyond the search's.
const MAX_STANDARD_VALUE: i32 = 31_753;

/// A network, and one thread's accumulators for it.
pub struct StandardNnue {
    network: Arc<StandardNetwork>,
    scale: i32,
    /// For each viewer and bucket.
    views: ByColor<Vec<View>>,
    kernel: AnyKernel,
    dense_kernel: AnyDenseKernel,
}

#[derive(Clone)]
struct View {
    sum: Accumulator,
    cells: [Option<Piece>; SQUARES],
    hands: ByColor<Hand>,
    /// How many times the sum holds the row for a missing piece.
    missing: usize,
    /// The pieces other than kings that the sum holds.
    present: usize,
}

/// A position, in a form that is the same for every ruleset.
struct Pieces<'a> {
    cells: &'a [Option<Piece>; SQUARES],
    hands: ByColor<Hand>,
    kings: ByColor<Option<Square>>,
}

/// The places by which a position differs from a view.
#[derive(Default)]
struct Delta {
    added: ArrayVec<u16, { 2 * PIECES }>,
    subtracted: ArrayVec<u16, { 2 * PIECES }>,
}

impl Evaluator for StandardNnue {
    type State = ();

    #[inline]
    fn evaluate<R: Ruleset>(&mut self, board: &Board<R>, (): (), _: &Threats<R>) -> i32 {
        self.value(board).clamp(-MAX_VALUE, MAX_VALUE)
    }
}

impl StandardNnue {
    pub fn new(network: Arc<StandardNetwork>, scale: u8) -> Self {
        let (cells, hands) = ([None; _], ByColor::default());
        let empty = View { sum: network.biases, cells, hands, missing: 0, present: 0 };
        Self {
            scale: scale.into(),
            views: ByColor(Color::ALL.map(|_| vec![empty.clone(); network.features.buckets()])),
            kernel: AnyKernel::fastest(),
            dense_kernel: AnyDenseKernel::fastest(),
            network,
        }
    }

    #[cfg(test)]
    pub(super) fn using(self, kernel: AnyKernel, dense_kernel: AnyDenseKernel) -> Self {
        Self { kernel, dense_kernel, ..self }
    }

    /// For the mover, just as YaneuraOu gives it: a pawn is 90.
    #[inline]
    pub fn value<R: Ruleset>(&mut self, board: &Board<R>) -> i32 {
        let pieces = Pieces {
            cells: board.cells().first_chunk().expect("the game is shogi"),
            hands: ByColor(Color::ALL.map(|color| board.hand(color))),
            kings: ByColor(Color::ALL.map(|color| board.king(color))),
        };
        self.value_of(&pieces, board.turn())
    }

    #[inline(never)]
    fn value_of(&mut self, pieces: &Pieces, mover: Color) -> i32 {
        let network = &*self.network;
        let bucket = |viewer| network.features.bucket(viewer, pieces.kings[viewer]);
        with_kernel!(self.kernel, |kernel| {
            for viewer in Color::ALL {
                let (view, mut delta) = (&mut self.views[viewer][bucket(viewer)], Delta::default());
                view.update(pieces, viewer, network.features, &mut delta);
                let rows = &network.rows[Features::first_of(bucket(viewer))..];
                delta.apply(kernel, rows, &mut view.sum);
            }
        });
        let sums = [mover, !mover].map(|viewer| &self.views[viewer][bucket(viewer)].sum);
        let output = self.dense_kernel.propagate(&network.layers, sums);
        (output / self.scale).clamp(-MAX_STANDARD_VALUE, MAX_STANDARD_VALUE)
    }
}

impl View {
    /// Takes on `pieces`, and lists what its sum must change by.
    #[inline(always)]
    fn update(&mut self, pieces: &Pieces, viewer: Color, features: Features, delta: &mut Delta) {
        let counts = |piece: Piece| usize::from(piece.kind() != PieceKind::KING);
        for square in differences(&self.cells, pieces.cells) {
            if let Some(piece) = pieces.cells[square.index()].filter(|&it| features.shows(it)) {
                delta.added.push(place(viewer, piece, square) as u16);
                self.present += counts(piece);
            }
            if let Some(piece) = self.cells[square.index()].filter(|&it| features.shows(it)) {
                delta.subtracted.push(place(viewer, piece, square) as u16);
                self.present -= counts(piece);
            }
        }
        for owner in Color::ALL {
            let (before, now) = (self.hands[owner], pieces.hands[owner]);
            let mut changes = u128::from_le_bytes(before.0) ^ u128::from_le_bytes(now.0);
            while changes != 0 {
                let slot = changes.trailing_zeros() as usize / 8;
                changes &= !(0xff << (8 * slot));
                let [before, now] = [before, now].map(|hand| usize::from(hand.0[slot]));
                let first = IN_HAND[slot][usize::from(owner != viewer)];
                delta.change(before, now, |copy| first + copy);
                self.present = self.present + now - before;
            }
        }
        delta.change(self.missing, PIECES - self.present, |_| MISSING);
        (self.cells, self.hands, self.missing) =
            (*pieces.cells, pieces.hands, PIECES - self.present);
    }
}

impl Delta {
    /// From `before` copies of a piece to `now`.
    #[inline(always)]
    fn change(&mut self, before: usize, now: usize, place: impl Fn(usize) -> usize) {
        (before..now).for_each(|copy| self.added.push(place(copy) as u16));
        (now..before).for_each(|copy| self.subtracted.push(place(copy) as u16));
    }

    #[inline(always)]
    fn apply<K: Kernel>(&self, kernel: K, rows: &[Accumulator], sum: &mut Accumulator) {
        for (block, sum) in sum.iter_mut().enumerate() {
            let mut lanes = kernel.load(sum);
            for &place in &self.added {
                lanes = kernel.add(lanes, &rows[usize::from(place)][block]);
            }
            for &place in &self.subtracted {
                lanes = kernel.subtract(lanes, &rows[usize::from(place)][block]);
            }
            *sum = kernel.store(lanes);
        }
    }
}
