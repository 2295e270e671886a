use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping, PyMappingProxy, PyType};

use super::convert::{PICKLE_VERSION, check_pickle_version, content_error, value_error};
use super::game::PyGame;
use super::node::PyNode;
use super::outcome::PyOutcome;
use super::record_files;
use super::variant::PyVariant;
use crate::notation::record::{NodeId, Reason, Record, Verdict};
use crate::notation::{Error, MAX_MOVES};
use crate::types::Color;
use crate::variant::Variant;

/// The version, the tree in KIF, and what KIF may not hold exactly: the headers, and each node's
/// comment, bookmarks, remarks and time.
type Pickle = (u32, String, Vec<(String, String)>, Vec<PickledNotes>);
type PickledNotes = (Option<String>, Vec<String>, Vec<String>, Option<Duration>);

/// A game as a file keeps it: the players, other headers, and a tree of moves with their comments.
///
/// A new record has the moves and the outcome of `game`, and the players' names. `load` and
/// `parse` read KIF, KI2, CSA, JKF, PGN and USI, which they tell apart by the contents.
#[pyclass(name = "Record", module = "raion", from_py_object)]
#[derive(Clone)]
pub struct PyRecord {
    pub record: Record,
    /// Python may still hold these, and the record would panic at them.
    pub removed: HashSet<NodeId>,
}

#[pymethods]
impl PyRecord {
    #[new]
    #[pyo3(signature = (game, *, first = "", second = ""))]
    fn new(game: PyGame, first: &str, second: &str) -> PyResult<Self> {
        if game.game.moves().len() > MAX_MOVES {
            return Err(value_error(Error::TooManyMoves));
        }
        let mut record = Record::without_end(game.game);
        if game.verdict.is_some() {
            record.push_end(record.last(), game.verdict);
        }
        for (color, name) in [(Color::First, first), (Color::Second, second)] {
            if !name.is_empty() {
                record.set_name(color, name);
            }
        }
        Ok(record.into())
    }

    /// The game of a file. `variant` overrules the one that the file names. A file with several
    /// games raises ValueError: `read_records` reads those.
    #[staticmethod]
    #[pyo3(signature = (path, variant = None))]
    fn load(py: Python, path: PathBuf, variant: Option<Variant>) -> PyResult<Self> {
        only(record_files::read(py, &path, variant)?, "read_records")
            .map_err(|fault| content_error(&path, fault))
    }

    /// As `load`, for a file's text or bytes.
    #[staticmethod]
    #[pyo3(signature = (text, variant = None))]
    fn parse(text: &Bound<PyAny>, variant: Option<Variant>) -> PyResult<Self> {
        only(record_files::parse(text, variant)?, "parse_records").map_err(value_error)
    }

    /// Writes a file in the format of its extension, or else in KIF, which holds every game.
    ///
    /// A file that exists raises FileExistsError, unless `overwrite` is set. If the format cannot
    /// hold all of the record, ValueError says what it lacks, unless `lossy` is set.
    #[pyo3(signature = (path, *, overwrite = false, lossy = false))]
    fn save(this: &Bound<Self>, path: PathBuf, overwrite: bool, lossy: bool) -> PyResult<()> {
        let record = this.try_borrow()?.record.clone();
        record_files::write(this.py(), &path, &[record], overwrite, lossy)
    }

    /// The record in "kif", "ki2", "csa" or "jkf". `lossy` is as in `save`.
    #[pyo3(signature = (format = "kif", *, lossy = false))]
    fn to_text(&self, format: &str, lossy: bool) -> PyResult<String> {
        record_files::text(&self.record, format, lossy)
    }

    /// The rules.
    #[getter]
    fn variant(&self) -> PyVariant {
        PyVariant(self.record.game().variant())
    }

    /// The first player's name, or "".
    #[getter]
    fn first(&self) -> &str {
        self.record.name(Color::First)
    }

    #[setter]
    fn set_first(&mut self, name: &str) {
        self.record.set_name(Color::First, name);
    }

    /// The second player's name, or "".
    #[getter]
    fn second(&self) -> &str {
        self.record.name(Color::Second)
    }

    #[setter]
    fn set_second(&mut self, name: &str) {
        self.record.set_name(Color::Second, name);
    }

    /// The first header of each key, read-only. The keys are KIF's in every format, such as "棋戦"
    /// for the event.
    #[getter]
    fn headers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        let headers = PyDict::new(py);
        for (key, value) in self.record.headers() {
            if !headers.contains(key)? {
                headers.set_item(key, value)?;
            }
        }
        Ok(PyMappingProxy::new(py, headers.cast::<PyMapping>()?))
    }

    /// Sets a header, or with None removes it.
    fn set_header(&mut self, key: &str, value: Option<&str>) {
        match value {
            Some(value) => self.record.set_header(key, value),
            None => self.record.headers_mut().retain(|(known, _)| known != key),
        }
    }

    /// The moves of the main line.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.game().moves()
    }

    /// A new `Game` after those moves. It knows only the rules, and so not of a resignation.
    fn game(&self) -> PyGame {
        self.record.game().clone().into()
    }

    /// How the main line ends, or None if it is unfinished.
    fn outcome(&self) -> Option<PyOutcome> {
        self.record.verdict().map(PyOutcome)
    }

    /// Ends the main line by something off the board, such as `Outcome("first", "time")`. An
    /// outcome that goes against the rules raises ValueError.
    fn set_outcome(&mut self, outcome: &PyOutcome) -> PyResult<()> {
        let (record, verdict) = (&mut self.record, outcome.0);
        check_verdict(verdict, record.game().outcome().map(Verdict::from)).map_err(value_error)?;
        let plies = record.game().moves().len();
        let (last, old) = (record.main_line()[plies], record.main_line().get(plies + 1).copied());
        let end = record.add_end(last, Some(verdict)).map_err(value_error)?;
        record.promote(end);
        if let Some(old) = old {
            *record.notes_mut(end) = record.notes(old).clone();
            record.remove(old);
        }
        Ok(())
    }

    /// The node of the start position.
    #[getter]
    fn root(this: &Bound<Self>) -> PyResult<PyNode> {
        Ok(PyNode::new(this, this.try_borrow()?.record.root()))
    }

    /// The node after each move of the main line.
    fn main_line(this: &Bound<Self>) -> PyResult<Vec<PyNode>> {
        let record = &this.try_borrow()?.record;
        let nodes = &record.main_line()[1..=record.game().moves().len()];
        Ok(nodes.iter().map(|&node| PyNode::new(this, node)).collect())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.record == other.record
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __repr__(&self) -> String {
        let (game, end) = (self.record.game(), self.record.verdict());
        let end = end.map_or("unfinished".into(), |end| end.to_string());
        format!("<Record {}, {} moves, {end}>", game.variant(), game.moves().len())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Pickle,))> {
        let (mut bare, mut notes) = (self.record.clone(), Vec::new());
        let headers = std::mem::take(bare.headers_mut());
        for node in self.record.nodes() {
            let taken = std::mem::take(bare.notes_mut(node));
            notes.push((taken.comment, taken.bookmarks, taken.remarks, taken.time));
        }
        let kif = String::from_utf8_lossy(&bare.to_kif_file(Path::new("a.kifu"))).into_owned();
        Ok((py.get_type::<Self>().getattr("_restore")?, ((PICKLE_VERSION, kif, headers, notes),)))
    }

    #[classmethod]
    fn _restore(_: &Bound<PyType>, state: Pickle) -> PyResult<Self> {
        let (version, kif, headers, notes) = state;
        check_pickle_version(version)?;
        let mut record = Record::parse(&kif, None).map_err(value_error)?.swap_remove(0);
        *record.headers_mut() = headers;
        for (node, pickled) in record.nodes().collect::<Vec<_>>().into_iter().zip(notes) {
            let notes = record.notes_mut(node);
            (notes.comment, notes.bookmarks, notes.remarks, notes.time) = pickled;
        }
        Ok(record.into())
    }
}

impl From<Record> for PyRecord {
    fn from(record: Record) -> Self {
        Self { record, removed: HashSet::new() }
    }
}

/// Every game of a file, as `Record.load` reads one.
#[pyfunction]
#[pyo3(signature = (path, variant = None))]
pub fn read_records(
    py: Python,
    path: PathBuf,
    variant: Option<Variant>,
) -> PyResult<Vec<PyRecord>> {
    Ok(record_files::read(py, &path, variant)?.into_iter().map(PyRecord::from).collect())
}

/// Every game of a file's text or bytes, as `Record.parse` reads one.
#[pyfunction]
#[pyo3(signature = (text, variant = None))]
pub fn parse_records(text: &Bound<PyAny>, variant: Option<Variant>) -> PyResult<Vec<PyRecord>> {
    Ok(record_files::parse(text, variant)?.into_iter().map(PyRecord::from).collect())
}

/// Writes several records to one file, as `Record.save` writes one.
#[pyfunction]
#[pyo3(signature = (path, records, *, overwrite = false, lossy = false))]
pub fn write_records(
    path: PathBuf,
    records: &Bound<PyAny>,
    overwrite: bool,
    lossy: bool,
) -> PyResult<()> {
    let record = |item: PyResult<Bound<PyAny>>| Ok(item?.extract::<PyRecord>()?.record);
    let all = records.try_iter()?.map(record).collect::<PyResult<Vec<_>>>()?;
    if all.is_empty() {
        return Err(value_error("there are no records to write"));
    }
    record_files::write(records.py(), &path, &all, overwrite, lossy)
}

fn only(records: Vec<Record>, reader_of_all: &str) -> Result<PyRecord, String> {
    let [record] = <[Record; 1]>::try_from(records)
        .map_err(|all| format!("there are {} games, so use {reader_of_all}", all.len()))?;
    Ok(record.into())
}

/// Refuses what a file would say otherwise, or what the position shows to be false.
fn check_verdict(verdict: Verdict, ruled: Option<Verdict>) -> Result<(), String> {
    match (ruled, verdict.reason, verdict.winner) {
        (Some(ruled), ..) if ruled == verdict => Ok(()),
        (Some(ruled), ..) => Err(format!("the rules have ended the game: {ruled}")),
        (_, Reason::Rule(_) | Reason::FalseClaim(_), _) => {
            Err(format!("the last position shows no {}", verdict.reason))
        }
        (_, Reason::Adjudication, _) | (_, Reason::Impasse, None) => Ok(()),
        (_, Reason::Impasse, Some(_)) => Err("an impasse is a draw".into()),
        (_, reason, None) => Err(format!("a game that ends by {reason} has a winner")),
        (.., Some(_)) => Ok(()),
    }
}
