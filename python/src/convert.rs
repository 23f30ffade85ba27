//! Conversions between simple Python and Rust values.

use std::path::PathBuf;

use digit_kings::Order;
use digit_kings::strength::Strength;
use digit_kings::text;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyType};

use crate::errors::{Failure, Outcome};

/// A whole number, read as the program reads it: `100_000`, `1e5` and `"100k"` are the same.
#[derive(Clone, Copy)]
pub struct Count(pub u64);

impl Count {
    /// Saturates at `usize::MAX`, which every limit then rejects.
    pub fn size(self) -> usize {
        self.0.try_into().unwrap_or(usize::MAX)
    }
}

impl FromPyObject<'_, '_> for Count {
    type Error = Failure;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> Outcome<Self> {
        Ok(Self(text::count(&as_text(&object)?)?))
    }
}

/// A turn order: `"lot"`, `"3,1,2,4"` or `[3, 1, 2, 4]`.
pub struct TurnOrder(pub Order);

impl FromPyObject<'_, '_> for TurnOrder {
    type Error = Failure;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> Outcome<Self> {
        Ok(Self(as_text(&object)?.parse()?))
    }
}

/// A value as a command line would give it, with commas between the items of a list.
pub fn as_text(value: &Bound<'_, PyAny>) -> PyResult<String> {
    match value.try_iter() {
        Ok(items) if !value.is_instance_of::<PyString>() => {
            let items = items.map(|item| item?.str()?.extract());
            Ok(items.collect::<PyResult<Vec<String>>>()?.join(","))
        }
        _ => value.str()?.extract(),
    }
}

/// A name or a path. `expected` lists all that the argument could have been.
pub fn path(object: &Bound<'_, PyAny>, expected: &str) -> PyResult<PathBuf> {
    object.extract().map_err(|_| wrong_type(object, expected))
}

pub fn wrong_type(object: &Bound<'_, PyAny>, expected: &str) -> PyErr {
    let found = object.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("{expected}, not {found}"))
}

pub fn fraction(py: Python<'_>, strength: Strength) -> PyResult<Bound<'_, PyAny>> {
    static FRACTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let parts = (strength.numerator(), strength.denominator());
    FRACTION.import(py, "fractions", "Fraction")?.call1(parts)
}

/// What `json.loads` makes of a value's JSON.
pub fn to_python<'py>(
    py: Python<'py>,
    value: &impl serde::Serialize,
) -> Outcome<Bound<'py, PyAny>> {
    Ok(py.import("json")?.call_method1("loads", (serde_json::to_string(value)?,))?)
}

pub fn strings(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// Passes the crate's warnings to Python's, attributed to the caller's line.
pub fn warn(py: Python<'_>, warnings: Vec<String>) -> PyResult<()> {
    for warning in warnings {
        py.import("warnings")?.call_method1("warn", (warning,))?;
    }
    Ok(())
}
