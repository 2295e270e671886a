//! The running totals of a match.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::results::{GameResult, Played, Reason};
use super::schedule::{Fixture, Schedule};
use super::settings::Settings;
use super::stats::{Pentanomial, Sprt, SprtState};
use crate::types::{ByColor, Color, Score};
use crate::variant::Variant;

/// Keeps no games, so that a match of any length fits in memory.
pub struct Standings {
    pub variant: Variant,
    pub engines: Vec<EngineTotals>,
    /// Each from the side of its first engine.
    pub pairings: Vec<([usize; 2], MatchScore)>,
    pub reasons: BTreeMap<Reason, u64>,
    pub moves: u64,
    pub sprt: Option<Sprt>,
    schedule: Schedule,
    results: HashMap<u64, GameResult>,
}

#[derive(Clone, Default)]
pub struct EngineTotals {
    pub name: String,
    pub score: MatchScore,
    pub by_color: ByColor<Counts>,
    pub faults: BTreeMap<Reason, u64>,
    /// The moves made in won positions.
    pub wins_at_stake: Stakes,
    /// The moves made in drawn positions.
    pub draws_at_stake: Stakes,
}

#[derive(Clone, Copy, Default)]
pub struct MatchScore {
    pub games: Counts,
    pub pairs: Pentanomial,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Counts {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Stakes {
    pub moves: u64,
    pub thrown: u64,
}

impl Standings {
    pub fn new(settings: &Settings) -> Self {
        let names = settings.engines.iter().map(|engine| engine.name.clone());
        Self {
            variant: settings.variant,
            engines: names.map(|name| EngineTotals { name, ..EngineTotals::default() }).collect(),
            pairings: settings
                .pairings()
                .into_iter()
                .map(|pair| (pair, MatchScore::default()))
                .collect(),
            reasons: BTreeMap::new(),
            moves: 0,
            sprt: settings.sprt,
            schedule: Schedule::new(settings.pairings()),
            results: HashMap::new(),
        }
    }

    pub fn games(&self) -> u64 {
        self.results.len() as u64
    }

    /// The numbers of the games that have been counted.
    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        self.results.keys().copied()
    }

    /// The test of the first engine against the second.
    pub fn sprt_state(&self) -> Option<SprtState> {
        Some(self.sprt?.state(self.pairings.first()?.1.pairs))
    }

    /// Counts a game, and says so, unless one with its number has been counted.
    pub fn add(&mut self, played: &Played) -> bool {
        if self.results.contains_key(&played.game) {
            return false;
        }
        self.results.insert(played.game, played.result);
        *self.reasons.entry(played.reason).or_default() += 1;
        self.moves += played.moves.len() as u64;
        let fixture = self.schedule.fixture(played.game);
        for color in Color::ALL {
            self.add_side(played, fixture, color);
        }
        true
    }

    fn add_side(&mut self, played: &Played, fixture: Fixture, color: Color) {
        let result = played.result.for_player(color);
        let partner = self.results.get(&fixture.partner()).map(|result| result.for_player(!color));
        let ([host, _], score) = &mut self.pairings[fixture.pairing];
        if *host == fixture.seats[color] {
            score.add(result, partner);
        }

        let engine = &mut self.engines[fixture.seats[color]];
        engine.score.add(result, partner);
        engine.by_color[color].add(result);
        if result.is_lt() && played.reason.is_fault() {
            *engine.faults.entry(played.reason).or_default() += 1;
        }
        for judged in played.judged_moves().filter(|judged| judged.mover == color) {
            let stakes = match judged.before {
                Score::Win(_) => &mut engine.wins_at_stake,
                Score::Draw => &mut engine.draws_at_stake,
                _ => continue,
            };
            stakes.moves += 1;
            stakes.thrown += u64::from(judged.is_mistake());
        }
    }
}

impl EngineTotals {
    /// The share of moves that threw away a win or a draw, of those that could have.
    pub fn mistake_rate(&self) -> Option<f64> {
        let (wins, draws) = (self.wins_at_stake, self.draws_at_stake);
        ratio((wins.thrown + draws.thrown) as f64, wins.moves + draws.moves)
    }
}

impl MatchScore {
    /// `partner` is the result of the pair's other game, if that is known.
    fn add(&mut self, result: Ordering, partner: Option<Ordering>) {
        self.games.add(result);
        if let Some(partner) = partner {
            self.pairs.0[(2 + result as i8 + partner as i8) as usize] += 1;
        }
    }
}

impl Counts {
    pub fn total(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    pub fn score(self) -> Option<f64> {
        ratio(self.points(), self.total())
    }

    fn add(&mut self, result: Ordering) {
        match result {
            Ordering::Greater => self.wins += 1,
            Ordering::Equal => self.draws += 1,
            Ordering::Less => self.losses += 1,
        }
    }
}

fn ratio(part: f64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part / whole as f64)
}
