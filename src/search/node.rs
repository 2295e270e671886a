//! The principal-variation search of one node.

use arrayvec::ArrayVec;

use super::hash_table::{Bound, Entry};
use super::history::Situation;
use super::picker::Picker;
use super::selectivity::{Candidate, Outlook};
use super::value::{self, INFINITY, MAX_PLY, Value};
use super::worker::{Halted, Node, Searched, Worker};
use crate::types::Move;
use crate::variant::Rules;

impl<R: Rules> Worker<'_, R> {
    /// The value of `node` if it lies within the window, or else a bound beyond it.
    /// Off the principal variation the window is null.
    #[inline(always)]
    pub fn search<const PV: bool>(
        &mut self,
        node: &Node<R>,
        depth: i32,
        alpha: Value,
        beta: Value,
    ) -> Searched {
        if depth <= 0 || node.ply >= MAX_PLY {
            self.quiesce::<PV>(node, 0, alpha, beta)
        } else {
            self.search_interior::<PV>(node, depth, alpha, beta)
        }
    }

    fn search_interior<const PV: bool>(
        &mut self,
        node: &Node<R>,
        mut depth: i32,
        alpha: Value,
        beta: Value,
    ) -> Searched {
        let Node { board, ply, .. } = node;
        if PV {
            self.start_line(*ply);
        }

        // 1. The game may be over, or end with the next move.
        let threats = board.threats();
        if let Some(value) = self.settle(node, &threats) {
            return Ok(value);
        }

        // 2. No mate from here can beat one that is already known.
        if value::win_at(ply + 1) <= alpha {
            return Ok(value::win_at(ply + 1));
        }
        if value::loss_at(*ply) >= beta {
            return Ok(value::loss_at(*ply));
        }

        // 3. The hash table may know the answer.
        let entry = self.probe(node, depth);
        if let Some(entry) = entry.filter(|entry| !PV && self.is_answered_by(entry, depth, beta)) {
            return Ok(entry.value);
        }
        if entry.is_none() && self.has_mate_in_one(node, &threats) {
            return Ok(value::win_at(ply + 1));
        }

        // 4. A position far above or below the window needs no quiet move to prove it.
        let eval = self.appraise(node, &threats, entry);
        let earlier = ply.checked_sub(2).and_then(|ply| self.frames[ply].eval);
        let outlook =
            Outlook { threats: &threats, entry, eval, improving: eval > earlier, excluded: None };
        self.frames[*ply].eval = eval;
        self.frames[ply + 1].killer = None;
        if !PV && let Some(value) = self.stand_above(node, &outlook, depth, beta)? {
            return Ok(value);
        }

        if !PV && self.is_far_below(eval, depth, beta) {
            let value = self.quiesce::<false>(node, 0, alpha, beta)?;
            if value < beta {
                return Ok(value);
            }
        }

        // 5. A node without a remembered move was not important so far.
        if depth >= 4 && !self.exhaustive && entry.is_none_or(|entry| entry.best.is_none()) {
            depth -= 1;
        }

        // 6. Search the moves, and remember the result.
        self.path.enter(board.key());
        let (value, best) = self.search_moves::<PV>(node, &outlook, depth, alpha, beta)?;
        self.path.leave(board.key());
        let bound = Bound::of(value, alpha, beta);
        let (eval, exhaustive) = (eval.unwrap_or_default(), self.exhaustive);
        self.store(node, Entry { best, value, eval, depth, bound, exhaustive });
        Ok(value)
    }

    /// The node's value, and the move that raised alpha if one did.
    #[inline(always)]
    pub fn search_moves<const PV: bool>(
        &mut self,
        node: &Node<R>,
        outlook: &Outlook<R>,
        depth: i32,
        mut alpha: Value,
        beta: Value,
    ) -> Result<(Value, Option<Move>), Halted> {
        let remembered = outlook.entry.and_then(|entry| entry.best);
        let mut picker = Picker::new(remembered, self.frames[node.ply].killer, node.context);
        let mut failed_quiets = ArrayVec::<Move, 32>::new();
        let (mut best_value, mut best, mut number) = (-INFINITY, None, 0);

        while let Some((mv, history)) = picker.next(&node.board, outlook.threats, self.history) {
            if Some(mv) == outlook.excluded {
                continue;
            }
            number += 1;
            let candidate = Self::assess(node, mv, number, history);
            let reduction = self.reduction::<PV>(outlook, candidate, depth);
            if !self.exhaustive && !value::is_loss(best_value) {
                let late_moves = Self::TUNING.late_moves + depth * depth;
                if !PV && number > late_moves << i32::from(outlook.improving) {
                    picker.skip_quiets();
                }
                if Self::is_hopeless(node, outlook, candidate, depth, reduction, alpha) {
                    continue;
                }
            }

            let next_depth = depth - 1 + self.extension(node, outlook, candidate, depth)?;
            let mut child = *node;
            self.make(node, mv, &mut child)?;
            self.prefetch(&child, next_depth - reduction);
            let value =
                self.search_child::<PV>(&child, number == 1, next_depth, reduction, alpha, beta)?;

            best_value = best_value.max(value);
            if value > alpha {
                (alpha, best) = (value, Some(mv));
                if PV {
                    self.extend_line(node.ply, mv);
                }
                if value >= beta {
                    self.learn_from_cutoff(node, outlook, candidate, &failed_quiets, depth);
                    break;
                }
            }
            if candidate.is_quiet {
                let _ = failed_quiets.try_push(mv);
            }
        }
        Ok((if number == 0 { self.cornered(node) } else { best_value }, best))
    }

    /// A later move is expected to fail low, so it is first tried cheaply, and searched in full
    /// only if it surprises.
    #[inline(always)]
    pub fn search_child<const PV: bool>(
        &mut self,
        child: &Node<R>,
        is_first: bool,
        depth: i32,
        reduction: i32,
        alpha: Value,
        beta: Value,
    ) -> Searched {
        if !PV || !is_first {
            let mut value = -self.search::<false>(child, depth - reduction, -alpha - 1, -alpha)?;
            if value > alpha && reduction > 0 && !value::is_win(value) {
                value = -self.search::<false>(child, depth, -alpha - 1, -alpha)?;
            }
            if !PV || value <= alpha {
                return Ok(value);
            }
        }
        Ok(-self.search::<true>(child, depth, -beta, -alpha)?)
    }

    #[inline(always)]
    fn learn_from_cutoff(
        &mut self,
        node: &Node<R>,
        outlook: &Outlook<R>,
        best: Candidate,
        failed: &[Move],
        depth: i32,
    ) {
        if !best.is_quiet {
            return;
        }
        self.frames[node.ply].killer = Some(best.mv);
        let situation = Situation::new(node.context, outlook.threats);
        let bonus = Self::TUNING.history_bonus * (2 * depth - 1).min(20) / 2;
        self.history.reward(situation, node.board.mover(best.mv), best.mv, bonus);
        for &mv in failed {
            self.history.reward(situation, node.board.mover(mv), mv, -bonus);
        }
    }
}
