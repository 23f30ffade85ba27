//! A Python object as one of the crate's agents.

use std::sync::Arc;

use digit_kings::agents::Analysis;
use digit_kings::{Agent, Error, Move, Result};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::answers::{Answer, analysis_json, read_analysis};
use super::{AgentExceptions, Rng, View};

/// For an agent that has `choose_batch` and no `batch_size`.
const DEFAULT_BATCH_SIZE: usize = 256;

/// A Python class that makes agents, or an object whose copies are agents.
pub struct PythonFactory {
    pub(super) object: Py<PyAny>,
    pub(super) spec: String,
    pub(super) is_reproducible: bool,
    pub(super) exceptions: AgentExceptions,
}

pub(super) struct PythonAgent {
    object: Py<PyAny>,
    factory: Arc<PythonFactory>,
    has_choose: bool,
    has_analyse: bool,
    /// `None` if it has no `choose_batch`.
    batch_size: Option<usize>,
    /// An exception from `reset`. That cannot return an error, so the next move reports it.
    failure: Option<Error>,
}

impl PythonAgent {
    pub(super) fn new(object: Bound<'_, PyAny>, factory: Arc<PythonFactory>) -> PyResult<Self> {
        let py = object.py();
        let is_batched = object.hasattr(intern!(py, "choose_batch"))?;
        Ok(Self {
            has_choose: object.hasattr(intern!(py, "choose"))?,
            has_analyse: object.hasattr(intern!(py, "analyse"))?,
            batch_size: is_batched.then(|| batch_size(&object)).transpose()?,
            object: object.unbind(),
            factory,
            failure: None,
        })
    }

    /// Calls a method with a view and a generator, and reads its answer.
    fn ask<T>(
        &mut self,
        method: impl FnOnce(Python<'_>) -> &Bound<'_, PyString>,
        view: &digit_kings::View<'_>,
        rng: &mut digit_kings::Rng,
        read: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>,
    ) -> Result<T> {
        self.failure.take().map_or(Ok(()), Err)?;
        let view = View::of(view);
        self.factory.exceptions.call(|py| {
            let lent = Bound::new(py, Rng(rng.clone()))?;
            let answer = self.object.bind(py).call_method1(method(py), (view, &lent))?;
            *rng = lent.try_borrow()?.0.clone();
            read(&answer)
        })
    }

    /// Calls `choose_batch`, and reads a move for each view.
    fn ask_batch(
        &mut self,
        views: &[digit_kings::View<'_>],
        rngs: &mut [digit_kings::Rng],
    ) -> Result<Vec<Move>> {
        self.failure.take().map_or(Ok(()), Err)?;
        let answers = self.factory.exceptions.call(|py| {
            let lent = rngs.iter().map(|rng| Bound::new(py, Rng(rng.clone())));
            let lent = lent.collect::<PyResult<Vec<_>>>()?;
            let arguments = (PyList::new(py, views.iter().map(View::of))?, PyList::new(py, &lent)?);
            let chosen =
                self.object.bind(py).call_method1(intern!(py, "choose_batch"), arguments)?;
            for (rng, lent) in rngs.iter_mut().zip(lent) {
                *rng = lent.try_borrow()?.0.clone();
            }
            Answer::of_batch(&chosen)
        })?;
        if answers.len() != views.len() {
            let (given, asked) = (answers.len(), views.len());
            let cause = format!(
                "choose_batch must give a move for each view, but gave {given} for {asked}"
            );
            return Err(Error::new(digit_kings::ErrorKind::Agent, cause));
        }
        answers.iter().zip(views).map(|(answer, view)| answer.to_move(view)).collect()
    }
}

fn batch_size(agent: &Bound<'_, PyAny>) -> PyResult<usize> {
    let Some(given) = agent.getattr_opt("batch_size")? else { return Ok(DEFAULT_BATCH_SIZE) };
    given.extract().ok().filter(|&size| size > 0).ok_or_else(|| {
        PyValueError::new_err(format!("batch_size is a whole number from 1, not {given:?}"))
    })
}

impl Agent for PythonAgent {
    fn choose(&mut self, view: &digit_kings::View<'_>, rng: &mut digit_kings::Rng) -> Result<Move> {
        if !self.has_choose {
            return Ok(self.ask_batch(&[*view], std::slice::from_mut(rng))?[0]);
        }
        self.ask(|py| intern!(py, "choose"), view, rng, Answer::of_choose)?.to_move(view)
    }

    fn choose_batch(
        &mut self,
        views: &[digit_kings::View<'_>],
        rngs: &mut [digit_kings::Rng],
    ) -> Result<Vec<Move>> {
        if self.batch_size.is_none() {
            return views.iter().zip(rngs).map(|(view, rng)| self.choose(view, rng)).collect();
        }
        self.ask_batch(views, rngs)
    }

    fn batch_size(&self) -> usize {
        self.batch_size.unwrap_or(1)
    }

    fn analyse(
        &mut self,
        view: &digit_kings::View<'_>,
        rng: &mut digit_kings::Rng,
    ) -> Result<Analysis> {
        if !self.has_analyse {
            return self.choose(view, rng).map(Analysis::new);
        }
        read_analysis(&self.ask(|py| intern!(py, "analyse"), view, rng, analysis_json)?)
    }

    fn reset(&mut self) -> bool {
        // A batched agent keeps nothing about a game, so it is used again even with a batch of one.
        let reset = self.factory.exceptions.call(|py| {
            let method = self.object.bind(py).getattr_opt(intern!(py, "reset"))?;
            method.map_or(Ok(self.batch_size.is_some()), |reset| reset.call0().map(|_| true))
        });
        reset.unwrap_or_else(|error| {
            self.failure = Some(error.context("in reset"));
            true
        })
    }

    fn spec(&self) -> String {
        self.factory.spec.clone()
    }

    fn is_reproducible(&self) -> bool {
        self.factory.is_reproducible
    }
}
