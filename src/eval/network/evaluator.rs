//! A network's value of a position.
//!
//! A network of one block is summed in registers while its inputs are found. For a wider one they
//! are listed in a [`Trail`], which each block follows in code that is the same for every game.

use super::accumulator::{Pieces, Sum, Trail};
use super::inputs::{Atlas, View};
use super::kernel::{AnyKernel, Kernel, with_kernel};
use super::tension::Tension;
use super::{ACTIVATION_UNIT, Block, DIRECT_LANE, HIDDEN, HIDDEN_UNIT, Layout, Network, Row, Unit};
use crate::machine::{InstructionSet, Portable};
use crate::position::Board;
use crate::types::Color;
use crate::variant::{Ruleset, Variant};

/// Well short of any value that a search gives a meaning of its own.
const MAX_VALUE: i32 = 15_000;

/// What one thread remembers between evaluations.
#[derive(Default)]
pub struct Accumulators(Option<Box<Sums>>);

struct Sums {
    /// The checksum of the network whose rows were summed, and the game.
    source: (u32, Variant),
    atlas: Atlas,
    /// For each view.
    pieces: Vec<Pieces>,
    /// For each block and view.
    sums: Vec<Row>,
    /// The mover's and the opponent's, if there is more than one block.
    trails: Option<Box<[Trail; 2]>>,
}

/// As [`with_kernel`]. Each kernel costs compile time, so this has only two.
macro_rules! with_common_kernel {
    ($path:expr, |$kernel:ident| $body:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($kernel) = $path.avx2() {
                break 'chosen $kernel.run(
                    #[inline(always)]
                    || $body,
                );
            }
            let $kernel = Portable;
            break 'chosen $kernel.run(
                #[inline(always)]
                || $body,
            );
        }
    };
}

pub struct Evaluator<'a> {
    network: &'a Network,
    first: &'a Block,
    atlas: &'a Atlas,
    pieces: &'a mut [Pieces],
    sums: &'a mut [Row],
    trails: Option<&'a mut [Trail; 2]>,
    kernel: AnyKernel,
}

impl<'a> Evaluator<'a> {
    /// The network must serve `variant`.
    pub fn new(network: &'a Network, variant: Variant, accumulators: &'a mut Accumulators) -> Self {
        let (source, blocks) = ((network.checksum, variant), &network.blocks);
        accumulators.0.take_if(|sums| sums.source != source);
        let Sums { atlas, pieces, sums, trails, .. } =
            &mut **accumulators.0.get_or_insert_with(|| {
                let views = View::ORIENTATIONS * variant.rules().geometry.area();
                Box::new(Sums {
                    source,
                    atlas: Atlas::of(variant),
                    pieces: vec![Pieces::none(); views],
                    sums: blocks.iter().flat_map(|it| vec![it.rows[Layout::BIAS]; views]).collect(),
                    trails: (blocks.len() > 1).then(Box::default),
                })
            });
        let (trails, kernel) = (trails.as_deref_mut(), AnyKernel::fastest());
        Self { network, first: &blocks[0], atlas, pieces, sums, trails, kernel }
    }

    #[cfg(test)]
    pub fn using(self, kernel: AnyKernel) -> Self {
        Self { kernel, ..self }
    }

    /// The value for the mover. The board must be of the evaluator's game.
    #[inline]
    pub fn evaluate<R: Ruleset>(&mut self, board: &Board<R>) -> i32 {
        if self.trails.is_some() {
            with_common_kernel!(self.kernel, |_kernel| self.trace(board));
            self.follow_trails()
        } else if const { R::COMPILED.is_some() } {
            with_kernel!(self.kernel, |kernel| self.evaluate_block(kernel, board))
        } else {
            with_common_kernel!(self.kernel, |kernel| self.evaluate_block(kernel, board))
        }
    }

    #[inline(always)]
    fn evaluate_block<K: Kernel, R: Ruleset>(&mut self, kernel: K, board: &Board<R>) -> i32 {
        let tension = Tension::of(board);
        let ours = self.sum(kernel, board, &tension, board.turn());
        let theirs = self.sum(kernel, board, &tension, !board.turn());
        let activated = [kernel.activate(ours), kernel.activate(theirs)];
        let mut hidden = 0;
        for (index, unit) in self.network.units.iter().enumerate() {
            let excitement = kernel.dot(&activated, &self.first.weights[index]);
            hidden += unit.output(excitement >> ACTIVATION_UNIT.ilog2());
        }
        self.value(direct(kernel, ours, theirs), hidden)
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
        let mut sum = Sum::new(kernel, &self.first.rows, &mut self.sums[view.index()]);
        self.pieces[view.index()].compare(&mut sum, board, tension, view);
        sum.lanes
    }

    #[inline(always)]
    fn trace<R: Ruleset>(&mut self, board: &Board<R>) {
        let (tension, mut color) = (Tension::of(board), board.turn());
        for trail in self.trails.as_deref_mut().expect("a wide network has trails") {
            let view = View::of(self.atlas, board, color);
            trail.begin(view);
            self.pieces[view.index()].compare(trail, board, &tension, view);
            color = !color;
        }
    }

    #[inline(never)]
    fn follow_trails(&mut self) -> i32 {
        with_kernel!(self.kernel, |kernel| {
            let [ours, theirs] = self.trails.as_deref().expect("a wide network has trails");
            let (mut lead, mut excitements) = (0, [0; HIDDEN]);
            for (index, block) in self.network.blocks.iter().enumerate() {
                let sums = &mut self.sums[index * self.pieces.len()..];
                let ours = ours.follow(kernel, &block.rows, sums);
                let theirs = theirs.follow(kernel, &block.rows, sums);
                if index == 0 {
                    lead = direct(kernel, ours, theirs);
                }
                let more = kernel.excite(&[kernel.activate(ours), kernel.activate(theirs)], block);
                (0..HIDDEN).for_each(|unit| excitements[unit] += more[unit]);
            }
            let outputs = (0..HIDDEN).map(|at| self.network.units[at].output(excitements[at]));
            self.value(lead, outputs.sum())
        })
    }

    #[inline(always)]
    fn value(&self, direct: i32, hidden: i64) -> i32 {
        let hidden = (hidden >> HIDDEN_UNIT.ilog2()) as i32;
        (i32::from(self.network.tempo) + direct + hidden).clamp(-MAX_VALUE, MAX_VALUE)
    }
}

/// The mover's lead in the direct lane.
#[inline(always)]
fn direct<K: Kernel>(kernel: K, ours: K::Lanes, theirs: K::Lanes) -> i32 {
    // Shown that one lane is read, the compiler takes the vectors apart and builds them up again.
    let sums = [kernel.store(ours), kernel.store(theirs)];
    let [ours, theirs] = std::hint::black_box(&sums);
    i32::from(ours.0[DIRECT_LANE]) - i32::from(theirs.0[DIRECT_LANE])
}

impl Unit {
    #[inline(always)]
    fn output(self, excitement: i32) -> i64 {
        i64::from((excitement + i32::from(self.bias)).max(0)) * i64::from(self.worth)
    }
}
