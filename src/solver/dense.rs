//! The first plies, which decide something in most blocks: so make every move of every block.

use super::lanes::Lanes;
use super::mover::{Mover, Moves};
use super::plane::Plane;
use super::positions::Positions;
use crate::machine::prefetch;
use crate::tablebase::TableError;

impl Mover<'_> {
    /// The attacker's ply: takes from `open` whatever has a move into `losses`.
    pub fn sweep_wins(
        &self,
        losses: &Plane,
        open: &mut Plane,
        is_listed: bool,
    ) -> Result<Positions, TableError> {
        let by_pair = self.space.each_pair(
            open,
            #[inline(always)]
            |pair, open, workspace, wins| {
                let mut untold = Lanes::EMPTY;
                for span in self.space.spans(pair) {
                    let open = prefetched(&mut open[span.blocks.clone()]);
                    let found =
                        self.predecessors(&span, Moves::All, losses, &mut workspace.scratch);
                    if is_listed {
                        wins.add(span.set, open.len(), |number| open[number].take(found[number]));
                        continue;
                    }
                    for (open, &found) in open.iter_mut().zip(found) {
                        untold = untold | open.take(found);
                    }
                }
                untold.is_empty().then(|| wins.take())
            },
        )?;
        Ok(by_pair.into_iter().collect::<Option<_>>().map_or(Positions::Untold, Positions::Listed))
    }

    /// Takes from `open` whatever has one of some `moves` into `losses`, which has only the blocks
    /// of the pair `to`. Tells whether there was any.
    pub fn sweep_into(
        &self,
        to: usize,
        losses: &Plane,
        moves: Moves,
        open: &mut Plane,
    ) -> Result<bool, TableError> {
        let pairs = self.space.by_pair(open).enumerate();
        let by_pair = self.space.each_task(
            pairs.filter(|&(pair, _)| self.leads_to(pair, moves, to)),
            #[inline(always)]
            |_, (pair, open), workspace, _| {
                let mut taken = Lanes::EMPTY;
                for span in self.space.spans(pair) {
                    let open = prefetched(&mut open[span.blocks.clone()]);
                    let scratch = &mut workspace.scratch;
                    let found = self.predecessors_in_pair(&span, moves, to, losses, scratch);
                    for (open, &found) in open.iter_mut().zip(found) {
                        taken = taken | open.take(found);
                    }
                }
                !taken.is_empty()
            },
        )?;
        Ok(by_pair.contains(&true))
    }

    /// The defender's ply: takes from `alive` whatever has no move into `open`. It overwrites `losses`.
    pub fn sweep_losses(
        &self,
        open: &Plane,
        alive: &mut Plane,
        mut losses: Plane,
    ) -> Result<Positions, TableError> {
        let counts = self.space.each_task(
            self.space.by_pair(alive).zip(self.space.by_pair(&mut losses)),
            #[inline(always)]
            |pair, (alive, losses), workspace, _| {
                let mut count = 0;
                for span in self.space.spans(pair) {
                    let alive = prefetched(&mut alive[span.blocks.clone()]);
                    let losses = prefetched(&mut losses[span.blocks.clone()]);
                    let escapes =
                        self.predecessors(&span, Moves::All, open, &mut workspace.scratch);
                    for ((alive, lost), &escapes) in alive.iter_mut().zip(losses).zip(escapes) {
                        *lost = alive.take(!escapes);
                        count += usize::from(!lost.is_empty());
                    }
                }
                count
            },
        )?;
        Ok(Positions::Dense(losses, counts.iter().sum()))
    }
}

#[inline(always)]
fn prefetched(blocks: &mut [Lanes]) -> &mut [Lanes] {
    // Two blocks share a cache line.
    blocks.iter().step_by(2).for_each(|block| prefetch(block));
    blocks
}
