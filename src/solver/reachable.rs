//! Which positions a game can reach: a search by breadth, a block at a time.

use std::mem;

use super::frontier::{Frontier, Frontiers, Listed, block_count};
use super::lanes::Lanes;
use super::mover::{Mover, Moves};
use super::plane::Plane;
use super::planner::Direction;
use super::space::{Space, Span};
use super::terminal;
use crate::tablebase::layout::Slice;
use crate::tablebase::spot::Spot;
use crate::tablebase::{DEFENDER, TableError};
use crate::types::{ByColor, Region};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub reachable: u64,
    /// Those of them that are drawn because the mover has no move.
    pub drawn_stalemates: u64,
}

/// The positions with one player to move, who is the defender of a space with all pairs of kings.
pub struct Reachable<'a> {
    /// For rotations and reflections.
    mover: Mover<'a>,
    forward: Mover<'a>,
    /// Play stops where the game is decided or the king can be captured, and goes on here.
    playing: Plane,
    drawn: Frontiers,
    seen: Plane,
}

impl<'a> Reachable<'a> {
    pub fn new(space: &'a Space<'a>) -> Result<Self, TableError> {
        let movers = Mover::both(space)?;
        let ByColor([mut terminals, _]) = terminal::classify(&movers)?;
        terminal::remove_captures(space, DEFENDER, &mut terminals.playing)?;
        let (ByColor([mover, _]), forward) =
            (movers, Mover::new(space, DEFENDER, Direction::Forward)?);
        Ok(Reachable {
            mover,
            forward,
            playing: terminals.playing,
            drawn: terminals.drawn,
            seen: space.empty_plane()?,
        })
    }

    /// Searches from `start`, a spot of the first of `players`. They are one, or take turns.
    pub fn search(players: &mut [Self], start: Spot) -> Result<(), TableError> {
        let Reachable { mover: Mover { space, .. }, ref playing, ref mut seen, .. } = players[0];
        let mut frontiers = space.each_slice(seen, |span, seen, _, frontier| {
            if span.pair == start.pair && span.blocks.contains(&start.block) {
                seen[start.block - span.blocks.start] = Lanes::of(start.lane);
                frontier
                    .add(span.set, seen.len(), |number| seen[number] & span.of(playing)[number]);
            }
        })?;
        let mut changed = 0;
        for turn in 0.. {
            if block_count(&frontiers) == 0 {
                break;
            }
            changed += block_count(&frontiers);
            space.workers.report(100 * changed / (changed + 2 * space.layout.block_count()));
            let mover = &mut players[turn % players.len()];
            let by_pawn_checks = mover.successors(Moves::PawnChecks, &frontiers)?;
            let by_others = mover.successors(Moves::NoPawnChecks, &mem::take(&mut frontiers))?;
            frontiers = players[(turn + 1) % players.len()].visit(&by_others, &by_pawn_checks)?;
        }
        Ok(())
    }

    /// With the attacker to move, and not all legal.
    fn successors(
        &mut self,
        moves: Moves,
        frontiers: &[Frontier],
    ) -> Result<Frontiers, TableError> {
        let forward = &self.forward;
        forward.space.each_pair(&mut self.seen, |pair, _, workspace, successors| {
            forward.gather_successors(pair, moves, frontiers, workspace);
            while forward.space.next_gathered(pair, workspace, successors).is_some() {}
            successors.take()
        })
    }

    /// Notes the legal ones among the other player's successors, and gives those to go on from.
    fn visit(
        &mut self,
        by_others: &[Frontier],
        by_pawn_checks: &[Frontier],
    ) -> Result<Frontiers, TableError> {
        let (mover, playing, space) = (&self.mover, &self.playing, self.mover.space);
        space.each_pair(&mut self.seen, |pair, seen, workspace, fresh| {
            // A pawn's check is legal only if the game goes on.
            mover.gather_predecessors(pair, Moves::Rotation, by_pawn_checks, workspace);
            while let Some(span) = space.next_gathered(pair, workspace, fresh) {
                fresh.narrow(span.set, |_, number, it| it & span.of(playing)[number]);
            }
            space.gather(pair, Some(&fresh.take()), workspace);
            mover.gather_predecessors(pair, Moves::Rotation, by_others, workspace);
            while let Some(span) = space.next_gathered(pair, workspace, fresh) {
                let (seen, playing) = (&mut seen[span.blocks.clone()], span.of(playing));
                let illegality = terminal::illegality(space, &span, DEFENDER);
                fresh.narrow(span.set, |_, number, found| found & !seen[number]);
                fresh.narrow(span.set, |_, number, new| {
                    seen[number] = seen[number] | new & illegality.unmet(number);
                    new & playing[number]
                });
            }
            fresh.take()
        })
    }

    /// How many positions were reached, and those of them in which the game goes on. Where a pair
    /// of kings has both a position and its mirror image, only one of the two counts.
    pub fn finish(mut self) -> Result<(Totals, Playing<'a>), TableError> {
        let (mover, space) = (&self.mover, self.mover.space);
        let geometry = space.layout.rules.geometry;
        let mut folded = space.empty_plane()?;
        space.each_slice(&mut folded, |span, folded, scratch, _| {
            let Slice { kings, occupied } = span.slice;
            let image = Region(occupied).map(|it| geometry.mirrored(it)).0;
            if !space.layout.has_both_images(kings) {
                folded.copy_from_slice(span.of(&self.seen));
            } else if occupied <= image {
                let images = mover.predecessors(span, Moves::Reflection, &self.seen, scratch);
                for (number, (&seen, &images)) in span.of(&self.seen).iter().zip(images).enumerate()
                {
                    folded[number] = seen | images;
                }
                if occupied == image {
                    mover.keep_lower_images(span, folded, scratch);
                }
            }
        })?;
        let reachable = folded.iter().map(|block| block.len() as u64).sum();
        let drawn = (0..self.drawn.len()).flat_map(|pair| space.listed(pair, &self.drawn));
        let count = |(span, listed): (Span, Listed)| -> usize {
            listed.iter().map(|(number, lanes)| (lanes & span.of(&folded)[number]).len()).sum()
        };
        let totals = Totals { reachable, drawn_stalemates: drawn.map(count).sum::<usize>() as u64 };
        self.playing
            .iter_mut()
            .zip(folded.iter())
            .for_each(|(playing, &seen)| *playing = *playing & seen);
        Ok((totals, Playing { mover: self.mover, plane: self.playing }))
    }
}

/// The reachable positions in which the game goes on, and that have not been taken out.
pub struct Playing<'a> {
    mover: Mover<'a>,
    plane: Plane,
}

impl Playing<'_> {
    /// Takes out those that are in `frontiers`, which show them from the other seat if `are_turned`.
    pub fn take(
        &mut self,
        frontiers: &[Frontier],
        are_turned: bool,
    ) -> Result<Frontiers, TableError> {
        let (mover, space) = (&self.mover, self.mover.space);
        space.each_pair(&mut self.plane, |pair, playing, workspace, taken| {
            if are_turned {
                mover.gather_predecessors(pair, Moves::Rotation, frontiers, workspace);
            } else {
                space.gather(pair, frontiers.get(pair), workspace);
            }
            while let Some(span) = space.next_gathered(pair, workspace, taken) {
                let playing = &mut playing[span.blocks];
                taken.narrow(span.set, |_, number, found| playing[number].take(found));
            }
            taken.take()
        })
    }

    pub fn into_rest(self) -> Frontiers {
        let space = self.mover.space;
        (0..space.layout.pairs.len()).map(|pair| space.list(&self.plane, pair)).collect()
    }
}
