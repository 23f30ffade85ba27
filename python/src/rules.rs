//! The settings of a game, and the ways in which Python names them.

use digit_kings::report::{self, Format};
use digit_kings::strength::{Measure, Table};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList, PyMapping, PyTuple, PyType};

use crate::convert::{Count, as_text, fraction, path, to_python};
use crate::errors::Outcome;
use crate::inputs::SourceFiles;

/// Every setting of a game: `Rules("weakness", conquest="border")`.
///
/// Each positional argument is applied in turn, and then the keywords. The base rules are a
/// reconstruction of Alex Hart's game.
#[pyclass(module = "digit_kings", frozen, mapping)]
pub struct Rules(pub digit_kings::Rules, pub SourceFiles);

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (*changes, **settings))]
    fn new(changes: &Bound<'_, PyTuple>, settings: Option<&Bound<'_, PyDict>>) -> Outcome<Self> {
        let (rules, files) = SourceFiles::of(|| {
            let rules = apply_changes(Default::default(), Some(changes))?;
            apply_changes(rules, settings.map(Bound::as_any))
        })?;
        Ok(Self(rules, files))
    }

    /// The names of the rules files that are built in.
    #[staticmethod]
    fn builtin_names() -> Vec<&'static str> {
        digit_kings::Rules::builtin_names().collect()
    }

    /// Every setting, as records and results store it.
    fn to_dict<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyAny>> {
        to_python(py, &self.0)
    }

    fn __getitem__<'py>(&self, py: Python<'py>, key: &str) -> Outcome<Bound<'py, PyAny>> {
        let settings = serde_json::to_value(&self.0)?;
        to_python(py, settings.get(key).ok_or_else(|| PyKeyError::new_err(key.to_owned()))?)
    }

    /// The names of the settings, so that `dict(rules)` works.
    fn keys<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyAny>> {
        Ok(self.to_dict(py)?.call_method0("keys")?)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyIterator>> {
        Ok(self.to_dict(py)?.try_iter()?)
    }

    /// A round limit that is not set equals its default.
    fn __eq__(&self, other: &Self) -> bool {
        self.0.settings() == other.0.settings() && self.0.strength == other.0.strength
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyTuple::new(py, self.0.settings())?.hash()
    }

    fn __repr__(&self, py: Python<'_>) -> Outcome<String> {
        let mut changes = Vec::new();
        for (key, _) in self.0.changes() {
            let keyword = if key == "pass" { "pass_" } else { key };
            changes.push(format!("{keyword}={}", self.__getitem__(py, key)?.repr()?));
        }
        Ok(format!("Rules({})", changes.join(", ")))
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> Outcome<(Bound<'py, PyType>, (Bound<'py, PyAny>,))> {
        let settings = self.to_dict(py)?;
        settings.set_item("round_limit", self.0.round_limit)?;
        Ok((py.get_type::<Self>(), (settings,)))
    }
}

/// Applies a change to `rules`: other rules, a name or a file, a dict of settings, or a list of these.
pub fn apply_changes(
    mut rules: digit_kings::Rules,
    change: Option<&Bound<'_, PyAny>>,
) -> Outcome<digit_kings::Rules> {
    let Some(change) = change else { return Ok(rules) };
    let is_list = change.is_instance_of::<PyList>() || change.is_instance_of::<PyTuple>();
    let changes = if is_list { change.extract()? } else { vec![change.clone()] };
    for change in changes.iter().filter(|change| !change.is_none()) {
        if let Ok(other) = change.cast::<Rules>() {
            rules = other.get().0.clone();
            other.get().1.note();
        } else if let Ok(settings) = change.cast::<PyMapping>() {
            for (key, value) in settings.items()?.extract::<Vec<(String, Bound<'_, PyAny>)>>()? {
                set(&mut rules, &key, &value)?;
            }
        } else {
            rules.apply(path(change, "rules are Rules, a name, a path or a dict of settings")?)?;
        }
    }
    Ok(rules)
}

fn set(rules: &mut digit_kings::Rules, key: &str, value: &Bound<'_, PyAny>) -> Outcome<()> {
    match (key, value.cast::<PyMapping>()) {
        ("strength", Ok(rows)) => rules.strength = Measure::Table(table(rows)?),
        // `pass` is a keyword in Python.
        ("pass_", _) => rules.set("pass", &as_text(value)?)?,
        _ => rules.set(key, &as_text(value)?)?,
    }
    Ok(())
}

/// Strengths by points, bare or under the key `table` as they are stored.
fn table(rows: &Bound<'_, PyMapping>) -> Outcome<Table> {
    let stored = rows.get_item("table").ok().and_then(|rows| rows.cast_into::<PyMapping>().ok());
    let rows: Vec<(Count, Bound<'_, PyAny>)> =
        stored.as_ref().unwrap_or(rows).items()?.extract()?;
    rows.iter().map(|(points, strength)| Ok((points.0, as_text(strength)?.parse()?))).collect()
}

/// How full the digits of `points` are, as an exact fraction.
#[pyfunction]
#[pyo3(signature = (points, *, rules = None))]
pub fn strength<'py>(
    py: Python<'py>,
    points: Count,
    rules: Option<&Bound<'py, PyAny>>,
) -> Outcome<Bound<'py, PyAny>> {
    let rules = apply_changes(Default::default(), rules)?;
    // This fails with the program's message if a strength table lacks the total.
    report::strengths(&rules, &[points.0], Format::Csv)?;
    Ok(fraction(py, rules.strength_of(points.0).unwrap_or(0.into()))?)
}
