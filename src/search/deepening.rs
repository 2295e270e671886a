//! Iterative deepening: the root is searched ever deeper, each time in a window around its last value.

use super::Report;
use super::history::Context;
use super::margins::Margins;
use super::mate_probe::MateProbe;
use super::node::NodeType;
use super::progress::Iteration;
use super::repetition::RepetitionPath;
use super::root::{RootMove, sort_best_first};
use super::transposition_table::Bound;
use super::tuning::log_times_32;
use super::value::{self, INFINITY, MAX_PLY, Value};
use super::worker::{Halted, Node, Searched, Worker};
use crate::eval::{Evaluated, Evaluator};
use crate::position::Board;
use crate::types::Move;

const MAX_DEPTH: u32 = MAX_PLY as u32 - 8;

pub enum Role<'a> {
    /// Reports each iteration but the last, and decides when the move has had its time.
    Leader(&'a mut dyn FnMut(Report)),
    /// Goes on until the leader is done, for the last iteration is the one that needs help most.
    Helper,
}

impl<R: Evaluated> Worker<'_, R> {
    /// Searches until a limit is reached, and returns the final state.
    pub fn deepen(&mut self, board: &Board<R>, role: &mut Role) -> Report {
        let (task, mut board) = (self.shared.task, *board);
        // A referee who plays on past the limit of quiet moves still wants good ones.
        if board.lacks_progress() {
            board.reset_quiet_plies();
        }
        let board = &board;
        let state = R::Evaluator::state(board);
        let root = Node { board: *board, state, ply: 0, context: Context::default() };
        let mut moves: Vec<_> = task.moves.iter().map(|&mv| self.root_move(board, mv)).collect();
        sort_best_first(&mut moves);

        let (mut completed, mut steady_iterations) = (0, 0);
        let mut mate_probe =
            matches!(role, Role::Leader(_)).then(|| MateProbe::new(task)).flatten();
        while completed < MAX_DEPTH {
            let (previous_move, previous_value) = (moves[0].mv(), moves[0].value);
            let Some(depth) = self.reach(completed + 1, &root, &mut moves) else { break };
            completed = depth;
            if let Some(probe) = &mut mate_probe {
                let budget = self.report_nodes() / self.margins().nodes_per_mate_node as u64;
                probe.improve(&mut moves, self.scout, budget);
            }
            steady_iterations =
                if moves[0].mv() == previous_move { steady_iterations + 1 } else { 0 };
            let effort = effort(self.margins(), &moves, steady_iterations, previous_value);
            let is_deep_enough = task.limits.depth.is_some_and(|most| depth >= most);
            if is_deep_enough || self.is_settled(&moves, depth) {
                break;
            }
            match role {
                Role::Leader(_) if task.timer.has_had_enough(effort) => break,
                Role::Leader(on_report) => on_report(self.report(board, &moves, depth)),
                Role::Helper => {}
            }
        }
        // The iteration that was halted may have been another thread's.
        mate_probe.inspect(|probe| probe.put_first(&mut moves));
        self.report(board, &moves, completed.max(1))
    }

    fn root_move(&mut self, board: &Board<R>, mv: Move) -> RootMove {
        let child = board.after(mv);
        let is_checked = child.rules().has_check_rule() && child.in_check();
        let repetition = self.path.visit(1, child.key(), is_checked, false);
        RootMove::new(mv, &child, repetition, || {
            self.evaluator.evaluate(&child, R::Evaluator::state(&child), &child.threats())
        })
    }

    /// Brings `moves` to `depth`, or takes them from a thread that gets there first. Returns the
    /// depth that they then have, or `None` if the search ends before.
    fn reach(&mut self, depth: u32, root: &Node<R>, moves: &mut Vec<RootMove>) -> Option<u32> {
        let shared = self.shared;
        self.root_depth = depth as i32;
        let completed = (shared.task.line_count > 1 && depth > 1).then(|| moves.clone());
        if self.iterate(root, moves).is_ok() {
            if shared.has_helpers {
                let selective_depth = self.selective_depth;
                shared.progress.publish(Iteration { depth, selective_depth, moves: moves.clone() });
            }
            return Some(depth);
        }
        let Some(taken) = shared.progress.at_least(depth) else {
            // Lines of two depths cannot be ranked, so only a new win is worth keeping.
            if let Some(completed) = completed.filter(|_| !value::is_win(moves[0].value)) {
                *moves = completed;
            }
            let line_count = shared.task.line_count.min(moves.len());
            sort_best_first(&mut moves[..line_count]);
            return None;
        };
        (self.selective_depth, *moves) = (taken.selective_depth, taken.moves);
        // The halt has left the path where it was.
        self.path = RepetitionPath::new(&shared.game_history);
        Some(taken.depth)
    }

    /// Finds the best move, then the best of the rest, and so on for each line that is wanted.
    fn iterate(&mut self, root: &Node<R>, moves: &mut [RootMove]) -> Result<(), Halted> {
        self.poll()?;
        self.selective_depth = 1;
        for rank in 0..self.shared.task.line_count.min(moves.len()) {
            let searched = self.resolve(root, &mut moves[rank..]);
            sort_best_first(&mut moves[..=rank]);
            searched?;
        }
        Ok(())
    }

    /// A short mate is searched again in full width, which makes its distance exact.
    fn resolve(&mut self, root: &Node<R>, moves: &mut [RootMove]) -> Result<(), Halted> {
        self.exhaustive = self.is_short_mate(moves[0].value);
        self.aspiration_search(root, moves)?;
        if !self.exhaustive && self.is_short_mate(moves[0].value) {
            self.exhaustive = true;
            self.aspiration_search(root, moves)?;
        }
        Ok(())
    }

    fn is_short_mate(&self, value: Value) -> bool {
        value::mate_ply(value).is_some_and(|plies| plies <= self.tuning().exhaustive_plies)
    }

    /// Widens the window until the value lies inside.
    fn aspiration_search(&mut self, root: &Node<R>, moves: &mut [RootMove]) -> Result<(), Halted> {
        let (guess, mut width) = (moves[0].value, self.margins().aspiration_window);
        let has_guess =
            self.root_depth >= self.margins().aspiration_depth && !value::is_mate(guess);
        let (mut alpha, mut beta) =
            if has_guess { (guess - width, guess + width) } else { (-INFINITY, INFINITY) };
        // A move that keeps failing high will be played anyway, so its exact value can be cheap.
        let most_reduction = self.margins().fail_high_plies.min(self.root_depth / 4);
        let mut reduction = 0;
        loop {
            let value = self.search_root(root, moves, reduction, alpha, beta)?;
            width *= 2;
            let is_wide = value::is_mate(value) || width > self.margins().widest_window;
            (alpha, beta, reduction) = match Bound::of(value, alpha, beta) {
                Bound::Exact => return Ok(()),
                Bound::Upper if is_wide => (-INFINITY, beta, 0),
                Bound::Upper => {
                    let narrowing = (beta - alpha) * self.margins().fail_low_narrowing / 100;
                    (value - width, beta - narrowing, 0)
                }
                Bound::Lower if is_wide => (alpha, INFINITY, 0),
                Bound::Lower => (alpha, value + width, most_reduction.min(reduction + 1)),
            };
        }
    }

    /// The first move is the best known afterwards, even if the search is halted.
    fn search_root(
        &mut self,
        root: &Node<R>,
        moves: &mut [RootMove],
        reduction: i32,
        alpha: Value,
        beta: Value,
    ) -> Searched {
        let before = moves[0].value;
        // To be exact, a search must reach as far as the mate that it would better.
        let known_mate = value::mate_ply(before).filter(|_| self.exhaustive);
        let depth = (self.root_depth - reduction).max(known_mate.unwrap_or(0) as i32) - 1;
        self.search_root_moves(root, moves, depth, alpha, beta).map_err(|untried| {
            withdraw_loss(moves, untried, before);
            Halted
        })
    }

    /// Each move that raises alpha goes to the front. A halt gives the first move that is unfinished.
    fn search_root_moves(
        &mut self,
        root: &Node<R>,
        moves: &mut [RootMove],
        depth: i32,
        mut alpha: Value,
        beta: Value,
    ) -> Result<Value, usize> {
        // A proven win stands. Once it has its whole line, only a quicker one is looked for.
        let mut best_value =
            Some(moves[0].value).filter(|&value| value::is_win(value)).unwrap_or(-INFINITY);
        let is_secured = value::is_win(best_value) && moves[0].reaches_its_mate();
        alpha = alpha.max(best_value - Value::from(!is_secured));
        let mut filter = self
            .shared
            .task
            .root_filter
            .filter(|_| !self.exhaustive)
            .map(|new| new(self.shared.task.game));
        for index in 0..moves.len() {
            if let Some(admits) = filter.as_mut().filter(|_| !value::is_loss(best_value))
                && !moves[index].is_decided
                && !admits(moves[index].mv(), moves[index].value > alpha)
            {
                continue;
            }
            let (mut child, nodes_before) = (*root, self.own_nodes());
            self.make(root, moves[index].mv(), &mut child).or(Err(index))?;
            let searched = if moves[index].is_decided {
                self.lines[1].clear();
                Ok(moves[index].value)
            } else if index == 0 && !is_secured {
                self.search(&child, NodeType::Pv, depth, -beta, -alpha).map(|value| -value)
            } else {
                let reduction = self.root_reduction(index, depth);
                self.scout_child(&child, NodeType::Pv, depth, reduction, alpha, beta)
            };
            let value = searched.or(Err(index))?;
            moves[index].nodes += self.own_nodes() - nodes_before;
            best_value = best_value.max(value);
            if value > alpha {
                alpha = value;
                let best = &mut moves[index];
                best.value = value;
                best.line.truncate(1);
                best.line.extend(self.lines[1].iter().rev());
                moves[..=index].rotate_right(1);
            }
            if value >= beta {
                break;
            }
        }
        Ok(best_value)
    }

    fn root_reduction(&self, index: usize, depth: i32) -> i32 {
        if self.exhaustive || depth < self.margins().lmr_depth {
            return 0;
        }
        let lateness = log_times_32(depth) * log_times_32(index as i32 + 1);
        (lateness * self.margins().root_lmr_scale / 1024 / 1024).min(depth - 1)
    }

    /// Whether more depth cannot change the answer, for a client who wants it soon.
    fn is_settled(&self, moves: &[RootMove], depth: u32) -> bool {
        let task = self.shared.task;
        let is_exact = |best: &RootMove| {
            let is_far_within = |plies| depth as usize >= 2 * plies;
            let is_certain = self.is_short_mate(best.value)
                || value::mate_ply(best.value).is_some_and(is_far_within);
            is_certain && best.reaches_its_mate()
        };
        let is_in_a_hurry = task.ends_at_mate || task.timer.time_left().is_some();
        is_in_a_hurry && moves.iter().take(task.line_count).all(is_exact)
    }

    fn report(&mut self, board: &Board<R>, moves: &[RootMove], depth: u32) -> Report {
        let task = self.shared.task;
        Report {
            depth,
            selective_depth: self.selective_depth as u32,
            lines: moves.iter().take(task.line_count).map(|best| best.to_line(board)).collect(),
            nodes: self.report_nodes(),
            elapsed: task.timer.elapsed(),
            hash_full: self.shared.table.fullness(),
            table_hits: 0,
        }
    }
}

/// A loss that a halted search has found holds only for the moves before `untried`. So the next one
/// takes the lead, at no more than the position's value from `before`.
fn withdraw_loss(moves: &mut [RootMove], untried: usize, before: Value) {
    let found = moves[0].value;
    let may_be_better = |other: &RootMove| !other.is_decided || other.value > found;
    if value::is_loss(found)
        && found < before
        && let Some(offset) = moves[untried..].iter().position(may_be_better)
    {
        let next = &mut moves[untried + offset];
        if !next.is_decided {
            let is_estimate = !value::is_mate(next.value) && !value::is_mate(before);
            next.value = if is_estimate { next.value.min(before) } else { before };
            next.line.truncate(1);
        }
        moves[..=untried + offset].rotate_right(1);
    }
}

/// The percentage of an average move's time after which no iteration should start: less for a
/// move that has long been best or has had most of the nodes, more when the value falls, none when
/// there is no choice.
fn effort(
    margins: &Margins,
    moves: &[RootMove],
    steady_iterations: i32,
    previous_value: Value,
) -> u32 {
    if moves[1..].iter().all(|other| other.is_decided) {
        return 0;
    }
    let fall = (previous_value - moves[0].value).clamp(0, margins.greatest_fall);
    let saving = margins.steady_saving * steady_iterations.min(margins.most_steady_iterations);
    let share = 100 * moves[0].nodes / moves.iter().map(|it| it.nodes).sum::<u64>().max(1);
    let doubt = 100 + (50 - share as i32) * margins.node_share_weight / 100;
    ((margins.fresh_effort - saving + fall / 2).max(0) * margins.pace * doubt / 100 / 100) as u32
}
