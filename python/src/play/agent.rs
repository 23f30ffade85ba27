//! Agents: the built-in ones by their specs, and Python's classes.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use digit_kings::agents::Spec;
use digit_kings::game::Policy;
use digit_kings::{Agent, AgentFactory, Error, ErrorKind, Move, Result};
use pyo3::exceptions::PyException;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use super::{Rng, View};
use crate::convert::wrong_type;
use crate::errors::{Failure, Outcome, bad_input};

/// What was given as an agent.
pub enum Player {
    Builtin(Spec),
    Python(Arc<Model>),
}

/// A Python class that makes agents, or an object whose copies are agents.
pub struct Model {
    object: Py<PyAny>,
    spec: String,
    is_reproducible: bool,
    raised: Raised,
}

struct PythonAgent {
    object: Py<PyAny>,
    model: Arc<Model>,
    /// An exception from `reset`, which has no way to fail, for the next move to report.
    failure: Option<Error>,
}

/// The exceptions of a run's agents. The crate's errors carry only their text.
#[derive(Clone, Default)]
pub struct Raised(Arc<Mutex<Vec<(String, PyErr)>>>);

impl Player {
    pub fn new(
        agent: &Bound<'_, PyAny>,
        move_timeout: Option<Duration>,
        raised: &Raised,
    ) -> Outcome<Self> {
        if agent.is_instance_of::<PyString>() {
            let spec = agent.extract::<String>()?.parse()?;
            return Ok(Self::Builtin(move_timeout.into_iter().fold(spec, Spec::move_timeout)));
        }
        if !agent.hasattr("choose")? {
            let expected =
                "an agent is a spec such as \"greedy\", or has a method choose(view, rng)";
            return Err(wrong_type(agent, expected).into());
        }
        let class = agent.cast::<PyType>().map_or_else(|_| agent.get_type(), Bound::clone);
        let spec = agent.getattr_opt("spec")?.map_or(class.name().map(Bound::into_any), Ok)?;
        let flag = agent.getattr_opt("reproducible")?;
        Ok(Self::Python(Arc::new(Model {
            object: agent.clone().unbind(),
            spec: spec.extract().map_err(|_| wrong_type(&spec, "an agent's spec is a str"))?,
            is_reproducible: flag.map_or(Ok(true), |flag| flag.is_truthy())?,
            raised: raised.clone(),
        })))
    }

    /// The `NAME` of a spec `NAME=KIND`.
    pub fn name(&self) -> Option<String> {
        match self {
            Self::Builtin(spec) if spec.is_named() => Some(spec.name().to_owned()),
            _ => None,
        }
    }

    /// What a record calls it.
    pub fn label(&self) -> String {
        match self {
            Self::Builtin(spec) => spec.to_string(),
            Self::Python(model) => model.spec.clone(),
        }
    }
}

impl AgentFactory for Player {
    fn spawn(&self) -> Result<Box<dyn Agent>> {
        let model = match self {
            Self::Builtin(spec) => return spec.spawn(),
            Self::Python(model) => Arc::clone(model),
        };
        let object = model.raised.call(|py| match model.object.bind(py) {
            class if class.is_instance_of::<PyType>() => Ok(class.call0()?.unbind()),
            object => Ok(py.import("copy")?.call_method1("deepcopy", (object,))?.unbind()),
        })?;
        Ok(Box::new(PythonAgent { object, model, failure: None }))
    }
}

impl Agent for PythonAgent {
    fn choose(&mut self, view: &digit_kings::View<'_>, rng: &mut digit_kings::Rng) -> Result<Move> {
        self.failure.take().map_or(Ok(()), Err)?;
        let arguments = (View::of(view), Rng(rng.clone()));
        let text: String = self.model.raised.call(|py| {
            let chosen = self.object.bind(py).call_method1(intern!(py, "choose"), arguments)?;
            let expected = "choose must return a move such as \"annex b1\"";
            chosen.extract().map_err(|_| wrong_type(&chosen, expected))
        })?;
        let unread = |cause| Error::new(ErrorKind::Agent, cause).context("the agent's answer");
        text.parse().map_err(unread)
    }

    fn reset(&mut self) -> bool {
        let reset = self.model.raised.call(|py| {
            let method = self.object.bind(py).getattr_opt(intern!(py, "reset"))?;
            method.map_or(Ok(false), |reset| reset.call0().map(|_| true))
        });
        reset.unwrap_or_else(|error| {
            self.failure = Some(error.context("in reset"));
            true
        })
    }

    fn spec(&self) -> String {
        self.model.spec.clone()
    }

    fn is_reproducible(&self) -> bool {
        self.model.is_reproducible
    }
}

impl Raised {
    /// Runs an agent's Python code, from any thread.
    fn call<T>(&self, code: impl FnOnce(Python<'_>) -> PyResult<T>) -> Result<T> {
        let keep = |exception: PyErr| {
            let text = format!("the agent raised {exception}");
            let error = Error::new(ErrorKind::Agent, &text);
            self.0.lock().unwrap_or_else(PoisonError::into_inner).push((text, exception));
            error
        };
        let gone = || Err(Error::new(ErrorKind::Interrupted, "Python is shutting down"));
        Python::try_attach(|py| code(py).map_err(keep)).unwrap_or_else(gone)
    }

    /// Gives a run's error the agent's own exception as its cause.
    pub fn explain<T>(&self, py: Python<'_>, result: Result<T>) -> Outcome<T> {
        result.map_err(|error| {
            let all = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
            // Several threads may have failed, and the run reports only its earliest game.
            let message = error.to_string();
            let cause = all.into_iter().find(|(text, _)| message.ends_with(text));
            let outer = PyErr::from(Failure::from(error));
            match cause {
                // KeyboardInterrupt and SystemExit are no fault of the agent.
                Some((_, exit)) if !exit.is_instance_of::<PyException>(py) => exit.into(),
                cause => {
                    outer.set_cause(py, cause.map(|(_, exception)| exception));
                    outer.into()
                }
            }
        })
    }
}

/// One of the two ways to play that are built into the engine.
pub fn policy(name: &str) -> Outcome<Policy> {
    match name {
        "random" => Ok(Policy::Random),
        "greedy" => Ok(Policy::Greedy),
        _ => Err(bad_input(format_args!("a policy is \"random\" or \"greedy\", not {name:?}"))),
    }
}
