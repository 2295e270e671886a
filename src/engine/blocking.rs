//! The library's searches, which return when they have their answer.

use std::sync::{Arc, Mutex, PoisonError};

use super::job::{Outlet, Update};
use super::tables::Notice;
use super::think::{SearchRequest, Searcher};
use super::{Analysis, Engine};
use crate::host::Work;
use crate::position::Game;
use crate::search::mate::MateAnswer;
use crate::search::{Limits, Report, Signals};

/// Ends a search early, from any thread. Its clones are the same handle.
///
/// A stop is for good, and may come before the search starts. So each search takes a new handle.
///
/// ```
/// use std::thread;
/// use std::time::Duration;
///
/// use raion::{Decision, Engine, Game, Limits, StopHandle, Variant};
///
/// let stop = StopHandle::new();
/// let button = stop.clone();
/// thread::spawn(move || {
///     thread::sleep(Duration::from_millis(50));
///     button.stop();
/// });
/// let game = Game::new(Variant::Shogi);
/// let analysis = Engine::new().search_with(&game, &Limits::default(), &stop, |_| ());
/// assert!(stop.is_stopped() && matches!(analysis.decision, Decision::Play(_)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct StopHandle(Arc<Signals>);

impl StopHandle {
    /// A handle that has not been stopped.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the search return soon, with the best that it has found.
    pub fn stop(&self) {
        self.0.stop();
    }

    /// Whether [`StopHandle::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.is_stopped()
    }
}

impl Engine {
    /// Analyses the game's current position, and blocks until one of `limits` is reached. Without
    /// any, that is after [`Limits::DEFAULT_NODES`].
    ///
    /// In a small game the answer comes from the table, unless the option `Tablebase` is `off`.
    /// The first use on a machine solves it; a search without a time limit waits for that.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Analysis {
        self.search_with(game, &limits.clone().bounded(), &StopHandle::new(), |_| ())
    }

    /// As [`Engine::search`], but it tells `on_progress` of each iteration, and ends at a stop.
    /// Without a limit it goes on until then, or until there is no more to learn.
    ///
    /// `on_progress` runs on the search's own thread, which waits for it.
    ///
    /// ```
    /// use raion::{Engine, Game, Limits, StopHandle, Variant};
    ///
    /// let (game, stop) = (Game::new(Variant::GoroGoro), StopHandle::new());
    /// let mut depths = Vec::new();
    /// let analysis = Engine::new().search_with(&game, &Limits::default(), &stop, |report| {
    ///     println!("depth {} after {} nodes", report.depth, report.nodes);
    ///     depths.push(report.depth);
    ///     if report.depth >= 4 {
    ///         stop.stop();
    ///     }
    /// });
    /// assert_eq!(depths[..4], [1, 2, 3, 4]);
    /// assert_eq!(analysis.lines.len(), 1);
    /// ```
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &StopHandle,
        mut on_progress: impl FnMut(&Report) + Send,
    ) -> Analysis {
        let mut analysis = Analysis::unsearched(game, &limits.search_moves);
        self.run(game, limits, stop, &mut on_progress, &mut |searcher| {
            analysis = searcher.decide();
        });
        analysis
    }

    /// Solves a mating problem: a mate by checks where only checkmate wins, or else any forced win.
    ///
    /// It takes the nodes, the time and the first moves from `limits`. With no nodes and no time, it
    /// gives up after [`Limits::DEFAULT_NODES`]. It uses as much memory again as the option
    /// `USI_Hash` says, or the hash table's own if that much is not free.
    ///
    /// ```
    /// use raion::{Engine, Game, Limits, MateAnswer, Variant};
    ///
    /// let game = Game::from_sfen(Variant::Shogi, "4k4/9/4P4/9/9/9/9/9/4K4 b G 1")?;
    /// let answer = Engine::new().find_mate(&game, &Limits::default());
    /// assert_eq!(answer, MateAnswer::Mate(vec![game.parse_move("G*5b")?]));
    /// # Ok::<(), raion::Error>(())
    /// ```
    pub fn find_mate(&mut self, game: &Game, limits: &Limits) -> MateAnswer {
        let limits = Limits { depth: None, ..limits.clone() }.bounded();
        self.find_mate_with(game, &limits, &StopHandle::new())
    }

    /// As [`Engine::find_mate`], but without a limit it goes on until it knows or is stopped.
    ///
    /// ```
    /// use raion::{Engine, Game, Limits, MateAnswer, StopHandle, Variant};
    ///
    /// let (game, stop) = (Game::new(Variant::Shogi), StopHandle::new());
    /// let answer = Engine::new().find_mate_with(&game, &Limits::default(), &stop);
    /// assert_eq!(answer, MateAnswer::NoMate);
    /// ```
    pub fn find_mate_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &StopHandle,
    ) -> MateAnswer {
        let limits = Limits { depth: None, ..limits.clone() };
        let mut answer = MateAnswer::Unknown;
        self.for_mates().run(game, &limits, stop, &mut |_| (), &mut |searcher| {
            answer = searcher.find_mate();
        });
        answer
    }

    /// Does `work` on a thread whose stack is known to be large enough, or in place if the host
    /// has none to give.
    fn run(
        &self,
        game: &Game,
        limits: &Limits,
        stop: &StopHandle,
        on_progress: &mut (dyn FnMut(&Report) + Send),
        work: &mut (dyn FnMut(&Searcher) + Send),
    ) {
        let (game, limits) = (game.clone(), limits.clone());
        let request = SearchRequest { game, limits, is_ponder: false, asked_at: self.host.now() };
        let on_progress = Mutex::new(on_progress);
        let listener = |update| match update {
            Update::Progress(report) => {
                on_progress.lock().unwrap_or_else(PoisonError::into_inner)(&report);
            }
            Update::Notice(Notice::Fault(fault)) => log::warn!("{fault}"),
            Update::Notice(Notice::Info(text)) => log::info!("{text}"),
            _ => {}
        };
        let outlet = Outlet { signals: &stop.0, listener: &listener };
        let searcher = Searcher::new(self, &outlet, &request);

        let mut work = Some(work);
        let mut run_once = || work.take().into_iter().for_each(|work| work(&searcher));
        self.host.scope(&mut std::iter::once(Box::new(&mut run_once) as Work), &mut || ());
        run_once();
    }
}
