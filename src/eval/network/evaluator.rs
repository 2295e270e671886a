//! A network's value of a position.
//!
//! A network of one block is summed in registers while its inputs are found. For a wider one they
//! are listed in a [`Delta`], which each block follows in code that is the same for every game.

use std::sync::Arc;

use super::accumulator::{Delta, Pieces, Sum};
use super::kernel::{AnyKernel, Kernel, with_kernel};
use super::threats::ThreatFeatures;
use super::view::{FeatureMap, View};
use super::{
    ACTIVATION_UNIT, DIRECT_LANE, FeatureSet, HIDDEN, HIDDEN_UNIT, Layout, Network, Row, Unit,
};
use crate::eval::evaluator::{Evaluator, MAX_VALUE};
use crate::machine::{InstructionSet, Portable};
use crate::position::{Board, Threats};
use crate::types::Color;
use crate::variant::{Ruleset, Variant};

/// A network, and one thread's accumulators for it.
pub struct Nnue {
    network: Arc<Network>,
    map: FeatureMap,
    /// For each view.
    pieces: Vec<Pieces>,
    /// For each block and view.
    sums: Vec<Row>,
    /// The mover's and the opponent's, if there is more than one block.
    deltas: Option<Box<[Delta; 2]>>,
    kernel: AnyKernel,
}

/// As [`with_kernel`], but with no more kernels than `$R` needs, for each costs compile time.
macro_rules! with_common_kernel {
    ($R:ty, $path:expr, |$kernel:ident| $body:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($kernel) = $path.avx2() {
                break 'chosen $kernel.run(
                    #[inline(always)]
                    || $body,
                );
            }
            if const { cfg!(target_arch = "x86_64") && !<$R>::IS_UNIVERSAL } {
                unreachable!("without AVX2 the universal ruleset searches");
            }
            #[cfg(target_arch = "aarch64")]
            if let AnyKernel::Neon($kernel) = $path {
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

impl Evaluator for Nnue {
    type State = ();

    #[inline]
    fn evaluate<R: Ruleset>(&mut self, board: &Board<R>, (): (), _: &Threats<R>) -> i32 {
        self.value(board)
    }
}

impl Nnue {
    /// The network must serve `variant`.
    pub fn new(network: Arc<Network>, variant: Variant) -> Self {
        let (views, blocks) =
            (View::ORIENTATIONS * variant.rules().geometry.area(), &network.blocks);
        Self {
            map: FeatureMap::of(variant, network.features),
            pieces: vec![Pieces::none(); views],
            sums: blocks.iter().flat_map(|it| vec![it.rows[Layout::BIAS]; views]).collect(),
            deltas: (blocks.len() > 1).then(Box::default),
            kernel: AnyKernel::fastest(),
            network,
        }
    }

    pub fn features(&self) -> FeatureSet {
        self.network.features
    }

    #[cfg(test)]
    pub fn using(self, kernel: AnyKernel) -> Self {
        Self { kernel, ..self }
    }

    /// For the mover.
    #[inline]
    pub fn value<R: Ruleset>(&mut self, board: &Board<R>) -> i32 {
        if self.deltas.is_some() {
            with_common_kernel!(R, self.kernel, |_kernel| self.find_deltas(board));
            return self.apply_deltas();
        }
        // AVX-512 costs another copy, which only the compiled games get.
        #[cfg(target_arch = "x86_64")]
        if const { R::COMPILED.is_some() }
            && let AnyKernel::Avx512(kernel) = self.kernel
        {
            return kernel.run(
                #[inline(always)]
                || self.evaluate_block(kernel, board),
            );
        }
        with_common_kernel!(R, self.kernel, |kernel| self.evaluate_block(kernel, board))
    }

    #[inline(always)]
    fn evaluate_block<K: Kernel, R: Ruleset>(&mut self, kernel: K, board: &Board<R>) -> i32 {
        let threats = ThreatFeatures::of(&self.map, board);
        let ours = self.sum(kernel, board, &threats, board.turn());
        let theirs = self.sum(kernel, board, &threats, !board.turn());
        let activated = [kernel.activate(ours), kernel.activate(theirs)];
        let (weights, mut hidden) = (&*self.network.blocks[0].weights, 0);
        for (index, unit) in self.network.units.iter().enumerate() {
            let pre_activation = kernel.dot(&activated, &weights[index]);
            hidden += unit.output(pre_activation >> ACTIVATION_UNIT.ilog2());
        }
        self.output(direct(kernel, ours, theirs), hidden)
    }

    /// The sum of the rows for every input that is on for `color`.
    #[inline(always)]
    fn sum<K: Kernel, R: Ruleset>(
        &mut self,
        kernel: K,
        board: &Board<R>,
        threats: &ThreatFeatures<R>,
        color: Color,
    ) -> K::Lanes {
        let view = View::of(&self.map, board, color);
        let mut sum = Sum::new(kernel, &self.network.blocks[0].rows, &mut self.sums[view.index()]);
        self.pieces[view.index()].compare(&mut sum, board, threats, view);
        sum.lanes
    }

    #[inline(always)]
    fn find_deltas<R: Ruleset>(&mut self, board: &Board<R>) {
        let (threats, mut color) = (ThreatFeatures::of(&self.map, board), board.turn());
        for delta in self.deltas.as_deref_mut().expect("a wide network has deltas") {
            let view = View::of(&self.map, board, color);
            delta.begin(view);
            self.pieces[view.index()].compare(delta, board, &threats, view);
            color = !color;
        }
    }

    #[inline(never)]
    fn apply_deltas(&mut self) -> i32 {
        with_kernel!(self.kernel, |kernel| {
            let [ours, theirs] = self.deltas.as_deref().expect("a wide network has deltas");
            let (mut lead, mut pre_activations) = (0, [0; HIDDEN]);
            for (index, block) in self.network.blocks.iter().enumerate() {
                let sums = &mut self.sums[index * self.pieces.len()..];
                let ours = ours.apply(kernel, &block.rows, sums);
                let theirs = theirs.apply(kernel, &block.rows, sums);
                if index == 0 {
                    lead = direct(kernel, ours, theirs);
                }
                let more = kernel
                    .pre_activations(&[kernel.activate(ours), kernel.activate(theirs)], block);
                (0..HIDDEN).for_each(|unit| pre_activations[unit] += more[unit]);
            }
            let outputs = (0..HIDDEN).map(|at| self.network.units[at].output(pre_activations[at]));
            self.output(lead, outputs.sum())
        })
    }

    #[inline(always)]
    fn output(&self, direct: i32, hidden: i64) -> i32 {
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
    fn output(self, pre_activation: i32) -> i64 {
        i64::from((pre_activation + i32::from(self.bias)).max(0)) * i64::from(self.output_weight)
    }
}
