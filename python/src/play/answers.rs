//! What Python's agents return: a move, a batch of moves, or an analysis.

use digit_kings::agents::Analysis;
use digit_kings::rl::Encoding;
use digit_kings::{Error, ErrorKind, Move, Result, View};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBool, PyCFunction, PyInt};

use crate::convert::wrong_type;

/// A move as an agent gave it.
pub enum Answer {
    Text(String),
    Action(i64),
}

impl Answer {
    /// Reads what `choose` returned.
    pub fn of_choose(chosen: &Bound<'_, PyAny>) -> PyResult<Self> {
        let expected = "choose must return a move such as \"annex b1\"";
        chosen.extract().map(Self::Text).map_err(|_| wrong_type(chosen, expected))
    }

    /// Reads what `choose_batch` returned.
    pub fn of_batch(chosen: &Bound<'_, PyAny>) -> PyResult<Vec<Self>> {
        let expected =
            "choose_batch must return a list or an array, with a move or an action for each view";
        let items: Vec<Bound<'_, PyAny>> =
            plain(chosen)?.extract().map_err(|_| wrong_type(chosen, expected))?;
        items.iter().map(Self::of_item).collect()
    }

    fn of_item(item: &Bound<'_, PyAny>) -> PyResult<Self> {
        let expected =
            "choose_batch must give each view a move such as \"annex b1\" or an action's number";
        if item.is_exact_instance_of::<PyInt>() {
            return item.extract().map(Self::Action);
        }
        match item.extract() {
            Ok(text) => Ok(Self::Text(text)),
            Err(_) if item.is_instance_of::<PyBool>() => Err(wrong_type(item, expected)),
            Err(_) => item.extract().map(Self::Action).map_err(|_| wrong_type(item, expected)),
        }
    }

    /// The move that it names in a position, legal or not.
    pub fn to_move(&self, view: &View<'_>) -> Result<Move> {
        match self {
            Self::Text(text) => text.parse().map_err(unreadable),
            Self::Action(action) => match usize::try_from(*action) {
                Ok(action) => Encoding::of(view).to_move(view, action).map_err(unreadable),
                Err(_) => Err(unreadable(format_args!("there is no action {action}"))),
            },
        }
    }
}

/// An array of NumPy, PyTorch or JAX as a list, and anything else as it is.
fn plain<'py>(object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let tolist = object.getattr_opt(intern!(object.py(), "tolist"))?;
    tolist.map_or_else(|| Ok(object.clone()), |tolist| tolist.call0())
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Agent, cause).context("the agent's answer")
}

/// What `analyse` returned, as JSON. It may hold NumPy's numbers.
pub fn analysis_json(given: &Bound<'_, PyAny>) -> PyResult<String> {
    let py = given.py();
    let item = PyCFunction::new_closure(py, None, None, |arguments, _| {
        let value = arguments.get_item(0)?;
        let expected = "an analysis holds only dicts, lists, text and numbers";
        value.call_method0("item").map(Bound::unbind).map_err(|_| wrong_type(&value, expected))
    })?;
    let options = [("default", item)].into_py_dict(py)?;
    options.set_item("allow_nan", false)?;
    py.import("json")?.call_method("dumps", (given,), Some(&options))?.extract()
}

/// Reads the text of [`analysis_json`].
pub fn read_analysis(json: &str) -> Result<Analysis> {
    // Read through a `Value`, so that an error names no line and column of a text that nobody wrote.
    serde_json::from_str(json).and_then(serde_json::from_value).map_err(unreadable)
}
