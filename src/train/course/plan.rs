//! What a round does, given those before it. Everything grows with the games so far, so that one
//! plan serves for minutes and for days.

use super::round::Round;
use crate::eval::network::{LANES, MAX_WIDTH};

const FEWEST_GAMES: u64 = 1000;

/// A round adds one game for so many before it.
const GROWTH: u64 = 4;

const FIRST_NODES: f64 = 200.0;
const MOST_NODES: f64 = 5000.0;

/// The nodes grow as the root of the games, once there are about so many.
const GAMES_FOR_MORE_NODES: f64 = 50_000.0;

/// A network that fails its test may have learnt all that so few nodes can teach.
const NODES_AFTER_FAILURE: f64 = 1.1;

/// The share of all games, the latest, that are fitted.
const WINDOW: f64 = 0.7;

/// A round has one pair of test games for so many of its own.
const GAMES_FOR_A_PAIR: u64 = 20;
const PAIRS: (u64, u64) = (50, 2000);

const FIRST_DECAY: f32 = 10.0;
const DECAY_STEP: f32 = 1.6;
const DECAYS: (f32, f32) = (0.1, 50.0);

/// One more block is tried from so many positions for each block that there is.
const POSITIONS_FOR_A_BLOCK: u64 = 2_000_000;

/// What each further block adds to the time of a node.
const TIME_FOR_A_BLOCK: f64 = 0.2;

/// And to the loss, when fits are compared: it must pay for that time.
const LOSS_FOR_A_BLOCK: f64 = 0.02;

pub struct Plan<'a>(pub &'a [Round]);

impl Plan<'_> {
    pub fn games(&self) -> u64 {
        (self.games_so_far() / GROWTH).max(FEWEST_GAMES)
    }

    pub fn nodes(&self) -> u64 {
        // Until a network has been kept, it is games that are lacking.
        let since_first = self.0.iter().skip_while(|round| !round.is_kept || round.is_refined);
        let failures = since_first.filter(|round| !round.is_kept).count();
        let growth = (1.0 + self.games_so_far() as f64 / GAMES_FOR_MORE_NODES).sqrt();
        (FIRST_NODES * growth * NODES_AFTER_FAILURE.powi(failures as i32)).min(MOST_NODES) as u64
    }

    /// The earlier rounds that are fitted together with one of so many `games`.
    pub fn window(&self, mut games: u64) -> impl Iterator<Item = &Round> {
        let enough = (WINDOW * (self.games_so_far() + games) as f64) as u64;
        self.0.iter().rev().take_while(move |round| {
            let is_needed = games < enough;
            games += round.games;
            is_needed
        })
    }

    /// The last round's best, and a rival: lower, unless that was tried last and lost.
    pub fn decays(&self) -> [f32; 2] {
        let (mut decay, mut step) = (FIRST_DECAY, 1.0 / DECAY_STEP);
        for round in self.0 {
            if round.decay == decay {
                step = 1.0 / step;
            }
            decay = round.decay;
        }
        [decay, (decay * step).clamp(DECAYS.0, DECAYS.1)]
    }

    fn games_so_far(&self) -> u64 {
        self.0.iter().map(|round| round.games).sum()
    }
}

pub fn pairs(games: u64) -> u64 {
    (games / GAMES_FOR_A_PAIR).clamp(PAIRS.0, PAIRS.1)
}

/// The next width, if there are positions enough to try it.
pub fn wider(width: usize, positions: u64) -> Option<usize> {
    let has_enough = positions >= POSITIONS_FOR_A_BLOCK * (width / LANES) as u64;
    (has_enough && width < MAX_WIDTH).then_some(width + LANES)
}

/// What a network of `width` searches while the narrowest searches `nodes`.
pub fn nodes_at(width: usize, nodes: u64) -> u64 {
    (nodes as f64 / (1.0 + TIME_FOR_A_BLOCK * further_blocks(width))).ceil() as u64
}

/// A loss that can be compared across widths.
pub fn cost(width: usize, loss: f64) -> f64 {
    loss * (1.0 + LOSS_FOR_A_BLOCK * further_blocks(width))
}

fn further_blocks(width: usize) -> f64 {
    (width / LANES - 1) as f64
}
