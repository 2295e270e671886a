//! Solves mating problems: every move of the attacker must give check.

mod fortress;
mod holding;
mod line;
mod memory;
mod node;
mod outlook;
mod path;
mod prover;
mod scout;
mod status;
#[cfg(test)]
mod tests;

pub use scout::{Finding, Scout};

use self::memory::Memory;
use self::prover::Prover;
use self::status::{FOREVER, Status};
use crate::position::{Board, Game, with_board};
use crate::types::Move;
use crate::variant::Ruleset;

/// The longest line that is followed, in plies. The longest composed problem has 1,525.
const LONGEST_MATE: u16 = 1999;
/// The positions to expand before the first look for a fortress. Each later round has twice as many.
const FIRST_ROUND: u64 = 1 << 14;
/// The positions that shortening a line may take, however easy the proof was.
const POLISH: u64 = 1_000;
/// A line of up to so many plies can mostly be shown to be the shortest, so it gets more.
const SHORT_LINE: usize = 17;
const FINE_POLISH: u64 = 100_000;

/// What the solver found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MateAnswer {
    /// Checks and the answers to them, up to the mate.
    Mate(Vec<Move>),
    /// It is proven that checks alone do not mate.
    NoMate,
    /// The solver was stopped first.
    Unknown,
}

/// Looks for a mate by the player to move, until it knows or `should_stop` says so. That is told
/// how many positions have been expanded.
///
/// In a game that can be won otherwise than by checkmate, the answer is [`MateAnswer::Unknown`].
pub fn solve(game: &Game, memory_bytes: usize, should_stop: &dyn Fn(u64) -> bool) -> MateAnswer {
    let fortress_bytes = memory_bytes / 8;
    let mut prover = Prover::new(game, Memory::new(memory_bytes - fortress_bytes), should_stop);
    with_board!(game.position(), |board| solve_board(&mut prover, board, fortress_bytes))
}

/// As a constant, this keeps the solver from being compiled for a game that has none.
const fn may_have_problems<R: Ruleset>() -> bool {
    !matches!(R::COMPILED, Some(game) if !game.rules().is_won_by_mate())
}

fn solve_board<R: Ruleset>(
    prover: &mut Prover,
    root: &Board<R>,
    fortress_bytes: usize,
) -> MateAnswer {
    if const { !may_have_problems::<R>() } {
        return MateAnswer::Unknown;
    }
    let mut budget = FIRST_ROUND;
    while root.rules().is_won_by_mate() && !prover.is_stopped() {
        match prover.prove(root, LONGEST_MATE, budget) {
            Status::Mate(mate) => return mating_line(prover, root, mate.plies),
            Status::Escape(escape) if escape.plies == FOREVER => return MateAnswer::NoMate,
            _ if fortress::exists(prover, root, budget / 4, fortress_bytes) => {
                return MateAnswer::NoMate;
            }
            _ => budget = budget.saturating_mul(2),
        }
    }
    MateAnswer::Unknown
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
