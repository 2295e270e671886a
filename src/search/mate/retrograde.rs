//! Settles a position from which few others can be reached, by retrograde analysis of them all.
//!
//! Alpha-beta cannot prove that there is no win, since play that leads nowhere has no last ply.

use std::collections::{HashMap, VecDeque};

use super::task::{MateAnswer, MateTask};
use crate::position::Position;
use crate::types::{Color, Move, Score};

/// Any forced win that does not rest on a repetition. `should_stop` is told how many positions have
/// been expanded.
pub fn solve_by_enumeration(
    task: MateTask,
    memory_bytes: usize,
    should_stop: &dyn Fn(u64) -> bool,
) -> MateAnswer {
    let attempt = |heeds_clock| {
        let Some(mut graph) = Graph::explore(task, heeds_clock, memory_bytes, should_stop) else {
            return MateAnswer::Unknown;
        };
        graph.propagate(task.game.turn());
        match graph.nodes[0].plies {
            Some(plies @ 1..) if task.plies_left.is_none_or(|left| plies <= left) => {
                MateAnswer::Mate(graph.line())
            }
            _ => MateAnswer::NoMate,
        }
    };
    // The halfmove clock multiplies the positions, and can only take wins away.
    match attempt(false) {
        MateAnswer::Mate(_) if task.game.position().quiet_plies_left().is_some() => attempt(true),
        answer => answer,
    }
}

/// The root is the first node.
struct Graph {
    nodes: Vec<Node>,
}

struct Node {
    position: Position,
    parents: Vec<(usize, Move)>,
    /// The moves that are not yet known to let the attacker win.
    open_moves: usize,
    /// The distance to the attacker's win, once there is one.
    plies: Option<u32>,
    /// The best move, and where it leads.
    next: Option<(Move, usize)>,
}

impl Node {
    fn new(position: Position) -> Self {
        Self { position, parents: Vec::new(), open_moves: 0, plies: None, next: None }
    }
}

impl Graph {
    /// `None` if it is stopped or runs out of memory.
    fn explore(
        task: MateTask,
        heeds_clock: bool,
        memory_bytes: usize,
        should_stop: &dyn Fn(u64) -> bool,
    ) -> Option<Self> {
        let (spent, mut indices) = (task.barred_positions(), HashMap::new());
        let (mut nodes, mut edges) = (vec![Node::new(*task.game.position())], 0);
        for index in 0.. {
            let Some(&Node { position, .. }) = nodes.get(index) else { break };
            // Each collection may have twice the room that it uses.
            let bytes = 2 * (size_of_val(&nodes[..]) + edges * size_of::<(usize, Move)>());
            if bytes > memory_bytes || should_stop(index as u64) {
                return None;
            }
            let is_spent = || spent.binary_search(&position.key()).is_ok();
            if position.decided_score().is_some() || index > 0 && is_spent() {
                continue;
            }
            for mv in position.legal_moves() {
                if index > 0 || task.may_start_with(mv) {
                    let mut child = position.after(mv);
                    if !heeds_clock {
                        child.reset_quiet_plies();
                    }
                    let state = (child.key(), child.quiet_plies_left());
                    let child = *indices.entry(state).or_insert_with(|| {
                        nodes.push(Node::new(child));
                        nodes.len() - 1
                    });
                    nodes[child].parents.push((index, mv));
                    (nodes[index].open_moves, edges) = (nodes[index].open_moves + 1, edges + 1);
                }
            }
        }
        Some(Self { nodes })
    }

    /// Works back from the attacker's wins, the nearest first.
    fn propagate(&mut self, attacker: Color) {
        let mut won = VecDeque::new();
        for (index, node) in self.nodes.iter_mut().enumerate() {
            let win = if node.position.turn() == attacker { Score::Win(0) } else { Score::Loss(0) };
            if node.position.decided_score() == Some(win) {
                node.plies = Some(0);
                won.push_back((index, 0));
            }
        }
        while let Some((child, plies)) = won.pop_front() {
            for (index, mv) in std::mem::take(&mut self.nodes[child].parents) {
                let parent = &mut self.nodes[index];
                parent.open_moves -= 1;
                let is_won = parent.position.turn() == attacker || parent.open_moves == 0;
                if is_won && parent.plies.is_none() {
                    (parent.plies, parent.next) = (Some(plies + 1), Some((mv, child)));
                    won.push_back((index, plies + 1));
                }
            }
        }
    }

    fn line(&self) -> Vec<Move> {
        let steps = std::iter::successors(self.nodes[0].next, |&(_, index)| self.nodes[index].next);
        steps.map(|(mv, _)| mv).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::Variants;
    use crate::position::Game;

    fn answer(rules: &str, fen: &str) -> (Game, MateAnswer) {
        let text = format!("[game:dobutsu]\nflagRegion = -\ncapturesToHand = false\n{rules}");
        let variant = Variants::parse(&text).unwrap().get("game").unwrap();
        let game = Game::from_sfen(variant, fen).unwrap();
        let answer = solve_by_enumeration(MateTask::new(&game), 1 << 26, &|_| false);
        (game, answer)
    }

    #[test]
    fn a_win_is_played_to_its_end_unless_the_halfmove_clock_comes_first() {
        let fen = "l2/3/1G1/1LG[] w - - 0 1";
        let (mut game, MateAnswer::Mate(line)) = answer("", fen) else {
            panic!("two giraffes win")
        };
        line.iter().for_each(|&mv| game.play(mv).unwrap());
        assert_eq!(game.outcome().unwrap().winner, Some(Color::First));

        // The capture itself is no quiet move.
        let moves = line.len() / 2;
        assert_eq!(answer(&format!("nMoveRule = {moves}"), fen).1, MateAnswer::NoMate);
        let (_, in_time) = answer(&format!("nMoveRule = {}", moves + 1), fen);
        assert!(matches!(in_time, MateAnswer::Mate(other) if other.len() == line.len()));
    }
}
