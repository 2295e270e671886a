//! How long a mate is when futile interpositions do not count. docs/playing.md defines them.
//!
//! The prover says which checks mate at all, and how soon at the latest. So only the lines that
//! seem too long are searched here. A length is an upper bound, and exact if the budget lasts.

use std::collections::HashMap;

use crate::position::Board;
use crate::search::mate::prover::Prover;
use crate::search::mate::status::Status;
use crate::types::{Move, MoveList, Square};
use crate::variant::Ruleset;

/// One question to the prover gets this share of the budget that is left.
const SHARE: u64 = 64;

/// The recursion must fit a thread's stack.
const MAX_DEPTH: usize = 2500;

pub struct Lengths<'a, 'b> {
    prover: &'a mut Prover<'b>,
    node_limit: u64,
    known: HashMap<u64, Known>,
    depth: usize,
}

/// What has been found out about a position.
#[derive(Clone, Copy)]
struct Known {
    /// No mate was found in fewer plies.
    at_least: u16,
    /// `None` if no mate was found at all.
    at_most: Option<u16>,
}

impl<'a, 'b> Lengths<'a, 'b> {
    pub fn new(prover: &'a mut Prover<'b>, budget: u64) -> Self {
        Self { node_limit: prover.nodes() + budget, prover, known: HashMap::new(), depth: 0 }
    }

    pub fn is_attack<R: Ruleset>(&self, board: &Board<R>) -> bool {
        board.turn() == self.prover.task().attacker
    }

    pub fn is_spent(&self) -> bool {
        self.prover.has_reached(self.node_limit)
    }

    /// For a position that is known to be a mate, whose proof may have been forgotten.
    pub fn prove_again<R: Ruleset>(&mut self, board: &Board<R>) -> Option<u16> {
        let plies =
            self.prover.prove(board, self.prover.task().longest(), u64::MAX).mate_plies()?;
        let known = self.known.entry(board.key()).or_insert(Known { at_least: 0, at_most: None });
        known.at_most = Some(known.at_most.map_or(plies, |most| most.min(plies)));
        self.of(board)
    }

    /// The check of the prover's own proof, for when the budget was too small to find it again.
    pub fn proven_check<R: Ruleset>(&mut self, board: &Board<R>, plies: u16) -> Option<Vec<Move>> {
        let (_, children) = self.prover.prove_moves(board, plies, u64::MAX);
        let mating = children.iter().filter_map(|it| Some((it.status.mate_plies()?, it.mv)));
        let (_, mv) = mating.min_by_key(|&(plies, _)| plies)?;
        self.prove_again(&board.after(mv)).map(|_| vec![mv])
    }

    /// Whether the prover shows that there is no mate.
    pub fn is_refuted<R: Ruleset>(&mut self, board: &Board<R>, budget: u64) -> bool {
        matches!(self.prover.prove(board, self.prover.task().longest(), budget), Status::Escape(_))
    }

    /// The plies to the mate, if one is found.
    pub fn of<R: Ruleset>(&mut self, board: &Board<R>) -> Option<u16> {
        let mut plies = self.recall(board).at_most?;
        while plies >= 2 && self.is_within(board, plies - 2) {
            plies = self.recall(board).at_most?;
        }
        Some(plies)
    }

    /// `plies` is odd for the attacker, and even for the defender.
    pub fn is_within<R: Ruleset>(&mut self, board: &Board<R>, plies: u16) -> bool {
        let Known { at_least, at_most: Some(at_most) } = self.recall(board) else { return false };
        if at_most <= plies || plies < at_least || self.depth > MAX_DEPTH {
            return at_most <= plies;
        }
        // A line that returns here has gained nothing.
        self.known.insert(board.key(), Known { at_least: plies + 1, at_most: Some(at_most) });
        self.depth += 1;
        let proven = if plies > 0 { self.prove(board, plies) } else { None };
        let found = proven.or_else(|| self.search(board, plies).then_some(plies));
        self.depth -= 1;
        if found.is_some() {
            self.known.insert(board.key(), Known { at_least, at_most: found });
        }
        found.is_some()
    }

    /// The defender's moves that count, for a mate within `plies`.
    pub fn counted_answers<R: Ruleset>(&mut self, board: &Board<R>, plies: u16) -> Vec<Move> {
        let (mut drops, mut counted): (Vec<_>, Vec<_>) =
            board.legal_moves().into_iter().partition(|mv| mv.is_drop());
        let (geometry, king) = (board.rules().geometry, board.king(board.turn()));
        let distance = |square: Square| king.map(|king| geometry.distance(king, square));
        drops.sort_by_key(|mv| (distance(mv.to()), mv.to().index()));
        for on_one_square in drops.chunk_by(|one, other| one.to() == other.to()) {
            if !self.is_futile(board, on_one_square[0], &counted, plies) {
                counted.extend(on_one_square);
            }
        }
        counted
    }

    fn search<R: Ruleset>(&mut self, board: &Board<R>, plies: u16) -> bool {
        let mates = |this: &mut Self, mv| plies > 0 && this.is_within(&board.after(mv), plies - 1);
        if self.is_attack(board) {
            return checks(board).into_iter().any(|mv| mates(self, mv));
        }
        board.legal_moves().into_iter().all(|mv| mv.is_drop() || mates(self, mv))
            && self.counted_answers(board, plies).into_iter().all(|mv| mates(self, mv))
    }

    /// Whether a capture of the dropped piece, which the attacker then gives back, mates as soon
    /// as the longest of the `counted` answers is mated.
    fn is_futile<R: Ruleset>(
        &mut self,
        board: &Board<R>,
        drop: Move,
        counted: &[Move],
        plies: u16,
    ) -> bool {
        let mut passed = *board;
        passed.pass();
        let mut captures = checks(&board.after(drop)).into_iter().filter(|mv| mv.to() == drop.to());
        captures.any(|capture| {
            let advanced = passed.after(capture);
            self.is_within(&advanced, plies)
                && match self.of(&advanced) {
                    Some(0) => true,
                    Some(2) => !counted.is_empty(),
                    Some(length) => {
                        counted.iter().any(|&mv| !self.is_within(&board.after(mv), length - 3))
                    }
                    None => false,
                }
        })
    }

    fn recall<R: Ruleset>(&mut self, board: &Board<R>) -> Known {
        if let Some(&known) = self.known.get(&board.key()) {
            return known;
        }
        let known = Known { at_least: 0, at_most: self.prove(board, self.prover.task().longest()) };
        self.known.insert(board.key(), known);
        known
    }

    /// The plies of a mate in which every move counts.
    fn prove<R: Ruleset>(&mut self, board: &Board<R>, plies: u16) -> Option<u16> {
        let budget = self.node_limit.saturating_sub(self.prover.nodes()) / SHARE;
        self.prover.prove(board, plies, budget).mate_plies()
    }
}

pub fn checks<R: Ruleset>(board: &Board<R>) -> MoveList {
    let mut moves = MoveList::new();
    board.generate_checks(&board.threats(), &mut moves);
    moves
}
