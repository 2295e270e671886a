//! Quick games of Raion against itself: to learn from, and to tell which of two networks is better.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use fastrand::Rng;
use rayon::prelude::*;

use super::archive::{Archive, ArchiveError, GameSpec, ScoredGame};
use super::shortlist::{NARROW_ROOT, shortlist};
use crate::eval::Networks;
use crate::position::Game;
use crate::search::{Limits, Line, Report, Signals, Task, ThreadPool, Timer, TranspositionTable};
use crate::types::{Move, Score};
use crate::variant::Variant;

/// The score of a forced win.
const WON: i16 = 30_000;

/// After so many plies, and one more for each square, a game may be going nowhere, as when both
/// kings have entered. After twice as many it is drawn.
const STALE_PLIES: usize = 70;

/// Most games end once both players have twice agreed on so large a lead. The others go on, so
/// that the network also learns to finish. So do all where a check or a try can undo any lead.
const ADJUDICATION_SCORE: i16 = 1800;
const PLAYED_OUT_EVERY: u64 = 8;

const OPENING_PLIES: RangeInclusive<u32> = 6..=14;

/// A lost game teaches little, and on a small board most random moves lose. So up to so many are
/// tried, for one that a short search finds to leave neither player this far ahead.
const TRIES: usize = 6;
const BALANCED_SCORE: u16 = 400;
const OPENING_NODES: u64 = 20;

/// An exploring move is chosen from one in so many of the quiet moves, and may fall so far short of
/// what the opponent expected.
const EXPLORED_SHARE: u8 = 3;
const EXPLORATION_MARGIN: i32 = 60;

/// An iteration that has started may run on to this many times the nodes of a move.
const OVERRUN: u64 = 8;

/// Plays each of `specs`, which are all for `networks`, on every thread. `on_game` is told of
/// each game once `archive` has it.
pub fn play_games(
    networks: &Networks,
    specs: &mut (dyn Iterator<Item = GameSpec> + Send),
    archive: &mut Archive,
    on_game: &mut (dyn FnMut(&ScoredGame) + Send),
) -> Result<(), ArchiveError> {
    let output = Mutex::new((archive, on_game));
    specs.par_bridge().try_for_each_init(
        || [Player::new(networks)],
        |players, spec| {
            let (opening, rng) = players[0].open(spec);
            let game = play(players, &[spec.nodes], spec, opening, Some(rng));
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
        let spec = GameSpec { variant, network: 0, nodes, seed, number };
        let (opening, _) = players[1].open(spec);
        let [leading, following] = [[nodes, other_nodes], [other_nodes, nodes]].map(|nodes| {
            players.iter_mut().for_each(Player::clear);
            let game = play(players, &nodes, spec, opening.clone(), None);
            players.reverse();
            half_points(&game.scores)
        });
        leading + 2 - following
    };
    let results: Vec<_> =
        (0..pairs).into_par_iter().map_init(|| [one, other].map(Player::new), play_pair).collect();
    std::array::from_fn(|points| results.iter().filter(|&&result| result == points).count() as u64)
}

/// What the player who moved first after the opening has earned, from 0 to 2.
fn half_points(scores: &[i16]) -> usize {
    let sign = if scores.len() % 2 == 1 { 1 } else { -1 };
    match scores.last().map_or(0, |last| sign * last) {
        ADJUDICATION_SCORE.. => 2,
        score if score <= -ADJUDICATION_SCORE => 0,
        _ => 1,
    }
}

/// The players go on with `game` in turns, each with its `nodes`. Given `exploration`, they explore.
fn play(
    players: &mut [Player],
    nodes: &[u64],
    spec: GameSpec,
    mut game: Game,
    mut exploration: Option<Rng>,
) -> ScoredGame {
    let mut scores = Vec::<i16>::new();
    let may_end_early =
        spec.variant.rules().is_won_by_mate() && !spec.number.is_multiple_of(PLAYED_OUT_EVERY);
    let stale = STALE_PLIES + spec.variant.rules().geometry.area();
    while game.outcome().is_none() && game.moves().len() < 2 * stale {
        let mover = scores.len() % players.len();
        let (player, nodes) = (&mut players[mover], nodes[mover]);
        let exploring = exploration.as_mut().zip(scores.last());
        let Line { score, moves } = exploring
            .and_then(|(rng, &theirs)| player.explore(&game, nodes, theirs, rng))
            .unwrap_or_else(|| player.search(&game, &game.legal_moves(), nodes));
        game.try_play(moves[0]).expect("the search's moves are legal");
        scores.push(centipawns(score));
        if matches!(score, Score::Win(_) | Score::Loss(_))
            || may_end_early && is_adjudicated(&scores)
        {
            break;
        }
    }
    apply_result(&mut scores, &game, stale);
    ScoredGame { spec, game, scores }
}

/// The result overrules the last score, and a draw all after the first `stale` plies. There the
/// searches only confirm each other, so a lead that can never win would pass for one that does.
/// A long game that is won keeps its scores, which say far more than its result.
fn apply_result(scores: &mut [i16], game: &Game, stale: usize) {
    let (Some(last), plies) = (scores.last_mut(), game.moves().len()) else { return };
    if let Some(outcome) = game.outcome() {
        // The search gives a repetition that wins or loses no score of a mate.
        *last = outcome.winner.map_or(0, |winner| if winner == game.turn() { -WON } else { WON });
    } else if plies == 2 * stale && last.abs() != WON {
        *last = 0;
    }
    if *last == 0 {
        let first_stale = scores.len().saturating_sub(plies.saturating_sub(stale));
        scores[first_stale..].fill(0);
    }
}

fn centipawns(score: Score) -> i16 {
    match score {
        Score::Win(_) => WON,
        Score::Loss(_) => -WON,
        Score::Draw => 0,
        Score::Estimate(centipawns) => centipawns.clamp((-WON).into(), WON.into()) as i16,
    }
}

/// One thread's engine.
pub struct Player<'a> {
    networks: &'a Networks,
    table: TranspositionTable,
    pool: ThreadPool,
}

impl<'a> Player<'a> {
    pub fn new(networks: &'a Networks) -> Self {
        let table = TranspositionTable::new(1 << 20).expect("there is room for a small table");
        Self { networks, table, pool: ThreadPool::new(1) }
    }

    fn clear(&mut self) {
        self.table.clear();
        self.pool.clear();
    }

    /// Forgets all earlier games, so that the spec alone fixes the next, and makes its first
    /// moves at random. They stop short of ending it.
    fn open(&mut self, GameSpec { variant, seed, number, .. }: GameSpec) -> (Game, Rng) {
        self.clear();
        let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ number);
        let mut game = Game::new(variant);
        for _ in 0..rng.u32(OPENING_PLIES) {
            let Some(mv) = self.balanced_move(&mut game, &mut rng) else { break };
            game.try_play(mv).expect("a legal move can be played");
        }
        (game, rng)
    }

    /// A network cannot learn the worth of a move that it always makes, or never. So early in a
    /// game, every other move or so is the best of only some.
    fn explore(&mut self, game: &Game, nodes: u64, theirs: i16, rng: &mut Rng) -> Option<Line> {
        let is_early = 3 * game.moves().len() < 2 * game.variant().rules().geometry.area();
        if !is_early || rng.bool() {
            return None;
        }
        let mut moves = game.legal_moves();
        moves.retain(|mv| {
            game.position().piece_at(mv.to()).is_some() || rng.u8(..EXPLORED_SHARE) == 0
        });
        let line = (!moves.is_empty()).then(|| self.search(game, &moves, nodes))?;
        let least = -i32::from(theirs) - EXPLORATION_MARGIN;
        matches!(line.score, Score::Estimate(ours) if ours >= least).then_some(line)
    }

    /// The first of a few random moves that keeps `game` balanced, or else that which comes closest.
    fn balanced_move(&mut self, game: &mut Game, rng: &mut Rng) -> Option<Move> {
        let (mut moves, mut tried) = (game.legal_moves(), Vec::new());
        for _ in 0..TRIES.min(moves.len()) {
            let mv = moves.swap_remove(rng.u32(..moves.len() as u32) as usize);
            game.try_play(mv).expect("a legal move can be played");
            let goes_on = game.outcome().is_none();
            let reply = goes_on.then(|| self.search(game, &game.legal_moves(), OPENING_NODES));
            game.undo();
            match reply.map(|line| centipawns(line.score).unsigned_abs()) {
                Some(..=BALANCED_SCORE) => return Some(mv),
                lead => tried.extend(lead.map(|lead| (lead, mv))),
            }
        }
        tried.into_iter().min_by_key(|&(lead, _)| lead).map(|(_, mv)| mv)
    }

    /// Ends with the iteration that reaches `nodes`, so that the score is exact.
    pub fn search(&mut self, game: &Game, moves: &[Move], nodes: u64) -> Line {
        let limits = Limits { nodes: Some(nodes.saturating_mul(OVERRUN)), ..Limits::default() };
        let (signals, has_had_enough) = (Signals::default(), AtomicBool::new(false));
        let host = crate::host::NativeHost::new();
        let timer = Timer::start(&host, &signals, &limits);
        let task = Task {
            ends_at_mate: true,
            root_filter: (moves.len() > NARROW_ROOT).then_some(&shortlist),
            is_superseded: &|| has_had_enough.load(Relaxed),
            ..Task::new(game, moves, &limits, &timer, self.networks)
        };
        let mut on_report = |report: Report| has_had_enough.store(report.nodes >= nodes, Relaxed);
        self.pool.search(&task, &self.table, &mut on_report).lines.swap_remove(0)
    }
}

fn is_adjudicated(scores: &[i16]) -> bool {
    let Some(&[one, reply, next, last]) = scores.last_chunk() else { return false };
    let leads = [one, -reply, next, -last];
    leads.iter().all(|&lead| lead >= ADJUDICATION_SCORE)
        || leads.iter().all(|&lead| lead <= -ADJUDICATION_SCORE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exploration_varies_the_opening_but_gives_up_little() {
        let networks = Networks::default();
        let (mut player, mut rng) = (Player::new(&networks), Rng::with_seed(1));
        let mut explored = |game: &Game, theirs| {
            let lines = (0..60).filter_map(|_| player.explore(game, 100, theirs, &mut rng));
            let mut moves: Vec<_> = lines.map(|line| game.format_move(line.moves[0])).collect();
            moves.sort();
            moves.dedup();
            moves
        };
        assert!(explored(&Game::new(Variant::Shogi), 0).len() > 3);
        assert!(explored(&Game::new(Variant::Shogi), -500).is_empty());
    }

    fn with_result<const N: usize>(moves: &str, mut scores: [i16; N], stale: usize) -> [i16; N] {
        let mut game = Game::new(Variant::Shogi);
        for text in moves.split(' ') {
            game.try_play(game.parse_move(text).unwrap()).unwrap();
        }
        apply_result(&mut scores, &game, stale);
        scores
    }

    #[test]
    fn stale_plies_keep_their_scores_unless_the_game_ends_in_a_draw() {
        let moves = "1g1f 1c1d 2g2f 2c2d 3g3f 3c3d";
        assert_eq!(with_result(moves, [1, 2, 3, 4, 5], 6), [1, 2, 3, 4, 5]);
        assert_eq!(with_result(moves, [1, 2, 3, 4, 5], 4), [1, 2, 3, 4, 5]);
        assert_eq!(with_result(moves, [1, 2, 3, 4, 5], 3), [1, 2, 0, 0, 0]);
        assert_eq!(with_result(moves, [1, 2, 3, 4, WON], 3), [1, 2, 3, 4, WON]);
    }

    #[test]
    fn a_game_that_the_rules_end_has_their_result_as_its_last_score() {
        let repetition = ["5i5h 5a5b 5h5i 5b5a"; 3].join(" ");
        assert_eq!(with_result(&repetition, [7, 8, 9], 100), [7, 8, 0]);
        assert_eq!(with_result(&repetition, [7, 8, 9], 10), [7, 0, 0]);
        let mate = "7g7f 6a7b 8h3c+ 4a4b 3c4b 5a6a G*5b";
        assert_eq!(with_result(mate, [7, 8, 9], 100), [7, 8, WON]);
    }
}
