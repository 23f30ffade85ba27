//! Agents: the built-in ones by their specs, and Python's classes.

use std::sync::Arc;

use digit_kings::agents::{Analysis, Spec};
use digit_kings::game::Policy;
use digit_kings::{Agent, AgentFactory, Error, ErrorKind, Move, Result, Rng, View};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyType};

use super::answers::{Answer, analysis_json, read_analysis};
use crate::caller::{Caller, PythonLink};
use crate::convert::wrong_type;
use crate::errors::{Outcome, bad_input};

/// For an agent that has `choose_batch` and no `batch_size`.
const DEFAULT_BATCH_SIZE: usize = 256;

/// An agent argument: a spec, or a Python class or object.
pub enum AnyAgent {
    Builtin(Spec),
    Python(Arc<PythonFactory>),
}

/// A Python class that makes agents, or an object whose copies are agents.
pub struct PythonFactory {
    object: Py<PyAny>,
    spec: String,
    pub is_named: bool,
    is_reproducible: bool,
    python: Arc<PythonLink>,
}

impl PythonFactory {
    pub fn new(agent: &Bound<'_, PyAny>, caller: &Caller<'_>) -> Outcome<Self> {
        if !agent.hasattr("choose")? && !agent.hasattr("choose_batch")? {
            let expected = "an agent is a spec such as \"greedy\", or has a method choose(view, rng) \
                            or choose_batch(views, rngs)";
            return Err(wrong_type(agent, expected).into());
        }
        let class = agent.cast::<PyType>().map_or_else(|_| agent.get_type(), Bound::clone);
        let spec = agent.getattr_opt("spec")?;
        // A `Search` always has a spec, but only its name tells one network from another.
        let is_named = spec.is_some() && flag(agent, "_is_named")?;
        let spec = spec.map_or(class.name().map(Bound::into_any), Ok)?;
        Ok(Self {
            object: agent.clone().unbind(),
            spec: spec.extract().map_err(|_| wrong_type(&spec, "an agent's spec is a str"))?,
            is_named,
            is_reproducible: flag(agent, "reproducible")?,
            python: caller.link(),
        })
    }
}

/// An attribute that is true if it is missing.
fn flag(agent: &Bound<'_, PyAny>, name: &str) -> PyResult<bool> {
    agent.getattr_opt(name)?.map_or(Ok(true), |flag| flag.is_truthy())
}

impl AnyAgent {
    pub fn new(agent: &Bound<'_, PyAny>, caller: &Caller<'_>) -> Outcome<Self> {
        Ok(match agent.extract::<String>() {
            Ok(spec) => Self::Builtin(spec.parse()?),
            Err(_) => Self::Python(Arc::new(PythonFactory::new(agent, caller)?)),
        })
    }

    /// A new agent's analysis, whose moves are all legal.
    pub fn analyse(&self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        if let Self::Builtin(spec) = self {
            return spec.analyse(view, rng);
        }
        let analysis = self.spawn()?.analyse(view, rng)?;
        let candidates = analysis.candidates().iter().map(|candidate| candidate.action);
        for chosen in [analysis.chosen()].into_iter().chain(candidates) {
            if let Some(reason) = view.why_illegal(chosen) {
                let cause = format!("the agent broke the rules: {chosen} is not legal: {reason}");
                return Err(Error::new(ErrorKind::Agent, cause));
            }
        }
        Ok(analysis)
    }

    /// What a record calls it.
    pub fn label(&self) -> String {
        match self {
            Self::Builtin(spec) => spec.to_string(),
            Self::Python(factory) => factory.spec.clone(),
        }
    }
}

impl AgentFactory for AnyAgent {
    fn spawn(&self) -> Result<Box<dyn Agent>> {
        match self {
            Self::Builtin(spec) => spec.spawn(),
            Self::Python(factory) => {
                let own = Arc::clone(factory);
                Ok(Box::new(factory.python.call(|py| PythonAgent::new(py, own))?))
            }
        }
    }
}

/// A Python object as one of the crate's agents.
struct PythonAgent {
    object: Arc<Py<PyAny>>,
    factory: Arc<PythonFactory>,
    has_choose: bool,
    has_analyse: bool,
    has_reset: bool,
    /// `None` if it has no `choose_batch`.
    batch_size: Option<usize>,
    /// An exception from `reset`. That cannot return an error, so the next move reports it.
    failure: Option<Error>,
}

impl PythonAgent {
    fn new(py: Python<'_>, factory: Arc<PythonFactory>) -> PyResult<Self> {
        let object = match factory.object.bind(py) {
            class if class.is_instance_of::<PyType>() => class.call0()?,
            object => py.import("copy")?.call_method1("deepcopy", (object,))?,
        };
        let is_batched = object.hasattr(intern!(py, "choose_batch"))?;
        Ok(Self {
            has_choose: object.hasattr(intern!(py, "choose"))?,
            has_analyse: object.hasattr(intern!(py, "analyse"))?,
            has_reset: object.hasattr(intern!(py, "reset"))?,
            batch_size: is_batched.then(|| batch_size(&object)).transpose()?,
            object: Arc::new(object.unbind()),
            factory,
            failure: None,
        })
    }

    /// Runs Python code on the object.
    fn call<T: Send + 'static>(
        &mut self,
        code: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T> + Send + 'static,
    ) -> Result<T> {
        self.failure.take().map_or(Ok(()), Err)?;
        let object = Arc::clone(&self.object);
        self.factory.python.call(move |py| code(object.bind(py)))
    }

    /// Calls a method with a view and a generator, and reads its answer.
    fn ask<T: Send + 'static>(
        &mut self,
        method: &'static str,
        view: &View<'_>,
        rng: &mut Rng,
        read: fn(&Bound<'_, PyAny>) -> PyResult<T>,
    ) -> Result<T> {
        let (view, lent) = (super::View::of(view), super::Rng(rng.clone()));
        let answer;
        (answer, *rng) = self.call(move |object| {
            let lent = Bound::new(object.py(), lent)?;
            let answer = read(&object.call_method1(method, (view, &lent))?)?;
            Ok((answer, lent.try_borrow()?.0.clone()))
        })?;
        Ok(answer)
    }

    /// Calls `choose_batch`, and reads a move for each view.
    fn ask_batch(&mut self, views: &[View<'_>], rngs: &mut [Rng]) -> Result<Vec<Move>> {
        let (shown, lent) = (Vec::from_iter(views.iter().map(super::View::of)), rngs.to_vec());
        let (answers, advanced) = self.call(move |object| {
            let py = object.py();
            let lent = lent.into_iter().map(|rng| Bound::new(py, super::Rng(rng)));
            let lent = lent.collect::<PyResult<Vec<_>>>()?;
            let chosen = object.call_method1("choose_batch", (shown, PyList::new(py, &lent)?))?;
            let advanced = lent.iter().map(|rng| Ok(rng.try_borrow()?.0.clone()));
            Ok((Answer::of_batch(&chosen)?, advanced.collect::<PyResult<Vec<_>>>()?))
        })?;
        rngs.clone_from_slice(&advanced);
        if answers.len() != views.len() {
            let (given, asked) = (answers.len(), views.len());
            let cause = format!(
                "choose_batch must give a move for each view, but gave {given} for {asked}"
            );
            return Err(Error::new(ErrorKind::Agent, cause));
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
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        if !self.has_choose {
            return Ok(self.ask_batch(&[*view], std::slice::from_mut(rng))?[0]);
        }
        self.ask("choose", view, rng, Answer::of_choose)?.to_move(view)
    }

    fn choose_batch(&mut self, views: &[View<'_>], rngs: &mut [Rng]) -> Result<Vec<Move>> {
        if self.batch_size.is_none() {
            return views.iter().zip(rngs).map(|(view, rng)| self.choose(view, rng)).collect();
        }
        self.ask_batch(views, rngs)
    }

    fn batch_size(&self) -> usize {
        self.batch_size.unwrap_or(1)
    }

    fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        if !self.has_analyse {
            return self.choose(view, rng).map(Analysis::new);
        }
        read_analysis(&self.ask("analyse", view, rng, analysis_json)?)
    }

    fn reset(&mut self) -> bool {
        if self.has_reset && self.failure.is_none() {
            let reset = self.call(|object| object.call_method0("reset").map(drop));
            self.failure = reset.err().map(|error| error.context("in reset"));
        }
        // A batched agent keeps nothing about a game, so it is used again even with a batch of one.
        self.has_reset || self.batch_size.is_some()
    }

    fn spec(&self) -> String {
        self.factory.spec.clone()
    }

    fn is_named(&self) -> bool {
        self.factory.is_named
    }

    fn is_reproducible(&self) -> bool {
        self.factory.is_reproducible
    }
}

/// One of the engine's two playout policies, by name.
pub fn policy(name: &str) -> Outcome<Policy> {
    match name {
        "random" => Ok(Policy::Random),
        "greedy" => Ok(Policy::Greedy),
        _ => Err(bad_input(format_args!("a policy is \"random\" or \"greedy\", not {name:?}"))),
    }
}
