//! Flat lists as NumPy's matrices.

use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray2};
use pyo3::prelude::*;

pub type Rows<'py, T> = Bound<'py, PyArray2<T>>;

/// A matrix of `count` rows, which takes over the entries without copying them.
pub fn rows<T: Element>(py: Python<'_>, count: usize, entries: Vec<T>) -> Rows<'_, T> {
    shaped(py, (count, entries.len() / count.max(1)), entries)
}

/// As [`rows`], with a width that holds even if there are no rows.
pub fn shaped<T: Element>(py: Python<'_>, shape: (usize, usize), entries: Vec<T>) -> Rows<'_, T> {
    Array2::from_shape_vec(shape, entries).expect("every row has as many entries").into_pyarray(py)
}
