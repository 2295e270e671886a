//! The extension module of the Python package. `raion/_raion.pyi` has its types.
//!
//! The documentation of each class and method here is its docstring, so it speaks Python.

mod analysis;
mod convert;
mod engine;
mod game;
mod interrupt;
mod node;
mod outcome;
mod prober;
mod record;
mod record_files;
mod score;
mod tablebase;
mod variant;

use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

use crate::host;

// A `Game` or a `Record` has no lock but the GIL.
#[pymodule(name = "_raion", gil_used = true)]
mod extension {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        analysis::{PyAnalysis, PyLine},
        engine::PyEngine,
        game::PyGame,
        node::PyNode,
        outcome::PyOutcome,
        record::{PyRecord, parse_records, read_records, write_records},
        score::PyScore,
        tablebase::PyTablebase,
        variant::{PyVariant, variants},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        super::init(module)
    }
}

fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    // It fails only if the module has been initialised before.
    let _ = pyo3_log::Logger::new(py, pyo3_log::Caching::Loggers)?
        .filter(log::LevelFilter::Info)
        .install();
    if let Some(register) = py.import("os")?.getattr_opt("register_at_fork")? {
        let hooks = [("after_in_child", wrap_pyfunction!(after_fork, module)?)];
        register.call((), Some(&hooks.into_py_dict(py)?))?;
    }
    module.setattr("__version__", env!("CARGO_PKG_VERSION"))
}

/// `multiprocessing` forks. A child must not wait for its parent's threads, nor repeat its games.
#[pyfunction]
fn after_fork() {
    host::forget_idle_threads();
    fastrand::seed(fastrand::u64(..) ^ u64::from(std::process::id()));
}
