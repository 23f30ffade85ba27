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

#[derive(Clone, Copy, Default)]
pub struct BotTimeouts {
    pub per_move: Option<Duration>,
    pub to_start: Option<Duration>,
}

/// An agent argument: a spec, or a Python class or object.
pub enum AnyAgent {
    Builtin(Spec),
    Python(Arc<PythonFactory>),
}

/// A Python class that makes agents, or an object whose copies are agents.
pub struct PythonFactory {
    object: Py<PyAny>,
    spec: String,
    is_reproducible: bool,
    exceptions: AgentExceptions,
}

struct PythonAgent {
    object: Py<PyAny>,
    factory: Arc<PythonFactory>,
    /// An exception from `reset`. That cannot return an error, so the next move reports it.
    failure: Option<Error>,
}

/// The exceptions that a run's agents raised, each with the text that the crate's error carries.
#[derive(Clone, Default)]
pub struct AgentExceptions(Arc<Mutex<Vec<(String, PyErr)>>>);

impl AnyAgent {
    pub fn new(
        agent: &Bound<'_, PyAny>,
        timeouts: BotTimeouts,
        exceptions: &AgentExceptions,
    ) -> Outcome<Self> {
        if agent.is_instance_of::<PyString>() {
            let spec = agent.extract::<String>()?.parse()?;
            let spec = timeouts.per_move.into_iter().fold(spec, Spec::move_timeout);
            return Ok(Self::Builtin(
                timeouts.to_start.into_iter().fold(spec, Spec::start_timeout),
            ));
        }
        if !agent.hasattr("choose")? {
            let expected =
                "an agent is a spec such as \"greedy\", or has a method choose(view, rng)";
            return Err(wrong_type(agent, expected).into());
        }
        let class = agent.cast::<PyType>().map_or_else(|_| agent.get_type(), Bound::clone);
        let spec = agent.getattr_opt("spec")?.map_or(class.name().map(Bound::into_any), Ok)?;
        let flag = agent.getattr_opt("reproducible")?;
        Ok(Self::Python(Arc::new(PythonFactory {
            object: agent.clone().unbind(),
            spec: spec.extract().map_err(|_| wrong_type(&spec, "an agent's spec is a str"))?,
            is_reproducible: flag.map_or(Ok(true), |flag| flag.is_truthy())?,
            exceptions: exceptions.clone(),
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
            Self::Python(factory) => factory.spec.clone(),
        }
    }
}

impl AgentFactory for AnyAgent {
    fn spawn(&self) -> Result<Box<dyn Agent>> {
        let factory = match self {
            Self::Builtin(spec) => return spec.spawn(),
            Self::Python(factory) => Arc::clone(factory),
        };
        let object = factory.exceptions.call(|py| match factory.object.bind(py) {
            class if class.is_instance_of::<PyType>() => Ok(class.call0()?.unbind()),
            object => Ok(py.import("copy")?.call_method1("deepcopy", (object,))?.unbind()),
        })?;
        Ok(Box::new(PythonAgent { object, factory, failure: None }))
    }
}

impl Agent for PythonAgent {
    fn choose(&mut self, view: &digit_kings::View<'_>, rng: &mut digit_kings::Rng) -> Result<Move> {
        self.failure.take().map_or(Ok(()), Err)?;
        let arguments = (View::of(view), Rng(rng.clone()));
        let text: String = self.factory.exceptions.call(|py| {
            let chosen = self.object.bind(py).call_method1(intern!(py, "choose"), arguments)?;
            let expected = "choose must return a move such as \"annex b1\"";
            chosen.extract().map_err(|_| wrong_type(&chosen, expected))
        })?;
        let unreadable = |cause| Error::new(ErrorKind::Agent, cause).context("the agent's answer");
        text.parse().map_err(unreadable)
    }

    fn reset(&mut self) -> bool {
        let reset = self.factory.exceptions.call(|py| {
            let method = self.object.bind(py).getattr_opt(intern!(py, "reset"))?;
            method.map_or(Ok(false), |reset| reset.call0().map(|_| true))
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

impl AgentExceptions {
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
    pub fn attach_cause<T>(&self, py: Python<'_>, result: Result<T>) -> Outcome<T> {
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

/// One of the engine's two playout policies, by name.
pub fn policy(name: &str) -> Outcome<Policy> {
    match name {
        "random" => Ok(Policy::Random),
        "greedy" => Ok(Policy::Greedy),
        _ => Err(bad_input(format_args!("a policy is \"random\" or \"greedy\", not {name:?}"))),
    }
}
