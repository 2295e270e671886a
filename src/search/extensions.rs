//! Which moves are searched more deeply, and which less.

use super::node::{Candidate, NodeInfo};
use super::see;
use super::transposition_table::{Bound, Entry};
use super::tuning::log_times_32;
use super::value::{self, Value};
use super::worker::{Halted, Node, Worker};
use crate::eval::Evaluated;
use crate::types::Move;

impl<R: Evaluated> Worker<'_, R> {
    /// The singular extension and the check extension.
    #[inline(always)]
    pub fn extension(
        &mut self,
        node: &Node<R>,
        info: &NodeInfo<R>,
        candidate: Candidate,
        depth: i32,
    ) -> Result<i32, Halted> {
        // Drops can keep up checks for ever, so extensions end at twice the root's depth.
        if self.exhaustive || node.ply as i32 + depth >= 2 * self.root_depth {
            return Ok(0);
        }
        if self.tuning().has_singular_extension
            && depth >= self.margins().singular_depth
            && let Some(lead) = self.singular_lead(node, info, candidate.mv, depth)?
        {
            return Ok(1 + i32::from(!info.is_pv && lead > self.margins().double_extension_margin));
        }
        let is_early = candidate.number <= self.margins().check_extension_moves;
        let is_sound = || see::gains_at_least(&node.board, candidate.mv, 0);
        Ok((candidate.gives_check && is_early && is_sound()).into())
    }

    /// If `mv` is the TT move and a shallow search finds no other nearly as good, by how much more
    /// they fall short.
    #[inline(always)]
    fn singular_lead(
        &mut self,
        node: &Node<R>,
        info: &NodeInfo<R>,
        mv: Move,
        depth: i32,
    ) -> Result<Option<Value>, Halted> {
        let is_reliable = |entry: &Entry| {
            entry.bound != Bound::Upper
                && entry.depth + self.margins().singular_tt_plies >= depth
                && !value::is_mate(entry.value)
        };
        let Some(entry) = info.entry.filter(|entry| entry.best == Some(mv) && is_reliable(entry))
        else {
            return Ok(None);
        };
        let singular_beta = entry.value - self.margins().singular_margin * depth;
        let others = NodeInfo { is_pv: false, excluded: Some(mv), ..*info };
        let (value, _) =
            self.search_moves(node, &others, (depth - 1) / 2, singular_beta - 1, singular_beta)?;
        Ok((value < singular_beta).then_some(singular_beta - value))
    }

    /// How much less deeply a late move is searched at first.
    #[inline(always)]
    pub fn late_move_reduction(&self, info: &NodeInfo<R>, candidate: Candidate, depth: i32) -> i32 {
        let margins = self.margins();
        if depth < margins.lmr_depth || candidate.number == 1 || self.exhaustive {
            return 0;
        }
        let lateness = log_times_32(depth) * log_times_32(candidate.number);
        let in_1024ths = margins.lmr_base + lateness * margins.lmr_scale / 1024
            - candidate.history * margins.lmr_history_weight / 1024;
        let is_forcing = candidate.is_quiet && candidate.gives_check;
        let plies = in_1024ths / 1024 + i32::from(!info.improving)
            - i32::from(info.is_pv)
            - i32::from(is_forcing);
        plies.min(depth - margins.lmr_least_depth).max(0)
    }
}
