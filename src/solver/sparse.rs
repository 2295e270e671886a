//! The later plies, which decide little: so take back only the moves into the last ply's frontier.

use super::frontier::{Frontier, Frontiers};
use super::mover::{Mover, Moves};
use super::plane::Plane;
use super::positions::Positions;
use super::shuffles::Scratch;
use super::space::Span;
use crate::tablebase::TableError;

impl Mover<'_> {
    /// The attacker's ply: takes from `open` whatever has one of some `moves` into `losses`.
    pub fn trace_into(
        &self,
        losses: &[Frontier],
        moves: Moves,
        open: &mut Plane,
    ) -> Result<Frontiers, TableError> {
        self.space.each_pair(
            open,
            #[inline(always)]
            |pair, open, workspace, wins| {
                self.gather_predecessors(pair, moves, losses, workspace);
                while let Some(span) = self.space.next_gathered(pair, workspace, wins) {
                    let open = &mut open[span.blocks];
                    wins.narrow(span.set, |_, arrangement, found| open[arrangement].take(found));
                }
                wins.take()
            },
        )
    }

    /// The defender's ply: takes from `alive` whatever has a move into `wins` and none into `open`.
    pub fn trace_losses(
        &self,
        wins: &[Frontier],
        open: &Plane,
        alive: &mut Plane,
        is_symmetric: bool,
    ) -> Result<Positions, TableError> {
        let losses = self.space.each_pair(
            alive,
            #[inline(always)]
            |pair, alive, workspace, suspects| {
                self.gather_predecessors(pair, Moves::All, wins, workspace);
                while let Some(span) = self.space.next_gathered(pair, workspace, suspects) {
                    let (alive, scratch) =
                        (&mut alive[span.blocks.clone()], &mut workspace.scratch);
                    if is_symmetric {
                        // Most suspects are won, which one look from the other seat reveals.
                        self.keep(suspects, &span, (Moves::Rotation, true), open, scratch);
                    } else {
                        suspects.narrow(span.set, |_, arrangement, it| it & alive[arrangement]);
                    }
                    self.keep(suspects, &span, (Moves::All, false), open, scratch);
                    suspects.narrow(span.set, |_, arrangement, it| alive[arrangement].take(it));
                }
                suspects.take()
            },
        );
        losses.map(Positions::Listed)
    }

    /// Leaves of a slice's suspects those that have one of some moves into `open`, or else those that have none.
    #[inline(always)]
    pub fn keep(
        &self,
        suspects: &mut Frontier,
        span: &Span,
        (moves, has_one): (Moves, bool),
        open: &Plane,
        scratch: &mut Scratch,
    ) {
        let arrangements = suspects.arrangements(span.set);
        if !arrangements.is_empty() {
            let found = self.listed_predecessors(span, arrangements, moves, open, scratch);
            suspects.narrow(span.set, |number, _, it| {
                it & if has_one { found[number] } else { !found[number] }
            });
        }
    }
}
