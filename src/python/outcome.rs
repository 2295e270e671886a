use pyo3::prelude::*;
use pyo3::types::PyType;
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::convert::{color, repr, value_error};
use crate::notation::record::{Reason, Verdict};
use crate::position::Ending;
use crate::types::Excerpt;

/// The reasons that are no [`Ending`].
const OFF_THE_BOARD: [Reason; 9] = [
    Reason::Resignation,
    Reason::Declaration,
    Reason::Time,
    Reason::IllegalMove,
    Reason::Impasse,
    Reason::Adjudication,
    Reason::Forfeit,
    Reason::FalseClaim(Ending::Checkmate),
    Reason::FalseClaim(Ending::Try),
];

/// How a game has ended.
///
/// The rules end one by "checkmate", "lion-captured", "try", "no-legal-move", "repetition",
/// "perpetual-check", "check", "no-progress" or "extinction", and a player by "resignation" or
/// "declaration". A record may also say "time", "illegal-move", "impasse", "adjudication",
/// "forfeit", "false-claim-of-checkmate" or "false-claim-of-try".
#[pyclass(name = "Outcome", module = "raion", frozen, eq)]
#[derive(PartialEq)]
pub struct PyOutcome(pub Verdict);

#[pymethods]
impl PyOutcome {
    #[classattr]
    fn __match_args__() -> (&'static str, &'static str) {
        ("winner", "reason")
    }

    #[new]
    fn new(winner: Option<&str>, reason: &str) -> PyResult<Self> {
        let ending = Ending::deserialize(StrDeserializer::<Error>::new(reason)).ok();
        let known =
            ending.map(Reason::Rule).or(OFF_THE_BOARD.into_iter().find(|&it| name(it) == reason));
        let unknown = || value_error(format_args!("no game ends by {}", Excerpt::new(reason)));
        Ok(Self(Verdict {
            winner: winner.map(color).transpose()?,
            reason: known.ok_or_else(unknown)?,
        }))
    }

    /// "first" or "second", or None for a draw.
    #[getter]
    fn winner(&self) -> Option<String> {
        self.0.winner.map(|winner| winner.to_string())
    }

    /// Why the game has ended, such as "checkmate".
    #[getter]
    fn reason(&self) -> String {
        name(self.0.reason)
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        (self.winner(), self.reason()).into_pyobject(py)?.hash()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Outcome(winner={}, reason='{}')", repr(py, self.winner())?, self.reason()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Option<String>, String)) {
        (py.get_type::<Self>(), (self.winner(), self.reason()))
    }
}

/// As the referee of a match writes it.
fn name(reason: Reason) -> String {
    reason.to_string().replace(' ', "-")
}
