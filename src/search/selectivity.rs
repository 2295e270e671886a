//! What is pruned, what is searched less deeply, and what more.
//!
//! Nothing here invents a mate: pruning never returns one, and moves are left out only after one
//! has been found that does not lose. So a mate that reaches the root is a forced one.

use super::exchange;
use super::hash_table::{Bound, Entry};
use super::history::Arrival;
use super::tuning::log_times_32;
use super::value::{self, Value};
use super::worker::{Halted, Node, Worker};
use crate::position::{Board, Threats};
use crate::types::Move;
use crate::variant::Rules;

/// What is known of a node before its moves are searched.
pub struct Outlook<'a, R: Rules> {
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

impl<R: Rules> Worker<'_, R> {
    /// Reverse futility pruning, and the null move: is the mover above beta even after a pass?
    #[inline(always)]
    pub fn stand_above(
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

    /// Razoring: whether only a capture is likely to bring the mover up to beta.
    #[inline(always)]
    pub fn is_far_below(&self, eval: Option<Value>, depth: i32, beta: Value) -> bool {
        let (Some(eval), Some(margin)) = (eval, Self::TUNING.razoring_margin) else { return false };
        depth <= 3 && eval + margin * depth < beta && !self.exhaustive && !value::is_mate(beta)
    }

    #[inline(always)]
    pub fn assess(node: &Node<R>, mv: Move, number: i32, history: i32) -> Candidate {
        let (board, piece) = (&node.board, node.board.mover(mv));
        let is_quiet = board.piece_at(mv.to()).is_none();
        let reach =
            Board::<R>::attacks(piece.promoted_if(mv.promotes()), mv.to(), board.occupied());
        // Discovered checks are too rare to be worth the test.
        let gives_check = reach.intersects(board.crown(!board.turn()));

        Candidate { mv, number, is_quiet, gives_check, history }
    }

    /// Pruning of moves that have always failed, that cannot reach alpha, or that hang material.
    #[inline(always)]
    pub fn is_hopeless(
        node: &Node<R>,
        outlook: &Outlook<R>,
        candidate: Candidate,
        depth: i32,
        reduction: i32,
        alpha: Value,
    ) -> bool {
        let tuning = &Self::TUNING;
        let likely_depth = if tuning.prunes_by_reduced_depth { depth - reduction } else { depth };
        if likely_depth > 6 {
            return false;
        }
        let is_tame = candidate.is_quiet && !candidate.gives_check && !candidate.mv.promotes();
        let has_failed = |margin| candidate.history + margin * depth < 0;
        let is_futile =
            |eval| eval + tuning.futility_margin * likely_depth + candidate.history / 128 <= alpha;
        if is_tame
            && (tuning.history_margin.is_some_and(has_failed)
                || outlook.eval.is_some_and(is_futile))
        {
            return true;
        }
        let allowance = if is_tame {
            tuning.exchange_margin * likely_depth
        } else {
            tuning.sacrifice_margin * depth
        };
        outlook.threats.attacked.contains(candidate.mv.to())
            && !exchange::gains_at_least(&node.board, candidate.mv, -allowance)
    }

    #[inline(always)]
    pub fn extension(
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
    pub fn reduction<const PV: bool>(
        &self,
        outlook: &Outlook<R>,
        candidate: Candidate,
        depth: i32,
    ) -> i32 {
        if depth < 3 || candidate.number == 1 || self.exhaustive {
            return 0;
        }
        let lateness = log_times_32(depth) * log_times_32(candidate.number);
        let in_1024ths = Self::TUNING.least_reduction + lateness * Self::TUNING.reduction / 1024
            - candidate.history / 8;
        let is_forcing = !candidate.is_quiet || candidate.gives_check;
        let plies = in_1024ths / 1024 + i32::from(!outlook.improving)
            - i32::from(PV)
            - i32::from(is_forcing);
        plies.clamp(0, depth - 2)
    }
}
