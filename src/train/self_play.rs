//! Games of one evaluation against itself.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fastrand::Rng;

use super::archive::{Recipe, ScoredGame};
use crate::eval::network::Networks;
use crate::position::{EnteringKing, Game};
use crate::search::{Limits, Line, Report, Signals, Task, ThreadPool, Timer, TranspositionTable};
use crate::types::Score;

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

/// One thread's engine.
pub struct SelfPlayer<'a> {
    networks: &'a Networks,
    table: TranspositionTable,
    pool: ThreadPool,
}

impl<'a> SelfPlayer<'a> {
    pub fn new(networks: &'a Networks) -> Self {
        let table = TranspositionTable::new(1 << 20).expect("there is room for a small table");
        Self { networks, table, pool: ThreadPool::new(1) }
    }

    /// The same recipe gives the same game, whatever was played before.
    pub fn play(&mut self, recipe: Recipe) -> ScoredGame {
        self.table.clear();
        self.pool.clear();
        let (mut game, mut scores) = (random_opening(recipe), Vec::new());
        let may_end_early = recipe.variant.rules().is_won_by_mate()
            && !recipe.number.is_multiple_of(PLAYED_OUT_EVERY);
        while game.outcome().is_none() && game.moves().len() < MAX_PLIES {
            let Line { score, moves } = self.search(&game, recipe.nodes);
            game.try_play(moves[0]).expect("the search's moves are legal");
            scores.push(match score {
                Score::Win(_) => WON,
                Score::Loss(_) => -WON,
                Score::Draw => 0,
                Score::Estimate(centipawns) => centipawns.clamp((-WON).into(), WON.into()) as i16,
            });
            if matches!(score, Score::Win(_) | Score::Loss(_))
                || may_end_early && is_decided(&scores)
            {
                break;
            }
        }
        // The search gives a repetition that wins or loses no score of a mate.
        if let (Some(outcome), Some(last)) = (game.outcome(), scores.last_mut()) {
            *last =
                outcome.winner.map_or(0, |winner| if winner == game.turn() { -WON } else { WON });
        }
        ScoredGame { recipe, game, scores }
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
            margins: &Default::default(),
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
