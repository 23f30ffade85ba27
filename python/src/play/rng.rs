//! The generator that an agent is handed.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::convert::Count;

/// A random number generator whose output is the same on every platform and in every release.
#[pyclass(module = "digit_kings")]
pub struct Rng(pub digit_kings::Rng);

#[pymethods]
impl Rng {
    #[new]
    fn new(seed: Count) -> Self {
        Self(digit_kings::Rng::new(seed.0))
    }

    /// 64 random bits, which can seed another generator.
    fn word(&mut self) -> u64 {
        self.0.word()
    }

    /// A whole number from 0 and below `bound`.
    #[pyo3(signature = (bound, /))]
    fn below(&mut self, bound: std::num::NonZeroUsize) -> usize {
        self.0.below(bound.get())
    }

    /// A number from 0 up to but not including 1.
    fn unit(&mut self) -> f64 {
        self.0.unit()
    }

    /// One of `items`.
    #[pyo3(signature = (items, /))]
    fn pick<'py>(&mut self, items: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        match items.len()? {
            0 => Err(PyIndexError::new_err("there is nothing to pick from")),
            count => items.get_item(self.0.below(count)),
        }
    }
}
