//! Quick games of Raion against itself: to learn from, and to tell which of two networks is better.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use fastrand::Rng;
use rayon::prelude::*;

use super::archive::{Archive, ArchiveError, Recipe, ScoredGame};
use crate::eval::network::Networks;
use crate::position::{EnteringKing, Game};
use crate::search::{
    Limits, Line, Overrides, Report, Signals, Task, ThreadPool, Timer, TranspositionTable,
};
use crate::types::Score;
use crate::variant::Variant;

/// The score of a forced win.
const WON: i16 = 30_000;

/// A game that gets this long is left unfinished, and its last score stands for its result.
const MAX_PLIES: usize = 320;

/// Most games end once both players have twice agreed on so large a lead. The others go on, so
/// that the network also learns to finish. So do all where a check or a try can undo any lead.
const DECISIVE: i16 = 1800;
const PLAYED_OUT_EVERY: u64 = 8;

/// An iteration that has started may run on to this many times the nodes of a move.
const OVERRUN: u64 = 8;

/// Plays each of `recipes`, which are all for `networks`, on every thread. `on_game` is told of
/// each game once `archive` has it.
pub fn play_games(
    networks: &Networks,
    recipes: &mut (dyn Iterator<Item = Recipe> + Send),
    archive: &mut Archive,
    on_game: &mut (dyn FnMut(&ScoredGame) + Send),
) -> Result<(), ArchiveError> {
    let output = Mutex::new((archive, on_game));
    recipes.par_bridge().try_for_each_init(
        || [Player::new(networks)],
        |players, recipe| {
            let game = play(players, &[recipe.nodes], recipe);
            let (archive, on_game) = &mut *output.lock().unwrap_or_else(PoisonError::into_inner);
            archive.append(&game).map(|()| on_game(&game))
        },
    )
}

/// Two evaluations, each with its nodes for a move, play both sides of some openings. Returns how
/// many pairs gave the first 0, ½, 1, 1½ and 2 points.
pub fn play_match(
    variant: Variant,
    [(one, nodes), (other, other_nodes)]: [(&Networks, u64); 2],
    seed: u64,
    pairs: u64,
) -> [u64; 5] {
    let play_pair = |players: &mut [Player; 2], number| {
        let recipe = Recipe { variant, network: 0, nodes, seed, number };
        let leading = half_points(&play(players, &[nodes, other_nodes], recipe).scores);
        players.reverse();
        let following = 2 - half_points(&play(players, &[other_nodes, nodes], recipe).scores);
        players.reverse();
        leading + following
    };
    let results: Vec<_> =
        (0..pairs).into_par_iter().map_init(|| [one, other].map(Player::new), play_pair).collect();
    std::array::from_fn(|points| results.iter().filter(|&&result| result == points).count() as u64)
}

/// What the player who moved first after the opening has earned, from 0 to 2.
fn half_points(scores: &[i16]) -> usize {
    let sign = if scores.len() % 2 == 1 { 1 } else { -1 };
    match scores.last().map_or(0, |last| sign * last) {
        DECISIVE.. => 2,
        score if score <= -DECISIVE => 0,
        _ => 1,
    }
}

/// After the opening the players take turns, each with its `nodes`. The same recipe gives the same
/// game, whatever was played before.
fn play(players: &mut [Player], nodes: &[u64], recipe: Recipe) -> ScoredGame {
    players.iter_mut().for_each(Player::clear);
    let (mut game, mut scores) = (random_opening(recipe), Vec::new());
    let may_end_early =
        recipe.variant.rules().is_won_by_mate() && !recipe.number.is_multiple_of(PLAYED_OUT_EVERY);
    while game.outcome().is_none() && game.moves().len() < MAX_PLIES {
        let mover = scores.len() % players.len();
        let Line { score, moves } = players[mover].search(&game, nodes[mover]);
        game.try_play(moves[0]).expect("the search's moves are legal");
        scores.push(match score {
            Score::Win(_) => WON,
            Score::Loss(_) => -WON,
            Score::Draw => 0,
            Score::Estimate(centipawns) => centipawns.clamp((-WON).into(), WON.into()) as i16,
        });
        if matches!(score, Score::Win(_) | Score::Loss(_)) || may_end_early && is_decided(&scores) {
            break;
        }
    }
    // The search gives a repetition that wins or loses no score of a mate.
    if let (Some(outcome), Some(last)) = (game.outcome(), scores.last_mut()) {
        *last = outcome.winner.map_or(0, |winner| if winner == game.turn() { -WON } else { WON });
    }
    ScoredGame { recipe, game, scores }
}

/// One thread's engine.
struct Player<'a> {
    networks: &'a Networks,
    table: TranspositionTable,
    pool: ThreadPool,
}

impl<'a> Player<'a> {
    fn new(networks: &'a Networks) -> Self {
        let table = TranspositionTable::new(1 << 20).expect("there is room for a small table");
        Self { networks, table, pool: ThreadPool::new(1) }
    }

    fn clear(&mut self) {
        self.table.clear();
        self.pool.clear();
    }

    /// Ends with the iteration that reaches `nodes`, so that the score is exact.
    fn search(&mut self, game: &Game, nodes: u64) -> Line {
        let limits = Limits { nodes: Some(nodes.saturating_mul(OVERRUN)), ..Limits::default() };
        let (signals, has_had_enough) = (Signals::default(), AtomicBool::new(false));
        let host = crate::host::NativeHost::new();
        let task = Task {
            game,
            moves: &game.legal_moves(),
            limits: &limits,
            timer: &Timer::start(&host, &signals, &limits),
            networks: self.networks,
            margins: &Overrides::default(),
            line_count: 1,
            entering_king: EnteringKing::default(),
            plies_left: None,
            ends_at_mate: true,
            is_superseded: &|| has_had_enough.load(Relaxed),
        };
        let mut on_report = |report: Report| has_had_enough.store(report.nodes >= nodes, Relaxed);
        self.pool.search(&task, &self.table, &mut on_report).lines.swap_remove(0)
    }
}

fn is_decided(scores: &[i16]) -> bool {
    let Some(&[one, reply, next, last]) = scores.last_chunk() else { return false };
    let leads = [one, -reply, next, -last];
    leads.iter().all(|&lead| lead >= DECISIVE) || leads.iter().all(|&lead| lead <= -DECISIVE)
}

/// It stops short of a move that would end the game.
fn random_opening(Recipe { variant, seed, number, .. }: Recipe) -> Game {
    let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ number);
    let mut game = Game::new(variant);
    let longest = if variant.rules().geometry.area() < 64 { 10 } else { 16 };
    for _ in 0..rng.u32(4..=longest) {
        let moves = game.legal_moves();
        let Some(last) = (moves.len() as u32).checked_sub(1) else { break };
        game.try_play(moves[rng.u32(..=last) as usize]).expect("a legal move can be played");
        if game.outcome().is_some() {
            game.undo();
            break;
        }
    }
    game
}
