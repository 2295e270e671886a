//! The search beyond the nominal depth, which plays out captures until the position is quiet.

use super::hash_table::{Bound, Entry};
use super::picker::Picker;
use super::value::{self, DRAW, INFINITY, MAX_PLY, Value};
use super::worker::{Node, Searched, Worker};
use crate::eval::capture_gain;
use crate::types::Move;
use crate::variant::Rules;

/// Captured pieces come back, so from this many plies on only recaptures are tried.
const RECAPTURES_FROM: u32 = 5;

impl<R: Rules> Worker<'_, R> {
    /// On 3x4 a look into the hash table costs more than the few captures that it could save.
    const HASHES_LEAVES: bool = !R::SPEC.has_try();

    /// As [`Worker::search`], `plies` beyond its last.
    pub fn quiesce<const PV: bool>(
        &mut self,
        node: &Node<R>,
        plies: u32,
        mut alpha: Value,
        beta: Value,
    ) -> Searched {
        let Node { board, ply, .. } = node;
        if PV {
            self.start_line(*ply);
        }
        let threats = board.threats();
        if let Some(value) = self.settle(node, &threats) {
            return Ok(value);
        }
        if *ply >= MAX_PLY {
            return Ok(DRAW);
        }

        let entry = if Self::HASHES_LEAVES { self.probe(node, 0) } else { None };
        if let Some(entry) = entry.filter(|entry| !PV && self.is_answered_by(entry, 0, beta)) {
            return Ok(entry.value);
        }
        let eval = self.appraise(node, &threats, entry);
        let leaf = |best, value, bound| Entry {
            best,
            value,
            eval: eval.unwrap_or_default(),
            depth: 0,
            bound,
            exhaustive: false,
        };

        // Out of check the mover need not capture, and may stand on the evaluation.
        let (mut best_value, mut best) = (eval.unwrap_or(-INFINITY), None);
        if best_value >= beta {
            if Self::HASHES_LEAVES && entry.is_none() {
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
        let remembered = entry.and_then(|entry| entry.best).filter(is_capture);
        let mut picker = Picker::new(remembered, None, node.context);
        loop {
            if !value::is_loss(best_value) {
                picker.skip_quiets();
            }
            let Some((mv, _)) = picker.next(board, &threats, self.history) else { break };
            if let (Some(eval), Some(victim)) = (eval, board.piece_at(mv.to())) {
                let best_hope =
                    eval + capture_gain::<R>(victim.kind()) + Self::TUNING.capture_margin;
                let is_recapture = node.context[0].is_on::<R>(mv.to());
                if best_hope <= alpha && !mv.promotes() || plies >= RECAPTURES_FROM && !is_recapture
                {
                    best_value = best_value.max(best_hope.min(alpha));
                    continue;
                }
            }
            let mut child = *node;
            self.make(node, mv, &mut child)?;
            if Self::HASHES_LEAVES {
                self.prefetch(&child, 0);
            }
            let value = -self.quiesce::<PV>(&child, plies + 1, -beta, -alpha)?;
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

        let value = if best_value == -INFINITY { self.cornered(node) } else { best_value };
        if Self::HASHES_LEAVES {
            self.store(node, leaf(best, value, Bound::of(value, original_alpha, beta)));
        }
        Ok(value)
    }
}
