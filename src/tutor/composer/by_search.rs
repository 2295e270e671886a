//! Positions with exactly one quickest win, found near the ends of careless games.

use fastrand::Rng;

use crate::engine::Engine;
use crate::position::Game;
use crate::search::{Limits, Line};
use crate::tutor::Puzzle;
use crate::tutor::searched::search;
use crate::types::Score;

/// The games that may pass without a puzzle.
const PATIENCE: usize = 16;
const LONGEST_GAME: usize = 200;

/// For a move of a game, and for the proof of a puzzle.
const MOVE_NODES: u64 = 600;
const PROOF_NODES: u64 = 40_000;

/// The first moves are random, and so is one in so many of the others.
const OPENING_PLIES: usize = 6;
const LAPSE_EVERY: u32 = 8;

pub fn find(engine: &mut Engine, start: &Game, plies: u16, random: &mut Rng) -> Option<Puzzle> {
    (0..PATIENCE).find_map(|_| look_along_a_game(engine, start.clone(), plies, random))
}

fn look_along_a_game(
    engine: &mut Engine,
    mut game: Game,
    plies: u16,
    random: &mut Rng,
) -> Option<Puzzle> {
    engine.new_game();
    while game.moves().len() < LONGEST_GAME {
        let Line { score, moves } =
            search(engine, &game, MOVE_NODES * u64::from(plies.div_ceil(2)));
        if score == Score::Win(plies)
            && let Some(puzzle) = prove(engine, game.without_past()?, plies)
        {
            return Some(puzzle);
        }
        let is_open = matches!(score, Score::Estimate(_));
        let lapses = game.moves().len() < OPENING_PLIES || random.u32(..LAPSE_EVERY) == 0;
        let best = *moves.first()?;
        let mv = if is_open && lapses { random.choice(game.legal_moves())? } else { best };
        game.try_play(mv).ok()?;
    }
    None
}

fn prove(engine: &mut Engine, game: Game, plies: u16) -> Option<Puzzle> {
    let Line { score, moves } = search(engine, &game, PROOF_NODES);
    let mut others = game.legal_moves();
    others.retain(|mv| Some(mv) != moves.first());
    if score != Score::Win(plies) || moves.len() != usize::from(plies) || others.is_empty() {
        return None;
    }
    let limits = Limits { nodes: Some(PROOF_NODES), search_moves: others, ..Limits::default() };
    let second = engine.search(&game, &limits).lines.first()?.score;
    (second < score).then_some(Puzzle { game, solution: moves })
}
