//! The result of any experiment, in each of the program's formats.

use std::path::PathBuf;

use digit_kings::experiment;
use digit_kings::report::{Report, Screen, html};
use digit_kings::text;
use pyo3::prelude::*;

use crate::errors::{Outcome, bad_input};

#[pyclass(module = "digit_kings._native", frozen)]
pub struct Results(pub experiment::Results);

#[pymethods]
impl Results {
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> Outcome<Self> {
        Ok(Self(py.detach(|| experiment::Results::load(path))?))
    }

    #[staticmethod]
    fn parse(py: Python<'_>, json: &str) -> Outcome<Self> {
        Ok(Self(py.detach(|| experiment::Results::parse(json))?))
    }

    #[staticmethod]
    fn merge(py: Python<'_>, parts: Vec<PyRef<'_, Self>>) -> Outcome<Self> {
        let parts: Vec<_> = parts.iter().map(|part| part.0.clone()).collect();
        Ok(Self(py.detach(|| experiment::Results::merge(parts))?))
    }

    #[staticmethod]
    fn merge_files(py: Python<'_>, paths: Vec<PathBuf>) -> Outcome<Self> {
        Ok(Self(py.detach(|| experiment::Results::merge_files(paths))?))
    }

    fn difference(&self, other: &Self) -> Option<String> {
        self.0.difference(&other.0)
    }

    fn json(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.json())
    }

    fn csv(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.csv())
    }

    /// One of an arena's other tables.
    fn arena_csv(&self, table: &str) -> Outcome<String> {
        match (&self.0, table) {
            (experiment::Results::Arena(result), "head_to_head") => Ok(result.head_to_head_csv()),
            (experiment::Results::Arena(result), "times") => Ok(result.times_csv()),
            (experiment::Results::Benchmark(result), "times") => Ok(result.times_csv()),
            (_, "head_to_head" | "times") => {
                Err(bad_input(format_args!("only an arena has the table {table:?}")))
            }
            _ => Err(bad_input(format_args!(
                "table is \"head_to_head\" or \"times\", not {table:?}"
            ))),
        }
    }

    fn markdown(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.markdown())
    }

    fn table(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.table(Screen::default()))
    }

    fn html(&self, py: Python<'_>) -> Outcome<String> {
        Ok(py.detach(|| html::Page::new(&self.0))?.html().to_owned())
    }

    /// Writes JSON, or CSV to a `.csv` file. The file is replaced whole or not at all.
    fn save(&self, py: Python<'_>, path: PathBuf) -> Outcome<()> {
        let is_csv = text::has_extension(&path, "csv");
        Ok(py.detach(|| text::write(path, if is_csv { self.0.csv() } else { self.0.json() }))?)
    }
}

/// Replaces a file whole or not at all.
#[pyfunction]
pub fn write_file(py: Python<'_>, path: PathBuf, contents: &str) -> Outcome<()> {
    Ok(py.detach(|| text::write(path, contents))?)
}
