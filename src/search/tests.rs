use std::time::Duration;

use super::deepening::Role;
use super::task::SharedState;
use super::thread_pool::deepen;
use super::worker::ThreadData;
use super::*;
use crate::eval::Networks;
use crate::eval::network::Network;
use crate::host::InPlaceHost;
use crate::position::testing::{random_irregular_positions, random_play};
use crate::position::{Game, Position};
use crate::types::Score;
use crate::variant::Variant;

#[test]
fn every_ruleset_searches_the_nodes_that_the_universal_one_does() {
    let (host, signals, networks) =
        (InPlaceHost::new(Duration::default), Signals::default(), Networks::default());
    let limits = Limits { nodes: Some(6000), ..Limits::default() };
    for variant in Variant::built_in() {
        let positions = random_play(variant, 1).filter(|it| it.outcome().is_none());
        for position in positions.step_by(11).take(12) {
            let game = Game::from_position(position);
            let (moves, timer) = (game.legal_moves(), Timer::start(&host, &signals, &limits));
            let task = Task::new(&game, &moves, &limits, &timer, &networks);
            let [one, other] = [(); 2].map(|()| TranspositionTable::new(1 << 18).unwrap());

            let usual = ThreadPool::new(1).search(&task, &one, &mut |_| {});
            other.start_search();
            let (shared, mut data) =
                (SharedState::new(&task, &other, false), ThreadData::default());
            let universal = position.with_universal_board(|it| {
                deepen(it, &shared, &mut data, &mut Role::Leader(&mut drop))
            });

            let found = |it: &Report| (it.nodes, it.depth, it.lines[0].score, it.lines[0].moves[0]);
            assert_eq!(found(&usual), found(&universal.unwrap()), "{variant} {}", game.sfen());
        }
    }
}

/// Whether the mover wins within `plies`, found by trying everything.
fn wins_within(position: &Position, plies: u16) -> bool {
    let loses = |next: Position| match next.decided_score() {
        Some(score) => score == Score::Loss(0),
        None => {
            let mut replies = next.legal_moves().into_iter();
            plies > 1 && replies.all(|mv| wins_within(&next.after(mv), plies - 2))
        }
    };
    match position.decided_score() {
        Some(score) => score == Score::Win(0),
        None => plies > 0 && position.legal_moves().into_iter().any(|mv| loses(position.after(mv))),
    }
}

#[test]
fn in_irregular_games_a_win_in_one_is_seen_and_a_claimed_win_holds() {
    let (host, signals, networks) =
        (InPlaceHost::new(Duration::default), Signals::default(), Networks::default());
    let (limits, mut pool) = (Limits { depth: Some(4), ..Limits::default() }, ThreadPool::new(1));
    let is_open = |it: &Position| it.outcome().is_none() && !it.can_capture_king();
    let mut claims = 0;
    for position in random_irregular_positions(120).step_by(9).filter(is_open) {
        let game = Game::from_position(position);
        let (moves, timer) = (game.legal_moves(), Timer::start(&host, &signals, &limits));
        let task = Task::new(&game, &moves, &limits, &timer, &networks);
        pool.clear();
        let report = pool.search(&task, &TranspositionTable::new(1 << 16).unwrap(), &mut |_| {});
        let place = format!("{} of\n{}", game.sfen(), game.variant().definition().unwrap());
        let score = report.lines[0].score;
        assert_eq!(score == Score::Win(1), wins_within(&position, 1), "{score:?} in {place}");
        if let Score::Win(plies @ 2..=3) = score {
            assert!(wins_within(&position, plies), "{place}");
            claims += 1;
        }
    }
    assert!(claims > 30, "only {claims} claims");
}

#[test]
fn a_threads_evaluator_is_not_carried_over_to_another_network() {
    let (host, signals) = (InPlaceHost::new(Duration::default), Signals::default());
    let (game, limits) =
        (Game::new(Variant::GoroGoro), Limits { depth: Some(3), ..Limits::default() });
    let search = |pool: &mut ThreadPool, networks: &Networks| {
        let (moves, timer) = (game.legal_moves(), Timer::start(&host, &signals, &limits));
        let task = Task::new(&game, &moves, &limits, &timer, networks);
        pool.clear();
        pool.search(&task, &TranspositionTable::new(1 << 16).unwrap(), &mut |_| {}).lines
    };
    let (mut pool, material) =
        (ThreadPool::new(1), Networks::with(Network::material(game.variant())));
    let first = search(&mut pool, &Networks::default());
    let second = search(&mut pool, &material);
    assert!(second != first && second == search(&mut ThreadPool::new(1), &material));
}
