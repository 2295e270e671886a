//! The main line, and the faults of a line that claims to be it.

use std::collections::HashSet;

use super::lengths::{Lengths, checks};
use crate::position::Board;
use crate::types::Move;
use crate::variant::Ruleset;

/// So many lines of full length are tried, in search of one that leaves no piece over.
const MAX_TRIES: usize = 64;

/// The positions that may go into showing that a claimed move does not mate.
const REFUTATION_BUDGET: u64 = 400_000;

/// Where a claimed line goes wrong.
#[derive(Clone, Copy, Debug)]
pub struct Flaw {
    /// How many moves come before.
    pub ply: usize,
    pub kind: FlawKind,
    /// The move that is right there. `None` where the mate has been given.
    pub right: Option<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawKind {
    NoCheck,
    NoMate,
    /// No mate was found after the move, nor ruled out.
    Unproven,
    SlowerMate,
    Futile,
    ShorterDefence,
    Unfinished,
}

impl Lengths<'_, '_> {
    /// The shortest mate against the longest defence. Of equal lines it takes one that leaves no
    /// piece over, and else the one that keeps to `preferred`.
    pub fn main_line<R: Ruleset>(
        &mut self,
        root: &Board<R>,
        preferred: &[Move],
    ) -> Option<Vec<Move>> {
        let (mut first, mut tries, mut seen) = (None, 0, HashSet::new());
        // Only the defender's choices are tried in turn. The attacker's are other solutions.
        let mut pending = vec![(*root, Vec::new())];
        self.prove_again(root)?;
        while let Some((board, line)) = pending.pop() {
            let mut moves = self.best_moves(&board)?;
            if moves.is_empty() {
                tries += 1;
                if board.kinds_held(!board.turn()).next().is_none() {
                    return Some(line);
                }
                first.get_or_insert(line);
                if tries == MAX_TRIES || self.is_spent() {
                    break;
                }
                continue;
            }
            moves.sort_by_key(|mv| preferred.get(line.len()) != Some(mv));
            moves.truncate(if self.is_attack(&board) { 1 } else { usize::MAX });
            let children =
                moves.iter().rev().map(|&mv| (board.after(mv), [&line, &[mv][..]].concat()));
            pending.extend(children.filter(|(child, line)| seen.insert((child.key(), line.len()))));
        }
        first
    }

    /// The first fault of `claimed`. A line as good as the main line has none.
    pub fn flaw_of<R: Ruleset>(&mut self, root: &Board<R>, claimed: &[Move]) -> Option<Flaw> {
        let mut board = *root;
        for (ply, &mv) in claimed.iter().enumerate() {
            let best = self.best_moves(&board)?;
            if !best.contains(&mv) {
                let kind = self.kind_of_flaw(&board, mv)?;
                return Some(Flaw { ply, kind, right: best.first().copied() });
            }
            board.play(mv);
        }
        let right = *self.best_moves(&board).filter(|_| !claimed.is_empty())?.first()?;
        Some(Flaw { ply: claimed.len(), kind: FlawKind::Unfinished, right: Some(right) })
    }

    fn kind_of_flaw<R: Ruleset>(&mut self, board: &Board<R>, mv: Move) -> Option<FlawKind> {
        let (child, plies) = (board.after(mv), self.of(board)?);
        Some(match self.is_attack(board) {
            false if self.counted_answers(board, plies).contains(&mv) => FlawKind::ShorterDefence,
            false => FlawKind::Futile,
            true if !checks(board).contains(&mv) => FlawKind::NoCheck,
            true if self.of(&child).is_some() => FlawKind::SlowerMate,
            true if self.is_refuted(&child, REFUTATION_BUDGET) => FlawKind::NoMate,
            true => FlawKind::Unproven,
        })
    }

    /// The quickest checks or the longest answers, in a position that is a mate. Of the answers,
    /// those that give no piece away come first. `None` if the prover is stopped.
    fn best_moves<R: Ruleset>(&mut self, board: &Board<R>) -> Option<Vec<Move>> {
        let plies = self.of(board).or_else(|| self.prove_again(board))?;
        if self.is_attack(board) {
            let mut quickest = checks(board).to_vec();
            quickest.retain(|&mv| self.is_within(&board.after(mv), plies - 1));
            return if quickest.is_empty() {
                self.proven_check(board, plies)
            } else {
                Some(quickest)
            };
        }
        let mut lengths = Vec::new();
        for mv in self.counted_answers(board, plies) {
            let child = board.after(mv);
            lengths.push((mv, self.of(&child).or_else(|| self.prove_again(&child))?));
        }
        let longest = lengths.iter().map(|&(_, length)| length).max();
        Some(lengths.into_iter().filter(|it| Some(it.1) == longest).map(|(mv, _)| mv).collect())
    }
}
