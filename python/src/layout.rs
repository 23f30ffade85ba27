//! The class `Layout`.

use digit_kings::report::{self, Format, Screen, svg};
use pyo3::prelude::*;

use crate::convert::{path, strings};
use crate::errors::Outcome;
use crate::inputs::SourceFiles;
use crate::rules::{Rules, apply_changes};

/// A board with its seats: a built-in name, or a file with a layout, a map or a record.
#[pyclass(module = "digit_kings", frozen, eq)]
#[derive(PartialEq)]
pub struct Layout(pub digit_kings::Layout, pub SourceFiles);

#[pymethods]
impl Layout {
    #[new]
    #[pyo3(signature = (layout, /))]
    pub fn new(layout: &Bound<'_, PyAny>) -> Outcome<Self> {
        if let Ok(layout) = layout.cast::<Self>() {
            return Ok(Self(layout.get().0.clone(), layout.get().1.clone()));
        }
        // A game stands for its position, as a record does in the program.
        if let Ok(convert) = layout.getattr("to_layout") {
            return Self::new(convert.call0()?.cast::<Self>().map_err(PyErr::from)?);
        }
        let name = path(layout, "a layout is a Layout, a Game, a name or a path")?;
        let (layout, files) = SourceFiles::of(|| Ok(digit_kings::Layout::load(name)?))?;
        Ok(Self(layout, files))
    }

    /// Reads the text of a layout, a map or a record.
    #[staticmethod]
    #[pyo3(signature = (text, /, *, name = None))]
    fn parse(text: &str, name: Option<String>) -> Outcome<Self> {
        let layout = digit_kings::Layout::parse(text)?;
        Ok(Self(
            name.into_iter().fold(layout, digit_kings::Layout::with_name),
            SourceFiles::default(),
        ))
    }

    /// The names of the layouts that are built in.
    #[staticmethod]
    fn builtin_names() -> Vec<&'static str> {
        digit_kings::Layout::builtin_names().collect()
    }

    /// What results call it.
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// The rules to start from: a record's own, and otherwise the defaults.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules(), self.1.clone())
    }

    /// The cells in reading order, unless each game has a board of its own.
    #[getter]
    fn board(&self) -> Option<Vec<String>> {
        self.0.board().map(|board| strings(board.cells()))
    }

    /// The capitals by seat, if they are the same in every game.
    #[pyo3(signature = (*, rules = None))]
    fn capitals(&self, rules: Option<&Bound<'_, PyAny>>) -> Outcome<Option<Vec<String>>> {
        Ok(self.0.capitals(&apply_changes(self.0.rules(), rules)?).map(strings))
    }

    /// Whether its symmetries map every side onto every other, so that they are equal by lot.
    #[pyo3(signature = (*, rules = None))]
    fn is_symmetric(&self, rules: Option<&Bound<'_, PyAny>>) -> Outcome<bool> {
        Ok(self.0.is_transitive(&apply_changes(self.0.rules(), rules)?))
    }

    /// A picture of the board and its seats.
    #[pyo3(signature = (*, rules = None))]
    fn to_svg(&self, rules: Option<&Bound<'_, PyAny>>) -> Outcome<String> {
        Ok(svg::layout(&self.0, &apply_changes(self.0.rules(), rules)?)?)
    }

    fn _repr_svg_(&self) -> Outcome<String> {
        self.to_svg(None)
    }

    /// Its own rules with `rules` applied, and the warnings about them.
    fn _prepare(&self, rules: Option<&Bound<'_, PyAny>>) -> Outcome<(Rules, Vec<String>)> {
        let (rules, files) = SourceFiles::of(|| apply_changes(self.0.rules(), rules))?;
        let warnings = self.0.warnings(&rules);
        Ok((Rules(rules, files), warnings))
    }

    /// The text of its file.
    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let layouts = [(self.0.clone(), self.0.rules())];
        report::layouts(&layouts, Format::Table, Screen::default()).trim_end().to_owned()
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.__str__().into_pyobject(py)?.hash()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Outcome<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("_restore")?, (serde_json::to_string(&self.0)?,)))
    }

    #[staticmethod]
    fn _restore(json: &str) -> Outcome<Self> {
        Ok(Self(serde_json::from_str(json)?, SourceFiles::default()))
    }
}
