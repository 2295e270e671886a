//! One thread's state during a search, and the steps that every kind of node shares.

use super::correction::Corrections;
use super::history::{Context, History, PieceTo, Slots};
use super::margins::Margins;
use super::mate::Scout;
use super::repetition::RepetitionPath;
use super::task::SharedState;
use super::transposition_table::{Entry, TranspositionTable};
use super::tuning::Tuning;
use super::value::{self, FORFEIT, MAX_PLY, Value};
use crate::eval::{AnyEvaluator, AnyNetwork, Evaluated, Evaluator, State};
use crate::position::{Board, Threats, key_with_clock};
use crate::types::Move;
use crate::variant::Variant;

/// The search was told to end, or another thread has completed the iteration, so the value being
/// computed is of no use.
#[derive(Clone, Copy, Debug)]
pub struct Halted;

/// With fewer quiet plies left than this, their number is part of a position's key in the table.
/// With more it seldom matters, and would only hide transpositions.
const NEAR_QUIET_LIMIT: u16 = 24;

pub type Searched = Result<Value, Halted>;

/// What one thread keeps from move to move of a game.
#[derive(Default)]
pub struct ThreadData {
    history: History,
    corrections: Corrections,
    /// For nodes near the leaves on 3x4. It fits the core's own cache, while a look into the shared
    /// table takes as long as searching such a node.
    leaf_table: Option<TranspositionTable>,
    /// With the game and the key of the network that it was made for.
    evaluator: Option<((Variant, Option<u32>), AnyEvaluator)>,
    scout: Scout,
}

impl ThreadData {
    pub fn clear(&mut self) {
        self.history.clear();
        self.corrections.clear();
        self.leaf_table.iter().for_each(TranspositionTable::clear);
        self.scout.forget();
    }
}

/// A position in the tree.
#[derive(Clone, Copy)]
pub struct Node<R: Evaluated> {
    pub board: Board<R>,
    pub state: State<R>,
    pub ply: usize,
    pub context: Context,
}

impl<R: Evaluated> Node<R> {
    /// Those of one of its quiet moves.
    #[inline(always)]
    pub fn slots(&self, threats: &Threats<R>, mv: Move) -> Slots {
        Slots::new(self.board.ruleset(), self.context, threats.attacked, self.board.mover(mv), mv)
    }
}

/// What a ply leaves for its siblings and descendants.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// `None` in check.
    pub eval: Option<Value>,
    pub killer: Option<Move>,
    /// How many nodes of this ply have failed high since their grandparent began.
    pub cutoffs: i32,
    /// By how much the move that is being searched was reduced.
    pub reduction: i32,
    /// That move, if it is a quiet one.
    pub quiet: Option<Quiet>,
}

#[derive(Clone, Copy)]
pub struct Quiet {
    pub slots: Slots,
    /// Counted from 1.
    pub number: i32,
}

pub struct Worker<'a, R: Evaluated> {
    pub shared: &'a SharedState<'a>,
    pub history: &'a mut History,
    pub corrections: &'a mut Corrections,
    leaf_table: &'a TranspositionTable,
    pub evaluator: &'a mut R::Evaluator,
    pub scout: &'a mut Scout,
    pub path: RepetitionPath<'a>,
    pub frames: [Frame; MAX_PLY + 2],
    /// The best line from each ply, last move first.
    pub lines: [Vec<Move>; MAX_PLY + 2],
    pub root_depth: i32,
    pub selective_depth: usize,
    /// Whether to prune and reduce nothing, so that no shorter mate can be missed.
    pub exhaustive: bool,
    /// The count of [`Worker::own_nodes`] at which the current quiescence search must wind up.
    pub quiescence_deadline: u64,
    /// The moves made since the last poll, and after how many the next one is due.
    unreported_nodes: u64,
    poll_after: u64,
    reported_nodes: u64,
    ruleset: R,
    margins: Margins,
}

impl<'a, R: Evaluated> Worker<'a, R> {
    /// However early the search is stopped, the first iteration may take this many nodes.
    const GRACE_NODES: u64 = 2000;

    /// `None` if the search for `R` is not compiled with this kind of evaluator.
    pub fn new(ruleset: R, shared: &'a SharedState<'a>, data: &'a mut ThreadData) -> Option<Self> {
        let ThreadData { history, corrections, leaf_table, evaluator, scout } = data;
        let (game, network) = (shared.task.game.variant(), shared.network);
        let source = (game, network.map(AnyNetwork::key));
        evaluator.take_if(|(earlier, _)| *earlier != source);
        let (_, evaluator) =
            evaluator.get_or_insert_with(|| (source, AnyEvaluator::new(game, network)));
        let evaluator = R::downcast(evaluator)?;
        let margins = shared.task.margins.apply(ruleset.twin());
        history.prepare(ruleset, game, &margins);
        corrections.prepare(shared.setting);
        let leaf_table = if Tuning::of(ruleset).leaf_depth.is_some() {
            let new = || TranspositionTable::new(512 << 10).expect("there is room for it");
            let table = leaf_table.get_or_insert_with(new);
            table.start_search();
            table
        } else {
            shared.table
        };
        Some(Self {
            shared,
            history,
            corrections,
            leaf_table,
            evaluator,
            scout,
            path: RepetitionPath::new(&shared.game_history),
            frames: [Frame::default(); MAX_PLY + 2],
            lines: [const { Vec::new() }; MAX_PLY + 2],
            root_depth: 0,
            selective_depth: 0,
            exhaustive: false,
            quiescence_deadline: 0,
            unreported_nodes: 0,
            poll_after: 0,
            reported_nodes: 0,
            ruleset,
            margins,
        })
    }

    #[inline(always)]
    pub fn tuning(&self) -> Tuning {
        Tuning::of(self.ruleset)
    }

    #[inline(always)]
    pub fn margins(&self) -> &Margins {
        self.margins.folded::<R>()
    }

    /// Makes a move, which is what counts as a node. `child` starts as a copy of `node`: returning
    /// a new one would copy what has just been written, which stalls the processor.
    #[inline(always)]
    pub fn make(&mut self, node: &Node<R>, mv: Move, child: &mut Node<R>) -> Result<(), Halted> {
        if self.unreported_nodes >= self.poll_after {
            self.poll()?;
        }
        self.unreported_nodes += 1;
        child.state = R::Evaluator::after(node.state, &node.board, mv);
        child.ply = node.ply + 1;
        child.context = [PieceTo::new(self.ruleset, node.board.mover(mv), mv), node.context[0]];
        child.board.play(mv);
        Ok(())
    }

    /// The node's evaluation, or `None` in check.
    #[inline(always)]
    pub fn static_eval(
        &mut self,
        node: &Node<R>,
        threats: &Threats<R>,
        entry: Option<Entry>,
    ) -> Option<Value> {
        match entry {
            _ if threats.in_check() => None,
            Some(entry) if self.tuning().reuses_tt_eval => Some(entry.eval),
            _ => Some(self.evaluator.evaluate(&node.board, node.state, threats)),
        }
    }

    /// The evaluation, with what searches have shown it to overlook in positions like this one.
    #[inline(always)]
    pub fn corrected(&self, node: &Node<R>, eval: Option<Value>) -> Option<Value> {
        let most = self.margins().correction;
        match eval {
            Some(eval) if self.tuning().learns_from_values => {
                Some(eval + self.corrections.of(&node.board, node.context, most))
            }
            _ => eval,
        }
    }

    /// What the move that led here has added to its player's evaluation, if neither node is in check.
    #[inline(always)]
    pub fn last_move_gain(&self, node: &Node<R>, eval: Option<Value>) -> Option<Value> {
        Some(self.margins().tempo - eval? - self.frames[node.ply - 1].eval?)
    }

    /// The moves that this thread has made.
    pub fn own_nodes(&self) -> u64 {
        self.reported_nodes + self.unreported_nodes
    }

    /// Adds this thread's nodes to those of all threads, and returns the total.
    pub fn report_nodes(&mut self) -> u64 {
        let nodes = std::mem::take(&mut self.unreported_nodes);
        self.poll_after = self.poll_after.saturating_sub(nodes);
        self.reported_nodes += nodes;
        self.shared.nodes.add(nodes)
    }

    #[cold]
    pub fn poll(&mut self) -> Result<(), Halted> {
        let nodes = self.report_nodes();
        let nodes_left =
            self.shared.task.limits.nodes.map_or(u64::MAX, |most| most.saturating_sub(nodes));
        self.poll_after = nodes_left.min(self.tuning().poll_interval);
        let is_in_grace = self.root_depth == 1 && nodes < Self::GRACE_NODES;
        let is_overtaken = self.shared.progress.has_reached(self.root_depth as u32);
        if is_overtaken || !is_in_grace && (nodes_left == 0 || self.shared.must_halt()) {
            Err(Halted)
        } else {
            Ok(())
        }
    }

    /// With one table, an entry is asked for as soon as its move is picked, since it comes from
    /// memory. The key lacks any count of checks or quiet moves, which seldom costs a miss.
    #[inline(always)]
    pub fn prefetch_early(&self, node: &Node<R>, mv: Move) {
        if self.tuning().leaf_depth.is_none() {
            let changes = node.board.key_changes(mv).into_iter();
            let key = changes.fold(node.board.key(), u64::wrapping_add);
            self.shared.table.prefetch(key ^ self.shared.salt);
        }
    }

    /// With two tables, that must wait until the child's depth is known.
    #[inline(always)]
    pub fn prefetch_late(&self, child: &Node<R>, depth: i32) {
        if self.tuning().leaf_depth.is_some() {
            self.table_for(depth).prefetch(self.table_key(child));
        }
    }

    #[inline(always)]
    pub fn probe(&self, node: &Node<R>, depth: i32) -> Option<Entry> {
        let probe = |table: &TranspositionTable| table.probe(self.table_key(node), node.ply);
        // A node that has just outgrown the leaves' table left its best move there.
        let has_outgrown =
            self.tuning().leaf_depth.is_some_and(|leaf| (1..=2).contains(&(depth - leaf)));
        let entry = match probe(self.table_for(depth)) {
            None if has_outgrown => probe(self.leaf_table)?,
            entry => entry?,
        };
        // The move limit may come before a stored mate, and so may the limit of quiet moves if
        // the key leaves that out.
        let uncounted = node.board.quiet_plies_left().filter(|&left| left >= NEAR_QUIET_LIMIT);
        let is_in_time = |end: usize| {
            end + usize::from(node.board.rules().try_must_last()) <= self.shared.horizon
                && uncounted.is_none_or(|left| end < node.ply + usize::from(left))
        };
        value::mate_ply(entry.value).is_none_or(is_in_time).then_some(entry)
    }

    /// Whether `entry` answers a search of `depth` with a null window below `beta`.
    #[inline(always)]
    pub fn is_tt_cutoff(&self, entry: &Entry, depth: i32, beta: Value) -> bool {
        let is_deep_enough = entry.depth >= depth && (entry.exhaustive || !self.exhaustive);
        // A forfeit belongs to the path on which it was found.
        let is_deep_enough = is_deep_enough && entry.value.abs() != FORFEIT;
        // A mate that has been found holds at any depth. That there is no quicker one does not.
        entry.is_at_least(beta) && (is_deep_enough || value::is_win(entry.value))
            || entry.is_at_most(beta - 1) && (is_deep_enough || value::is_loss(entry.value))
    }

    #[inline(always)]
    pub fn store(&self, node: &Node<R>, entry: Entry) {
        self.table_for(entry.depth).store(self.table_key(node), node.ply, entry);
    }

    /// Forgets what earlier nodes have left in the frames that a node at `ply` will read.
    #[inline(always)]
    pub fn enter_frame(&mut self, ply: usize, eval: Option<Value>) {
        self.frames[ply] = Frame { eval, quiet: None, ..self.frames[ply] };
        self.frames[ply + 1].killer = None;
        self.frames[ply + 2].cutoffs = 0;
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
    fn table_for(&self, depth: i32) -> &TranspositionTable {
        let is_leaf = self.tuning().leaf_depth.is_some_and(|leaf| depth <= leaf);
        if is_leaf { self.leaf_table } else { self.shared.table }
    }

    #[inline(always)]
    fn table_key(&self, node: &Node<R>) -> u64 {
        let counted = node.board.quiet_plies_left().filter(|&left| left < NEAR_QUIET_LIMIT);
        key_with_clock(node.board.key(), counted.unwrap_or(0)) ^ self.shared.salt
    }
}
