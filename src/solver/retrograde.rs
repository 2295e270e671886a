//! The plies in their order: dense ones while they decide much, and then sparse ones.

use std::mem;

use super::frontier::block_count;
use super::mover::{Mover, Moves};
use super::plane::Plane;
use super::positions::Positions;
use crate::tablebase::TableError;

/// A sparse ply is the cheaper one once fewer than one in so many blocks change.
pub const SPARSE_RATIO: usize = 7;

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
            // A ply has about twice as many blocks of wins as of losses.
            Positions::Listed(wins) if self.is_few(block_count(&wins) / 2) => {
                self.defender.trace_losses(&wins, &self.open, &mut self.alive, self.is_symmetric)
            }
            wins => {
                drop(wins);
                let losses =
                    self.spare.take().map_or_else(|| self.defender.space.empty_plane(), Ok)?;
                self.defender.sweep_losses(&self.open, &mut self.alive, losses)
            }
        }
    }

    /// Takes from `open` whatever has a move into `losses`.
    pub fn attack(&mut self, losses: &Positions) -> Result<Positions, TableError> {
        let (attacker, space) = (self.attacker, self.attacker.space);
        match losses {
            losses if losses.is_empty() => Ok(Positions::NONE),
            Positions::Dense(losses, blocks) => {
                let is_listed = self.lists_wins || self.is_few(*blocks);
                attacker.sweep_wins(losses, &mut self.open, is_listed)
            }
            losses => attacker
                .trace_into(&losses.listed(space), Moves::All, &mut self.open)
                .map(Positions::Listed),
        }
    }

    fn is_few(&self, blocks: usize) -> bool {
        blocks < self.open.len() / SPARSE_RATIO
    }
}
