//! One position as arrays.

use digit_kings::Dealer;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PySlice};

use super::observation::BoardPlanes;
use super::shape::Shape;
use crate::errors::{Outcome, bad_input};
use crate::layout::Layout;
use crate::play::View;
use crate::rules::apply_changes;

/// How the environments turn positions into observations, and moves into actions.
///
/// With it a trained policy can be an agent.
#[pyclass(module = "digit_kings.rl", frozen)]
pub struct Encoding(pub(super) Shape);

impl Encoding {
    fn checked_view<'a>(&self, view: &'a View) -> Outcome<digit_kings::View<'a>> {
        let cause = "this game differs from the encoding's in its cells, its seats or its rules";
        Some(view.as_view())
            .filter(|view| Shape::of(view) == self.0)
            .ok_or_else(|| bad_input(cause))
    }
}

#[pymethods]
impl Encoding {
    #[new]
    #[pyo3(signature = (layout, *, rules = None))]
    fn new(layout: &Bound<'_, PyAny>, rules: Option<&Bound<'_, PyAny>>) -> Outcome<Self> {
        let Layout(layout, _) = Layout::new(layout)?;
        let rules = apply_changes(layout.rules(), rules)?;
        Shape::of_dealer(&Dealer::new(&layout, &rules, &layout.own_order(), 1)?, 1).map(Self)
    }

    /// The number of cells.
    #[getter]
    fn cells(&self) -> usize {
        self.0.cells
    }

    /// The number of seats.
    #[getter]
    fn seats(&self) -> usize {
        self.0.seats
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
        slices(py, &self.0.observation_fields())
    }

    /// The actions of each kind of move.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        slices(py, &self.0.action_fields())
    }

    /// What a seat sees; by default the one whose turn it is.
    #[pyo3(signature = (view, *, seat = None))]
    fn observation<'py>(
        &self,
        view: PyRef<'py, View>,
        seat: Option<i64>,
    ) -> Outcome<Bound<'py, PyArray1<i16>>> {
        let seen = self.checked_view(&view)?;
        let observer = seat.map_or(Ok(seen.seat()), |seat| view.checked_seat(seat))?;
        let (mut planes, mut entries) = (BoardPlanes::default(), Vec::new());
        planes.rebuild(self.0, &seen);
        planes.write(self.0, &seen, observer.index(), &mut entries);
        Ok(entries.into_pyarray(view.py()))
    }

    /// For each action, whether it is legal.
    fn mask<'py>(&self, view: PyRef<'py, View>) -> Outcome<Bound<'py, PyArray1<bool>>> {
        let mut mask = vec![false; self.0.action_count()];
        self.0.mark_legal(&self.checked_view(&view)?, &mut mask);
        Ok(mask.into_pyarray(view.py()))
    }

    /// The move that an action stands for, legal or not.
    fn to_move(&self, view: &View, action: i64) -> Outcome<String> {
        let seen = self.checked_view(view)?;
        let chosen = self.0.step(&seen, action).map(|step| step.to_move(seen.board()));
        Ok(chosen.ok_or_else(|| bad_input(self.0.no_such_action(action)))?.to_string())
    }

    /// The action of a legal move.
    #[pyo3(signature = (view, chosen, /))]
    fn to_action(&self, view: &View, chosen: &str) -> Outcome<usize> {
        let (seen, chosen) = (self.checked_view(view)?, chosen.parse()?);
        if !seen.is_legal(chosen) {
            // Playing the move on a copy gives the reason why it is illegal.
            seen.sample(&mut digit_kings::Rng::new(0)).play(chosen)?;
        }
        Ok(self.0.action(&seen, chosen))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Outcome<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("_restore")?, (serde_json::to_string(&self.0)?,)))
    }

    #[staticmethod]
    fn _restore(json: &str) -> Outcome<Self> {
        Ok(Self(serde_json::from_str(json)?))
    }
}

fn slices<'py>(py: Python<'py>, fields: &[(&str, usize)]) -> PyResult<Bound<'py, PyDict>> {
    let (slices, mut start) = (PyDict::new(py), 0);
    for &(name, size) in fields {
        slices.set_item(name, py.get_type::<PySlice>().call1((start, start + size))?)?;
        start += size;
    }
    Ok(slices)
}
