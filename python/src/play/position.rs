//! A position that can be played on.

use pyo3::prelude::*;

use super::View;
use crate::errors::Outcome;

/// A position to play moves on, as `View.sample` gives it.
#[pyclass(module = "digit_kings", extends = View, subclass)]
pub struct Position;

impl Position {
    pub(super) fn at(view: View) -> PyClassInitializer<Self> {
        PyClassInitializer::from(view).add_subclass(Self)
    }
}

#[pymethods]
impl Position {
    /// Makes a move. If it is illegal, the error says why and nothing has changed.
    #[pyo3(signature = (chosen, /))]
    fn play(mut position: PyRefMut<'_, Self>, chosen: &str) -> Outcome<()> {
        let (view, chosen) = (&mut **position.as_super(), chosen.parse()?);
        view.game.play(chosen)?;
        view.history.push(chosen);
        Ok(())
    }

    /// A cell's value, face up or not.
    fn peek(position: PyRef<'_, Self>, cell: &str) -> Outcome<Option<u16>> {
        let view = position.as_super();
        Ok(view.game.value(view.checked_cell(cell)?))
    }

    /// What the players see. Nothing in it depends on where a face-down card lies.
    fn view(position: PyRef<'_, Self>) -> View {
        View::of(&position.as_super().as_view())
    }

    /// The same position, to be played on separately.
    fn copy(position: PyRef<'_, Self>) -> PyResult<Py<Self>> {
        Py::new(position.py(), Self::at(View::clone(position.as_super())))
    }
}
