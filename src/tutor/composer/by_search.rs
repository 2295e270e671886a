//! Positions with exactly one quickest win, found near the ends of careless games.

use std::collections::HashSet;
use std::ops::Range;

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
const OPENING_PLIES: Range<usize> = 8..28;
const LAPSE_EVERY: u32 = 8;

/// How many random moves are tried for one that does not decide the game.
const OPENING_TRIES: usize = 4;

/// `seen` has the keys of the positions that will not do.
pub fn find(
    engine: &mut Engine,
    start: &Game,
    plies: u16,
    seen: &HashSet<u64>,
    random: &mut Rng,
) -> Option<Puzzle> {
    (0..PATIENCE).find_map(|_| {
        engine.new_game();
        let game = random_opening(engine, start.clone(), random);
        look_along_a_game(engine, game, plies, seen, random)
    })
}

/// On a small board most random moves lose at once, and would lead to the same few puzzles.
fn random_opening(engine: &mut Engine, mut game: Game, random: &mut Rng) -> Game {
    for _ in 0..random.usize(OPENING_PLIES) {
        let mut moves = game.legal_moves();
        random.shuffle(&mut moves);
        let mut games = moves.into_iter().take(OPENING_TRIES).filter_map(|mv| {
            let mut next = game.clone();
            next.try_play(mv).ok().map(|_| next)
        });
        let is_open =
            |it: &Game| matches!(search(engine, it, MOVE_NODES).score, Score::Estimate(_));
        let Some(next) = games.find(is_open) else { break };
        game = next;
    }
    game
}

fn look_along_a_game(
    engine: &mut Engine,
    mut game: Game,
    plies: u16,
    seen: &HashSet<u64>,
    random: &mut Rng,
) -> Option<Puzzle> {
    while game.moves().len() < LONGEST_GAME {
        let Line { score, moves } =
            search(engine, &game, MOVE_NODES * u64::from(plies.div_ceil(2)));
        if score == Score::Win(plies)
            && !seen.contains(&game.position().key())
            && let Some(puzzle) = prove(engine, game.without_past()?, plies)
        {
            return Some(puzzle);
        }
        let lapses = matches!(score, Score::Estimate(_)) && random.u32(..LAPSE_EVERY) == 0;
        let best = *moves.first()?;
        let mv = if lapses { random.choice(game.legal_moves())? } else { best };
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
