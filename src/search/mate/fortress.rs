//! Proves that checks can go on for ever and never mate.
//!
//! Proof numbers do that badly, because a repetition counts only on the line that it closes, and a
//! chase over an open board has countless lines. Here each position is visited once: a fortress is a
//! set of them in which every check has an answer that stays in the set.

use std::collections::HashSet;

use super::node::Child;
use super::prover::Prover;
use super::status::Status;
use super::task::LONGEST_MATE;
use crate::position::Board;
use crate::variant::Ruleset;

/// The positions to expand for making sure that an answer is not mated at once.
const SCRUTINY: u64 = 8;

enum Walk {
    Closed,
    /// A position proved to be a mate. The prover now knows, so the next walk keeps clear of it.
    Breached,
    TooLarge,
}

/// Whether a fortress around `root` was found within `budget` positions and `memory_bytes`.
pub fn exists<R: Ruleset>(
    prover: &mut Prover,
    root: &Board<R>,
    budget: u64,
    memory_bytes: usize,
) -> bool {
    let node_limit = prover.nodes() + budget;
    loop {
        match walk(prover, root, node_limit, memory_bytes) {
            Walk::Closed => return true,
            Walk::Breached => {}
            Walk::TooLarge => return false,
        }
    }
}

fn walk<R: Ruleset>(
    prover: &mut Prover,
    root: &Board<R>,
    node_limit: u64,
    memory_bytes: usize,
) -> Walk {
    let (mut fortress, mut pending) = (HashSet::from([prover.key(root).state()]), vec![*root]);
    let mut result = Walk::Closed;
    while let Some(board) = pending.pop() {
        // Both collections may have twice the room that they use.
        let bytes = 2 * (fortress.len() * size_of::<u64>() + size_of_val(&pending[..]));
        if bytes > memory_bytes || prover.has_reached(node_limit) {
            return Walk::TooLarge;
        }
        let checks = prover.prove_moves(&board, LONGEST_MATE, 0).1.to_vec();
        for check in checks.iter().filter(|check| !is_safe(check)) {
            let checked = board.after(check.mv);
            match answer(prover, &checked, &fortress) {
                Some(answer) if is_safe(&answer) || !fortress.insert(answer.key.state()) => {}
                Some(answer) => pending.push(checked.after(answer.mv)),
                None if prover.key(&board) == prover.key(root) => return Walk::TooLarge,
                None => result = Walk::Breached,
            }
        }
    }
    result
}

/// The answer to a check that is likely to enlarge the fortress least.
fn answer<R: Ruleset>(
    prover: &mut Prover,
    checked: &Board<R>,
    fortress: &HashSet<u64>,
) -> Option<Child> {
    let is_inside = |child: &Child| is_safe(child) || fortress.contains(&child.key.state());
    let mut answers = prover.prove_moves(checked, LONGEST_MATE, 0).1.to_vec();
    answers.retain(|child| child.status.mate_plies().is_none());
    sort_by_rank(&mut answers, &|child| {
        let captures = checked.piece_at(child.mv.to()).is_some();
        let is_block = checked.king(checked.turn()) == checked.after(child.mv).king(checked.turn());
        let danger = if let Status::Open(numbers) = child.status { numbers.disproof } else { 0 };
        (!is_safe(child), !is_inside(child), !captures, is_block, danger)
    });
    answers.into_iter().find(|child| {
        is_inside(child)
            || prover.prove(&checked.after(child.mv), LONGEST_MATE, SCRUTINY).mate_plies().is_none()
    })
}

/// The lower, the sooner an answer is tried.
type Rank = (bool, bool, bool, bool, u64);

/// Not generic, so that the sort is compiled once.
fn sort_by_rank(children: &mut [Child], rank: &dyn Fn(&Child) -> Rank) {
    children.sort_by_key(rank);
}

fn is_safe(child: &Child) -> bool {
    child.status.is_best_for(false)
}
