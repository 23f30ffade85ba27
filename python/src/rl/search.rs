//! The search with a Python evaluator, and its self-play. `digit_kings/_search.py` gives them their
//! public form.

use std::error::Error as _;

use digit_kings::rl::{self, Evaluation, Evaluator, Samples};
use digit_kings::{Agent, Dealer, Error, ErrorKind, Result};
use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arrays::rows;
use crate::convert::{Count, TurnOrder, strings, to_python};
use crate::errors::{Failure, Outcome};
use crate::layout::Layout;
use crate::play::{Rng, View};
use crate::rules::Rules;

/// Called with the observations, the masks and the number of seats. It answers with two contiguous
/// arrays of `float32`, whose shapes it has checked.
struct Callback(Py<PyAny>);

impl Evaluator for Callback {
    fn evaluate(&self, views: &[digit_kings::View<'_>]) -> Result<Evaluation> {
        let (count, encoding) = (views.len(), rl::Encoding::of(&views[0]));
        let (observations, masks) = (encoding.observations(views)?, encoding.masks(views)?);
        let call = |py: Python<'_>| {
            let arguments =
                (rows(py, count, observations), rows(py, count, masks), encoding.seats());
            let (priors, values): (PyReadonlyArray2<'_, f32>, PyReadonlyArray2<'_, f32>) =
                self.0.bind(py).call1(arguments)?.extract()?;
            PyResult::Ok(Evaluation::new(priors.to_vec()?, values.to_vec()?))
        };
        let gone = || Error::new(ErrorKind::Interrupted, "Python is shutting down");
        let raised = |raised: PyErr| Error::new(ErrorKind::Agent, &raised).with_source(raised);
        Python::try_attach(call).ok_or_else(gone)?.map_err(raised)
    }
}

/// Does `work` without the interpreter's lock. An exception from the callback is raised as it is.
fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> Outcome<T> {
    py.detach(work).map_err(|error| {
        let raised = error.source().and_then(|source| source.downcast_ref::<PyErr>());
        raised.map(|raised| raised.clone_ref(py)).map_or_else(|| error.into(), Failure::from)
    })
}

#[pyclass(module = "digit_kings._native", frozen)]
pub struct NativeSearch(rl::Search);

#[pymethods]
impl NativeSearch {
    #[new]
    fn new(callback: Py<PyAny>, sims: u64, batch: usize) -> Self {
        Self(rl::Search::new(Callback(callback)).sims(sims).with_batch_size(batch))
    }

    fn choose_batch(
        &self,
        py: Python<'_>,
        views: Vec<PyRef<'_, View>>,
        rngs: Vec<Bound<'_, Rng>>,
    ) -> Outcome<Vec<String>> {
        let views: Vec<_> = views.iter().map(|view| view.as_view()).collect();
        let mut own: Vec<_> = rngs.iter().map(|rng| rng.borrow().0.clone()).collect();
        let moves = detached(py, || self.0.clone().choose_batch(&views, &mut own))?;
        rngs.iter().zip(own).for_each(|(rng, own)| rng.borrow_mut().0 = own);
        Ok(strings(moves))
    }

    fn analyse<'py>(
        &self,
        py: Python<'py>,
        view: &View,
        rng: &mut Rng,
    ) -> Outcome<Bound<'py, PyAny>> {
        to_python(py, &detached(py, || self.0.clone().analyse(&view.as_view(), &mut rng.0))?)
    }
}

/// An iterator over the keyword arguments of `Samples`.
#[pyclass(module = "digit_kings._native")]
pub struct SelfPlay(Box<dyn Iterator<Item = Result<Samples>> + Send + Sync>);

#[pymethods]
impl SelfPlay {
    #[new]
    fn new(
        layout: &Layout,
        rules: &Rules,
        order: Option<TurnOrder>,
        seed: Count,
        search: &NativeSearch,
        games: Count,
        temperature: f64,
    ) -> Outcome<Self> {
        let order = order.map_or_else(|| layout.0.own_order(), |order| order.0);
        let dealer = Dealer::new(&layout.0, &rules.0, &order, seed.0)?;
        let play = rl::SelfPlay::new(dealer, search.0.clone());
        Ok(Self(Box::new(play.games(games.0).temperature(temperature).chunks()?)))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let Some(samples) = detached(py, || self.0.next().transpose())? else { return Ok(None) };
        let (arrays, count) = (PyDict::new(py), samples.games.len());
        let actions: Vec<_> = samples.actions.into_iter().map(|action| action as i64).collect();
        arrays.set_item("observation", rows(py, count, samples.observations))?;
        arrays.set_item("action_mask", rows(py, count, samples.masks))?;
        arrays.set_item("policy", rows(py, count, samples.policies))?;
        arrays.set_item("outcome", rows(py, count, samples.outcomes))?;
        arrays.set_item("action", actions.into_pyarray(py))?;
        arrays.set_item("game", samples.games.into_pyarray(py))?;
        Ok(Some(arrays))
    }
}
