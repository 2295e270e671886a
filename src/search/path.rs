//! The positions that lead to a node, for the repetition rules.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::value::{DRAW, FORFEIT, MAX_PLY, Value};
use crate::position::{Game, Visit};

/// The positions of the game so far that would end it by occurring once more.
pub struct Brink {
    /// For each key, the plies from the first occurrence that counts to the root.
    plies_before_root: HashMap<u64, usize>,
    /// The position before the root, and the root.
    last_visits: [Visit; 2],
}

impl Brink {
    pub fn new(game: &Game) -> Self {
        let (mut counts, mut plies_before_root) = (HashMap::<u64, u32>::new(), HashMap::new());
        for (plies, visit) in game.visits().iter().rev().enumerate() {
            let count = counts.entry(visit.key).or_default();
            *count += 1;
            if *count + 1 == u32::from(game.repetitions()) {
                plies_before_root.insert(visit.key, plies);
            }
        }
        let visit = |back| game.visits().iter().nth_back(back).copied().unwrap_or_default();
        Self { plies_before_root, last_visits: [visit(1), visit(0)] }
    }

    /// A hash of the set. A mate that was proven under one set may not hold under another.
    pub fn key(&self) -> u64 {
        // Keys are sums themselves, so they are scrambled before they are summed again.
        let scramble = |key: &u64| (key ^ key >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.plies_before_root.keys().map(scramble).fold(0, u64::wrapping_add)
    }
}

/// The positions from the root to the current node.
pub struct Path<'a> {
    brink: &'a Brink,
    /// The position at `ply` is at `ply + 1`.
    visits: [Visit; MAX_PLY + 2],
    /// How many keys of the path and the brink end in each index. Mostly none, which ends the test.
    filter: [u8; FILTER_SIZE],
    /// Nothing before the latest null move can be repeated.
    null_ply: Option<usize>,
}

const FILTER_SIZE: usize = 4096;

impl<'a> Path<'a> {
    pub fn new(brink: &'a Brink) -> Self {
        let mut visits = [Visit::default(); MAX_PLY + 2];
        visits[..2].copy_from_slice(&brink.last_visits);
        let mut filter = [0; FILTER_SIZE];
        for key in brink.plies_before_root.keys().chain([&visits[1].key]) {
            filter[*key as usize % FILTER_SIZE] = 1;
        }
        Self { brink, visits, filter, null_ply: None }
    }

    /// Notes the position at `ply`, and returns its value if it is a repetition.
    ///
    /// With `within_tree` the first repetition of the path counts, since whoever chose it can
    /// choose it again. That saves work, but such a draw can hide a mate from another path.
    #[inline(always)]
    pub fn visit(
        &mut self,
        ply: usize,
        key: u64,
        is_checked: bool,
        within_tree: bool,
    ) -> Option<Value> {
        let checks = if is_checked { self.visits[ply - 1].checks + 1 } else { 0 };
        self.visits[ply + 1] = Visit { key, checks };
        if self.filter[key as usize % FILTER_SIZE] == 0 {
            None
        } else {
            self.repetition(ply, within_tree)
        }
    }

    /// Call before searching the moves of a position, and [`Path::leave`] after.
    #[inline(always)]
    pub fn enter(&mut self, key: u64) {
        self.filter[key as usize % FILTER_SIZE] += 1;
    }

    #[inline(always)]
    pub fn leave(&mut self, key: u64) {
        self.filter[key as usize % FILTER_SIZE] -= 1;
    }

    /// Returns the previous setting, to be restored.
    #[inline]
    pub fn set_null_ply(&mut self, ply: Option<usize>) -> Option<usize> {
        std::mem::replace(&mut self.null_ply, ply)
    }

    fn repetition(&self, ply: usize, within_tree: bool) -> Option<Value> {
        let (current, previous) = (self.visits[ply + 1], self.visits[ply]);
        let reach = if within_tree { ply - self.null_ply.unwrap_or(0) } else { 0 };
        let in_tree =
            (4..=reach).step_by(2).find(|back| self.visits[ply + 1 - back].key == current.key);
        let plies = in_tree.or_else(|| {
            let before_root = self.brink.plies_before_root.get(&current.key);
            Some(ply + before_root.filter(|_| self.null_ply.is_none())?)
        })?;
        Some(match current.repetition_result(previous, plies) {
            Ordering::Equal => DRAW,
            Ordering::Greater => FORFEIT,
            Ordering::Less => -FORFEIT,
        })
    }
}
