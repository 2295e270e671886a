//! The plies in their order: dense ones while they decide much, and then sparse ones.

use std::mem;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::frontier::{Frontier, Frontiers, block_count};
use super::lanes::Lanes;
use super::mover::{Mover, Moves};
use super::plane::Plane;
use super::positions::Positions;
use crate::machine::prefetch;
use crate::tablebase::TableError;

/// A sparse ply is the cheaper one once fewer than one in so many blocks change.
const SPARSE_RATIO: usize = 7;

pub struct Retrograde<'a> {
    pub attacker: &'a Mover<'a>,
    pub defender: &'a Mover<'a>,
    /// With the attacker to move: where the defender is safe, for all that is known.
    pub open: Plane,
    /// With the defender to move: what may yet be lost.
    pub alive: Plane,
    /// Whether `open` also tells, from the other seat, where the defender has won.
    pub is_symmetric: bool,
    /// Whether to list wins however many they are.
    pub lists_wins: bool,
    /// The last ply's, while the plies are dense. A new one would have to be zeroed.
    pub spare: Option<Plane>,
}

impl<'a> Retrograde<'a> {
    pub fn new(
        attacker: &'a Mover<'a>,
        defender: &'a Mover<'a>,
        open: Plane,
        alive: Plane,
    ) -> Self {
        Retrograde {
            attacker,
            defender,
            open,
            alive,
            is_symmetric: false,
            lists_wins: false,
            spare: None,
        }
    }

    /// Goes on from the last ply's `losses` and `wins` until nothing changes, and tells `observe`
    /// those of each ply. In most games one of the two is always empty.
    pub fn run(
        &mut self,
        mut losses: Positions,
        mut wins: Positions,
        observe: &mut dyn FnMut(&Positions, &Positions) -> Result<(), TableError>,
    ) -> Result<(), TableError> {
        while !losses.is_empty() || !wins.is_empty() {
            let next_losses = self.defend(wins)?;
            wins = self.attack(&losses)?;
            if let (Positions::Dense(plane, _), Positions::Untold) =
                (mem::replace(&mut losses, next_losses), &wins)
            {
                self.spare = Some(plane);
            }
            observe(&losses, &wins)?;
        }
        Ok(())
    }

    /// Takes from `alive` whatever has no move into `open` any more.
    pub fn defend(&mut self, wins: Positions) -> Result<Positions, TableError> {
        match wins {
            wins if wins.is_empty() => Ok(Positions::NONE),
            Positions::Listed(wins) if self.is_few(block_count(&wins) / 2) => {
                self.trace_losses(&wins).map(Positions::Listed)
            }
            _ => self.sweep_losses(),
        }
    }

    /// Takes from `open` whatever has a move into `losses`.
    pub fn attack(&mut self, losses: &Positions) -> Result<Positions, TableError> {
        match losses {
            losses if losses.is_empty() => Ok(Positions::NONE),
            Positions::Dense(losses, blocks) => {
                self.sweep_wins(losses, self.lists_wins || self.is_few(*blocks))
            }
            losses => self.trace_wins(&losses.listed(self.attacker.space)).map(Positions::Listed),
        }
    }

    /// Makes every move of every block.
    fn sweep_wins(&mut self, losses: &Plane, is_listed: bool) -> Result<Positions, TableError> {
        let (attacker, has_untold) = (self.attacker, AtomicBool::new(false));
        let wins = attacker.space.each_slice(
            &mut self.open,
            #[inline(always)]
            |span, open, scratch, wins| {
                prefetch_all(open);
                let found = attacker.predecessors(span, Moves::All, losses, scratch);
                if is_listed {
                    return wins.add(
                        span.set,
                        open.len(),
                        #[inline(always)]
                        |number| open[number].take(found[number]),
                    );
                }
                let mut any = Lanes::EMPTY;
                for (open, &found) in open.iter_mut().zip(found) {
                    any = any | open.take(found);
                }
                if !any.is_empty() && !has_untold.load(Relaxed) {
                    has_untold.store(true, Relaxed);
                }
            },
        )?;
        Ok(if has_untold.into_inner() { Positions::Untold } else { Positions::Listed(wins) })
    }

    fn sweep_losses(&mut self) -> Result<Positions, TableError> {
        let (defender, space, open) = (self.defender, self.defender.space, &self.open);
        let mut losses = self.spare.take().map_or_else(|| space.empty_plane(), Ok)?;
        let counts = space.each_task(
            space.by_pair(&mut self.alive).zip(space.by_pair(&mut losses)),
            #[inline(always)]
            |pair, (alive, losses), workspace, _| {
                let mut count = 0;
                for span in space.spans(pair) {
                    let (alive, losses) =
                        (&mut alive[span.blocks.clone()], &mut losses[span.blocks.clone()]);
                    prefetch_all(alive);
                    prefetch_all(losses);
                    let escapes =
                        defender.predecessors(&span, Moves::All, open, &mut workspace.scratch);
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

    /// Takes back only the moves into `losses`.
    fn trace_wins(&mut self, losses: &[Frontier]) -> Result<Frontiers, TableError> {
        let attacker = self.attacker;
        attacker.space.each_pair(
            &mut self.open,
            #[inline(always)]
            |pair, open, workspace, wins| {
                attacker.gather_predecessors(pair, Moves::All, losses, workspace);
                workspace.drain(
                    attacker.space,
                    pair,
                    #[inline(always)]
                    |span, found, _| {
                        let open = &mut open[span.blocks.clone()];
                        wins.add_taken(span.set, found);
                        wins.narrow(
                            span.set,
                            #[inline(always)]
                            |number, found| open[number].take(found),
                        );
                    },
                );
                wins.take()
            },
        )
    }

    /// Makes the moves only of those positions that have one into `wins`.
    fn trace_losses(&mut self, wins: &[Frontier]) -> Result<Frontiers, TableError> {
        let (defender, open, is_symmetric) = (self.defender, &self.open, self.is_symmetric);
        defender.space.each_pair(
            &mut self.alive,
            #[inline(always)]
            |pair, alive, workspace, suspects| {
                defender.gather_predecessors(pair, Moves::All, wins, workspace);
                workspace.drain(
                    defender.space,
                    pair,
                    #[inline(always)]
                    |span, found, scratch| {
                        let alive = &mut alive[span.blocks.clone()];
                        suspects.add_taken(span.set, found);
                        if is_symmetric {
                            // Most suspects are won, which one look from the other seat reveals.
                            let arrangements = suspects.arrangements(span.set);
                            let mut not_won = defender
                                .listed_predecessors(
                                    (span, arrangements),
                                    Moves::Rotation,
                                    open,
                                    scratch,
                                )
                                .iter();
                            suspects.narrow(
                                span.set,
                                #[inline(always)]
                                |_, lanes| not_won.next().map_or(lanes, |&it| lanes & it),
                            );
                        } else {
                            suspects.narrow(
                                span.set,
                                #[inline(always)]
                                |number, lanes| lanes & alive[number],
                            );
                        }
                        let arrangements = suspects.arrangements(span.set);
                        if !arrangements.is_empty() {
                            arrangements
                                .iter()
                                .for_each(|&number| prefetch(&alive[number as usize]));
                            let mut escapes = defender
                                .listed_predecessors(
                                    (span, arrangements),
                                    Moves::All,
                                    open,
                                    scratch,
                                )
                                .iter();
                            suspects.narrow(
                                span.set,
                                #[inline(always)]
                                |number, lanes| {
                                    alive[number]
                                        .take(escapes.next().map_or(lanes, |&it| lanes & !it))
                                },
                            );
                        }
                    },
                );
                suspects.take()
            },
        )
    }

    fn is_few(&self, blocks: usize) -> bool {
        blocks < self.open.len() / SPARSE_RATIO
    }
}

#[inline(always)]
fn prefetch_all(blocks: &[Lanes]) {
    // Two blocks share a cache line.
    blocks.iter().step_by(2).for_each(|block| prefetch(block));
}
