//! Lines by search, which are the same on every run.

use std::sync::Arc;

use crate::engine::{Decision, Engine, TABLEBASE};
use crate::host::Host;
use crate::position::Game;
use crate::search::{Limits, Line};
use crate::types::Score;

/// A search that its limit cuts short may give a line of one move, which is continued to this length.
const SHORTEST_LINE: usize = 4;

/// A search with a limit in nodes would wait for a table to be solved.
pub fn engine_without_table(host: Arc<dyn Host>) -> Engine {
    let mut engine = Engine::with_host(host);
    engine.set_option(TABLEBASE, "off").expect("the option has that value");
    engine
}

pub fn best_line(engine: &mut Engine, mut game: Game, nodes: u64) -> Line {
    engine.new_game();
    let mut line = search(engine, &game, nodes);
    let mut added = line.moves.clone();
    while !added.is_empty() && line.moves.len() < SHORTEST_LINE {
        added.iter().for_each(|&mv| game.try_play(mv).expect("a line has only legal moves"));
        added = search(engine, &game, nodes.div_ceil(16)).moves;
        line.moves.extend(&added);
    }
    line
}

/// The line has no move where the game is over, or is won by a declaration.
pub(super) fn search(engine: &mut Engine, game: &Game, nodes: u64) -> Line {
    let end = |score| Line { score, moves: Vec::new() };
    if let Some(outcome) = game.outcome() {
        return end(outcome.score(game.turn()));
    }
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    let analysis = engine.search(game, &limits);
    match analysis.decision {
        Decision::Play(_) => analysis.lines.into_iter().next().unwrap_or(end(Score::Estimate(0))),
        Decision::Declare => end(Score::Win(0)),
        Decision::Resign => end(Score::Loss(0)),
    }
}
