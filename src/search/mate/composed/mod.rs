//! A mating problem by the composers' rules, under which futile interpositions do not count.

mod lengths;
mod other_solutions;
mod reading;

pub use other_solutions::OtherSolutions;
pub use reading::{Flaw, FlawKind};

use super::{MateAnswer, MateTask, prove};
use crate::types::{Hand, Move};
use lengths::Lengths;

/// The composer's line and the other solutions may each take this share of the proof's positions,
/// and at least so many.
const SHARE: u64 = 8;
const LEAST_BUDGET: u64 = 60_000;

/// The solution as a composer writes it.
pub struct Composed {
    pub line: Vec<Move>,
    /// The attacker's hand after it.
    pub left_over: Hand,
    pub other_solutions: OtherSolutions,
    /// The first fault of the line that was claimed, if that has one.
    pub flaw: Option<Flaw>,
}

/// As [`super::solve`], and for a mate also the composer's solution, unless a stop comes first.
/// `claimed` is a line of legal moves to check.
pub fn solve(
    task: MateTask,
    claimed: &[Move],
    memory_bytes: usize,
    should_stop: &dyn Fn(u64) -> bool,
) -> (MateAnswer, Option<Composed>) {
    let (answer, mut prover) = prove(task, memory_bytes, should_stop);
    let MateAnswer::Mate(_) = answer else { return (answer, None) };
    let (position, budget) = (task.game.position(), (prover.nodes() / SHARE).max(LEAST_BUDGET));
    let read = position.with_universal_board(|root| {
        let mut lengths = Lengths::new(&mut prover, budget);
        Some((lengths.main_line(root, claimed)?, lengths.flaw_of(root, claimed)))
    });
    let (spent, is_stopped) = (prover.nodes(), prover.is_stopped());
    drop(prover);
    let composed = read.filter(|_| !is_stopped).map(|(line, flaw)| {
        let end = line.iter().fold(*position, |position, &mv| position.after(mv));
        let should_stop = |nodes| should_stop(spent + nodes);
        let other_solutions = OtherSolutions::find(task, &line, budget, memory_bytes, &should_stop);
        Composed { line, left_over: end.hand(task.attacker), other_solutions, flaw }
    });
    (answer, composed)
}
