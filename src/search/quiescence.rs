//! The search beyond the nominal depth, which plays out captures until the position is quiet.

use super::move_picker::MovePicker;
use super::transposition_table::{Bound, Entry};
use super::tuning::Tuned;
use super::value::{self, DRAW, INFINITY, MAX_PLY, Value};
use super::worker::{Node, Searched, Worker};
use crate::types::Move;
use crate::variant::Ruleset;

impl<R: Ruleset> Worker<'_, R> {
    /// As [`Worker::search`], `plies` beyond its last.
    pub fn quiescence<const PV: bool>(
        &mut self,
        node: &Node<R>,
        plies: i32,
        mut alpha: Value,
        beta: Value,
    ) -> Searched {
        let Node { board, ply, .. } = node;
        if PV {
            self.start_line(*ply);
        }
        let threats = board.threats();
        if let Some(value) = self.terminal_value(node, &threats) {
            return Ok(value);
        }
        if *ply >= MAX_PLY {
            return Ok(DRAW);
        }

        let entry = if R::TUNING.quiescence_uses_tt { self.probe(node, 0) } else { None };
        if let Some(entry) = entry.filter(|entry| !PV && self.is_tt_cutoff(entry, 0, beta)) {
            return Ok(entry.value);
        }
        let eval = self.static_eval(node, &threats, entry);
        let leaf = |best, value, bound| Entry {
            best,
            value,
            eval: eval.unwrap_or_default(),
            depth: 0,
            bound,
            exhaustive: false,
        };

        // Stand pat: out of check the mover need not capture.
        let (mut best_value, mut best) = (eval.unwrap_or(-INFINITY), None);
        if best_value >= beta {
            if R::TUNING.quiescence_uses_tt && entry.is_none() {
                self.store(node, leaf(None, best_value, Bound::Lower));
            }
            return Ok(best_value);
        }
        if self.has_mate_in_one(node, &threats) {
            return Ok(value::win_at(ply + 1));
        }
        let original_alpha = alpha;
        alpha = alpha.max(best_value);

        let is_capture = |mv: &Move| board.piece_at(mv.to()).is_some();
        let tt_move = entry.and_then(|entry| entry.best).filter(is_capture);
        let mut picker = MovePicker::new(tt_move, None, node.context);
        loop {
            if !value::is_loss(best_value) {
                picker.skip_quiets();
            }
            let Some((mv, _)) = picker.next(board, &threats, self.history, self.margins()) else {
                break;
            };
            if let (Some(eval), Some(victim)) = (eval, board.piece_at(mv.to())) {
                // Delta pruning.
                let best_hope = eval
                    + board.classes().capture_gain(victim.kind())
                    + self.margins().delta_margin;
                let is_recapture = node.context[0].is_on(board, mv.to());
                if best_hope <= alpha && !mv.promotes()
                    || plies >= self.margins().recaptures_from && !is_recapture
                {
                    best_value = best_value.max(best_hope.min(alpha));
                    continue;
                }
            }
            let mut child = *node;
            self.make(node, mv, &mut child)?;
            if R::TUNING.quiescence_uses_tt {
                self.prefetch(&child, 0);
            }
            let value = -self.quiescence::<PV>(&child, plies + 1, -beta, -alpha)?;
            best_value = best_value.max(value);
            if value > alpha {
                (alpha, best) = (value, Some(mv));
                if PV {
                    self.extend_line(*ply, mv);
                }
                if value >= beta {
                    break;
                }
            }
        }

        let value = if best_value == -INFINITY {
            self.value_without_moves(node, &threats)
        } else {
            best_value
        };
        if R::TUNING.quiescence_uses_tt {
            self.store(node, leaf(best, value, Bound::of(value, original_alpha, beta)));
        }
        Ok(value)
    }
}
