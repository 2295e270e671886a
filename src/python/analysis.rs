//! What a search returns.

use pyo3::prelude::*;
use pyo3::types::PyType;

use super::convert::{repr, value_error};
use super::game::{DECLARE, RESIGN, format_moves};
use super::score::PyScore;
use crate::engine::{Analysis, Decision};
use crate::position::Game;
use crate::search::Report;
use crate::types::Score;

/// A move's score for the player who makes it, and the play that is expected.
#[pyclass(name = "Line", module = "raion", frozen, eq, from_py_object)]
#[derive(Clone, PartialEq)]
pub struct PyLine {
    score: Score,
    /// The moves, from the position that was searched.
    #[pyo3(get)]
    moves: Vec<String>,
}

#[pymethods]
impl PyLine {
    #[new]
    fn new(score: &PyScore, moves: Vec<String>) -> Self {
        Self { score: score.0, moves }
    }

    /// The value of the first move.
    #[getter]
    fn score(&self) -> PyScore {
        PyScore(self.score)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Line(score={}, moves={})", repr(py, self.score())?, repr(py, &self.moves)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (PyScore, Vec<String>)) {
        (py.get_type::<Self>(), (self.score(), self.moves.clone()))
    }
}

/// The answer of `Engine.search`.
#[pyclass(name = "Analysis", module = "raion", frozen, eq, get_all)]
#[derive(PartialEq)]
pub struct PyAnalysis {
    /// What to give to `Game.play`: a move, or else "resign" or "win".
    r#move: String,
    /// As many as the option MultiPV asks for, the chosen one first.
    lines: Vec<PyLine>,
    /// The last iteration that was completed, in plies.
    depth: u32,
    /// The moves that the search has made, or the probes of a table.
    nodes: u64,
}

type Fields = (String, Vec<PyLine>, u32, u64);

#[pymethods]
impl PyAnalysis {
    #[new]
    fn new(r#move: String, lines: Vec<PyLine>, depth: u32, nodes: u64) -> PyResult<Self> {
        if lines.is_empty() {
            return Err(value_error("an analysis has at least one line"));
        }
        Ok(Self { r#move, lines, depth, nodes })
    }

    /// The value of the chosen move.
    #[getter]
    fn score(&self) -> PyScore {
        self.lines[0].score()
    }

    /// The chosen move, and the play that is expected after it.
    #[getter]
    fn pv(&self) -> &[String] {
        &self.lines[0].moves
    }

    fn __repr__(&self) -> String {
        let Self { r#move: mv, lines, depth, nodes } = self;
        format!("<Analysis '{mv}' score={} depth={depth} nodes={nodes}>", lines[0].score)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Fields) {
        (py.get_type::<Self>(), (self.r#move.clone(), self.lines.clone(), self.depth, self.nodes))
    }
}

impl PyAnalysis {
    /// `last` is the search's last report, which has a score even where there is no move.
    pub fn of(game: &Game, analysis: Analysis, last: Report) -> PyResult<Self> {
        let choice = match analysis.decision {
            Decision::Play(mv) => game.format_move(mv),
            Decision::Resign => RESIGN.into(),
            Decision::Declare => DECLARE.into(),
        };
        let lines = if analysis.lines.is_empty() { last.lines } else { analysis.lines };
        let lines =
            lines.iter().map(|it| PyLine { score: it.score, moves: format_moves(game, &it.moves) });
        Self::new(choice, lines.collect(), last.depth, last.nodes)
    }
}
