//! A book by drop-out expansion: the next position to search is the one that the fewest and
//! smallest mistakes lead to, so good lines grow deep and doubtful ones stay short.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::Draft;
use crate::book::BookMove;
use crate::engine::{Engine, StopHandle};
use crate::notation::{Letters, MoveText};
use crate::position::Game;
use crate::search::{Limits, Report};
use crate::types::Score;
use crate::variant::Variant;

/// What a ply counts for, in centipawns of mistakes.
const PLY_COST: i64 = 15;

/// The format's value of a mate that has been given.
const MATE: i32 = 32_000;

#[derive(Clone, Copy)]
pub struct SearchPlan {
    /// For each position.
    pub nodes: u64,
    /// How many of the best moves are listed.
    pub moves: u16,
    /// The number of the last move that is.
    pub last_move: u32,
}

pub struct Expansion {
    engine: Engine,
    plan: SearchPlan,
    /// By their cost, and then in the order in which they were found.
    waiting: BTreeMap<(i64, usize), Game>,
    found: usize,
    expanded: HashSet<u64>,
}

impl Expansion {
    pub fn new(mut engine: Engine, variant: Variant, plan: SearchPlan) -> Self {
        engine.set_option("MultiPV", &plan.moves.to_string()).expect("the count is in range");
        let waiting = BTreeMap::from([((0, 0), Game::new(variant))]);
        Self { engine, plan, waiting, found: 1, expanded: HashSet::new() }
    }

    /// Adds the next position to `draft`, unless it is there. False if no position is left.
    pub fn advance(&mut self, draft: &mut Draft) -> bool {
        let mut waiting = std::iter::from_fn(|| self.waiting.pop_first());
        let Some(((cost, _), game)) =
            waiting.find(|(_, it)| self.expanded.insert(it.position().key()))
        else {
            return false;
        };
        let moves = draft.moves_of(&game);
        if moves.is_empty() {
            *moves = self.search(&game);
        }
        let best = moves.first().map_or(0, |listed| listed.value);
        for listed in moves.iter().filter(|_| game.move_number() < self.plan.last_move) {
            let (mut child, mv) = (game.clone(), listed.mv.resolve(game.position()));
            if mv.is_ok_and(|mv| child.try_play(mv).is_ok()) && child.outcome().is_none() {
                let cost = cost + PLY_COST + i64::from(best - listed.value);
                self.waiting.insert((cost, self.found), child);
                self.found += 1;
            }
        }
        true
    }

    /// Each search starts afresh, so a resumed run makes the same book.
    fn search(&mut self, game: &Game) -> Vec<BookMove> {
        let (limits, mut depth) = (Limits { nodes: Some(self.plan.nodes), ..Limits::default() }, 0);
        self.engine.new_game();
        let note_depth = |report: &Report| depth = report.depth;
        let analysis = self.engine.search_with(game, &limits, &StopHandle::new(), note_depth);
        let text = |&mv| MoveText::new(mv, game.variant(), Letters::Own);
        let listed = analysis.lines.iter().map(|line| BookMove {
            mv: text(&line.moves[0]),
            reply: line.moves.get(1).map(text),
            value: value(line.score),
            depth,
            count: 1,
        });
        let mut moves: Vec<_> = listed.collect();
        moves.sort_by_key(|listed| Reverse(listed.value));
        moves
    }
}

fn value(score: Score) -> i32 {
    match score {
        Score::Win(plies) => MATE - i32::from(plies),
        Score::Loss(plies) => i32::from(plies) - MATE,
        Score::Draw => 0,
        Score::Estimate(centipawns) => centipawns,
    }
}
