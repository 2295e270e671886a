//! Where the search meets the end of the game. It must know every rule that the referee knows.

use super::value::{self, DRAW, Value};
use super::worker::{Node, Worker};
use crate::eval::Evaluated;
use crate::position::Threats;
use crate::variant::Wdl;

impl<R: Evaluated> Worker<'_, R> {
    /// The value of a node that needs no search: the game is over, or a move ends it.
    #[inline(always)]
    pub fn terminal_value(&mut self, node: &Node<R>, threats: &Threats<R>) -> Option<Value> {
        let Node { board, ply, .. } = node;
        // Mostly the parent has seen the deciding move, but a try can win with a later one, and a
        // capture can lose by extinction. In the compiled games neither can.
        let may_be_decided =
            R::COMPILED.is_none() && board.rules().try_rule.is_some() || board.is_irregular();
        if may_be_decided && board.is_decided() || board.lacks_progress() {
            return Some(self.final_value(node));
        }
        let is_checked = board.rules().has_check_rule() && threats.in_check();
        if let Some(value) = self.path.visit(*ply, board.key(), is_checked, !self.exhaustive) {
            return Some(value);
        }
        if *ply >= self.shared.horizon {
            let is_mated = is_checked && !board.can_move(threats);
            return Some(if is_mated { value::loss_at(*ply) } else { DRAW });
        }
        let wins_at_once = board.has_winning_try(threats) && self.has_time_for_try(node)
            || board.has_winning_check(threats)
            || board.has_winning_capture(threats);
        if wins_at_once {
            Some(value::win_at(ply + 1))
        } else if board.may_end_by_entering(self.shared.task.entering_king) {
            self.entering_value(node, threats)
        } else {
            None
        }
    }

    /// A declaration counts as a move, even if the referee makes it.
    #[inline(never)]
    fn entering_value(&self, node: &Node<R>, threats: &Threats<R>) -> Option<Value> {
        let (Node { board, ply, .. }, rule) = (node, self.shared.task.entering_king);
        if board.can_declare(rule) || board.try_move(rule, threats).is_some() {
            return Some(value::win_at(ply + 1));
        }
        board.impasse(rule).map(|result| match result {
            Wdl::Win => value::win_at(*ply),
            Wdl::Draw => DRAW,
            Wdl::Loss => value::loss_at(*ply),
        })
    }

    /// Whether the move limit leaves room for the reply that a try must last through.
    #[inline(always)]
    fn has_time_for_try(&self, node: &Node<R>) -> bool {
        !node.board.rules().try_must_last() || node.ply + 2 <= self.shared.horizon
    }

    /// The referee's value of a node at which the game is over.
    #[inline(never)]
    fn final_value(&self, Node { board, ply, .. }: &Node<R>) -> Value {
        let score = board.outcome().expect("the game is over").score(board.turn());
        value::seen_from_above(value::from_score(score), *ply as i32)
    }

    /// A quick test that finds most mates. Without a check rule the search is quicker still.
    #[inline]
    pub fn has_mate_in_one(&self, node: &Node<R>, threats: &Threats<R>) -> bool {
        let board = &node.board;
        board.rules().has_check_rule()
            && !threats.in_check()
            && R::hot(
                #[inline(always)]
                || {
                    let attacked = board.attacked_by(board.turn(), board.occupied());
                    board.mate_in_one(threats, attacked).is_some()
                },
            )
    }

    /// The value of a node without a safe move.
    #[inline]
    pub fn value_without_moves(&self, node: &Node<R>, threats: &Threats<R>) -> Value {
        let rules = node.board.rules();
        // Without a check rule the loser still moves, and the lion is taken.
        let walks_into_capture = !rules.has_check_rule() && node.board.can_move(&Threats::IGNORED);
        let is_mated = walks_into_capture || rules.has_check_rule() && threats.in_check();
        let end = node.ply + if walks_into_capture { 2 } else { 0 };
        match if is_mated { Wdl::Loss } else { rules.stalemate } {
            _ if end > self.shared.horizon => DRAW,
            Wdl::Loss => value::loss_at(end),
            Wdl::Draw => DRAW,
            Wdl::Win => value::win_at(end),
        }
    }

    /// `value` is that of the safe moves. If they all lose, a move that leaves the lion to be taken
    /// may yet end the game before the capture, or last one ply longer.
    #[inline(always)]
    pub fn with_unsafe_moves(&mut self, node: &Node<R>, value: Value) -> Value {
        let may_help = || {
            !self.shared.game_history.is_empty()
                || node.board.quiet_plies_left() == Some(1)
                || node.ply + 1 == self.shared.horizon
                || R::COMPILED.is_none() && value == value::loss_at(node.ply + 1)
        };
        if !node.board.rules().has_check_rule() && value::is_loss(value) && may_help() {
            value.max(self.best_unsafe_move(node))
        } else {
            value
        }
    }

    #[inline(never)]
    fn best_unsafe_move(&mut self, Node { board, ply, .. }: &Node<R>) -> Value {
        let value = |mv| {
            let child = board.after(mv);
            if child.is_decided() || !child.can_capture_king() {
                None
            } else if child.lacks_progress() || ply + 1 >= self.shared.horizon {
                Some(DRAW)
            } else {
                let repetition = self.path.visit(ply + 1, child.key(), false, false);
                Some(repetition.map_or(value::loss_at(ply + 2), |value| -value))
            }
        };
        board.legal_moves().into_iter().filter_map(value).max().unwrap_or(-value::INFINITY)
    }
}
