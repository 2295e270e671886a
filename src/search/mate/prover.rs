//! Depth-first proof-number search (Nagai 2002), with Kishimoto's control of thresholds (2010)
//! so that cycles cannot stall it.

use super::initial_numbers::{self, Breadth};
use super::memory::{Key, Memory};
use super::node::{self, Child, Survey};
use super::packed_hand::PackedHand;
use super::path::ProofPath;
use super::status::{Escape, FOREVER, Mate, ProofNumbers, Status};
use super::task::MateTask;
use crate::position::{Board, EnteringKing};
use crate::types::{Color, Move, MoveList};
use crate::variant::Ruleset;

/// Expanding a position takes some microseconds.
const NODES_BETWEEN_POLLS: u64 = 32;

pub struct Prover<'a> {
    task: MateTask<'a>,
    attacker: Color,
    /// Whether the game's limit of quiet moves counts.
    heeds_clock: bool,
    /// Whether an impasse can end the game before the mate, and not in the attacker's favour.
    heeds_impasse: bool,
    root: u64,
    /// See [`MateTask::barred_positions`].
    barred: Vec<u64>,
    memory: Memory,
    path: ProofPath,
    /// The children of every position on the path.
    children: Vec<Child>,
    nodes: u64,
    node_limit: u64,
    should_stop: &'a dyn Fn(u64) -> bool,
    is_stopped: bool,
}

impl<'a> Prover<'a> {
    /// `memory` gives the tables, once it is told which positions are barred.
    pub fn new(
        task: MateTask<'a>,
        memory: impl FnOnce(&[u64]) -> Memory,
        should_stop: &'a dyn Fn(u64) -> bool,
    ) -> Self {
        let barred = task.barred_positions();
        Self {
            task,
            attacker: task.attacker,
            heeds_clock: false,
            heeds_impasse: task.game.endings().impasse == Some(EnteringKing::KingsInZone12),
            root: task.game.position().key(),
            memory: memory(&barred),
            barred,
            path: ProofPath::new(),
            children: Vec::new(),
            nodes: 0,
            node_limit: 0,
            should_stop,
            is_stopped: false,
        }
    }

    /// The same prover, but one that heeds the limit of quiet moves, and so needs a new `memory`.
    pub fn with_halfmove_clock(self, memory: impl FnOnce(&[u64]) -> Memory) -> Self {
        let Self { task, should_stop, nodes, .. } = self;
        drop(self);
        Self { heeds_clock: true, nodes, ..Self::new(task, memory, should_stop) }
    }

    /// For a new prover, whose positions are too few for the halfmove clock to be worth leaving out.
    #[cfg(feature = "cli")]
    pub fn heeding_quiet_limit(self) -> Self {
        Self { heeds_clock: self.task.game.position().quiet_plies_left().is_some(), ..self }
    }

    pub fn task(&self) -> MateTask<'a> {
        self.task
    }

    /// What it has learnt, and the barred positions under which that holds.
    pub fn into_memory(self) -> (Memory, Vec<u64>) {
        (self.memory, self.barred)
    }

    /// The positions that have been expanded so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub fn has_reached(&self, node_limit: u64) -> bool {
        self.is_stopped || self.nodes > node_limit
    }

    /// Looks for a mate within `plies`, expanding `budget` positions at most after the first.
    pub fn prove<R: Ruleset>(&mut self, board: &Board<R>, plies: u16, budget: u64) -> Status {
        self.prove_moves(board, plies, budget).0
    }

    /// As [`Prover::prove`], and also gives what it learnt of each move.
    pub fn prove_moves<R: Ruleset>(
        &mut self,
        board: &Board<R>,
        plies: u16,
        budget: u64,
    ) -> (Status, &[Child]) {
        self.children.clear();
        self.node_limit = self.nodes.saturating_add(budget);
        let status = self.search(board, self.key(board), plies, ProofNumbers::UNLIMITED, false);
        (status, &self.children)
    }

    /// Searches until the position is settled or its numbers reach `limit`, and leaves its
    /// children on the stack. In a cycle the numbers feed on themselves, so there the search
    /// `must_advance`: it goes on to a new position whatever the limit.
    fn search<R: Ruleset>(
        &mut self,
        board: &Board<R>,
        key: Key,
        plies: u16,
        limit: ProofNumbers,
        must_advance: bool,
    ) -> Status {
        let (first_child, first_node, ply) = (self.children.len(), self.nodes, self.path.plies());
        let is_attacker = board.turn() == self.attacker;
        self.count_node();
        self.path.push(key);
        let may_cycle = R::hot(
            #[inline(always)]
            || self.expand(board, key, plies),
        );
        let mut must_advance = may_cycle || must_advance && self.memory.has_searched(key);
        let (mut limit, last_child) = (limit.for_mover(is_attacker), self.children.len());
        let status = loop {
            let children = &self.children[first_child..];
            let Some(survey) = Survey::of(children, is_attacker) else {
                let verdict =
                    if is_attacker { node::attack_verdict } else { node::defence_verdict };
                break verdict(board, children);
            };
            let numbers = survey.numbers();
            if must_advance {
                limit.proof = limit.proof.max(numbers.proof + 1);
                limit.disproof = limit.disproof.max(numbers.disproof + 1);
            }
            if numbers.reaches(limit) || self.has_reached(self.node_limit) {
                break Status::Open(numbers.for_mover(is_attacker));
            }
            let Child { mv, key, .. } = children[survey.best];
            let allowance = survey.allowance(limit).for_mover(is_attacker);
            let status = self.search(&board.after(mv), key, plies - 1, allowance, must_advance);
            self.children.truncate(last_child);
            self.children[first_child + survey.best].status = status;
            must_advance = false;
        };
        self.path.pop();
        self.memory.store(key, status, ply, self.nodes - first_node);
        match status {
            Status::Escape(escape) if escape.returns_to >= ply => {
                Status::Escape(Escape { returns_to: FOREVER, ..escape })
            }
            _ => status,
        }
    }

    /// Stacks the children of the last position on the path, and tells whether one of them was
    /// met nearer to the root before: the sign of a cycle.
    #[inline(always)]
    fn expand<R: Ruleset>(&mut self, board: &Board<R>, parent: Key, plies: u16) -> bool {
        let (is_attacker, first_child) = (board.turn() == self.attacker, self.children.len());
        let mut moves = MoveList::new();
        if is_attacker {
            board.generate_checks(&board.threats(), &mut moves);
        } else {
            board.generate_legal(&mut moves);
        }
        if parent.position == self.root {
            moves.retain(|mv| self.task.may_start_with(*mv));
        }
        let (is_over, try_move) = (self.is_over(board), self.defenders_try(board));
        // The memory is far larger than any cache, so all of it is asked for before any is read.
        for &mv in &moves {
            let key = self.key_after(board, parent, mv);
            let family = node::family(board, mv, is_attacker);
            self.memory.prefetch(key);
            self.children.push(Child {
                mv,
                key,
                status: Status::Open(ProofNumbers::LEAST),
                family,
            });
        }
        node::sort_by_family(&mut self.children[first_child..]);
        // Only the root's caller asks about each move.
        let is_root = self.path.plies() == 1;
        let (mut may_cycle, mut open_family) = (false, None);
        for index in first_child..self.children.len() {
            let Child { mv, key, family, .. } = self.children[index];
            let status = if is_over || Some(mv) == try_move {
                Status::Escape(Escape::on_any_line(FOREVER, key.hand))
            } else if let Some(verdict) = self.recall(key, plies - 1) {
                verdict
            } else if let Some((numbers, earliest)) = self.memory.guess(key).filter(|_| plies > 2) {
                may_cycle |= earliest < self.path.plies();
                Status::Open(numbers)
            } else if open_family == Some(family) && plies > 2 && !is_root {
                // It counts for nothing until its elders are settled.
                continue;
            } else {
                self.glance(&board.after(mv), key, plies - 1)
            };
            self.children[index].status = status;
            match status {
                Status::Open(_) => open_family = Some(family),
                _ if status.is_best_for(is_attacker) && !is_root => return false,
                _ => {}
            }
        }
        may_cycle
    }

    /// Whether the game is over here, if it is not mate.
    #[inline(always)]
    fn is_over<R: Ruleset>(&self, board: &Board<R>) -> bool {
        let is_impasse = || board.impasse(EnteringKing::KingsInZone12).is_some();
        board.lacks_progress() && self.heeds_clock
            || R::COMPILED.is_none() && self.heeds_impasse && is_impasse()
    }

    #[inline(always)]
    fn defenders_try<R: Ruleset>(&self, board: &Board<R>) -> Option<Move> {
        let rule = self.task.entering_king;
        let applies = rule == EnteringKing::Try && board.turn() != self.attacker;
        if applies { board.try_move(rule, &board.threats()) } else { None }
    }

    /// The verdict that the game, the path or the memory holds for a position.
    #[inline(always)]
    fn recall(&self, key: Key, plies: u16) -> Option<Status> {
        let returning =
            |returns_to| Status::Escape(Escape { plies: FOREVER, hand: key.hand, returns_to });
        if self.barred.binary_search(&key.position).is_ok() {
            return Some(returning(FOREVER));
        }
        self.memory.verdict(key, plies).or_else(|| self.path.returns_to(key).map(returning))
    }

    /// What can be said of a new position without making a move.
    #[inline(always)]
    fn glance<R: Ruleset>(&mut self, board: &Board<R>, key: Key, plies: u16) -> Status {
        let (threats, mut breadth) = (board.threats(), Breadth::new());
        let out_of_plies = Status::Escape(Escape::on_any_line(plies, key.hand));
        let numbers = if board.turn() == self.attacker {
            if plies == 0 {
                return out_of_plies;
            }
            let attacked = board.attacked_by(self.attacker, board.occupied());
            if !threats.in_check()
                && !self.is_over(board)
                && let Some(mv) = board.mate_in_one(&threats, attacked)
            {
                return Status::Mate(Mate { plies: 1, hand: spending(board, mv) });
            }
            board.generate_checks(&threats, &mut breadth);
            if breadth.is_empty() {
                return node::attack_verdict(board, &[]);
            }
            initial_numbers::before_check(board, &threats, attacked, &breadth)
        } else {
            board.generate(&threats, &mut breadth);
            if breadth.is_empty() {
                return node::defence_verdict(board, &[]);
            }
            if plies < 2 {
                return out_of_plies;
            }
            initial_numbers::in_check(board, &threats, &breadth)
        };
        self.memory.note(key, numbers);
        Status::Open(numbers)
    }

    #[inline]
    pub fn key<R: Ruleset>(&self, board: &Board<R>) -> Key {
        Key {
            position: board.key(),
            board: if self.compares_hands(board) { board.key_without_hands() } else { board.key() },
            hand: PackedHand::of(board, self.attacker),
            clock: if self.heeds_clock { board.quiet_plies() } else { 0 },
        }
    }

    /// Most children are never visited, so their keys are found without making the move.
    #[inline(always)]
    fn key_after<R: Ruleset>(&self, board: &Board<R>, key: Key, mv: Move) -> Key {
        let [on_board, in_hands] = board.key_changes(mv);
        let position = key.position.wrapping_add(on_board).wrapping_add(in_hands);
        let hand = match board.piece_at(mv.to()).filter(|_| board.rules().drops.of_captures) {
            _ if board.turn() != self.attacker => key.hand,
            Some(captured) => key.hand.plus(PackedHand::one(board, captured.kind())),
            None => key.hand.without(spending(board, mv)),
        };
        let shared = key.board.wrapping_add(on_board);
        let clock = if self.heeds_clock { board.quiet_plies_after(mv) } else { 0 };
        let board = if self.compares_hands(board) { shared } else { position };
        Key { position, board, hand, clock }
    }

    /// A line that is barred with one hand may be open with another.
    #[inline(always)]
    fn compares_hands<R: Ruleset>(&self, board: &Board<R>) -> bool {
        self.barred.is_empty() && PackedHand::is_kept(board)
    }

    fn count_node(&mut self) {
        if self.nodes.is_multiple_of(NODES_BETWEEN_POLLS) {
            let Self { memory, is_stopped, should_stop, nodes, .. } = self;
            let mut poll = || {
                *is_stopped = *is_stopped || should_stop(*nodes);
                *is_stopped
            };
            if !poll() {
                memory.make_room(*nodes, &mut poll);
            }
        }
        self.nodes += 1;
    }
}

/// What `mv` takes from the hand.
#[inline(always)]
fn spending<R: Ruleset>(board: &Board<R>, mv: Move) -> PackedHand {
    if mv.is_drop() { PackedHand::one(board, board.mover(mv).kind()) } else { PackedHand::EMPTY }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::testing::random_play;
    use crate::position::{Game, with_board};
    use crate::variant::Variant;

    #[test]
    fn the_key_after_a_move_is_that_of_its_position() {
        for variant in Variant::built_in().filter(|game| game.rules().is_won_by_mate()) {
            let game = Game::new(variant);
            let mut prover = Prover::new(MateTask::new(&game), |_| Memory::new(0), &|_| false);
            for (number, position) in random_play(variant, 1).take(600).enumerate() {
                prover.barred = vec![1; usize::from(number % 3 == 0)];
                with_board!(&position, |board| for mv in board.legal_moves() {
                    let key = prover.key_after(board, prover.key(board), mv);
                    assert_eq!(key, prover.key(&board.after(mv)), "{mv:?} in {board:?}");
                });
            }
        }
    }
}
