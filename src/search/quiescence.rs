//! The search beyond the nominal depth, which plays out captures until the position is quiet.

use super::margins::QUIESCENCE_NODES;
use super::move_picker::MovePicker;
use super::transposition_table::{Bound, Entry};
use super::value::{self, DRAW, INFINITY, MAX_PLY, Value};
use super::worker::{Node, Searched, Worker};
use crate::eval::Evaluated;
use crate::types::Move;

impl<R: Evaluated> Worker<'_, R> {
    /// As [`Worker::search`], `plies` beyond its last.
    #[inline(never)]
    pub fn quiescence(
        &mut self,
        node: &Node<R>,
        is_pv: bool,
        plies: i32,
        alpha: Value,
        beta: Value,
    ) -> Searched {
        R::hot(
            #[inline(always)]
            move || self.search_leaf(node, is_pv, plies, alpha, beta),
        )
    }

    #[inline(always)]
    fn search_leaf(
        &mut self,
        node: &Node<R>,
        is_pv: bool,
        plies: i32,
        mut alpha: Value,
        beta: Value,
    ) -> Searched {
        let Node { board, ply, .. } = node;
        if is_pv {
            self.start_line(*ply);
        }
        let threats = board.threats();
        if let Some(value) = self.terminal_value(node, &threats) {
            return Ok(value);
        }
        if *ply >= MAX_PLY {
            return Ok(DRAW);
        }

        let entry = if self.tuning().quiescence_uses_tt { self.probe(node, 0) } else { None };
        if let Some(entry) = entry.filter(|entry| !is_pv && self.is_tt_cutoff(entry, 0, beta)) {
            return Ok(entry.value);
        }
        let raw_eval = self.static_eval(node, &threats, entry);
        let eval = self.corrected(node, raw_eval);
        let leaf = |best, value, bound| Entry {
            best,
            value,
            eval: raw_eval.unwrap_or_default(),
            depth: 0,
            bound,
            exhaustive: false,
        };

        // Stand pat: out of check the mover need not capture.
        let (mut best_value, mut best) = (eval.unwrap_or(-INFINITY), None);
        if best_value >= beta {
            if value::is_estimate(beta) {
                best_value = beta.midpoint(best_value);
            }
            if self.tuning().quiescence_uses_tt && entry.is_none() {
                self.store(node, leaf(None, best_value, Bound::Lower));
            }
            return Ok(best_value);
        }
        if self.has_mate_in_one(node, &threats) {
            return Ok(value::win_at(ply + 1));
        }
        if plies == 0 {
            self.quiescence_deadline = self.own_nodes() + QUIESCENCE_NODES;
        }
        let original_alpha = alpha;
        alpha = alpha.max(best_value);

        let is_capture = |mv: &Move| board.piece_at(mv.to()).is_some();
        let tt_move = entry.and_then(|entry| entry.best).filter(is_capture);
        let mut picker = MovePicker::new(tt_move, None, node.context);
        if eval.is_some() && plies < self.margins().checking_plies {
            picker.add_checks();
        }
        for number in 1.. {
            if self.own_nodes() >= self.quiescence_deadline && !value::is_loss(best_value) {
                return Ok(best_value);
            }
            if !value::is_loss(best_value) && (eval.is_some() || number > self.margins().evasions) {
                picker.skip_quiets();
            }
            let Some((mv, _)) = picker.next(board, &threats, self.history, self.margins()) else {
                break;
            };
            self.prefetch_early(node, mv);
            let is_late = plies >= self.margins().recaptures_from
                || number > self.margins().quiescence_moves && !board.checks_directly(mv);
            if eval.is_some() && is_late && node.context[0].destination(board) != Some(mv.to()) {
                continue;
            }
            if let (Some(eval), Some(victim)) = (eval, board.piece_at(mv.to())) {
                // Delta pruning.
                let best_hope = eval
                    + board.classes().capture_gain(victim.kind())
                    + self.margins().delta_margin;
                if best_hope <= alpha && !mv.promotes() {
                    best_value = best_value.max(best_hope);
                    continue;
                }
            }
            let mut child = *node;
            self.make(node, mv, &mut child)?;
            let value = -self.quiescence(&child, is_pv, plies + 1, -beta, -alpha)?;
            best_value = best_value.max(value);
            if value > alpha {
                (alpha, best) = (value, Some(mv));
                if is_pv {
                    self.extend_line(*ply, mv);
                }
                if value >= beta {
                    break;
                }
            }
        }

        if best_value == -INFINITY {
            best_value = self.value_without_moves(node, &threats);
        }
        let value = self.with_unsafe_moves(node, best_value);
        if self.tuning().quiescence_uses_tt {
            self.store(node, leaf(best, value, Bound::of(value, original_alpha, beta)));
        }
        Ok(value)
    }
}
