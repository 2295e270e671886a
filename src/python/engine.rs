use std::fs::File;
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use super::analysis::PyAnalysis;
use super::convert::{duration, os_error, strings, value_error, within};
use super::game::{PyGame, format_moves, parse_move};
use super::interrupt::interruptible;
use crate::engine::{EVAL_FILE, Engine, SEED, SKILL_LEVEL, StopHandle, TABLEBASE, is_option};
use crate::search::mate::MateAnswer;
use crate::search::{Clock, Limits, Report};

/// How often a call tries for an engine that another thread is using.
const RETRY: Duration = Duration::from_millis(1);

/// Chooses moves, in any variant: from the table in a small game, and otherwise by search.
///
/// `level` is from 0 to 20, which is full strength. Below that, each `new_game` is played
/// differently, unless a `seed` from 1 up fixes the choices. `options` are those of the USI
/// engine, such as `{"Threads": 2, "Hash": 256, "MultiPV": 3}`.
///
/// An engine does one thing at a time. Threads that should search at once each need their own.
#[pyclass(name = "Engine", module = "raion", frozen)]
pub struct PyEngine {
    engine: Mutex<Engine>,
    /// That of the latest search.
    stop: Mutex<StopHandle>,
}

#[pymethods]
impl PyEngine {
    #[new]
    #[pyo3(signature = (level = 20, *, seed = None, options = None))]
    fn new(
        py: Python,
        level: i128,
        seed: Option<i128>,
        options: Option<&Bound<PyMapping>>,
    ) -> PyResult<Self> {
        let engine = Self { engine: Mutex::new(Engine::new()), stop: Mutex::default() };
        engine.set(py, SKILL_LEVEL, &within("level", level, 0..=20)?.to_string())?;
        if let Some(seed) = seed {
            // To the option, zero means no seed.
            engine.set(py, SEED, &within("seed", seed, 1..=i32::MAX as u64)?.to_string())?;
        }
        for item in options.map(PyMappingMethods::items).transpose()?.into_iter().flatten() {
            let (name, value): (String, Bound<PyAny>) = item.extract()?;
            engine.set_option(&name, &value)?;
        }
        Ok(engine)
    }

    /// Sets an option of the USI engine, such as "Skill_Level", "Threads" or "EvalFile". A value
    /// that is refused raises ValueError, or OSError for a file, and the old one stays.
    fn set_option(&self, name: &str, value: &Bound<PyAny>) -> PyResult<()> {
        let text: String = value.str()?.extract()?;
        self.set(value.py(), name, &text).map_err(|refusal| {
            let names_file = [EVAL_FILE, TABLEBASE].iter().any(|option| is_option(option, name));
            let unreadable = names_file.then(|| File::open(&text).err()).flatten();
            match unreadable.filter(|_| refusal.is_instance_of::<PyValueError>(value.py())) {
                Some(error) => os_error(text.as_ref(), error),
                None => refusal,
            }
        })
    }

    /// Forgets what earlier searches have learnt.
    fn new_game(&self, py: Python) -> PyResult<()> {
        let engine = &mut *self.lock(py)?;
        py.detach(|| engine.new_game());
        Ok(())
    }

    /// Searches until the first of its limits, or else for a million nodes.
    ///
    /// `time` is the seconds to spend. `clock` is the seconds that the mover has left, of which
    /// the engine takes what it sees fit, given the `increment` and `byoyomi`. `moves` are the
    /// only ones to consider. Raises ValueError if the game is over.
    #[pyo3(signature = (
        game, *, depth = None, nodes = None, time = None,
        clock = None, increment = None, byoyomi = None, moves = None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn search(
        &self,
        py: Python,
        game: PyGame,
        depth: Option<i128>,
        nodes: Option<i128>,
        time: Option<f64>,
        clock: Option<f64>,
        increment: Option<f64>,
        byoyomi: Option<f64>,
        moves: Option<&Bound<PyAny>>,
    ) -> PyResult<PyAnalysis> {
        game.expect_unfinished()?;
        let (game, mut limits) = (game.game, limits(nodes, time)?);
        let depth = depth.map(|depth| within("depth", depth, 1..=u32::MAX.into())).transpose()?;
        limits.depth = depth.map(|depth| depth as u32);
        if clock.or(increment).or(byoyomi).is_some() {
            limits.clock = Some(Clock {
                remaining: duration("clock", clock.unwrap_or_default())?,
                increment: duration("increment", increment.unwrap_or_default())?,
                byoyomi: duration("byoyomi", byoyomi.unwrap_or_default())?,
                moves_to_go: None,
            });
        }
        for text in strings("moves", moves)? {
            limits.search_moves.push(parse_move(&game, &text)?);
        }
        if moves.is_some() && limits.search_moves.is_empty() {
            return Err(value_error("moves is empty"));
        }
        let mut last = Report::default();
        let analysis = self.run(py, |engine, stop| {
            engine.search_with(&game, &limits.bounded(), stop, |report| last.clone_from(report))
        })?;
        PyAnalysis::of(&game, analysis, last)
    }

    /// Solves a mating problem, as `go mate` does: a mate by checks where only checkmate wins,
    /// and otherwise any forced win.
    ///
    /// Returns the moves, or None if it is proven that there is no mate. Raises TimeoutError if
    /// `nodes` or `time` run out first. Without either it gives up after a million nodes.
    #[pyo3(signature = (game, *, nodes = None, time = None))]
    fn find_mate(
        &self,
        py: Python,
        game: PyGame,
        nodes: Option<i128>,
        time: Option<f64>,
    ) -> PyResult<Option<Vec<String>>> {
        game.expect_unfinished()?;
        let (game, limits) = (game.game, limits(nodes, time)?.bounded());
        match self.run(py, |engine, stop| engine.find_mate_with(&game, &limits, stop))? {
            MateAnswer::Mate(moves) => Ok(Some(format_moves(&game, &moves))),
            MateAnswer::NoMate => Ok(None),
            MateAnswer::Unknown => {
                Err(PyTimeoutError::new_err("the search ended before it knew if there is a mate"))
            }
        }
    }

    /// The static value for the player to move, in hundredths of a pawn, with no search or table.
    /// Raises ValueError if the game is over.
    fn evaluate(&self, py: Python, game: PyGame) -> PyResult<i32> {
        game.expect_unfinished()?;
        Ok(self.lock(py)?.static_value(game.game.position()))
    }

    /// Makes the search that another thread is running return soon, with the best that it has.
    fn stop(&self) {
        self.stop.lock().unwrap_or_else(PoisonError::into_inner).stop();
    }
}

impl PyEngine {
    fn set(&self, py: Python, name: &str, value: &str) -> PyResult<()> {
        let engine = &mut *self.lock(py)?;
        py.detach(|| engine.set_option(name, value)).map_err(value_error)
    }

    fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut Engine, &StopHandle) -> T + Send,
    ) -> PyResult<T> {
        let (engine, stop) = (&mut *self.lock(py)?, StopHandle::new());
        *self.stop.lock().unwrap_or_else(PoisonError::into_inner) = stop.clone();
        let result = interruptible(py, || stop.stop(), || work(engine, &stop));
        // The search may have been waiting for a table.
        result.inspect_err(|_| py.detach(|| engine.tables().abandon()))
    }

    /// A plain wait would hear no Ctrl-C.
    fn lock(&self, py: Python) -> PyResult<MutexGuard<'_, Engine>> {
        loop {
            match self.engine.try_lock() {
                Ok(engine) => return Ok(engine),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => py.detach(|| thread::sleep(RETRY)),
            }
            py.check_signals()?;
        }
    }
}

fn limits(nodes: Option<i128>, time: Option<f64>) -> PyResult<Limits> {
    Ok(Limits {
        nodes: nodes.map(|nodes| within("nodes", nodes, 1..=u64::MAX)).transpose()?,
        move_time: time.map(|time| duration("time", time)).transpose()?,
        ..Limits::default()
    })
}
