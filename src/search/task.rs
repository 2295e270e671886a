//! What one search is asked, and what its threads share.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::progress::Progress;
use super::repetition::GameHistory;
use super::{Limits, Overrides, Timer, TranspositionTable};
use crate::eval::{AnyNetwork, Networks};
use crate::position::{EnteringKing, Game};
use crate::types::{Move, spread};

/// What to search, and for how long.
pub struct Task<'a> {
    pub game: &'a Game,
    /// The playable moves to choose from; at least one.
    pub moves: &'a [Move],
    pub limits: &'a Limits,
    pub timer: &'a Timer<'a>,
    pub networks: &'a Networks,
    pub margins: &'a Overrides,
    /// How many of the best moves get a line and an exact value.
    pub line_count: usize,
    pub entering_king: EnteringKing,
    /// The plies after which the game is drawn.
    pub plies_left: Option<u32>,
    /// Whether to end at a proven mate even when no clock runs.
    pub ends_at_mate: bool,
    /// Makes a filter for each pass over the root's moves.
    pub root_filter: Option<&'a (dyn Fn(&Game) -> RootFilter + Sync)>,
    /// A further reason to end, asked for often.
    pub is_superseded: &'a (dyn Fn() -> bool + Sync),
}

/// Whether to search a move, given whether its estimate is above alpha.
pub type RootFilter<'a> = Box<dyn FnMut(Move, bool) -> bool + 'a>;

impl<'a> Task<'a> {
    /// For the best of `moves`, under the game's own rules and margins.
    pub fn new(
        game: &'a Game,
        moves: &'a [Move],
        limits: &'a Limits,
        timer: &'a Timer<'a>,
        networks: &'a Networks,
    ) -> Self {
        Self {
            game,
            moves,
            limits,
            timer,
            networks,
            margins: Overrides::NONE,
            line_count: 1,
            entering_king: EnteringKing::default(),
            plies_left: None,
            ends_at_mate: false,
            root_filter: None,
            is_superseded: &|| false,
        }
    }
}

/// What the threads of one search share.
pub struct SharedState<'a> {
    pub task: &'a Task<'a>,
    pub table: &'a TranspositionTable,
    pub network: Option<AnyNetwork<'a>>,
    pub game_history: GameHistory,
    /// Stands for the rules and the network.
    pub setting: u64,
    /// Keeps apart the table's entries from searches with another setting or another past.
    pub salt: u64,
    /// The ply at which the move limit draws the game.
    pub horizon: usize,
    pub has_helpers: bool,
    pub progress: Progress,
    pub nodes: Counter,
    is_done: AtomicBool,
}

/// On cache lines of its own, because every thread writes it.
#[derive(Default)]
#[repr(align(128))]
pub struct Counter(AtomicU64);

impl Counter {
    /// Returns the new total.
    pub fn add(&self, amount: u64) -> u64 {
        self.0.fetch_add(amount, Relaxed) + amount
    }
}

impl<'a> SharedState<'a> {
    pub fn new(task: &'a Task<'a>, table: &'a TranspositionTable, has_helpers: bool) -> Self {
        let game_history = GameHistory::new(task.game);
        let (variant, network) = (task.game.variant(), task.networks.get(task.game.variant()));
        let game = 2 * u64::from(variant.played_as().number()) + 1;
        let rules = game | (task.entering_king.number() as u64) << 40;
        let setting = rules ^ u64::from(network.map_or(0, AnyNetwork::key)) << 8;
        Self {
            task,
            table,
            network,
            setting,
            salt: game_history.key() ^ spread(setting),
            game_history,
            horizon: task.plies_left.map_or(usize::MAX, |plies| plies as usize),
            has_helpers,
            progress: Progress::default(),
            nodes: Counter::default(),
            is_done: AtomicBool::new(false),
        }
    }

    /// The leader has its answer, so the helpers may end.
    pub fn finish(&self) {
        self.is_done.store(true, Relaxed);
    }

    pub fn must_halt(&self) -> bool {
        self.is_done.load(Relaxed) || self.task.timer.has_expired() || (self.task.is_superseded)()
    }
}
