//! Solves mating problems: every move of the attacker must give check.

#[cfg(feature = "cli")]
pub mod composed;
mod fortress;
mod initial_numbers;
mod line;
mod memory;
mod node;
mod packed_hand;
mod path;
mod prover;
mod retrograde;
mod scout;
mod status;
mod task;
#[cfg(test)]
mod tests;

pub use retrograde::solve_by_enumeration;
pub use scout::{Finding, Scout};
pub use task::{MateAnswer, MateTask};

use self::memory::Memory;
use self::prover::Prover;
use self::status::{FOREVER, Status};
use self::task::LONGEST_MATE;
use crate::position::{Board, with_hot_board};
use crate::variant::Ruleset;

/// The positions to expand before the first look for a fortress. Each later round has twice as many.
const FIRST_ROUND: u64 = 1 << 14;
/// The positions that shortening a line may take, however easy the proof was.
const POLISH: u64 = 1_000;
/// A line of up to so many plies can mostly be shown to be the shortest, so it gets more.
const SHORT_LINE: usize = 17;
const FINE_POLISH: u64 = 100_000;

/// Looks for a mate by checks, until it knows or `should_stop` says so. That is told how many
/// positions have been expanded.
///
/// In a game that can be won otherwise than by checkmate, the answer is [`MateAnswer::Unknown`].
pub fn solve(task: MateTask, memory_bytes: usize, should_stop: &dyn Fn(u64) -> bool) -> MateAnswer {
    prove(task, memory_bytes, should_stop).0
}

/// As [`solve`], but also gives the prover with all that it has learnt.
fn prove<'a>(
    task: MateTask<'a>,
    memory_bytes: usize,
    should_stop: &'a dyn Fn(u64) -> bool,
) -> (MateAnswer, Prover<'a>) {
    let fortress_bytes = memory_bytes / 8;
    let memory = |_: &[u64]| Memory::new(memory_bytes - fortress_bytes);
    let attempt = |prover: &mut Prover| {
        with_hot_board!(task.game.position(), |board| solve_board(prover, board, fortress_bytes))
    };
    // The halfmove clock multiplies the positions, so it is left out until it stands in the way.
    let mut prover = Prover::new(task, memory, should_stop);
    let (answer, plies) = attempt(&mut prover);
    if task.game.position().quiet_plies_left().is_none_or(|left| plies <= left) {
        return (answer, prover);
    }
    let mut prover = prover.with_halfmove_clock(memory);
    (attempt(&mut prover).0, prover)
}

/// As a constant, this keeps the solver from being compiled for a game that has none.
const fn may_have_problems<R: Ruleset>() -> bool {
    !matches!(R::COMPILED, Some(game) if !game.rules().is_won_by_mate())
}

/// Also gives the plies within which a mate is proven against every defence, or else 0.
fn solve_board<R: Ruleset>(
    prover: &mut Prover,
    root: &Board<R>,
    fortress_bytes: usize,
) -> (MateAnswer, u16) {
    if const { !may_have_problems::<R>() } {
        return (MateAnswer::Unknown, 0);
    }
    let (longest, mut budget) = (prover.task().longest(), FIRST_ROUND);
    let is_attack = root.turn() == prover.task().attacker;
    while root.rules().is_won_by_mate() && !prover.is_stopped() {
        match prover.prove(root, longest, budget) {
            Status::Mate(mate) => return (mating_line(prover, root, mate.plies), mate.plies),
            Status::Escape(escape) if escape.plies == FOREVER || longest < LONGEST_MATE => {
                return (MateAnswer::NoMate, 0);
            }
            _ if is_attack && fortress::exists(prover, root, budget / 4, fortress_bytes) => {
                return (MateAnswer::NoMate, 0);
            }
            _ => budget = budget.saturating_mul(2),
        }
    }
    (MateAnswer::Unknown, 0)
}

/// Reads the line as it was proved, to have one in case of a stop, and then a better one.
fn mating_line<R: Ruleset>(prover: &mut Prover, root: &Board<R>, plies: u16) -> MateAnswer {
    let Some(mut line) = line::read(prover, root, plies, 0) else { return MateAnswer::Unknown };
    for (longest, budget) in [(usize::MAX, POLISH + prover.nodes() / 8), (SHORT_LINE, FINE_POLISH)]
    {
        if line.len() <= longest {
            let polished = line::read(prover, root, plies, budget);
            line = polished.filter(|_| !prover.is_stopped()).unwrap_or(line);
        }
    }
    MateAnswer::Mate(line)
}
