//! Wins without a distance: by the ban on perpetual check, or where endless play has a winner.
//!
//! A *trap* is a set of undecided positions in which the attacker can keep the game for ever, to
//! the defender's loss. Finding one takes two more retrograde analyses: one with the roles swapped,
//! which removes whatever the defender gets out of, and one that removes whatever the attacker
//! holds only by checking for ever.

use super::frontier::{Frontiers, block_count};
use super::lanes::Lanes;
use super::mover::{Mover, Moves};
use super::plane::Plane;
use super::positions::Positions;
use super::retrograde::Retrograde;
use super::terminal::check;
use crate::tablebase::{ATTACKER, DEFENDER, TableError, endless_winner};

/// The defender's positions in the largest trap among what `analysis` has left undecided, by how
/// many more checks the attacker needs before a move that is none.
pub fn find_trap(analysis: &Retrograde) -> Result<Option<Vec<Frontiers>>, TableError> {
    let Retrograde { attacker, defender, open, alive, .. } = analysis;
    let (space, rules) = (attacker.space, &attacker.space.layout.rules);
    let (wins_anyway, bans_checks) =
        (endless_winner(rules) == Some(ATTACKER), rules.repetition.punishes_perpetual_check);
    if !wins_anyway && !bans_checks {
        return Ok(None);
    }
    // Unless endless play wins anyway, the defender must be left with nothing but checks.
    let mut exits = space.empty_plane()?;
    if !wins_anyway {
        space.each_slice(&mut exits, |span, exits, _, _| {
            let (check, open) = (check(space, span, ATTACKER), span.of(open));
            exits
                .iter_mut()
                .enumerate()
                .for_each(|(number, it)| *it = open[number] & check.unmet(number));
        })?;
    }
    let (mut held, mut caught) = (open.copy()?, alive.copy()?);
    loop {
        remove(defender, exits, &mut held, &mut caught)?;
        let mut escape = Retrograde::new(defender, attacker, caught, held);
        escape.run(Positions::NONE, Positions::Untold, &mut |_, _| Ok(()))?;
        (caught, held) = (escape.open, escape.alive);
        if !caught.has_positions() {
            return Ok(None);
        }

        let mut progress = Retrograde::new(attacker, defender, held.copy()?, caught.copy()?);
        let mut losses =
            vec![space.each_slice(&mut progress.alive, |span, caught, _, unchecked| {
                let check = check(space, span, DEFENDER);
                unchecked.add(span.set, caught.len(), |number| {
                    caught[number].take(if bans_checks {
                        check.unmet(number)
                    } else {
                        !Lanes::EMPTY
                    })
                });
            })?];
        progress.run(Positions::Listed(losses[0].clone()), Positions::NONE, &mut |lost, _| {
            losses.push(lost.listed(space).into_owned());
            Ok(())
        })?;
        if !progress.open.has_positions() {
            losses.retain(|rank| block_count(rank) > 0);
            return Ok(Some(losses));
        }
        exits = progress.open;
    }
}

/// Takes `exits` out of a trap, and with them the defender's positions that have a move there.
fn remove(
    defender: &Mover,
    exits: Plane,
    held: &mut Plane,
    caught: &mut Plane,
) -> Result<(), TableError> {
    held.iter_mut().zip(exits.iter()).for_each(|(held, &exit)| *held = *held & !exit);
    let escape = |span: &_, caught: &mut [Lanes], scratch: &mut _, _: &mut _| {
        let escapes = defender.predecessors(span, Moves::All, &exits, scratch);
        caught.iter_mut().zip(escapes).for_each(|(caught, &escapes)| *caught = *caught & !escapes);
    };
    defender.space.each_slice(caught, escape).map(drop)
}
