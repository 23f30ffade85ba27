//! Positions as arrays.

use std::ops::Range;

use digit_kings::{Dealer, rl};
use numpy::{IntoPyArray, PyArray1, PyUntypedArray};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PySlice};

use super::arrays::{Rows, shaped};
use crate::errors::{Outcome, bad_input};
use crate::layout::Layout;
use crate::play::View;
use crate::rules::apply_changes;

/// How the environments turn positions into observations, and moves into actions.
///
/// With it a trained policy can be an agent.
#[pyclass(module = "digit_kings.rl", frozen)]
pub struct Encoding(pub rl::Encoding);

#[pymethods]
impl Encoding {
    #[new]
    #[pyo3(signature = (layout, *, rules = None))]
    fn new(layout: &Bound<'_, PyAny>, rules: Option<&Bound<'_, PyAny>>) -> Outcome<Self> {
        let Layout(layout, _) = Layout::new(layout)?;
        let rules = apply_changes(layout.rules(), rules)?;
        Ok(Self(rl::Encoding::of_dealer(&Dealer::new(&layout, &rules, &layout.own_order(), 1)?)?))
    }

    /// The number of cells.
    #[getter]
    fn cells(&self) -> usize {
        self.0.cells()
    }

    /// The number of seats.
    #[getter]
    fn seats(&self) -> usize {
        self.0.seats()
    }

    /// The length of an observation.
    #[getter]
    fn observation_size(&self) -> usize {
        self.0.observation_size()
    }

    /// The number of actions.
    #[getter]
    fn action_count(&self) -> usize {
        self.0.action_count()
    }

    /// Where each part of an observation lies.
    #[getter]
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        slices(py, self.0.fields())
    }

    /// The actions of each kind of move.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        slices(py, self.0.actions())
    }

    /// What a seat sees; by default the one whose turn it is.
    #[pyo3(signature = (view, *, seat = None))]
    fn observation<'py>(
        &self,
        view: PyRef<'py, View>,
        seat: Option<i64>,
    ) -> Outcome<Bound<'py, PyArray1<i16>>> {
        let seen = view.as_view();
        let observer = seat.map_or(Ok(seen.seat()), |seat| view.checked_seat(seat))?;
        Ok(self.0.observation(&seen, observer)?.into_pyarray(view.py()))
    }

    /// For each action, whether it is legal.
    fn mask<'py>(&self, view: PyRef<'py, View>) -> Outcome<Bound<'py, PyArray1<bool>>> {
        Ok(self.0.masks(&[view.as_view()])?.into_pyarray(view.py()))
    }

    /// The move that an action stands for, legal or not.
    fn to_move(&self, view: &View, action: i64) -> Outcome<String> {
        let last = self.0.action_count() - 1;
        let action = usize::try_from(action).map_err(|_| {
            bad_input(format_args!("there is no action {action}, only 0 to {last}"))
        })?;
        Ok(self.0.to_move(&view.as_view(), action)?.to_string())
    }

    /// The action of a legal move.
    #[pyo3(signature = (view, chosen, /))]
    fn to_action(&self, view: &View, chosen: &str) -> Outcome<usize> {
        Ok(self.0.to_action(&view.as_view(), chosen.parse()?)?)
    }

    /// The `observation` of each view, as the rows of one array.
    fn observations<'py>(
        &self,
        py: Python<'py>,
        views: Vec<PyRef<'py, View>>,
    ) -> Outcome<Rows<'py, i16>> {
        let views: Vec<_> = views.iter().map(|view| view.as_view()).collect();
        Ok(shaped(py, (views.len(), self.0.observation_size()), self.0.observations(&views)?))
    }

    /// The `mask` of each view, as the rows of one array.
    fn masks<'py>(
        &self,
        py: Python<'py>,
        views: Vec<PyRef<'py, View>>,
    ) -> Outcome<Rows<'py, bool>> {
        let views: Vec<_> = views.iter().map(|view| view.as_view()).collect();
        Ok(shaped(py, (views.len(), self.0.action_count()), self.0.masks(&views)?))
    }

    /// `to_move` for each view and its action.
    fn to_moves(
        &self,
        views: Vec<PyRef<'_, View>>,
        actions: &Bound<'_, PyAny>,
    ) -> Outcome<Vec<String>> {
        // Python's own numbers are quicker to read than NumPy's.
        let actions: Vec<i64> = match actions.cast::<PyUntypedArray>() {
            Ok(array) => array.call_method0("tolist")?.extract()?,
            Err(_) => actions.extract()?,
        };
        if actions.len() != views.len() {
            let (actions, views) = (actions.len(), views.len());
            return Err(bad_input(format_args!("there are {actions} actions for {views} views")));
        }
        views.iter().zip(actions).map(|(view, action)| self.to_move(view, action)).collect()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Outcome<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("_restore")?, (serde_json::to_string(&self.0)?,)))
    }

    #[staticmethod]
    fn _restore(json: &str) -> Outcome<Self> {
        Ok(Self(serde_json::from_str(json)?))
    }
}

fn slices(
    py: Python<'_>,
    ranges: impl Iterator<Item = (&'static str, Range<usize>)>,
) -> PyResult<Bound<'_, PyDict>> {
    let slices = PyDict::new(py);
    for (name, range) in ranges {
        slices.set_item(name, py.get_type::<PySlice>().call1((range.start, range.end))?)?;
    }
    Ok(slices)
}
