use pyo3::prelude::*;
use pyo3::types::PyType;

use super::convert::value_error;
use crate::types::{Excerpt, Score};

/// A value for the player to move. Better scores compare greater.
///
/// It is written "+5" for a win in 5 plies, "-78" for a loss, "draw", or "+120cp" for a search's
/// estimate. "+?" and "-?" are a win and a loss that the loser can put off for ever, but only by
/// a perpetual check or a repetition that loses.
#[pyclass(name = "Score", module = "raion", frozen, eq, ord, hash)]
#[derive(PartialEq, PartialOrd, Hash)]
pub struct PyScore(pub Score);

#[pymethods]
impl PyScore {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        let score = match (text, text.split_at_checked(1), text.strip_suffix("cp")) {
            ("draw", ..) => Some(Score::Draw),
            ("+?", ..) => Some(Score::ENDLESS_WIN),
            ("-?", ..) => Some(Score::ENDLESS_LOSS),
            (.., Some(centipawns)) => centipawns.parse().ok().map(Score::Estimate),
            (_, Some(("+", plies)), _) => plies.parse().ok().map(Score::Win),
            (_, Some(("-", plies)), _) => plies.parse().ok().map(Score::Loss),
            _ => None,
        };
        score.map(Self).ok_or_else(|| {
            let text = Excerpt::new(text);
            value_error(format_args!("a score is written like +5, -78, draw or +120cp, not {text}"))
        })
    }

    /// "win", "draw" or "loss", or None for an estimate.
    #[getter]
    fn result(&self) -> Option<&'static str> {
        self.centipawns().is_none().then(|| self.0.result())
    }

    /// 1 for a win, -1 for a loss, and 0 for a draw or an estimate.
    #[getter]
    fn wdl(&self) -> i8 {
        if self.centipawns().is_some() { 0 } else { self.0.cmp(&Score::Draw) as i8 }
    }

    /// The plies up to and including the deciding move, or None without a distance.
    #[getter]
    fn plies(&self) -> Option<u16> {
        self.0.plies()
    }

    /// An estimate in hundredths of a pawn, or None if the result is known.
    #[getter]
    fn centipawns(&self) -> Option<i32> {
        match self.0 {
            Score::ENDLESS_WIN | Score::ENDLESS_LOSS => None,
            Score::Estimate(centipawns) => Some(centipawns),
            Score::Win(_) | Score::Loss(_) | Score::Draw => None,
        }
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Score('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}
