//! Counts the positions that a game can reach, as Tanaka did in 2009.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::values::WdlCounts;
use super::{Values, Workers};
use crate::position::Board;
use crate::tablebase::immediate_score;
use crate::tablebase::layout::Layout;
use crate::tablebase::pieces::Lane;
use crate::tablebase::spot::Spot;
use crate::variant::Compiled;

/// Positions that differ only by turn or by mirror image count as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub reachable: u64,
    /// Play stops where the mover can capture the lion or has lost to a try. These are the others.
    pub open: WdlCounts,
}

/// Searches breadth first from `start`. `None` if the work is cancelled first.
pub fn census<R: Compiled>(
    start: &Board<R>,
    values: &Values<R>,
    workers: &Workers,
) -> Option<Census> {
    let layout = Layout::with_lions(values.layout().material, |_| true);
    let search =
        Search { seen: SpotSet::new(&layout), waiting: SpotSet::new(&layout), layout, values };
    let mut census = Census::default();
    search.visit(start, &mut census);
    loop {
        let parts = workers.map(0..search.layout.slices.len(), |slice| search.expand(slice))?;
        let expanded = census.open.total();
        for part in parts {
            census.reachable += part.reachable;
            census.open.merge(part.open);
        }
        if census.open.total() == expanded {
            return Some(census);
        }
        // About a third of the table's lanes turn out to be reachable.
        let lanes = values.layout().lions.len() * values.layout().blocks_per_pair * Lane::COUNT;
        workers.report((300 * census.open.total() / lanes as u64) as usize);
    }
}

struct Search<'a, R> {
    /// Has a spot for any two lions, even adjacent ones.
    layout: Layout,
    values: &'a Values<'a, R>,
    seen: SpotSet,
    /// Seen, but not yet expanded.
    waiting: SpotSet,
}

impl<R: Compiled> Search<'_, R> {
    /// Visits the successors of the waiting positions in one of the layout's slices.
    fn expand(&self, number: usize) -> Census {
        let per_pair = self.layout.slices_per_pair();
        let (pair, slice) = (number / per_pair, number % per_pair);
        let mut census = Census::default();
        for arrangement in 0..self.layout.blocks(&self.layout.slices[slice]).len() {
            let block = Spot { pair, slice, arrangement, lane: Lane(0) };
            self.waiting.drain_block(block.number(&self.layout), |lane| {
                let board: Board<R> = Spot { lane, ..block }.board(&self.layout);
                census.open.add(self.values.of(&board));
                for &mv in board.legal_moves().iter() {
                    self.visit(&board.after(mv), &mut census);
                }
            });
        }
        census
    }

    fn visit(&self, board: &Board<R>, census: &mut Census) {
        let images = [false, true].map(|mirrored| Spot::seen(&self.layout, board, mirrored));
        let numbers = images.into_iter().flatten().map(|spot| spot.number(&self.layout));
        let number = numbers.min().expect("play stops before a lion is captured");
        if self.seen.insert(number) {
            census.reachable += 1;
            if immediate_score(board).is_none() {
                self.waiting.insert(number);
            }
        }
    }
}

/// A bit for each [`Spot::number`].
struct SpotSet(Vec<AtomicU64>);

impl SpotSet {
    fn new(layout: &Layout) -> SpotSet {
        let words = layout.lions.len() * layout.blocks_per_pair * Lane::COUNT / 64;
        SpotSet((0..words).map(|_| AtomicU64::new(0)).collect())
    }

    /// Whether the spot is new.
    fn insert(&self, number: usize) -> bool {
        let (word, bit) = (&self.0[number / 64], 1 << (number % 64));
        word.load(Relaxed) & bit == 0 && word.fetch_or(bit, Relaxed) & bit == 0
    }

    /// Removes the spots of the block that starts at `first`.
    fn drain_block(&self, first: usize, mut visit: impl FnMut(Lane)) {
        for (base, word) in (0..=u8::MAX).step_by(64).zip(&self.0[first / 64..]) {
            let mut bits = if word.load(Relaxed) == 0 { 0 } else { word.swap(0, Relaxed) };
            while bits != 0 {
                visit(Lane(base + bits.trailing_zeros() as u8));
                bits &= bits - 1;
            }
        }
    }
}
