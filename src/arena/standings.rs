//! The running totals of a match.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Serialize;

use super::results::{GameResult, Played, Termination};
use super::schedule::{Schedule, ScheduledGame};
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
    pub reasons: BTreeMap<Termination, u64>,
    pub moves: u64,
    pub sprt: Option<Sprt>,
    schedule: Schedule,
    results: HashMap<u64, Counted>,
    /// The lowest number of a game with each [`fingerprint`].
    originals: HashMap<u64, u64>,
}

#[derive(Clone, Copy)]
struct Counted {
    result: GameResult,
    fingerprint: u64,
}

#[derive(Clone, Default)]
pub struct EngineTotals {
    pub name: String,
    pub score: MatchScore,
    pub by_color: ByColor<Counts>,
    pub faults: BTreeMap<Termination, u64>,
    /// The moves made in won positions.
    pub wins_at_stake: Stakes,
    /// The moves made in drawn positions.
    pub draws_at_stake: Stakes,
}

#[derive(Clone, Copy, Default)]
pub struct MatchScore {
    pub games: Counts,
    /// How many of the games repeat an earlier one.
    pub repeats: u64,
    /// The complete pairs that hold no repeat.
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
            originals: HashMap::new(),
        }
    }

    /// Whether a table has judged any move that had a result to lose.
    pub fn is_judged(&self) -> bool {
        self.engines.iter().any(|engine| engine.mistake_rate().is_some())
    }

    pub fn games(&self) -> u64 {
        self.results.len() as u64
    }

    /// How many games repeat an earlier one, and so add no evidence.
    pub fn repeats(&self) -> u64 {
        self.games() - self.originals.len() as u64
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
        *self.reasons.entry(played.reason).or_default() += 1;
        self.moves += played.moves.len() as u64;
        let (scheduled, fingerprint) = (self.schedule.game(played.game), fingerprint(played));
        let twin = self.originals.get(&fingerprint).copied();
        for color in Color::ALL {
            self.add_side(played, scheduled, color, twin.is_some());
        }
        // The lowest number is the original, so that the order in which games end does not matter.
        if twin.is_none_or(|twin| played.game < twin) {
            twin.inspect(|&twin| self.count_pair(twin, -1));
            self.originals.insert(fingerprint, played.game);
        }
        self.results.insert(played.game, Counted { result: played.result, fingerprint });
        self.count_pair(played.game, 1);
        true
    }

    /// Adds the pair of a game to the evidence, or takes it out, if both its games are originals.
    fn count_pair(&mut self, game: u64, change: i64) {
        let scheduled = self.schedule.game(game);
        let original = |number: u64| {
            let counted = self.results.get(&number)?;
            (self.originals[&counted.fingerprint] == number).then_some(counted.result)
        };
        let Some((own, partner)) = original(game).zip(original(scheduled.partner())) else {
            return;
        };
        for color in Color::ALL {
            let half_points = 2 + own.for_player(color) as i8 + partner.for_player(!color) as i8;
            for score in self.scores(scheduled, color) {
                let pairs = &mut score.pairs.0[half_points as usize];
                *pairs = pairs.saturating_add_signed(change);
            }
        }
    }

    /// That of the engine which has `color`, and that of the pairing if it is seen from that side.
    fn scores(
        &mut self,
        scheduled: ScheduledGame,
        color: Color,
    ) -> impl Iterator<Item = &mut MatchScore> {
        let (seat, ([context, _], pairing)) =
            (scheduled.seats[color], &mut self.pairings[scheduled.pairing]);
        (*context == seat).then_some(pairing).into_iter().chain([&mut self.engines[seat].score])
    }

    fn add_side(
        &mut self,
        played: &Played,
        scheduled: ScheduledGame,
        color: Color,
        is_repeat: bool,
    ) {
        let result = played.result.for_player(color);
        for score in self.scores(scheduled, color) {
            score.games.add(result);
            score.repeats += u64::from(is_repeat);
        }
        let engine = &mut self.engines[scheduled.seats[color]];
        engine.by_color[color].add(result);
        if result.is_lt() && played.reason.is_fault() {
            *engine.faults.entry(played.reason).or_default() += 1;
        }
        for judged in played.judged_moves().filter(|judged| judged.mover == color) {
            let stakes = match judged.before {
                Score::Win(_) | Score::ENDLESS_WIN => &mut engine.wins_at_stake,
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

/// Equal for games with the same engines in the same seats, opening, moves and result.
fn fingerprint(played: &Played) -> u64 {
    let without_move_number: Vec<_> = played.opening.split(' ').take(3).collect();
    let mut hasher = DefaultHasher::new();
    (&played.first, &played.second, without_move_number, &played.moves, played.result as u8)
        .hash(&mut hasher);
    hasher.finish()
}

fn ratio(part: f64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part / whole as f64)
}
