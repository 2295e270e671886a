//! Retrograde analysis of the 3x4 games, 256 positions at a time.
//!
//! The attacker's wins and the defender's losses take turns. A position is won if one move leads
//! to a loss of the last ply. It is lost if one move leads to a win of the last ply and every
//! other to an earlier one. What is left at the end is drawn.
//!
//! Each thread works on one pair of lions at a time and writes only there, so nothing is atomic.

mod analysis;
mod census;
mod dense;
mod frontier;
mod graph;
mod kernel;
mod lanes;
mod loss_log;
mod mover;
mod plane;
mod plans;
mod sparse;
mod step;
#[cfg(test)]
mod tests;
mod values;
mod workers;

pub use census::{Census, census};
pub use values::{Values, WdlCounts};
pub use workers::Workers;

use crate::machine;
use crate::tablebase::layout::Layout;
use crate::tablebase::{Table, TableId};
use analysis::Analysis;
use kernel::Kernel;

/// Solves every position of a game and material. `None` if the work is cancelled first.
pub fn solve(id: TableId, workers: &Workers) -> Option<Table> {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = machine::Avx512Gfni::detect() {
        return solve_with(kernel, id, workers);
    } else if let Some(kernel) = machine::Avx2::detect() {
        return solve_with(kernel, id, workers);
    }
    solve_with(machine::Portable, id, workers)
}

fn solve_with<K: Kernel>(kernel: K, id: TableId, workers: &Workers) -> Option<Table> {
    let layout = Layout::new(id.material);
    let loss_logs = Analysis::new(kernel, &layout, id.variant, workers)?.run()?;
    loss_log::pack(id, &layout, loss_logs, workers).inspect(|_| log::info!("solved {id}"))
}
