//! Retrograde analysis of the 3x4 games, 256 positions at a time.
//!
//! The attacker's wins and the defender's losses take turns. A position is won if one move leads
//! to a loss of the last ply. It is lost if one move leads to a win of the last ply and every
//! other to an earlier one. What is left at the end is drawn.
//!
//! Each thread works on one pair of lions at a time and writes only there, so nothing is atomic.

mod census;
mod crew;
mod frontier;
mod graph;
mod kernel;
mod lanes;
mod ledger;
mod plans;
mod step;
mod sweep;
#[cfg(test)]
mod tests;
mod values;

pub use census::{Census, census};
pub use crew::Crew;
pub use values::{Tally, Values};

use crate::tablebase::layout::Layout;
use crate::tablebase::pieces::Side;
use crate::tablebase::{Table, TableId};
use frontier::Frontier;
use kernel::Kernel;
use lanes::Lanes;
use ledger::Ledger;
use sweep::{Mover, Workspace};

/// The part of the time that passes before the table is packed.
const SWEEPS_PERCENT: usize = 85;

/// How often a block of the full games is in a frontier. It serves only to estimate progress.
const VISITS_PER_BLOCK: usize = 26;

/// Solves every position of a game and material. `None` if the crew is dismissed first.
pub fn solve(id: TableId, crew: &Crew) -> Option<Table> {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = kernel::Avx2::detect() {
        return solve_with(kernel, id, crew);
    }
    solve_with(kernel::Portable, id, crew)
}

fn solve_with<K: Kernel>(kernel: K, id: TableId, crew: &Crew) -> Option<Table> {
    let layout = Layout::new(id.material);
    let ledgers = find_losses(kernel, id, &layout, crew)?;
    ledger::pack(id, &layout, ledgers, crew)
}

/// The lost positions of each pair of lions.
fn find_losses<K: Kernel>(
    kernel: K,
    id: TableId,
    layout: &Layout,
    crew: &Crew,
) -> Option<Vec<Ledger>> {
    let movers = crew.map(Side::BOTH, |side| Mover::new(kernel, layout, id.variant, side))?;
    let [defender, attacker] = [&movers[0], &movers[1]];
    let pairs = 0..layout.lions.len();
    let workspace = || Workspace::new(layout);

    // The positions with the attacker to move that are not known to be won.
    let mut open: Vec<Vec<Lanes>> =
        crew.map(pairs.clone(), |pair| sweep::not_won_at_once(layout, pair))?;
    let mut wins: Vec<_> = pairs.clone().map(|_| Frontier::default()).collect();
    let mut losses = wins.clone();
    let mut ledgers: Vec<_> = pairs.clone().map(|_| Ledger::default()).collect();
    let mut visits = 0;
    loop {
        // The wins in one ply are in no frontier, so at first every position may be lost.
        let last_wins = (visits > 0).then_some(&wins[..]);
        let tasks = losses.iter_mut().zip(&mut ledgers).enumerate();
        crew.map_with(tasks, workspace, |workspace, (pair, (losses, ledger))| {
            defender.find_losses(pair, last_wins, &open, losses, workspace);
            kernel.run(
                #[inline(always)]
                || ledger.record(losses),
            );
        })?;
        let tasks = wins.iter_mut().zip(&mut open).enumerate();
        crew.map_with(tasks, workspace, |workspace, (pair, (wins, open))| {
            attacker.find_wins(pair, &losses, open, wins, workspace);
        })?;
        if wins.iter().all(|wins| wins.len() == 0) {
            return Some(ledgers);
        }
        visits += wins.iter().chain(&losses).map(Frontier::len).sum::<usize>();
        let expected = VISITS_PER_BLOCK * layout.blocks_per_pair * pairs.len();
        crew.report(SWEEPS_PERCENT * visits.min(expected) / expected);
    }
}
