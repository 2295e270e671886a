//! Lazy SMP: every thread searches the same root, and they help each other through the
//! transposition table.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use super::deepening::Role;
use super::progress::Progress;
use super::repetition::GameHistory;
use super::worker::Worker;
use super::{Limits, Report, ThreadData, Timer, TranspositionTable};
use crate::eval::network::{Network, Networks};
use crate::position::{Board, EnteringKing, Game, with_board};
use crate::types::Move;
use crate::variant::Ruleset;

/// What to search, and for how long.
pub struct Task<'a> {
    pub game: &'a Game,
    /// The playable moves to choose from; at least one.
    pub moves: &'a [Move],
    pub limits: &'a Limits,
    pub timer: &'a Timer<'a>,
    pub networks: &'a Networks,
    /// How many of the best moves get a line and an exact value.
    pub line_count: usize,
    pub entering_king: EnteringKing,
    /// The plies after which the game is drawn.
    pub plies_left: Option<u32>,
    /// Whether to end at a proven mate even when no clock runs.
    pub ends_at_mate: bool,
    /// A further reason to end, asked for often.
    pub is_superseded: &'a (dyn Fn() -> bool + Sync),
}

impl Task<'_> {
    pub const STACK_BYTES: usize = 16 << 20;
}

/// What the threads of one search share.
pub struct SharedState<'a> {
    pub task: &'a Task<'a>,
    pub table: &'a TranspositionTable,
    pub game_history: GameHistory,
    /// Keeps apart the table's entries from searches with other rules, another network or another past.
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

impl SharedState<'_> {
    pub fn must_halt(&self) -> bool {
        self.is_done.load(Relaxed) || self.task.timer.has_expired() || (self.task.is_superseded)()
    }
}

/// Ends the helpers' search when the leader's ends, even by a panic.
struct Dismissal<'a>(&'a AtomicBool);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Searches on one thread for each of `threads`, the first being the caller's. Reports each
/// iteration but the last, which it returns.
pub fn search(
    task: &Task,
    table: &TranspositionTable,
    threads: &mut [ThreadData],
    on_report: &mut dyn FnMut(Report),
) -> Report {
    let game_history = GameHistory::new(task.game);
    let variant = task.game.position().variant();
    let rules = (2 * u64::from(variant.number()) + 1) | (task.entering_king.number() as u64) << 40;
    let setting = rules ^ u64::from(task.networks.get(variant).map_or(0, Network::checksum)) << 8;
    let shared = SharedState {
        task,
        table,
        salt: game_history.key() ^ setting.wrapping_mul(0x9e37_79b9_7f4a_7c15),
        game_history,
        horizon: task.plies_left.map_or(usize::MAX, |plies| plies as usize),
        has_helpers: threads.len() > 1,
        progress: Progress::default(),
        nodes: Counter::default(),
        is_done: AtomicBool::new(false),
    };
    table.start_search();
    with_board!(task.game.position(), |board| lead(&shared, board, threads, on_report))
}

fn lead<'a, R: Ruleset>(
    shared: &'a SharedState<'a>,
    board: &Board<R>,
    threads: &'a mut [ThreadData],
    on_report: &mut dyn FnMut(Report),
) -> Report {
    let (own, others) = threads.split_first_mut().expect("there is at least one thread");
    thread::scope(|scope| {
        let _dismissal = Dismissal(&shared.is_done);
        for data in others.iter_mut().take_while(|_| !shared.must_halt()) {
            let help =
                move || Worker::new(board.ruleset(), shared, data).deepen(board, Role::Helper);
            let builder = thread::Builder::new().stack_size(Task::STACK_BYTES);
            if let Err(error) = builder.spawn_scoped(scope, help) {
                log::warn!("searching with fewer threads: {error}");
                break;
            }
        }
        Worker::new(board.ruleset(), shared, own).deepen(board, Role::Leader(on_report))
    })
}
