//! What a node teaches the histories.

use super::history::{Situation, expected_successes};
use super::margins::{LARGEST_SWING, LATE_MOVE};
use super::node::NodeInfo;
use super::transposition_table::{Bound, Entry};
use super::value::{self, Value};
use super::worker::{Node, Worker};
use crate::eval::Evaluated;
use crate::position::Threats;
use crate::types::Move;

impl<R: Evaluated> Worker<'_, R> {
    /// A quiet move that is `best` gains, and the quiet ones that `failed` before it lose. Each
    /// does so by how wrong its score was, or the histories would all learn the same thing.
    #[inline(always)]
    pub fn reward_best(
        &mut self,
        node: &Node<R>,
        info: &NodeInfo<R>,
        best: Move,
        failed: &[Move],
        depth: i32,
    ) {
        self.frames[node.ply].killer = Some(best);
        let situation = Situation::new(&node.board, node.context, info.threats);
        let bonus = self.history_bonus(depth);
        let penalty = -bonus * self.margins().history_penalty / 100;
        for &mv in failed.iter().chain([&best]) {
            let indices = situation.indices(node.board.mover(mv), mv);
            let mut change = if mv == best { bonus } else { penalty };
            if self.tuning().learns_from_errors {
                let expected = expected_successes(self.history.score(indices));
                let error = 1024 * i32::from(mv == best) - expected;
                change = change * error.abs() / 512;
            }
            self.history.reward(indices, change);
        }
    }

    /// `best` gains if it is a capture, and the captures that `failed` before it lose.
    #[inline(always)]
    pub fn reward_captures(&mut self, node: &Node<R>, best: Move, failed: &[Move], depth: i32) {
        if !self.tuning().has_capture_history {
            return;
        }
        let bonus = self.history_bonus(depth);
        if node.board.piece_at(best.to()).is_some() {
            self.history.reward_capture(&node.board, best, bonus);
        }
        for &mv in failed {
            self.history.reward_capture(&node.board, mv, -bonus);
        }
    }

    /// The quiet move of an `entry` that fails high gains, as it would have in a search.
    #[inline(always)]
    pub fn learn_from_tt_cutoff(
        &mut self,
        node: &Node<R>,
        threats: &Threats<R>,
        entry: Entry,
        depth: i32,
        beta: Value,
    ) {
        if self.tuning().learns_from_values
            && entry.value >= beta
            && let Some(mv) = entry.best
            && node.board.piece_at(mv.to()).is_none()
            && node.board.allows(mv, threats)
        {
            let bonus = self.history_bonus(depth) * self.margins().tt_cutoff_bonus / 100;
            self.history.reward_slots(node.slots(threats, mv), bonus);
        }
    }

    /// The quiet move that led here gains or loses by what it did to the evaluation.
    #[inline(always)]
    pub fn learn_from_eval(&mut self, node: &Node<R>, gain: Value) {
        if self.tuning().learns_from_values
            && let Some(quiet) = self.frames[node.ply - 1].quiet
        {
            let swing = gain.clamp(-LARGEST_SWING, LARGEST_SWING);
            self.history.reward_anywhere(quiet.slots, swing * self.margins().eval_history_weight);
        }
    }

    /// If no move was good enough, the quiet one that led here gains: the more, the less that was
    /// expected. And unless a capture explains `value`, the evaluation is corrected toward it.
    #[inline(always)]
    pub fn learn_from_value(
        &mut self,
        node: &Node<R>,
        eval: Option<Value>,
        (value, best): (Value, Option<Move>),
        bound: Bound,
        depth: i32,
    ) {
        if !self.tuning().learns_from_values {
            return;
        }
        let (parent, margins) = (&self.frames[node.ply - 1], self.margins());
        if let Some(quiet) = parent.quiet.filter(|_| bound == Bound::Upper) {
            let has_gained = parent.eval.is_some_and(|before| -value > before + margins.tempo);
            let surprise = 1
                + i32::from(quiet.number > 1)
                + i32::from(quiet.number > LATE_MOVE)
                + i32::from(has_gained);
            let bonus = self.history_bonus(depth) * surprise * margins.refutation_bonus / 100;
            self.history.reward_slots(quiet.slots, bonus);
        }
        if let Some(eval) = eval
            && value::is_estimate(value)
            && best.is_none_or(|mv| node.board.piece_at(mv.to()).is_none())
            && bound != if value > eval { Bound::Upper } else { Bound::Lower }
        {
            self.corrections.learn(&node.board, node.context, value - eval, depth);
        }
    }

    #[inline(always)]
    fn history_bonus(&self, depth: i32) -> i32 {
        let margins = self.margins();
        margins.history_bonus * (2 * depth - 1).min(2 * margins.history_bonus_plies) / 2
    }
}
