//! The plies in their order: dense ones while they decide much, and then sparse ones.

use std::sync::{Mutex, PoisonError};

use super::Workers;
use super::frontier::Frontier;
use super::kernel::Kernel;
use super::loss_log::{ANALYSIS_PERCENT, LossLog};
use super::mover::Mover;
use super::plane::Plane;
use super::sparse::Workspace;
use crate::tablebase::layout::Layout;
use crate::tablebase::pieces::RelativeColor;
use crate::variant::Variant;

/// A sparse ply is the cheaper one once fewer than one in so many blocks change.
const SPARSE_RATIO: usize = 5;

/// About how many dense rounds the full games are worth. It serves only to estimate progress.
const EXPECTED_ROUNDS: usize = 30;

/// Each list has an element for each pair of lions. A method that gives `None` was dismissed.
pub struct Analysis<'a, K: Kernel> {
    layout: &'a Layout,
    workers: &'a Workers,
    defender: Mover<'a, K>,
    attacker: Mover<'a, K>,
    /// The positions with the attacker to move that are not known to be won.
    open: Vec<Plane>,
    loss_logs: Vec<LossLog>,
    /// The time so far, as the blocks that dense rounds would have covered in it.
    effort: usize,
}

impl<'a, K: Kernel> Analysis<'a, K> {
    pub fn new(
        kernel: K,
        layout: &'a Layout,
        variant: Variant,
        workers: &'a Workers,
    ) -> Option<Self> {
        let mut movers = workers
            .map(RelativeColor::BOTH, |side| Mover::new(kernel, layout, variant, side, workers))?;
        let (attacker, defender) = (movers.pop()?, movers.pop()?);
        let pairs = 0..layout.lions.len();
        let open = workers.map(pairs.clone(), |pair| Plane::not_won_at_once(layout, pair))?;
        let loss_logs = pairs.map(|_| LossLog::default()).collect();
        Some(Analysis { layout, workers, defender, attacker, open, loss_logs, effort: 0 })
    }

    /// The lost positions.
    pub fn run(mut self) -> Option<Vec<LossLog>> {
        let losses = self.dense_plies()?;
        self.sparse_plies(losses)?;
        Some(self.loss_logs)
    }

    /// Ends with a ply of the defender, and gives its losses.
    fn dense_plies(&mut self) -> Option<Vec<Frontier>> {
        let mut lost: Vec<_> = self.open.iter().map(|_| Plane::empty(self.layout)).collect();
        let scratch = Pool::default();
        let mut is_last = false;
        loop {
            // A frontier is large at first, so only the last ones are kept.
            let tasks = lost.iter_mut().zip(&mut self.loss_logs).enumerate();
            let losses = self.workers.map(tasks, |(pair, (lost, loss_log))| {
                scratch.lend(Frontier::default, |losses| {
                    self.defender.sweep_losses(pair, &self.open, lost, losses);
                    loss_log.record(self.defender.kernel, losses);
                    (losses.len(), is_last.then(|| losses.clone()))
                })
            })?;
            let changed: usize = losses.iter().map(|(blocks, _)| blocks).sum();
            self.report(changed, self.blocks());
            if is_last {
                return losses.into_iter().map(|(_, frontier)| frontier).collect();
            }
            let tasks = self.open.iter_mut().enumerate();
            self.workers.map(tasks, |(pair, open)| self.attacker.sweep_wins(pair, &lost, open))?;
            is_last = changed * SPARSE_RATIO < self.blocks();
        }
    }

    fn sparse_plies(&mut self, mut losses: Vec<Frontier>) -> Option<()> {
        let mut wins = vec![Frontier::default(); losses.len()];
        let (workspaces, layout) = (Pool::default(), self.layout);
        let workspace = || Workspace::new(layout);
        loop {
            let tasks = self.open.iter_mut().zip(&mut wins).enumerate();
            self.workers.map(tasks, |(pair, (open, wins))| {
                workspaces.lend(workspace, |workspace| {
                    self.attacker.trace_wins(pair, &losses, open, wins, workspace);
                });
            })?;
            let changed = wins.iter().map(Frontier::len).sum();
            if changed == 0 {
                return Some(());
            }
            let tasks = losses.iter_mut().zip(&mut self.loss_logs).enumerate();
            self.workers.map(tasks, |(pair, (losses, loss_log))| {
                workspaces.lend(workspace, |workspace| {
                    self.defender.trace_losses(pair, &wins, &self.open, losses, workspace);
                });
                loss_log.record(self.defender.kernel, losses);
            })?;
            self.report(changed, changed * SPARSE_RATIO);
        }
    }

    fn blocks(&self) -> usize {
        self.layout.blocks_per_pair * self.layout.lions.len()
    }

    fn report(&mut self, changed: usize, effort: usize) {
        log::debug!("a round has changed {changed} blocks");
        self.effort += effort;
        let expected = EXPECTED_ROUNDS * self.blocks();
        self.workers.report(ANALYSIS_PERCENT * self.effort.min(expected) / expected);
    }
}

/// Scratch memory that outlasts the threads of a ply.
struct Pool<T>(Mutex<Vec<T>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Pool(Mutex::default())
    }
}

impl<T> Pool<T> {
    fn lend<R>(&self, make: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        let spares = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = spares().pop();
        let mut item = spare.unwrap_or_else(make);
        let result = work(&mut item);
        spares().push(item);
        result
    }
}
