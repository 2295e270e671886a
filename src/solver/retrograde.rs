//! The plies in their order: dense ones while they decide much, and then sparse ones.

use std::mem;

use super::frontier::{Frontier, Frontiers, block_count};
use super::lanes::Lanes;
use super::mover::{Mover, Moves};
use super::plane::Plane;
use crate::tablebase::TableError;

/// A sparse ply of the defender is the cheaper one once fewer than one in so many blocks change.
const SPARSE_RATIO: usize = 5;

/// What the attacker has won in the last ply.
pub enum Wins {
    Listed(Frontiers),
    /// A list would take much memory, and save no time.
    Many,
}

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
}

impl<'a> Retrograde<'a> {
    pub fn new(
        attacker: &'a Mover<'a>,
        defender: &'a Mover<'a>,
        open: Plane,
        alive: Plane,
    ) -> Self {
        Retrograde { attacker, defender, open, alive, is_symmetric: false, lists_wins: false }
    }

    /// Goes on from the last ply's `losses` and `wins` until nothing changes, and tells `observe`
    /// those of each ply. In most games one of the two is always empty.
    pub fn run(
        &mut self,
        mut losses: Frontiers,
        mut wins: Wins,
        observe: &mut dyn FnMut(&[Frontier], &Wins) -> Result<(), TableError>,
    ) -> Result<(), TableError> {
        while block_count(&losses) > 0 || !wins.is_empty() {
            let next_losses = self.defend(wins)?;
            wins = self.attack(&mem::replace(&mut losses, next_losses))?;
            observe(&losses, &wins)?;
        }
        Ok(())
    }

    /// Takes from `alive` whatever has no move into `open` any more.
    pub fn defend(&mut self, wins: Wins) -> Result<Frontiers, TableError> {
        match wins {
            wins if wins.is_empty() => Ok(Frontiers::new()),
            Wins::Listed(wins) if self.is_few(block_count(&wins) / 2) => self.trace_losses(&wins),
            _ => self.sweep_losses(),
        }
    }

    /// Takes from `open` whatever has a move into `losses`.
    pub fn attack(&mut self, losses: &[Frontier]) -> Result<Wins, TableError> {
        if block_count(losses) == 0 {
            return Ok(Wins::NONE);
        }
        let (attacker, is_listed) =
            (self.attacker, self.lists_wins || self.is_few(block_count(losses)));
        let by_pair = attacker.space.each_pair(
            &mut self.open,
            #[inline(always)]
            |pair, open, workspace, wins| {
                attacker.gather_predecessors(pair, Moves::All, losses, workspace);
                let mut any = Lanes::EMPTY;
                workspace.drain(
                    attacker.space,
                    pair,
                    #[inline(always)]
                    |span, found, _| {
                        let (count, open) = (found.len(), &mut open[span.blocks.clone()]);
                        let mut win = |number: usize| {
                            let won = open[number].take(mem::take(&mut found[number]));
                            any = any | won;
                            won
                        };
                        if is_listed {
                            wins.add(span.set, count, win);
                        } else {
                            (0..count).for_each(|number| _ = win(number));
                        }
                    },
                );
                (!any.is_empty(), wins.take())
            },
        )?;
        let is_many = !is_listed && by_pair.iter().any(|&(has_wins, _)| has_wins);
        Ok(if is_many {
            Wins::Many
        } else {
            Wins::Listed(by_pair.into_iter().map(|(_, wins)| wins).collect())
        })
    }

    /// Makes every move of every block.
    fn sweep_losses(&mut self) -> Result<Frontiers, TableError> {
        let (defender, open) = (self.defender, &self.open);
        defender.space.each_slice(
            &mut self.alive,
            #[inline(always)]
            |span, alive, scratch, losses| {
                if alive.iter().all(|block| block.is_empty()) {
                    return;
                }
                let escapes = defender.predecessors(span, Moves::All, open, scratch);
                losses.add(
                    span.set,
                    alive.len(),
                    #[inline(always)]
                    |number| alive[number].take(!escapes[number]),
                );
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
                        suspects.add(
                            span.set,
                            found.len(),
                            #[inline(always)]
                            |number| mem::take(&mut found[number]) & alive[number],
                        );
                        if is_symmetric {
                            // Most suspects are won, which one look from the other seat reveals.
                            suspects.narrow(
                                span.set,
                                #[inline(always)]
                                |arrangements, blocks| {
                                    let not_won = defender.listed_predecessors(
                                        (span, arrangements),
                                        Moves::Rotation,
                                        open,
                                        scratch,
                                    );
                                    for ((block, &not_won), &number) in
                                        blocks.iter_mut().zip(not_won).zip(arrangements)
                                    {
                                        alive[number as usize] = alive[number as usize] & not_won;
                                        *block = *block & not_won;
                                    }
                                },
                            );
                        }
                        suspects.narrow(
                            span.set,
                            #[inline(always)]
                            |arrangements, blocks| {
                                let escapes = defender.listed_predecessors(
                                    (span, arrangements),
                                    Moves::All,
                                    open,
                                    scratch,
                                );
                                for ((block, &escapes), &number) in
                                    blocks.iter_mut().zip(escapes).zip(arrangements)
                                {
                                    *block = alive[number as usize].take(*block & !escapes);
                                }
                            },
                        );
                    },
                );
                suspects.take()
            },
        )
    }

    fn is_few(&self, blocks: usize) -> bool {
        blocks * SPARSE_RATIO < self.open.len()
    }
}

impl Wins {
    pub const NONE: Wins = Wins::Listed(Frontiers::new());

    pub fn is_empty(&self) -> bool {
        matches!(self, Wins::Listed(wins) if block_count(wins) == 0)
    }

    /// Empty unless they are listed.
    pub fn listed(&self) -> &[Frontier] {
        if let Wins::Listed(wins) = self { wins } else { &[] }
    }
}
