//! What is not searched at all.
//!
//! Nothing here invents a mate: pruning never returns one, and moves are left out only after one
//! has been found that does not lose. So a mate that reaches the root is a forced one.

use super::history::PieceTo;
use super::margins::NULL_MOVE_LEAD_DEPTH;
use super::move_picker::MovePicker;
use super::node::{Candidate, NodeInfo, NodeType};
use super::see;
use super::value::{self, Value};
use super::worker::{Halted, Node, Worker};
use crate::eval::Evaluated;
use crate::types::{Color, Move};

impl<R: Evaluated> Worker<'_, R> {
    /// Whether the king of `color` is so near a try that no evaluation can be trusted.
    #[inline(always)]
    pub fn is_near_try(&self, node: &Node<R>, color: Color) -> bool {
        self.tuning().heeds_tries && node.board.is_near_try(color)
    }

    /// The static evaluation, if it is at least beta and nothing speaks against that.
    #[inline(always)]
    pub fn eval_above_beta(
        &self,
        node: &Node<R>,
        info: &NodeInfo<R>,
        depth: i32,
        beta: Value,
    ) -> Option<Value> {
        let may_prune = !self.exhaustive
            && !value::is_mate(beta)
            && !self.is_near_try(node, !node.board.turn());
        let eval = info.eval.filter(|&eval| may_prune && eval >= beta)?;
        let is_vetoed = info.entry.is_some_and(|entry| {
            entry.is_at_most(beta - 1) && entry.depth + self.margins().tt_veto_plies >= depth
        });
        (!is_vetoed).then_some(eval)
    }

    /// Reverse futility pruning: so far above beta that no reply is likely to matter.
    #[inline(always)]
    pub fn reverse_futility(
        &self,
        info: &NodeInfo<R>,
        eval: Value,
        depth: i32,
        beta: Value,
    ) -> bool {
        let margins = self.margins();
        let has_cut = info.entry.is_some_and(|it| it.is_at_least(beta) && it.best.is_some());
        let linear = margins.rfp_margin * (2 * depth - i32::from(info.improving)) / 2;
        let margin = linear + linear * margins.rfp_growth * depth / 100
            - margins.rfp_tt_discount * i32::from(has_cut);
        depth <= margins.rfp_depth && eval - margin >= beta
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
        let (margins, follows_pass) = (self.margins(), node.context[0] == PieceTo::default());
        let is_likely = eval - beta >= margins.null_move_lead * (NULL_MOVE_LEAD_DEPTH - depth);
        if !self.tuning().has_null_move
            || depth < margins.null_move_depth
            || follows_pass
            || !is_likely
        {
            return Ok(None);
        }
        let context = [PieceTo::default(), node.context[0]];
        let mut passed = Node { ply: node.ply + 1, context, ..*node };
        passed.board.pass();
        let reduction = margins.null_move_reduction
            + depth / margins.null_move_depth_per_ply
            + ((eval - beta) / margins.null_move_margin_per_ply)
                .min(margins.null_move_margin_plies);
        let outer = self.path.set_null_ply(Some(passed.ply));
        let value = -self.search(&passed, NodeType::All, depth - reduction, -beta, 1 - beta)?;
        self.path.set_null_ply(outer);
        Ok((value >= beta).then_some(if value >= value::FORFEIT { beta } else { value }))
    }

    /// Razoring: whether only a capture is likely to bring the mover up to beta.
    #[inline(always)]
    pub fn razoring(&self, eval: Option<Value>, depth: i32, beta: Value) -> bool {
        depth <= self.margins().razoring_depth
            && eval.is_some_and(|eval| eval + self.margins().razoring_margin * depth < beta)
            && !self.exhaustive
            && !value::is_mate(beta)
    }

    /// The value, if the table has one far enough above beta to make up for its lack of depth.
    #[inline(always)]
    pub fn tt_probcut(&self, info: &NodeInfo<R>, depth: i32, beta: Value) -> Option<Value> {
        let high = beta + self.margins().tt_probcut_margin;
        let entry = info.entry.filter(|_| self.allows_probcut(info, beta))?;
        let is_deep_enough = entry.depth >= (depth - self.margins().probcut_reduction).max(1);
        (is_deep_enough && entry.is_at_least(high) && value::is_estimate(entry.value))
            .then_some(high)
    }

    /// Whether ProbCut is worth a try: not if the table says that it will fail.
    #[inline(always)]
    pub fn may_probcut(&self, info: &NodeInfo<R>, depth: i32, beta: Value) -> bool {
        let margins = self.margins();
        self.allows_probcut(info, beta)
            && depth >= margins.probcut_reduction
            && info.entry.is_none_or(|entry| {
                entry.value >= beta + margins.probcut_margin
                    || entry.depth + margins.probcut_reduction <= depth
            })
    }

    #[inline(always)]
    fn allows_probcut(&self, info: &NodeInfo<R>, beta: Value) -> bool {
        self.tuning().has_probcut && !info.is_pv() && !self.exhaustive && value::is_estimate(beta)
    }

    /// A capture that a shallow search finds far above beta, with its value and that depth.
    #[inline(never)]
    pub fn probcut(
        &mut self,
        node: &Node<R>,
        info: &NodeInfo<R>,
        depth: i32,
        beta: Value,
    ) -> Result<Option<(Value, Move, i32)>, Halted> {
        let Some(eval) = info.eval else { return Ok(None) };
        let (high, depth) =
            (beta + self.margins().probcut_margin, depth - self.margins().probcut_reduction);
        let mut picker = MovePicker::new(None, None, node.context);
        picker.skip_quiets();
        while let Some((mv, _)) =
            picker.next(&node.board, info.threats, self.history, self.margins())
        {
            if !see::gains_at_least(&node.board, mv, (high - eval) / 2) {
                continue;
            }
            let mut child = *node;
            self.make(node, mv, &mut child)?;
            let mut value = -self.quiescence(&child, false, 0, -high, 1 - high)?;
            if value >= high && depth > 0 {
                value = -self.search(&child, info.node_type.child(), depth, -high, 1 - high)?;
            }
            if value >= high {
                return Ok(Some((value, mv, depth + 1)));
            }
        }
        Ok(None)
    }

    /// Late-move pruning: whether the quiet moves after the one of this `number` are left out.
    #[inline(always)]
    pub fn late_move_pruning(&self, number: i32, improving: bool, depth: i32) -> bool {
        let moves = self.margins().lmp_base + depth * depth * self.margins().lmp_scale / 16;
        number > moves << i32::from(improving)
    }

    /// History, futility and SEE pruning: whether a move has always failed, cannot reach alpha, or
    /// hangs material.
    #[inline(always)]
    pub fn shallow_depth_pruning(
        &self,
        node: &Node<R>,
        info: &NodeInfo<R>,
        candidate: Candidate,
        depth: i32,
        reduction: i32,
        alpha: Value,
    ) -> bool {
        let (margins, Candidate { mv, history, .. }) = (self.margins(), candidate);
        let lmr_depth =
            if self.tuning().prunes_by_reduced_depth { depth - reduction } else { depth };
        if lmr_depth > margins.move_pruning_depth {
            return false;
        }
        let is_noisy = !candidate.is_quiet
            || candidate.gives_check
            || mv.promotes() && node.board.promotion_lasts();
        let has_failed =
            self.tuning().has_history_pruning && history + margins.history_margin * depth < 0;
        let is_futile = |eval| {
            eval + margins.futility_margin * lmr_depth
                + history * margins.futility_history_weight / 1024
                <= alpha
        };
        if !is_noisy && (has_failed || info.eval.is_some_and(is_futile)) {
            return true;
        }
        let allowance = if is_noisy {
            margins.see_noisy_margin * depth
        } else {
            margins.see_quiet_margin * lmr_depth
        };
        info.threats.attacked.contains(mv.to()) && !see::gains_at_least(&node.board, mv, -allowance)
    }
}
