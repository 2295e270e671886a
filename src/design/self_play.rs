//! What many games of self-play add up to.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde::Serialize;

use super::games::{self, PlayedGame};
use super::value::Results;
use super::worth::{self, Worth};
use crate::arena::{Pentanomial, Termination};
use crate::eval::Networks;
use crate::position::Game;
use crate::solver::Workers;
use crate::tablebase::TableError;
use crate::train::mix;

#[derive(Clone, Copy, Serialize)]
pub struct Plan {
    /// At least one.
    pub games: u32,
    pub nodes: u64,
    pub seed: u64,
}

#[derive(Serialize)]
pub struct SelfPlay {
    #[serde(flatten)]
    pub(super) plan: Plan,
    pub(super) distinct: usize,
    pub(super) results: Results,
    /// The first player's share of the points.
    pub(super) score: f64,
    /// Half the width of the 95% interval, unless all games ended alike.
    pub(super) error: Option<f64>,
    pub(super) median_plies: u16,
    /// By the number of plies.
    pub(super) lengths: BTreeMap<u16, Results>,
    pub(super) endings: BTreeMap<Termination, Results>,
    pub(super) pieces: Vec<Worth>,
}

impl SelfPlay {
    pub fn run(start: &Game, plan: Plan, workers: &Workers) -> Result<Self, TableError> {
        let (networks, finished) = (Networks::default(), AtomicUsize::new(0));
        let games = workers.map(0..plan.games, |number| {
            let seed = mix(&[plan.seed, number.into()]);
            let game = games::play(start.clone(), &networks, plan.nodes, seed);
            workers.report(100 * finished.fetch_add(1, Relaxed) / plan.games as usize);
            game
        })?;
        Ok(Self::of(start, plan, &games))
    }

    fn of(start: &Game, plan: Plan, games: &[PlayedGame]) -> Self {
        let mut results = Results::default();
        let mut lengths = BTreeMap::<_, Results>::new();
        let mut endings = BTreeMap::<_, Results>::new();
        for game in games {
            results.add(game.winner);
            lengths.entry(game.plies).or_default().add(game.winner);
            endings.entry(game.ending).or_default().add(game.winner);
        }
        let mut plies: Vec<_> = games.iter().map(|game| game.plies).collect();
        plies.sort_unstable();
        // Each game is a sample of its own, as a pair is in a match.
        let points = Pentanomial([results.second, 0, results.drawn, 0, results.first]);
        Self {
            plan,
            distinct: games.iter().map(|game| game.key).collect::<HashSet<_>>().len(),
            results,
            score: points.mean().expect("a plan has a game"),
            error: points.score_error(),
            median_plies: plies[plies.len() / 2],
            lengths,
            endings,
            pieces: worth::fit(start.variant(), games),
        }
    }
}
