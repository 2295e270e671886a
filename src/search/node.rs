//! The principal-variation search of one node.

use arrayvec::ArrayVec;

use super::history::Situation;
use super::move_picker::MovePicker;
use super::transposition_table::{Bound, Entry};
use super::value::{self, INFINITY, MAX_PLY, Value};
use super::worker::{Halted, Node, Searched, Worker};
use crate::position::Threats;
use crate::types::Move;
use crate::variant::Ruleset;

/// What is known of a node before its moves are searched.
pub struct NodeInfo<'a, R: Ruleset> {
    pub threats: &'a Threats<R>,
    pub entry: Option<Entry>,
    /// `None` in check.
    pub eval: Option<Value>,
    /// Whether the evaluation has risen since the mover's last turn.
    pub improving: bool,
    /// A move to leave out, to see how the others compare.
    pub excluded: Option<Move>,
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
    fn new<R: Ruleset>(node: &Node<R>, mv: Move, number: i32, history: i32) -> Self {
        let (board, piece) = (&node.board, node.board.mover(mv));
        let is_quiet = board.piece_at(mv.to()).is_none();
        let reach = board.attacks(piece.turned_if(mv.turns()), mv.to(), board.occupied());
        // Discovered checks are too rare to be worth the test.
        let gives_check = reach.intersects(board.king_set(!board.turn()));
        Self { mv, number, is_quiet, gives_check, history }
    }
}

impl<R: Ruleset> Worker<'_, R> {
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
            self.quiescence::<PV>(node, 0, alpha, beta)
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
        if let Some(entry) = entry.filter(|entry| !PV && self.is_tt_cutoff(entry, depth, beta)) {
            return Ok(entry.value);
        }
        if entry.is_none() && self.has_mate_in_one(node, &threats) {
            return Ok(value::win_at(ply + 1));
        }

        // 4. The static evaluation.
        let eval = self.static_eval(node, &threats, entry);
        let earlier = ply.checked_sub(2).and_then(|ply| self.frames[ply].eval);
        let info =
            NodeInfo { threats: &threats, entry, eval, improving: eval > earlier, excluded: None };
        self.frames[*ply].eval = eval;
        self.frames[ply + 1].killer = None;

        // 5. Reverse futility pruning and the null move, for a position far above the window.
        if !PV && let Some(eval) = self.eval_above_beta(&info, depth, beta) {
            if self.reverse_futility(eval, info.improving, depth, beta) {
                return Ok(beta.midpoint(eval));
            }
            if let Some(value) = self.null_move(node, eval, depth, beta)? {
                return Ok(value);
            }
        }

        // 6. Razoring, for a position far below it.
        if !PV && self.razoring(eval, depth, beta) {
            let value = self.quiescence::<false>(node, 0, alpha, beta)?;
            if value < beta {
                return Ok(value);
            }
        }

        // 7. Internal iterative reduction: a node without a TT move was not important so far.
        if depth >= self.margins().iir_depth
            && !self.exhaustive
            && entry.is_none_or(|entry| entry.best.is_none())
        {
            depth -= 1;
        }

        // 8. Search the moves, and store the result.
        self.path.enter(board.key());
        let (value, best) = self.search_moves::<PV>(node, &info, depth, alpha, beta)?;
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
        info: &NodeInfo<R>,
        depth: i32,
        mut alpha: Value,
        beta: Value,
    ) -> Result<(Value, Option<Move>), Halted> {
        let tt_move = info.entry.and_then(|entry| entry.best);
        let mut picker = MovePicker::new(tt_move, self.frames[node.ply].killer, node.context);
        let mut failed_quiets = ArrayVec::<Move, 32>::new();
        let (mut best_value, mut best, mut number) = (-INFINITY, None, 0);

        while let Some((mv, history)) =
            picker.next(&node.board, info.threats, self.history, self.margins())
        {
            if Some(mv) == info.excluded {
                continue;
            }
            number += 1;
            let candidate = Candidate::new(node, mv, number, history);
            let reduction = self.late_move_reduction::<PV>(info, candidate, depth);
            if !self.exhaustive && !value::is_loss(best_value) {
                if !PV && self.late_move_pruning(number, info.improving, depth) {
                    picker.skip_quiets();
                }
                if self.shallow_depth_pruning(node, info, candidate, depth, reduction, alpha) {
                    continue;
                }
            }

            let next_depth = depth - 1 + self.extension(node, info, candidate, depth)?;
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
                    self.update_histories(node, info, candidate, &failed_quiets, depth);
                    break;
                }
            }
            if candidate.is_quiet {
                let _ = failed_quiets.try_push(mv);
            }
        }
        Ok((
            if number == 0 { self.value_without_moves(node, info.threats) } else { best_value },
            best,
        ))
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
    fn update_histories(
        &mut self,
        node: &Node<R>,
        info: &NodeInfo<R>,
        best: Candidate,
        failed: &[Move],
        depth: i32,
    ) {
        if !best.is_quiet {
            return;
        }
        self.frames[node.ply].killer = Some(best.mv);
        let situation = Situation::new(&node.board, node.context, info.threats);
        let bonus = self.margins().history_bonus
            * (2 * depth - 1).min(2 * self.margins().history_bonus_plies)
            / 2;
        self.history.reward(situation, node.board.mover(best.mv), best.mv, bonus);
        for &mv in failed {
            self.history.reward(situation, node.board.mover(mv), mv, -bonus);
        }
    }
}
