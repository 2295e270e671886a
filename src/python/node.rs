use std::hash::BuildHasher;

use pyo3::prelude::*;
use rustc_hash::FxBuildHasher;

use super::convert::{duration, value_error};
use super::game::{PyGame, parse_move};
use super::record::PyRecord;
use crate::notation::record::{NodeId, Record, Step};

/// A position in a record's tree: the start, or that after a move. A change to it changes the
/// record.
#[pyclass(name = "Node", module = "raion", frozen)]
pub struct PyNode {
    record: Py<PyRecord>,
    id: NodeId,
}

#[pymethods]
impl PyNode {
    /// The move that leads here, or None at the start.
    #[getter]
    #[pyo3(name = "move")]
    fn last_move(&self, py: Python) -> PyResult<Option<String>> {
        let record = &self.owner(py)?.record;
        let Step::Move(mv) = *record.step(self.id) else { return Ok(None) };
        Ok(Some(record.game().format_move(mv)))
    }

    /// The node before, or None at the start.
    #[getter]
    fn parent(&self, py: Python) -> PyResult<Option<Self>> {
        Ok(self.owner(py)?.record.parent(self.id).map(|id| self.relative(py, id)))
    }

    /// The nodes that may follow: first that of the same line, and then each variation's.
    #[getter]
    fn children(&self, py: Python) -> PyResult<Vec<Self>> {
        let record = &self.owner(py)?.record;
        let moves = record.children(self.id).filter(|&it| matches!(record.step(it), Step::Move(_)));
        Ok(moves.map(|id| self.relative(py, id)).collect())
    }

    /// The comment on this position, or "".
    #[getter]
    fn comment(&self, py: Python) -> PyResult<String> {
        Ok(self.owner(py)?.record.notes(self.id).comment.clone().unwrap_or_default())
    }

    #[setter]
    fn set_comment(&self, py: Python, text: String) -> PyResult<()> {
        self.owner(py)?.record.notes_mut(self.id).comment = Some(text).filter(|it| !it.is_empty());
        Ok(())
    }

    /// The seconds that the move took, or None.
    #[getter]
    fn time(&self, py: Python) -> PyResult<Option<f64>> {
        Ok(self.owner(py)?.record.notes(self.id).time.map(|time| time.as_secs_f64()))
    }

    #[setter]
    fn set_time(&self, py: Python, seconds: Option<f64>) -> PyResult<()> {
        let record = &mut self.owner(py)?.record;
        if self.id == record.root() {
            return Err(value_error("the start is no move, and takes no time"));
        }
        record.notes_mut(self.id).time = seconds.map(|it| duration("time", it)).transpose()?;
        Ok(())
    }

    /// A new `Game` after the moves that lead here.
    fn game(&self, py: Python) -> PyResult<PyGame> {
        Ok(self.owner(py)?.record.game_at(self.id).into())
    }

    /// Returns the node after a move, and adds it if it is new: as a variation, if a move or the
    /// record's outcome follows here already. An illegal move raises ValueError.
    fn add_move(&self, py: Python, r#move: &str) -> PyResult<Self> {
        let game = self.game(py)?;
        game.expect_unfinished()?;
        let (mv, record) = (parse_move(&game.game, r#move)?, &mut self.owner(py)?.record);
        let known = record.children(self.id).find(|&child| *record.step(child) == Step::Move(mv));
        let id = known.map_or_else(|| record.add_move(self.id, mv), Ok).map_err(value_error)?;
        Ok(self.relative(py, id))
    }

    /// Makes the line through this node the main line.
    fn promote(&self, py: Python) -> PyResult<()> {
        self.owner(py)?.record.promote(self.id);
        Ok(())
    }

    /// Removes this node and all that follows it. The start itself stays.
    fn remove(&self, py: Python) -> PyResult<()> {
        let PyRecord { record, removed } = &mut *self.owner(py)?;
        removed.extend(subtree(record, self.id).into_iter().filter(|&id| id != record.root()));
        record.remove(self.id);
        Ok(())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.record.is(&other.record) && self.id == other.id
    }

    fn __hash__(&self) -> u64 {
        FxBuildHasher.hash_one(self.id)
    }

    fn __repr__(&self, py: Python) -> String {
        let what = self.last_move(py).map(|mv| mv.unwrap_or("start".into()));
        format!("<Node {}>", what.as_deref().unwrap_or("removed"))
    }
}

impl PyNode {
    pub fn new(record: &Bound<PyRecord>, id: NodeId) -> Self {
        Self { record: record.clone().unbind(), id }
    }

    fn relative(&self, py: Python, id: NodeId) -> Self {
        Self::new(self.record.bind(py), id)
    }

    fn owner<'py>(&self, py: Python<'py>) -> PyResult<PyRefMut<'py, PyRecord>> {
        let owner = self.record.bind(py).try_borrow_mut()?;
        if owner.removed.contains(&self.id) {
            return Err(value_error("the node has been removed from its record"));
        }
        Ok(owner)
    }
}

fn subtree(record: &Record, top: NodeId) -> Vec<NodeId> {
    let (mut nodes, mut next) = (vec![top], 0);
    while let Some(&node) = nodes.get(next) {
        nodes.extend(record.children(node));
        next += 1;
    }
    nodes
}
