//! Finds the table for each position, and probes many positions at once.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;

use super::convert::{table_error, value_error};
use super::game::PyGame;
use super::interrupt::Signals;
use crate::engine::tables::{Tables, expect_probes};
use crate::host;
use crate::notation::{Error, sfen};
use crate::position::Position;
use crate::solver::Workers;
use crate::tablebase::{Table, TableError};
use crate::types::Score;
use crate::variant::Variant;

/// A thread takes so many positions of a batch at a time.
const SHARE: usize = 256;

/// A position as Python gives it. Text is read later, without the GIL.
pub enum Query {
    Text(PyBackedStr),
    Position(Box<Position>),
}

impl FromPyObject<'_, '_> for Query {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() {
            return object.extract().map(Self::Text);
        }
        let game = object.cast::<PyGame>();
        let game =
            game.map_err(|_| PyTypeError::new_err("a position is a Game, an SFEN or a FEN"))?;
        Ok(Self::Position(Box::new(*game.try_borrow()?.game.position())))
    }
}

pub struct Prober {
    pub variant: Variant,
    tables: Tables,
    /// It nearly always serves again.
    last: Mutex<Option<Arc<Table>>>,
    probes: AtomicU64,
}

impl Prober {
    pub fn new(variant: Variant, tables: Tables) -> Self {
        Self { variant, tables, last: Mutex::default(), probes: AtomicU64::new(0) }
    }

    pub fn position(&self, query: &Query) -> PyResult<Position> {
        let read = |text| -> Result<_, Error> {
            Ok(Position::new(&sfen::parse(text)?.resolve(self.variant)?.0)?)
        };
        match query {
            Query::Text(text) => read(text).map_err(value_error),
            Query::Position(position) if position.variant() == self.variant => Ok(**position),
            Query::Position(position) => Err(value_error(format_args!(
                "the game is of {}, but the tablebase is of {}",
                position.variant(),
                self.variant
            ))),
        }
    }

    /// Puts a question to the position's table, which is opened or solved if need be.
    pub fn ask<T>(
        &self,
        py: Python,
        position: &Position,
        question: impl Fn(&Table, &Position) -> Result<T, TableError>,
    ) -> PyResult<T> {
        let probes = self.probes.fetch_add(1, Relaxed);
        let ask = |table: Arc<Table>| {
            expect_probes(&table, probes);
            question(&table, position)
        };
        let last = self.last().clone();
        if let Some(Ok(answer)) = last.map(ask) {
            return Ok(answer);
        }
        ask(self.obtain(py, position)?).or_else(|error| {
            self.tables.report_damage(position, &error);
            ask(self.obtain(py, position)?).map_err(table_error)
        })
    }

    /// The values that the last table has, found by all cores. The others are left to [`Self::ask`].
    pub fn values_at_hand(&self, py: Python, queries: &[Query]) -> Vec<Option<Score>> {
        let Some(table) = self.last().clone() else { return vec![None; queries.len()] };
        let count = queries.len() as u64;
        expect_probes(&table, self.probes.fetch_add(count, Relaxed) + count);
        let value = |query| table.value(&self.position(query).ok()?).ok();
        let shares = py.detach(|| {
            let workers = Workers::new(host::for_target(), None);
            workers.map(queries.chunks(SHARE), |share| share.iter().map(value).collect::<Vec<_>>())
        });
        shares.map_or_else(|_| vec![None; queries.len()], |shares| shares.concat())
    }

    pub fn obtain(&self, py: Python, position: &Position) -> PyResult<Arc<Table>> {
        let mut signals = Signals::new();
        let table = py.detach(|| {
            let table = self.tables.obtain_while(position, |_| signals.allow_waiting());
            if signals.has_raised() {
                self.tables.abandon();
            }
            table
        });
        signals.finish()?;
        self.tables.log_notices();
        // Python's logging has run on this thread, and may have been interrupted.
        PyErr::take(py).map_or(Ok(()), Err)?;
        let table = table.map_err(table_error)?;
        *self.last() = Some(Arc::clone(&table));
        Ok(table)
    }

    fn last(&self) -> MutexGuard<'_, Option<Arc<Table>>> {
        self.last.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
