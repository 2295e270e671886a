//! Records to and from files and text.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::slice;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::PyString;

use super::convert::{content_error, os_error, read_file, value_error};
use crate::notation::record::{MAX_BYTES, Record, RecordFile};
use crate::storage::write_atomically;
use crate::types::Excerpt;
use crate::variant::Variant;

/// Each format, with the extension that asks for it in UTF-8.
const FORMATS: [(&str, &str); 4] =
    [("kif", "kifu"), ("ki2", "ki2u"), ("csa", "csa"), ("jkf", "jkf")];

pub fn read(py: Python, path: &Path, variant: Option<Variant>) -> PyResult<Vec<Record>> {
    let bytes = read_file(py, path, MAX_BYTES)?;
    py.detach(|| Record::from_bytes(&bytes, variant)).map_err(|fault| content_error(path, fault))
}

pub fn parse(text: &Bound<PyAny>, variant: Option<Variant>) -> PyResult<Vec<Record>> {
    let parse = |bytes: &[u8]| text.py().detach(|| Record::from_bytes(bytes, variant));
    let records = if text.is_instance_of::<PyString>() {
        parse(text.extract::<PyBackedStr>()?.as_bytes())
    } else {
        let bytes = text.extract::<PyBackedBytes>();
        parse(&bytes.map_err(|_| PyTypeError::new_err("the text must be str or bytes"))?)
    };
    records.map_err(value_error)
}

pub fn write(
    py: Python,
    path: &Path,
    records: &[Record],
    overwrite: bool,
    lossy: bool,
) -> PyResult<()> {
    py.detach(|| {
        let bytes = encode(records, path, lossy).map_err(|fault| content_error(path, fault))?;
        let written = if overwrite { write_atomically(path, &bytes) } else { create(path, &bytes) };
        written.map_err(|error| os_error(path, error))
    })
}

pub fn text(record: &Record, format: &str, lossy: bool) -> PyResult<String> {
    let Some((_, extension)) = FORMATS.iter().find(|(name, _)| name.eq_ignore_ascii_case(format))
    else {
        let (format, known) = (Excerpt::new(format), FORMATS.map(|(name, _)| name).join(", "));
        return Err(value_error(format_args!("there is no format {format}; choose from {known}")));
    };
    let name = Path::new("record").with_extension(extension);
    let bytes = encode(slice::from_ref(record), &name, lossy).map_err(value_error)?;
    String::from_utf8(bytes).map_err(value_error)
}

fn encode(records: &[Record], path: &Path, lossy: bool) -> Result<Vec<u8>, String> {
    // It would get KIF, as any unknown extension does.
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn")) {
        return Err("a record cannot be written as PGN; KIF holds every game".into());
    }
    let file = RecordFile::new(records, path).map_err(|fault| fault.to_string())?;
    if lossy || file.omissions.is_empty() {
        return Ok(file.bytes);
    }
    let lost: Vec<_> = file.omissions.iter().map(ToString::to_string).collect();
    Err(format!("the format cannot hold {}; choose another, or set lossy=True", lost.join(", ")))
}

/// Leaves a whole new file or none.
fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(bytes);
    written.inspect_err(|_| drop(fs::remove_file(path)))
}
