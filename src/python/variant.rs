use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString, PyType};

use super::convert::{content_error, read_file, value_error};
use crate::notation::{VariantError, Variants};
use crate::types::Excerpt;
use crate::variant::Variant;
use crate::variant::definition::stored;

/// The rules of a game: a built-in one by its name, or your own from a `variants.ini`.
///
/// Wherever a variant is asked for, the name of a built-in one will do.
#[pyclass(name = "Variant", module = "raion", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyVariant(pub Variant);

#[pymethods]
impl PyVariant {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        find(&Variants::default(), name).map(Self).map_err(value_error)
    }

    /// A game of a `variants.ini`. The name may be left out if the file has only one.
    #[staticmethod]
    #[pyo3(signature = (path, name = None))]
    fn from_file(py: Python, path: PathBuf, name: Option<&str>) -> PyResult<Self> {
        let bytes = read_file(py, &path, Variants::MAX_BYTES)?;
        py.detach(|| choose(&bytes, name)).map(Self).map_err(|fault| content_error(&path, fault))
    }

    /// As `from_file`, for the text of such a file.
    #[staticmethod]
    #[pyo3(signature = (text, name = None))]
    fn from_text(py: Python, text: &str, name: Option<&str>) -> PyResult<Self> {
        py.detach(|| choose(text.as_bytes(), name)).map(Self).map_err(value_error)
    }

    /// Its name, such as "minishogi".
    #[getter]
    fn name(&self) -> &'static str {
        self.0.name()
    }

    /// The numbers of files and ranks.
    #[getter]
    fn size(&self) -> (u8, u8) {
        self.0.size()
    }

    /// Each kind of piece by the first player's symbol, such as `{"L": "lion", "+C": "hen"}`.
    #[getter]
    fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let named = |kind| self.0.piece_letter(kind).zip(self.0.piece_name(kind));
        self.0.names().pieces().filter_map(|(kind, _)| named(kind)).into_py_dict(py)
    }

    fn __str__(&self) -> &'static str {
        self.0.name()
    }

    fn __repr__(&self) -> String {
        if self.0.is_built_in() {
            format!("Variant('{}')", self.0)
        } else {
            format!("<Variant '{}'>", self.0)
        }
    }

    /// A user's game is pickled with its definition, as a record stores it.
    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (&'static str, String))> {
        let definition = self.0.users_definition().and_then(|_| stored::write(self.0));
        let restore = py.get_type::<Self>().getattr("_restore")?;
        Ok((restore, (self.0.name(), definition.unwrap_or_default())))
    }

    #[classmethod]
    fn _restore(_: &Bound<PyType>, name: &str, definition: &str) -> PyResult<Self> {
        choose(stored::read(definition).as_bytes(), Some(name)).map(Self).map_err(value_error)
    }
}

/// The names of the built-in games.
#[pyfunction]
pub fn variants() -> Vec<&'static str> {
    Variants::default().names()
}

impl FromPyObject<'_, '_> for Variant {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(name) = object.cast::<PyString>() {
            return Ok(PyVariant::new(name.to_str()?)?.0);
        }
        let variant = object.cast::<PyVariant>();
        Ok(variant.map_err(|_| PyTypeError::new_err("a variant is a name or a Variant"))?.get().0)
    }
}

fn find(variants: &Variants, name: &str) -> Result<Variant, String> {
    variants.get(name).map_err(|fault| match fault {
        VariantError::Unknown(_) => format!("there is no variant {}; {fault}", Excerpt::new(name)),
        refused => refused.to_string(),
    })
}

fn choose(file: &[u8], name: Option<&str>) -> Result<Variant, String> {
    let variants = Variants::from_bytes(file).map_err(|fault| fault.to_string())?;
    if let Some(name) = name {
        return find(&variants, name);
    }
    let playable: Vec<_> = variants.sections().flatten().collect();
    match (&playable[..], variants.sections().next()) {
        (&[only], _) => Ok(only),
        ([], Some(Err(fault))) => Err(fault.to_string()),
        ([], _) => Err("it defines no game".into()),
        (several, _) => {
            let names: Vec<_> = several.iter().map(|game| game.name()).collect();
            Err(format!("name one of its games: {}", names.join(", ")))
        }
    }
}
