//! Which moves are searched more deeply, and which less.

use super::margins::{LARGEST_PARENT_REDUCTION, MANY_CUTOFFS};
use super::node::{Candidate, NodeInfo, NodeType};
use super::see;
use super::transposition_table::{Bound, Entry};
use super::tuning::log_times_32;
use super::value::{self, Value};
use super::worker::{Halted, Node, Worker};
use crate::eval::Evaluated;
use crate::types::Move;

pub enum Extension {
    /// Fewer than none for a TT move that has rivals.
    Plies(i32),
    /// Another move reaches beta too, so the node has this value with no more search.
    MultiCut(Value),
}

impl<R: Evaluated> Worker<'_, R> {
    /// The singular extension, or else the check extension.
    #[inline(always)]
    pub fn extension(
        &mut self,
        node: &Node<R>,
        info: &NodeInfo<R>,
        candidate: Candidate,
        depth: i32,
        beta: Value,
    ) -> Result<Extension, Halted> {
        // Drops can keep up checks for ever, so extensions end at twice the root's depth.
        if self.exhaustive || node.ply as i32 + depth >= 2 * self.root_depth {
            return Ok(Extension::Plies(0));
        }
        if let Some(entry) = info.entry.filter(|it| self.may_be_singular(it, candidate.mv, depth))
            && let Some(extension) = self.singular_extension(node, info, entry, depth, beta)?
        {
            return Ok(extension);
        }
        let is_early = candidate.number <= self.margins().check_extension_moves;
        let is_sound = || see::gains_at_least(&node.board, candidate.mv, 0);
        Ok(Extension::Plies((candidate.gives_check && is_early && is_sound()).into()))
    }

    #[inline(always)]
    fn may_be_singular(&self, entry: &Entry, mv: Move, depth: i32) -> bool {
        self.tuning().has_singular_extension
            && depth >= self.margins().singular_depth
            && entry.best == Some(mv)
            && entry.bound != Bound::Upper
            && entry.depth + self.margins().singular_tt_plies >= depth
            && !value::is_mate(entry.value)
    }

    /// What a shallow search of the other moves says of the TT move, if anything.
    #[inline(always)]
    fn singular_extension(
        &mut self,
        node: &Node<R>,
        info: &NodeInfo<R>,
        entry: Entry,
        depth: i32,
        beta: Value,
    ) -> Result<Option<Extension>, Halted> {
        let singular_beta = entry.value - self.margins().singular_margin * depth;
        let node_type = if info.is_pv() { NodeType::All } else { info.node_type };
        let others = NodeInfo { node_type, excluded: entry.best, ..*info };
        let (alpha, half_depth) = (singular_beta - 1, (depth - 1) / 2);
        let (value, _) = self.search_moves(node, &others, half_depth, alpha, singular_beta)?;
        Ok(if value < singular_beta {
            let is_double = singular_beta - value > self.margins().double_extension_margin;
            Some(Extension::Plies(1 + i32::from(!info.is_pv() && is_double)))
        } else if !info.is_pv() && value >= beta && value::are_estimates(value, beta) {
            Some(Extension::MultiCut(value))
        } else if entry.value >= beta || info.node_type == NodeType::Cut {
            Some(Extension::Plies(-self.margins().negative_extension))
        } else {
            None
        })
    }

    /// A reduction was a guess. Now that the move's `gain` is known, this many plies correct it.
    #[inline(always)]
    pub fn hindsight(&self, node: &Node<R>, gain: Value, depth: i32) -> i32 {
        if !self.tuning().has_hindsight {
            return 0;
        }
        let (reduction, margins) = (self.frames[node.ply - 1].reduction, self.margins());
        i32::from(reduction >= 3 && gain > margins.hindsight_gain)
            - i32::from(reduction >= 2 && depth >= 2 && -gain > margins.hindsight_loss)
    }

    /// Once a move has raised alpha to `value`, the rest need less depth to show that they are worse.
    #[inline(always)]
    pub fn reduction_after_new_best(&self, value: Value, depth: i32) -> i32 {
        let may_reduce = !self.exhaustive && value::is_estimate(value);
        i32::from(may_reduce && (3..=self.margins().new_best_depth).contains(&depth))
    }

    /// How much less deeply a late move is searched at first.
    #[inline(always)]
    pub fn late_move_reduction(
        &self,
        node: &Node<R>,
        info: &NodeInfo<R>,
        candidate: Candidate,
        depth: i32,
    ) -> i32 {
        let margins = self.margins();
        if depth < margins.lmr_depth || candidate.number == 1 || self.exhaustive {
            return 0;
        }
        let lateness = log_times_32(depth) * log_times_32(candidate.number);
        let parent_reduction = self.frames[node.ply - 1].reduction.min(LARGEST_PARENT_REDUCTION);
        let in_1024ths = margins.lmr_base
            + lateness * margins.lmr_scale / 1024
            + margins.lmr_parent_weight * parent_reduction
            - candidate.history * margins.lmr_history_weight / 1024
            - margins.lmr_capture * i32::from(!candidate.is_quiet)
            + margins.lmr_cutoffs * i32::from(self.frames[node.ply + 1].cutoffs >= MANY_CUTOFFS);
        let is_forcing = candidate.is_quiet && candidate.gives_check;
        let plies = in_1024ths / 1024 + i32::from(!info.improving)
            - i32::from(info.is_pv())
            - i32::from(is_forcing);
        plies.min(depth - margins.lmr_least_depth).max(0)
    }
}
