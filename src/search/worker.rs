//! One thread's state during a search, and the steps that every kind of node shares.

use std::marker::PhantomData;

use super::hash_table::{Entry, HashTable};
use super::history::{Arrival, Context, History};
use super::path::Path;
use super::team::Team;
use super::tuning::Tuning;
use super::value::{self, DRAW, MAX_PLY, Value};
use crate::eval::network::{Accumulators, Evaluator};
use crate::eval::small::Tally;
use crate::position::{Board, Threats};
use crate::types::Move;
use crate::variant::Rules;

/// The search was told to end, or another thread has completed the iteration, so the value being
/// computed is of no use.
#[derive(Clone, Copy, Debug)]
pub struct Halted;

pub type Searched = Result<Value, Halted>;

/// What one thread keeps from move to move of a game.
pub struct Notebook {
    history: History,
    /// For nodes near the leaves. It fits the core's own cache, while a look into the shared
    /// table takes as long as searching such a node.
    table: HashTable,
    accumulators: Accumulators,
}

impl Notebook {
    pub fn clear(&mut self) {
        self.history.clear();
        self.table.clear();
    }
}

impl Default for Notebook {
    fn default() -> Self {
        let table = HashTable::new(512 << 10).expect("there is room for a small table");
        Self { history: History::default(), table, accumulators: Accumulators::default() }
    }
}

/// A position in the tree.
#[derive(Clone, Copy)]
pub struct Node<R: Rules> {
    pub board: Board<R>,
    pub tally: Tally,
    pub ply: usize,
    pub context: Context,
}

/// What a ply leaves for its siblings and descendants.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// `None` in check.
    pub eval: Option<Value>,
    pub killer: Option<Move>,
}

pub struct Worker<'a, R: Rules> {
    pub team: &'a Team<'a>,
    pub history: &'a mut History,
    leaf_table: &'a HashTable,
    /// `None` on 3x4.
    evaluator: Option<Evaluator<'a>>,
    pub path: Path<'a>,
    pub frames: [Frame; MAX_PLY + 2],
    /// The best line from each ply, last move first.
    pub lines: [Vec<Move>; MAX_PLY + 2],
    pub root_depth: i32,
    pub selective_depth: usize,
    /// Whether to prune and reduce nothing, so that no shorter mate can be missed.
    pub exhaustive: bool,
    /// The moves made since the last poll, and after how many the next one is due.
    unreported_nodes: u64,
    poll_after: u64,
    rules: PhantomData<R>,
}

impl<'a, R: Rules> Worker<'a, R> {
    pub const TUNING: Tuning = Tuning::of(R::SPEC);

    /// Well under a millisecond on any board.
    const POLL_INTERVAL: u64 = if R::SPEC.has_try() { 2048 } else { 256 };

    /// However early the search is stopped, the first iteration may take this many nodes.
    const GRACE_NODES: u64 = 2000;

    pub fn new(team: &'a Team<'a>, notebook: &'a mut Notebook) -> Self {
        let Notebook { history, table, accumulators } = notebook;
        let network = team.task.networks.get(R::SPEC.geometry);
        history.prepare::<R>();
        table.start_search();
        let shares_leaves = team.has_helpers && Self::TUNING.team_shares_leaves;
        Self {
            team,
            history,
            leaf_table: if shares_leaves { team.table } else { table },
            evaluator: network.map(|network| Evaluator::new(network, accumulators)),
            path: Path::new(&team.brink),
            frames: [Frame::default(); MAX_PLY + 2],
            lines: [const { Vec::new() }; MAX_PLY + 2],
            root_depth: 0,
            selective_depth: 0,
            exhaustive: false,
            unreported_nodes: 0,
            poll_after: 0,
            rules: PhantomData,
        }
    }

    /// Makes a move, which is what counts as a node. `child` starts as a copy of `node`: returning
    /// a new one would copy what has just been written, which stalls the processor.
    #[inline(always)]
    pub fn make(&mut self, node: &Node<R>, mv: Move, child: &mut Node<R>) -> Result<(), Halted> {
        if self.unreported_nodes >= self.poll_after {
            self.poll()?;
        }
        self.unreported_nodes += 1;
        child.tally = node.tally.after(&node.board, mv);
        child.ply = node.ply + 1;
        child.context = [Arrival::new::<R>(node.board.mover(mv), mv), node.context[0]];
        child.board.play(mv);
        Ok(())
    }

    /// The value of `board` for its mover, without looking ahead.
    #[inline(always)]
    pub fn evaluate(&mut self, board: &Board<R>, tally: Tally, threats: &Threats<R>) -> Value {
        if R::SPEC.has_try() {
            return tally.evaluate(board, threats);
        }
        self.evaluator.as_mut().expect("the larger boards have networks").evaluate(board)
    }

    /// The node's evaluation, or `None` in check. A network's is dear enough to take from `entry`.
    #[inline(always)]
    pub fn appraise(
        &mut self,
        node: &Node<R>,
        threats: &Threats<R>,
        entry: Option<Entry>,
    ) -> Option<Value> {
        match entry {
            _ if threats.in_check() => None,
            Some(entry) if !R::SPEC.has_try() => Some(entry.eval),
            _ => Some(self.evaluate(&node.board, node.tally, threats)),
        }
    }

    /// Adds this thread's nodes to the team's, and returns the total.
    pub fn report_nodes(&mut self) -> u64 {
        let nodes = std::mem::take(&mut self.unreported_nodes);
        self.poll_after = self.poll_after.saturating_sub(nodes);
        self.team.nodes.add(nodes)
    }

    #[cold]
    pub fn poll(&mut self) -> Result<(), Halted> {
        let nodes = self.report_nodes();
        let nodes_left =
            self.team.task.limits.nodes.map_or(u64::MAX, |most| most.saturating_sub(nodes));
        self.poll_after = nodes_left.min(Self::POLL_INTERVAL);
        let is_in_grace = self.root_depth == 1 && nodes < Self::GRACE_NODES;
        let is_overtaken = self.team.progress.has_reached(self.root_depth as u32);
        if is_overtaken || !is_in_grace && (nodes_left == 0 || self.team.must_halt()) {
            Err(Halted)
        } else {
            Ok(())
        }
    }

    /// The value of a node that needs no search: the game is over, or a move ends it.
    #[inline(always)]
    pub fn settle(&mut self, node: &Node<R>, threats: &Threats<R>) -> Option<Value> {
        let Node { board, ply, .. } = node;
        let is_checked = !R::SPEC.has_try() && threats.in_check();
        if let Some(value) = self.path.visit(*ply, board.key(), is_checked, !self.exhaustive) {
            return Some(value);
        }
        if *ply >= self.team.horizon {
            let is_mated = is_checked && !board.can_move(threats);
            return Some(if is_mated { value::loss_at(*ply) } else { DRAW });
        }
        let wins_at_once = if R::SPEC.has_try() {
            has_safe_try(board, threats)
        } else {
            board.wins_by_entering(self.team.task.entering_king, threats)
        };
        wins_at_once.then_some(value::win_at(ply + 1))
    }

    /// A quick test that finds most mates. On 3x4 the search is quicker still.
    #[inline(always)]
    pub fn has_mate_in_one(&self, node: &Node<R>, threats: &Threats<R>) -> bool {
        !R::SPEC.has_try() && !threats.in_check() && node.board.mate_in_one(threats).is_some()
    }

    /// The value of a node without a safe move.
    #[inline]
    pub fn cornered(&self, node: &Node<R>) -> Value {
        // On 3x4 the loser still moves, and the lion is taken.
        let walks_into_capture = R::SPEC.has_try() && node.board.can_move(&Threats::IGNORED);
        let end = node.ply + if walks_into_capture { 2 } else { 0 };
        if end > self.team.horizon { DRAW } else { value::loss_at(end) }
    }

    #[inline(always)]
    pub fn prefetch(&self, node: &Node<R>, depth: i32) {
        self.table_for(depth).prefetch(self.table_key(node));
    }

    #[inline(always)]
    pub fn probe(&self, node: &Node<R>, depth: i32) -> Option<Entry> {
        let probe = |table: &HashTable| table.probe(self.table_key(node), node.ply);
        // A node that has just outgrown the leaves' table left its best move there.
        let has_outgrown = (1..=2).contains(&(depth - Self::TUNING.leaf_depth));
        let entry = match probe(self.table_for(depth)) {
            None if has_outgrown => probe(self.leaf_table)?,
            entry => entry?,
        };
        // The move limit may come before a remembered mate.
        value::mate_ply(entry.value).is_none_or(|ply| ply <= self.team.horizon).then_some(entry)
    }

    /// Whether `entry` answers a search of `depth` with a null window below `beta`.
    #[inline(always)]
    pub fn is_answered_by(&self, entry: &Entry, depth: i32, beta: Value) -> bool {
        let is_deep_enough = entry.depth >= depth && (entry.exhaustive || !self.exhaustive);
        // A mate that has been found holds at any depth. That there is no quicker one does not.
        entry.is_at_least(beta) && (is_deep_enough || value::is_win(entry.value))
            || entry.is_at_most(beta - 1) && (is_deep_enough || value::is_loss(entry.value))
    }

    #[inline(always)]
    pub fn store(&self, node: &Node<R>, entry: Entry) {
        self.table_for(entry.depth).store(self.table_key(node), node.ply, entry);
    }

    pub fn start_line(&mut self, ply: usize) {
        self.lines[ply].clear();
        self.selective_depth = self.selective_depth.max(ply);
    }

    /// Makes `mv`, and the best line after it, the best line from `ply`.
    pub fn extend_line(&mut self, ply: usize, mv: Move) {
        self.lines.swap(ply, ply + 1);
        self.lines[ply].push(mv);
    }

    #[inline(always)]
    fn table_for(&self, depth: i32) -> &HashTable {
        if depth <= Self::TUNING.leaf_depth { self.leaf_table } else { self.team.table }
    }

    #[inline(always)]
    fn table_key(&self, node: &Node<R>) -> u64 {
        node.board.key() ^ self.team.salt
    }
}

#[inline(always)]
fn has_safe_try<R: Rules>(board: &Board<R>, threats: &Threats<R>) -> bool {
    let us = board.turn();
    board.king_ring(us).intersects(R::tables().far_rank[us] & !board.side(us) & !threats.attacked)
}
