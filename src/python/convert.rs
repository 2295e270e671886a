//! Arguments from Python, and errors to it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyString};

use crate::tablebase::TableError;
use crate::types::{Color, Excerpt};

/// The version of what `pickle` stores of a game or a record.
pub const PICKLE_VERSION: u32 = 1;

/// A longer time, even infinity, is as good as this, which no sum of times overflows.
const LONGEST_SECONDS: f64 = 1e8;

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// For a file that can be read, but holds the wrong thing.
pub fn content_error(path: &Path, cause: impl Display) -> PyErr {
    value_error(format_args!("{}: {cause}", path.display()))
}

/// As Python's own `open` raises it: the subclass for the cause, with `errno` and `filename`.
pub fn os_error(path: &Path, error: io::Error) -> PyErr {
    let Some(code) = error.raw_os_error() else {
        return io::Error::new(error.kind(), format!("{}: {error}", path.display())).into();
    };
    let text = error.to_string().replace(&format!(" (os error {code})"), "");
    let path = path.as_os_str().to_owned();
    if cfg!(windows) {
        PyOSError::new_err((0, text, path, code))
    } else {
        PyOSError::new_err((code, text, path))
    }
}

pub fn table_error(error: TableError) -> PyErr {
    match error {
        TableError::Unreadable { path, source } => os_error(&path, source),
        TableError::TooLarge { .. } | TableError::NoRoom(_) | TableError::OutOfMemory => {
            PyMemoryError::new_err(error.to_string())
        }
        TableError::Unfinished => PyRuntimeError::new_err(error.to_string()),
        _ => value_error(error),
    }
}

/// Reads one byte past `limit` at most, which is enough to refuse the file.
pub fn read_file(py: Python, path: &Path, limit: usize) -> PyResult<Vec<u8>> {
    let mut bytes = Vec::new();
    py.detach(|| File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| os_error(path, error))?;
    Ok(bytes)
}

pub fn color(name: &str) -> PyResult<Color> {
    Color::ALL.into_iter().find(|color| color.to_string() == name).ok_or_else(|| {
        value_error(format_args!("a player is \"first\" or \"second\", not {}", Excerpt::new(name)))
    })
}

/// PyO3 would raise an `OverflowError` that names no argument.
pub fn within(name: &str, number: i128, range: RangeInclusive<u64>) -> PyResult<u64> {
    u64::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        value_error(format_args!("{name} must be from {least} to {most}, not {number}"))
    })
}

pub fn duration(name: &str, seconds: f64) -> PyResult<Duration> {
    Duration::try_from_secs_f64(seconds.clamp(f64::MIN, LONGEST_SECONDS))
        .map_err(|_| value_error(format_args!("{name} must be 0 seconds or more, not {seconds}")))
}

/// The items of any iterable but a string, whose letters nobody means.
pub fn items<'py>(name: &str, iterable: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyIterator>> {
    if iterable.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err(format!("{name} must be a list, not a single string")));
    }
    iterable.try_iter()
}

pub fn strings(name: &str, iterable: Option<&Bound<PyAny>>) -> PyResult<Vec<String>> {
    iterable.map_or(Ok(Vec::new()), |all| items(name, all)?.map(|item| item?.extract()).collect())
}

pub fn check_pickle_version(version: u32) -> PyResult<()> {
    if version == PICKLE_VERSION {
        return Ok(());
    }
    Err(value_error(format_args!(
        "the pickle has version {version}, but this Raion reads up to version {PICKLE_VERSION}"
    )))
}

/// What Python's `repr` makes of a value.
pub fn repr<'py>(py: Python<'py>, value: impl IntoPyObject<'py>) -> PyResult<String> {
    pyo3::IntoPyObjectExt::into_bound_py_any(value, py)?.repr()?.extract()
}
