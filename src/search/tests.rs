use std::time::Duration;

use super::deepening::Role;
use super::task::SharedState;
use super::thread_pool::deepen;
use super::worker::ThreadData;
use super::*;
use crate::eval::network::{Network, Networks};
use crate::host::InPlaceHost;
use crate::position::Game;
use crate::position::testing::random_play;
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
            let universal = position
                .with_wide_board(|it| deepen(it, &shared, &mut data, &mut Role::Leader(&mut drop)));

            let found = |it: &Report| (it.nodes, it.depth, it.lines[0].score, it.lines[0].moves[0]);
            assert_eq!(found(&usual), found(&universal.unwrap()), "{variant} {}", game.sfen());
        }
    }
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
