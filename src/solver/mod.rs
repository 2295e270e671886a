//! Retrograde analysis of any small game, 256 positions at a time.
//!
//! The attacker's wins and the defender's losses take turns. A position is won if one move leads
//! to a loss of the last ply. It is lost if one move leads to a win of the last ply and every
//! other to an earlier one. What is left at the end is play that never ends.
//!
//! Each thread works on one pair of kings at a time and writes only there, so nothing is atomic.

mod analysis;
mod census;
mod cost;
mod dense;
mod endless;
mod extinction;
mod frontier;
mod gaps;
mod graph;
mod kernel;
mod king_moves;
mod lanes;
mod lean;
mod lender;
mod loss_log;
mod mover;
mod packed;
mod passage;
mod plane;
mod planner;
mod plans;
mod positions;
mod progress;
mod reachable;
mod retrograde;
mod sample;
mod sets;
mod shuffles;
mod space;
mod sparse;
mod step;
mod survey;
mod terminal;
#[cfg(test)]
mod tests;
mod verify;
mod workers;
mod workspace;

pub use census::{Census, WdlCounts, census};
pub use cost::{Bytes, Cost};
pub use sample::{Selection, sample};
pub use verify::verify;
pub use workers::Workers;

use crate::machine::RETURNS_MEMORY;
use crate::tablebase::layout::Layout;
use crate::tablebase::{CodedPart, Table, TableError, TableId};
use crate::variant::Rules;
use loss_log::LossLog;
use shuffles::Instructions;
use space::Space;

/// The share of a part's time that passes before it is packed.
const ANALYSIS_PERCENT: usize = 85;

/// Solves every position of a game and material, unless that would take more memory than there is.
pub fn solve(id: TableId, workers: &Workers) -> Result<Table, TableError> {
    let (cost, free_memory) = (Cost::of(id), workers.free_memory());
    cost.check(free_memory)?;
    solve_with(Instructions::best(), cost.method(free_memory), id, workers)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Method {
    /// By [`analysis`].
    Fast,
    /// By [`lean`].
    Lean,
}

fn solve_with(
    instructions: Instructions,
    method: Method,
    id: TableId,
    workers: &Workers,
) -> Result<Table, TableError> {
    let parts = id.parts();
    let solve_part = |(number, rules): (usize, &Rules)| -> Result<CodedPart, TableError> {
        let percent = |own: usize| (100 * number + own) / parts.len();
        let layout = Layout::new(rules, cost::axes(id, rules)?);
        let mut log = LossLog::new(&layout);
        workers.begin_stage(percent(0)..percent(ANALYSIS_PERCENT));
        let space = Space::new(&layout, instructions, workers)?;
        match method {
            Method::Fast => {
                analysis::run(&space, false, &mut |score, it| log.record(&space, score, it))?;
            }
            Method::Lean => lean::run(&space, &mut log)?,
        }
        drop(space);
        workers.begin_stage(percent(ANALYSIS_PERCENT)..percent(100));
        // Where memory never shrinks, this keeps what the planes have left in one piece for the file.
        let room = if RETURNS_MEMORY { 0 } else { Cost::of(id).file as usize };
        let _room = std::hint::black_box(Vec::<u8>::with_capacity(room));
        log.pack(workers)
    };
    let coded = parts.iter().enumerate().map(solve_part).collect::<Result<_, _>>()?;
    Table::assemble(id, coded).inspect(|_| log::info!("solved {id}"))
}
