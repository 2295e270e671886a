//! Openings for games without a table, or without draws: short random lines that a search calls level.

use fastrand::Rng;

use super::random;
use crate::engine::Engine;
use crate::host;
use crate::position::Game;
use crate::search::Limits;
use crate::tutor::engine_without_table;
use crate::types::Score;

/// A short search rejects most lines cheaply, and a longer one confirms the rest.
const NODES: [u64; 2] = [500, 5000];
const LEVEL_CENTIPAWNS: u32 = 60;

pub struct Level {
    engine: Engine,
}

impl Level {
    pub fn new() -> Self {
        Self { engine: engine_without_table(host::for_target()) }
    }

    pub fn propose(&mut self, start: &Game, rng: &mut Rng, failures: u32) -> Option<Game> {
        let game = random::play(start, rng.u32(6..=8) + failures / 100, rng)?;
        let is_quiet = !game.position().in_check();
        let reach = LEVEL_CENTIPAWNS + failures / 10;
        (is_quiet && NODES.into_iter().all(|nodes| self.is_level(&game, nodes, reach)))
            .then_some(game)
    }

    fn is_level(&mut self, game: &Game, nodes: u64, reach: u32) -> bool {
        let analysis =
            self.engine.search(game, &Limits { nodes: Some(nodes), ..Limits::default() });
        let score = analysis.lines.first().map(|line| line.score);
        matches!(score, Some(Score::Estimate(centipawns)) if centipawns.unsigned_abs() <= reach)
    }
}
