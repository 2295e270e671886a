//! The principal-variation search of one node.

use arrayvec::ArrayVec;

use super::extensions::Extension;
use super::move_picker::MovePicker;
use super::transposition_table::{Bound, Entry};
use super::value::{self, FORFEIT, INFINITY, MAX_PLY, Value};
use super::worker::{Halted, Node, Quiet, Searched, Worker};
use crate::eval::Evaluated;
use crate::position::Threats;
use crate::types::Move;

/// What a node is expected to do. Only on the principal variation is the window open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeType {
    Pv,
    /// To fail high.
    Cut,
    /// To fail low.
    All,
}

impl NodeType {
    /// That of a child with a null window.
    #[inline(always)]
    pub fn child(self) -> Self {
        if self == Self::Cut { Self::All } else { Self::Cut }
    }
}

/// What is known of a node before its moves are searched.
pub struct NodeInfo<'a, R: Evaluated> {
    pub node_type: NodeType,
    pub threats: &'a Threats<R>,
    pub entry: Option<Entry>,
    /// `None` in check.
    pub eval: Option<Value>,
    /// Whether the evaluation has risen since the mover's last turn.
    pub improving: bool,
    /// A move to leave out, to see how the others compare.
    pub excluded: Option<Move>,
}

impl<R: Evaluated> NodeInfo<'_, R> {
    #[inline(always)]
    pub fn is_pv(&self) -> bool {
        self.node_type == NodeType::Pv
    }
}

/// A move and what decides how deeply it is searched.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub mv: Move,
    /// Counted from 1.
    pub number: i32,
    pub is_quiet: bool,
    pub gives_check: bool,
    pub history: i32,
}

impl Candidate {
    #[inline(always)]
    fn new<R: Evaluated>(node: &Node<R>, mv: Move, number: i32, history: i32) -> Self {
        let is_quiet = node.board.piece_at(mv.to()).is_none();
        Self { mv, number, is_quiet, gives_check: node.board.checks_directly(mv), history }
    }
}

impl<R: Evaluated> Worker<'_, R> {
    /// The value of `node` if it lies within the window, or else a bound beyond it.
    #[inline(always)]
    pub fn search(
        &mut self,
        node: &Node<R>,
        node_type: NodeType,
        depth: i32,
        alpha: Value,
        beta: Value,
    ) -> Searched {
        if depth <= 0 || node.ply >= MAX_PLY {
            self.quiescence(node, node_type == NodeType::Pv, 0, alpha, beta)
        } else {
            self.search_interior(node, node_type, depth, alpha, beta)
        }
    }

    #[inline(never)]
    fn search_interior(
        &mut self,
        node: &Node<R>,
        node_type: NodeType,
        depth: i32,
        alpha: Value,
        beta: Value,
    ) -> Searched {
        R::hot(
            #[inline(always)]
            move || self.steps(node, node_type, depth, alpha, beta),
        )
    }

    #[inline(always)]
    fn steps(
        &mut self,
        node: &Node<R>,
        node_type: NodeType,
        mut depth: i32,
        alpha: Value,
        beta: Value,
    ) -> Searched {
        let (Node { board, ply, .. }, is_pv) = (node, node_type == NodeType::Pv);
        if is_pv {
            self.start_line(*ply);
        }

        // 1. The game may be over, or end with the next move.
        let threats = board.threats();
        if let Some(value) = self.terminal_value(node, &threats) {
            return Ok(value);
        }

        // 2. Mate distance pruning: no mate from here can beat one that is already known.
        if value::win_at(ply + 1) <= alpha {
            return Ok(value::win_at(ply + 1));
        }
        if value::loss_at(*ply) >= beta {
            return Ok(value::loss_at(*ply));
        }

        // 3. The transposition table may know the answer.
        let entry = self.probe(node, depth);
        if let Some(entry) = entry.filter(|entry| !is_pv && self.is_tt_cutoff(entry, depth, beta)) {
            self.learn_from_tt_cutoff(node, &threats, entry, depth, beta);
            return Ok(entry.value);
        }
        if entry.is_none() && self.has_mate_in_one(node, &threats) {
            return Ok(value::win_at(ply + 1));
        }

        // 4. The static evaluation.
        let raw_eval = self.static_eval(node, &threats, entry);
        let eval = self.corrected(node, raw_eval);
        let improving = eval > ply.checked_sub(2).and_then(|ply| self.frames[ply].eval);
        let info =
            NodeInfo { node_type, threats: &threats, entry, eval, improving, excluded: None };
        self.enter_frame(*ply, eval);
        if let Some(gain) = self.last_move_gain(node, eval) {
            self.learn_from_eval(node, gain);
            depth += self.hindsight(node, gain, depth);
        }

        // 5. Reverse futility pruning and the null move, for a position far above the window.
        if !is_pv && let Some(eval) = self.eval_above_beta(node, &info, depth, beta) {
            if self.reverse_futility(&info, eval, depth, beta) {
                return Ok(beta.midpoint(eval));
            }
            if let Some(value) = self.null_move(node, eval, depth, beta)? {
                return Ok(value);
            }
        }

        // 6. Razoring, for a position far below it.
        if !is_pv && !self.is_near_try(node, board.turn()) && self.razoring(eval, depth, beta) {
            let value = self.quiescence(node, false, 0, alpha, beta)?;
            if value < beta {
                return Ok(value);
            }
        }

        // 7. Internal iterative reduction: a node without a TT move was not important so far.
        if depth >= self.margins().iir_depth
            && !self.exhaustive
            && !(node_type == NodeType::All && self.tuning().iir_spares_all_nodes)
            && entry.is_none_or(|entry| entry.best.is_none())
        {
            depth -= 1;
        }

        // 8. ProbCut: a shallow search that ends far above the window is trusted.
        if let Some(value) = self.tt_probcut(&info, depth, beta) {
            return Ok(value);
        }
        let (raw_eval, exhaustive) = (raw_eval.unwrap_or_default(), self.exhaustive);
        let result = |(value, best), depth, bound| Entry {
            best,
            value,
            eval: raw_eval,
            depth,
            bound,
            exhaustive,
        };
        self.path.enter(board.key());
        if self.may_probcut(&info, depth, beta)
            && let Some((value, capture, depth)) = self.probcut(node, &info, depth, beta)?
        {
            self.path.leave(board.key());
            self.store(node, result((value, Some(capture)), depth, Bound::Lower));
            return Ok(
                value - self.margins().probcut_margin * Value::from(value::is_estimate(value))
            );
        }

        // 9. Search the moves, learn from the result, and store it.
        let found @ (value, _) = self.search_moves(node, &info, depth, alpha, beta)?;
        self.path.leave(board.key());
        let bound = Bound::of(value, alpha, beta);
        self.learn_from_value(node, eval, found, bound, depth);
        self.store(node, result(found, depth, bound));
        Ok(value)
    }

    /// The node's value, and the move that raised alpha if one did.
    #[inline(always)]
    pub fn search_moves(
        &mut self,
        node: &Node<R>,
        info: &NodeInfo<R>,
        depth: i32,
        alpha: Value,
        beta: Value,
    ) -> Result<(Value, Option<Move>), Halted> {
        R::hot(
            #[inline(always)]
            move || self.move_loop(node, info, depth, alpha, beta),
        )
    }

    #[inline(always)]
    fn move_loop(
        &mut self,
        node: &Node<R>,
        info: &NodeInfo<R>,
        mut depth: i32,
        mut alpha: Value,
        beta: Value,
    ) -> Result<(Value, Option<Move>), Halted> {
        let (board, is_pv) = (&node.board, info.is_pv());
        let tt_move = info.entry.and_then(|entry| entry.best);
        let mut picker = MovePicker::new(tt_move, self.frames[node.ply].killer, node.context);
        // A king that is near a try has all its moves searched in full.
        let trying_king = board.king(board.turn()).filter(|_| self.is_near_try(node, board.turn()));
        let mut failed_quiets = ArrayVec::<Move, 32>::new();
        let mut failed_captures = ArrayVec::<Move, 8>::new();
        let (mut best_value, mut best, mut number) = (-INFINITY, None, 0);

        while let Some((mv, history)) =
            picker.next(board, info.threats, self.history, self.margins())
        {
            if Some(mv) == info.excluded {
                continue;
            }
            number += 1;
            self.prefetch_early(node, mv);
            let candidate = Candidate::new(node, mv, number, history);
            let is_king_move = trying_king.is_some() && mv.origin() == trying_king;
            let reduction = if is_king_move {
                0
            } else {
                self.late_move_reduction(node, info, candidate, depth)
            };
            if !self.exhaustive && !value::is_loss(best_value) && !is_king_move {
                if !is_pv
                    && trying_king.is_none()
                    && self.late_move_pruning(number, info.improving, depth)
                {
                    picker.skip_quiets();
                }
                if self.shallow_depth_pruning(node, info, candidate, depth, reduction, alpha) {
                    continue;
                }
            }

            let next_depth = match self.extension(node, info, candidate, depth, beta)? {
                Extension::Plies(plies) => depth - 1 + plies,
                Extension::MultiCut(value) => return Ok((value, None)),
            };
            let mut child = *node;
            self.make(node, mv, &mut child)?;
            self.prefetch_late(&child, next_depth - reduction);
            self.frames[node.ply].quiet =
                candidate.is_quiet.then(|| Quiet { slots: node.slots(info.threats, mv), number });
            let value = if is_pv && number == 1 {
                -self.search(&child, NodeType::Pv, next_depth, -beta, -alpha)?
            } else {
                self.scout_child(&child, info.node_type, next_depth, reduction, alpha, beta)?
            };

            best_value = best_value.max(value);
            if value > alpha {
                (alpha, best) = (value, Some(mv));
                if is_pv {
                    self.extend_line(node.ply, mv);
                }
                if value >= beta {
                    self.frames[node.ply].cutoffs += 1;
                    break;
                }
                depth -= self.reduction_after_new_best(value, depth);
            } else if candidate.is_quiet {
                let _ = failed_quiets.try_push(mv);
            } else {
                let _ = failed_captures.try_push(mv);
            }
        }
        if number == 0 {
            best_value = self.value_without_moves(node, info.threats);
        } else if R::COMPILED.is_none() && picker.has_left_moves_out() {
            best_value = best_value.max(-FORFEIT);
        }
        if let Some(best) = best {
            if board.piece_at(best.to()).is_none() {
                self.reward_best(node, info, best, &failed_quiets, depth);
            }
            self.reward_captures(node, best, &failed_captures, depth);
        }
        if self.tuning().damps_cutoffs
            && best_value >= beta
            && value::are_estimates(best_value, beta)
        {
            best_value = (best_value * depth + beta) / (depth + 1);
        }
        Ok((self.with_unsafe_moves(node, best_value), best))
    }

    /// A move that is expected to fail low is first tried cheaply, and searched in full only if
    /// it surprises.
    #[inline(always)]
    pub fn scout_child(
        &mut self,
        child: &Node<R>,
        parent: NodeType,
        depth: i32,
        reduction: i32,
        alpha: Value,
        beta: Value,
    ) -> Searched {
        let expected = if reduction > 0 { NodeType::Cut } else { parent.child() };
        self.frames[child.ply - 1].reduction = reduction;
        let scouted = self.search(child, expected, depth - reduction, -alpha - 1, -alpha);
        self.frames[child.ply - 1].reduction = 0;
        let mut value = -scouted?;
        if value > alpha && reduction > 0 && !value::is_win(value) {
            value = -self.search(child, parent.child(), depth, -alpha - 1, -alpha)?;
        }
        if parent == NodeType::Pv && value > alpha {
            value = -self.search(child, NodeType::Pv, depth, -beta, -alpha)?;
        }
        Ok(value)
    }
}
