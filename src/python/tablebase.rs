use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::path::PathBuf;

use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyType};
use rustc_hash::FxHashMap;

use super::convert::{items, table_error, value_error, within};
use super::interrupt::interruptible;
use super::prober::{Prober, Query};
use super::score::PyScore;
use super::variant::PyVariant;
use crate::engine::tables::{TableSource, Tables};
use crate::host::{self, NativeHost};
use crate::notation::{Letters, MoveText, sfen};
use crate::position::{Game, Position};
use crate::solver::{self, Selection, Workers};
use crate::tablebase::{Table, TableError, TableId, ignored_rules};
use crate::types::{Excerpt, Score};
use crate::variant::Variant;

/// Between so many positions of a batch, Ctrl-C is heard.
const CHUNK: usize = 8192;

const MAX_SAMPLE: u64 = 100_000_000;

/// The exact value of every position of a game that is small enough to solve.
///
/// The table comes from the cache that the `raion` program uses. If it is not there, the first
/// probe solves the game: seconds for a 3x4 game, and perhaps hours for a larger one. `path` names
/// a file from `raion solve --out` to use instead. The variant is that file's, or else "dobutsu".
///
/// A position is a `Game`, an SFEN or a FEN. Earlier positions do not count. One with pieces
/// missing has a table of its own. A table that does not fit this machine raises MemoryError.
#[pyclass(name = "Tablebase", module = "raion", frozen)]
pub struct PyTablebase {
    prober: Prober,
    path: Option<PathBuf>,
}

#[pymethods]
impl PyTablebase {
    #[new]
    #[pyo3(signature = (variant = None, path = None))]
    fn new(py: Python, variant: Option<Variant>, path: Option<PathBuf>) -> PyResult<Self> {
        let open = || -> Result<_, TableError> {
            let (tables, mut variant) = (Tables::default(), variant);
            if let Some(path) = &path {
                let file = Table::open(&NativeHost::new(), path)?;
                let game = TableId::of_game(*variant.get_or_insert(file.id().variant))?;
                file.expect(TableId { material: file.id().material, ..game })?;
                tables.set_source(TableSource::File(path.clone()))?;
            }
            let variant = variant.unwrap_or_default();
            TableId::of_game(variant).map(|_| Prober::new(variant, tables))
        };
        Ok(Self { prober: py.detach(open).map_err(table_error)?, path })
    }

    /// The game.
    #[getter]
    fn variant(&self) -> PyVariant {
        PyVariant(self.prober.variant)
    }

    /// The keys of the game's rules that depend on the path, and that the values therefore ignore.
    #[getter]
    fn ignored_rules(&self) -> Vec<&'static str> {
        ignored_rules(self.prober.variant)
    }

    /// Opens or solves the table of a position now, by default the start's, and returns its value.
    #[pyo3(signature = (position = None))]
    fn solve(&self, py: Python, position: Option<Query>) -> PyResult<PyScore> {
        self.prober.ask(py, &self.or_start(position)?, Table::value).map(PyScore)
    }

    /// The value for the player to move.
    fn probe(&self, py: Python, position: Query) -> PyResult<PyScore> {
        self.value(py, &position).map(PyScore)
    }

    /// Each legal move with its value for the player who makes it, the best first.
    fn probe_moves<'py>(&self, py: Python<'py>, position: Query) -> PyResult<Bound<'py, PyDict>> {
        let mut moves = self.prober.ask(py, &self.prober.position(&position)?, Table::moves)?;
        moves.sort_by_key(|&(_, score)| Reverse(score));
        let text = |mv| MoveText::new(mv, self.prober.variant, Letters::default()).to_string();
        moves.into_iter().map(|(mv, score)| (text(mv), PyScore(score))).into_py_dict(py)
    }

    /// The value of each of any number of positions, in their order. It uses every core.
    fn probe_many<'py>(&self, positions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let (py, mut positions) = (positions.py(), items("positions", positions)?);
        let (values, mut objects) = (PyList::empty(py), Scores::default());
        loop {
            // The first position alone finds the table for the rest.
            let chunk = positions.by_ref().take(if values.is_empty() { 1 } else { CHUNK });
            let queries = chunk.map(|item| item?.extract()).collect::<PyResult<Vec<Query>>>()?;
            if queries.is_empty() {
                return Ok(values);
            }
            for (query, found) in queries.iter().zip(self.prober.values_at_hand(py, &queries)) {
                let score = found.map_or_else(|| self.value(py, query), Ok);
                let score = score.map_err(|error| at_index(py, values.len(), error))?;
                values.append(objects.get(py, score)?)?;
            }
            py.check_signals()?;
        }
    }

    /// Draws `count` distinct positions that the start leads to and in which play goes on, each as
    /// likely as any other. Returns pairs of an SFEN and its value: fewer only if there are no more.
    ///
    /// `result` keeps only "win", "draw" or "loss", and `plies` only the distances in it, such as
    /// `range(5, 10)`. `each` draws `count` of each value. `start` is another position to start
    /// from. A larger sample with the same `seed` includes the smaller.
    ///
    /// Each call solves the game again, so draw one large sample instead of many small ones.
    #[pyo3(signature = (count, *, result = None, plies = None, each = false, seed = 1, start = None))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn sample<'py>(
        &self,
        py: Python<'py>,
        count: i128,
        result: Option<&str>,
        plies: Option<&Bound<PyAny>>,
        each: bool,
        seed: i128,
        start: Option<Query>,
    ) -> PyResult<Bound<'py, PyList>> {
        let count = within("count", count, 1..=MAX_SAMPLE)? as usize;
        let seed = within("seed", seed, 0..=u64::MAX)?;
        let (start, is_wanted) = (self.or_start(start)?, filter(result, plies)?);
        let selection = || Selection { count, is_per_value: each, is_wanted: &is_wanted, seed };
        let (id, workers) = (TableId::of(&start), Workers::new(host::for_target(), None));
        let fits = selection().check_memory(id.map_err(table_error)?, workers.free_memory());
        fits.map_err(|error| PyMemoryError::new_err(format!("{error}; lower the count")))?;

        let draw = || solver::sample(&start, &selection(), &workers);
        let (rows, mut objects) = (PyList::empty(py), Scores::default());
        for (setup, score) in interruptible(py, || workers.cancel(), draw)?.map_err(table_error)? {
            rows.append((sfen::write(&setup, Letters::default()), objects.get(py, score)?))?;
            py.check_signals()?;
        }
        Ok(rows)
    }

    fn __repr__(&self) -> String {
        format!("<Tablebase {}>", self.prober.variant)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (PyVariant, Option<PathBuf>)) {
        (py.get_type::<Self>(), (self.variant(), self.path.clone()))
    }
}

impl PyTablebase {
    fn value(&self, py: Python, query: &Query) -> PyResult<Score> {
        self.prober.ask(py, &self.prober.position(query)?, Table::value)
    }

    fn or_start(&self, query: Option<Query>) -> PyResult<Position> {
        let start = || Ok(*Game::new(self.prober.variant).position());
        query.map_or_else(start, |query| self.prober.position(&query))
    }
}

/// A million positions have only a few hundred values, so each is made an object once.
#[derive(Default)]
struct Scores<'py>(FxHashMap<Score, Bound<'py, PyScore>>);

impl<'py> Scores<'py> {
    fn get(&mut self, py: Python<'py>, score: Score) -> PyResult<&Bound<'py, PyScore>> {
        Ok(match self.0.entry(score) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Bound::new(py, PyScore(score))?),
        })
    }
}

/// Says which position of a batch was refused.
fn at_index(py: Python, index: usize, error: PyErr) -> PyErr {
    if !error.is_instance_of::<PyValueError>(py) {
        return error;
    }
    value_error(format_args!("positions[{index}]: {}", error.value(py)))
}

fn filter(
    result: Option<&str>,
    plies: Option<&Bound<PyAny>>,
) -> PyResult<impl Fn(Score) -> bool + Sync> {
    if let Some(other) = result.filter(|result| !matches!(*result, "win" | "draw" | "loss")) {
        let other = Excerpt::new(other);
        return Err(value_error(format_args!("result is win, draw or loss, not {other}")));
    }
    // The solver cannot ask Python, so every distance is tried beforehand.
    let tried = |plies: &Bound<PyAny>| -> PyResult<Vec<bool>> {
        if !plies.hasattr("__contains__")? {
            return Err(PyTypeError::new_err("plies must be a range or a list, such as [5]"));
        }
        (0..=u16::MAX).map(|distance| plies.contains(distance)).collect()
    };
    let distances = plies.map(tried).transpose()?;
    Ok(move |score: Score| {
        let has_distance =
            |wanted: &Vec<bool>| score.plies().is_some_and(|it| wanted[usize::from(it)]);
        result.is_none_or(|result| result == score.result())
            && distances.as_ref().is_none_or(has_distance)
    })
}
