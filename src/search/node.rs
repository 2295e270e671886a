//! The principal-variation search of one node.
//!
//! Nothing here invents a mate: pruning never returns one, and moves are left out only after one
//! has been found that does not lose. So a mate that reaches the root is a forced one.

use arrayvec::ArrayVec;

use super::exchange;
use super::hash_table::{Bound, Entry};
use super::history::Arrival;
use super::picker::Picker;
use super::tuning::log_times_32;
use super::value::{self, INFINITY, MAX_PLY, Value};
use super::worker::{Halted, Node, Searched, Worker};
use crate::position::{Board, Threats};
use crate::types::Move;
use crate::variant::Rules;

/// What is known of a node before its moves are searched.
struct Outlook<'a, R: Rules> {
    threats: &'a Threats<R>,
    entry: Option<Entry>,
    /// `None` in check.
    eval: Option<Value>,
    /// Whether the evaluation has risen since the mover's last turn.
    improving: bool,
    /// A move to leave out, to see how the others compare.
    excluded: Option<Move>,
}

/// A move and what decides how deeply it is searched.
#[derive(Clone, Copy)]
struct Candidate {
    mv: Move,
    /// Counted from 1.
    number: i32,
    is_quiet: bool,
    gives_check: bool,
    history: i32,
}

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

        // 4. A position far above beta needs no move to prove it.
        let eval = (!threats.in_check()).then(|| self.evaluate(board, node.tally, &threats));
        let earlier = ply.checked_sub(2).and_then(|ply| self.frames[ply].eval);
        let outlook =
            Outlook { threats: &threats, entry, eval, improving: eval > earlier, excluded: None };
        self.frames[*ply].eval = eval;
        self.frames[ply + 1].killer = None;
        if !PV && let Some(value) = self.stand_above(node, &outlook, depth, beta)? {
            return Ok(value);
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
        self.store(node, Entry { best, value, depth, bound, exhaustive: self.exhaustive });
        Ok(value)
    }

    /// Reverse futility pruning, and the null move: is the mover above beta even after a pass?
    #[inline(always)]
    fn stand_above(
        &mut self,
        node: &Node<R>,
        outlook: &Outlook<R>,
        depth: i32,
        beta: Value,
    ) -> Result<Option<Value>, Halted> {
        let may_prune = !self.exhaustive && !value::is_mate(beta);
        let Some(eval) = outlook.eval.filter(|&eval| may_prune && eval >= beta) else {
            return Ok(None);
        };
        if outlook.entry.is_some_and(|entry| entry.is_at_most(beta - 1) && entry.depth + 2 >= depth)
        {
            return Ok(None);
        }
        let margin = Self::TUNING.standing_margin * (2 * depth - i32::from(outlook.improving)) / 2;
        if depth <= 7 && eval - margin >= beta {
            return Ok(Some(beta.midpoint(eval)));
        }
        let follows_pass = node.context[0] == Arrival::default();
        if !Self::TUNING.null_move || depth < 2 || follows_pass {
            return Ok(None);
        }
        let context = [Arrival::default(), node.context[0]];
        let mut passed = Node { ply: node.ply + 1, context, ..*node };
        passed.board.pass();
        let reduction = 4 + depth / 4 + ((eval - beta) / 300).min(3);
        let outer = self.path.set_null_ply(Some(passed.ply));
        let value = -self.search::<false>(&passed, depth - reduction, -beta, 1 - beta)?;
        self.path.set_null_ply(outer);
        Ok((value >= beta).then_some(if value >= value::FORFEIT { beta } else { value }))
    }

    /// The node's value, and the move that raised alpha if one did.
    #[inline(always)]
    fn search_moves<const PV: bool>(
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
            if !self.exhaustive && !value::is_loss(best_value) {
                let late_moves = Self::TUNING.late_moves + depth * depth;
                if !PV && number > late_moves << i32::from(outlook.improving) {
                    picker.skip_quiets();
                }
                if Self::is_hopeless(node, outlook, candidate, depth, alpha) {
                    continue;
                }
            }

            let next_depth = depth - 1 + self.extension(node, outlook, candidate, depth)?;
            let reduction = self.reduction::<PV>(outlook, candidate, depth);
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
                    self.learn_from_cutoff(node, candidate, &failed_quiets, depth);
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
    fn assess(node: &Node<R>, mv: Move, number: i32, history: i32) -> Candidate {
        let (board, piece) = (&node.board, node.board.mover(mv));
        let is_quiet = board.piece_at(mv.to()).is_none();
        let reach =
            Board::<R>::attacks(piece.promoted_if(mv.promotes()), mv.to(), board.occupied());
        // Discovered checks are too rare to be worth the test.
        let gives_check = reach.intersects(board.crown(!board.turn()));

        Candidate { mv, number, is_quiet, gives_check, history }
    }

    /// Futility pruning, and pruning of moves that hang material.
    #[inline(always)]
    fn is_hopeless(
        node: &Node<R>,
        outlook: &Outlook<R>,
        candidate: Candidate,
        depth: i32,
        alpha: Value,
    ) -> bool {
        if depth > 6 {
            return false;
        }
        let is_tame = candidate.is_quiet && !candidate.gives_check && !candidate.mv.promotes();
        let best_hope =
            |eval| eval + Self::TUNING.futility_margin * depth + candidate.history / 128;
        if is_tame && outlook.eval.is_some_and(|eval| best_hope(eval) <= alpha) {
            return true;
        }
        // A check may be worth a sacrifice.
        let allowance = Self::TUNING.exchange_margin * depth * if is_tame { 1 } else { 2 };
        outlook.threats.attacked.contains(candidate.mv.to())
            && !exchange::gains_at_least(&node.board, candidate.mv, -allowance)
    }

    #[inline(always)]
    fn extension(
        &mut self,
        node: &Node<R>,
        outlook: &Outlook<R>,
        candidate: Candidate,
        depth: i32,
    ) -> Result<i32, Halted> {
        // Drops can keep up checks for ever, so extensions end at twice the root's depth.
        if self.exhaustive || node.ply as i32 + depth >= 2 * self.root_depth {
            return Ok(0);
        }
        if depth >= Self::TUNING.singular_depth
            && self.is_singular(node, outlook, candidate.mv, depth)?
        {
            return Ok(1);
        }
        let is_sound = || exchange::gains_at_least(&node.board, candidate.mv, 0);
        Ok((candidate.gives_check && candidate.number <= 2 && is_sound()).into())
    }

    /// Whether `mv` is the remembered move, and a shallow search finds no other nearly as good.
    #[inline(never)]
    fn is_singular(
        &mut self,
        node: &Node<R>,
        outlook: &Outlook<R>,
        mv: Move,
        depth: i32,
    ) -> Result<bool, Halted> {
        let is_reliable = |entry: &Entry| {
            entry.bound != Bound::Upper && entry.depth + 3 >= depth && !value::is_mate(entry.value)
        };
        let Some(entry) =
            outlook.entry.filter(|entry| entry.best == Some(mv) && is_reliable(entry))
        else {
            return Ok(false);
        };
        let (bar, others) = (entry.value - 6 * depth, Outlook { excluded: Some(mv), ..*outlook });
        let (value, _) =
            self.search_moves::<false>(node, &others, (depth - 1) / 2, bar - 1, bar)?;
        Ok(value < bar)
    }

    /// How much less deeply a late move is searched at first.
    #[inline(always)]
    fn reduction<const PV: bool>(
        &self,
        outlook: &Outlook<R>,
        candidate: Candidate,
        depth: i32,
    ) -> i32 {
        if depth < 3 || candidate.number == 1 || self.exhaustive {
            return 0;
        }
        let lateness = log_times_32(depth) * log_times_32(candidate.number);
        let in_1024ths = 768 + lateness * Self::TUNING.reduction / 1024 - candidate.history / 8;
        let is_forcing = !candidate.is_quiet || candidate.gives_check;
        let plies = in_1024ths / 1024 + i32::from(!outlook.improving)
            - i32::from(PV)
            - i32::from(is_forcing);
        plies.clamp(0, depth - 2)
    }

    #[inline(always)]
    fn learn_from_cutoff(&mut self, node: &Node<R>, best: Candidate, failed: &[Move], depth: i32) {
        if !best.is_quiet {
            return;
        }
        self.frames[node.ply].killer = Some(best.mv);
        let bonus = (120 * depth - 60).min(1200);
        self.history.reward::<R>(node.context, node.board.mover(best.mv), best.mv, bonus);
        for &mv in failed {
            self.history.reward::<R>(node.context, node.board.mover(mv), mv, -bonus);
        }
    }
}
