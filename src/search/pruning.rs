//! What is not searched at all.
//!
//! Nothing here invents a mate: pruning never returns one, and moves are left out only after one
//! has been found that does not lose. So a mate that reaches the root is a forced one.

use super::history::Arrival;
use super::node::{Candidate, NodeInfo};
use super::see;
use super::tuning::Tuned;
use super::value::{self, Value};
use super::worker::{Halted, Node, Worker};
use crate::variant::Ruleset;

impl<R: Ruleset> Worker<'_, R> {
    /// The static evaluation, if it is at least beta and the table does not speak against that.
    #[inline(always)]
    pub fn eval_above_beta(&self, info: &NodeInfo<R>, depth: i32, beta: Value) -> Option<Value> {
        let may_prune = !self.exhaustive && !value::is_mate(beta);
        let eval = info.eval.filter(|&eval| may_prune && eval >= beta)?;
        let is_vetoed = info.entry.is_some_and(|entry| {
            entry.is_at_most(beta - 1) && entry.depth + R::TUNING.tt_veto_plies >= depth
        });
        (!is_vetoed).then_some(eval)
    }

    /// Reverse futility pruning: so far above beta that no reply is likely to matter.
    #[inline(always)]
    pub fn reverse_futility(eval: Value, improving: bool, depth: i32, beta: Value) -> bool {
        let margin = R::TUNING.rfp_margin * (2 * depth - i32::from(improving)) / 2;
        depth <= R::TUNING.rfp_depth && eval - margin >= beta
    }

    /// Null-move pruning: the value, if the mover is above beta even after a pass.
    #[inline(always)]
    pub fn null_move(
        &mut self,
        node: &Node<R>,
        eval: Value,
        depth: i32,
        beta: Value,
    ) -> Result<Option<Value>, Halted> {
        let (tuning, follows_pass) = (&R::TUNING, node.context[0] == Arrival::default());
        if tuning.null_move_depth.is_none_or(|least| depth < least) || follows_pass {
            return Ok(None);
        }
        let context = [Arrival::default(), node.context[0]];
        let mut passed = Node { ply: node.ply + 1, context, ..*node };
        passed.board.pass();
        let reduction = tuning.null_move_reduction
            + depth / tuning.null_move_depth_per_ply
            + ((eval - beta) / tuning.null_move_margin_per_ply).min(tuning.null_move_margin_plies);
        let outer = self.path.set_null_ply(Some(passed.ply));
        let value = -self.search::<false>(&passed, depth - reduction, -beta, 1 - beta)?;
        self.path.set_null_ply(outer);
        Ok((value >= beta).then_some(if value >= value::FORFEIT { beta } else { value }))
    }

    /// Razoring: whether only a capture is likely to bring the mover up to beta.
    #[inline(always)]
    pub fn razoring(&self, eval: Option<Value>, depth: i32, beta: Value) -> bool {
        let (Some(eval), Some(margin)) = (eval, R::TUNING.razoring_margin) else { return false };
        depth <= R::TUNING.razoring_depth
            && eval + margin * depth < beta
            && !self.exhaustive
            && !value::is_mate(beta)
    }

    /// Late-move pruning: whether the quiet moves after the one of this `number` are left out.
    #[inline(always)]
    pub fn late_move_pruning(number: i32, improving: bool, depth: i32) -> bool {
        number > (R::TUNING.lmp_base + depth * depth) << i32::from(improving)
    }

    /// History, futility and SEE pruning: whether a move has always failed, cannot reach alpha, or
    /// hangs material.
    #[inline(always)]
    pub fn shallow_depth_pruning(
        node: &Node<R>,
        info: &NodeInfo<R>,
        candidate: Candidate,
        depth: i32,
        reduction: i32,
        alpha: Value,
    ) -> bool {
        let (tuning, Candidate { mv, history, .. }) = (&R::TUNING, candidate);
        let lmr_depth = if tuning.prunes_by_reduced_depth { depth - reduction } else { depth };
        if lmr_depth > tuning.move_pruning_depth {
            return false;
        }
        let is_noisy = !candidate.is_quiet
            || candidate.gives_check
            || mv.promotes() && node.board.promotion_lasts();
        let has_failed = |margin| history + margin * depth < 0;
        let is_futile = |eval| {
            eval + tuning.futility_margin * lmr_depth + history / tuning.futility_history_unit
                <= alpha
        };
        if !is_noisy
            && (tuning.history_margin.is_some_and(has_failed) || info.eval.is_some_and(is_futile))
        {
            return true;
        }
        let allowance = if is_noisy {
            tuning.see_noisy_margin * depth
        } else {
            tuning.see_quiet_margin * lmr_depth
        };
        info.threats.attacked.contains(mv.to()) && !see::gains_at_least(&node.board, mv, -allowance)
    }
}
