//! Agents: the built-in ones by their specs, and Python's classes.

use std::sync::Arc;
use std::time::Duration;

use digit_kings::agents::{Analysis, Spec};
use digit_kings::game::Policy;
use digit_kings::{Agent, AgentFactory, Error, ErrorKind, Result, Rng, View};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use super::AgentExceptions;
use super::python_agent::{PythonAgent, PythonFactory};
use crate::convert::wrong_type;
use crate::errors::{Outcome, bad_input};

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
        if !agent.hasattr("choose")? && !agent.hasattr("choose_batch")? {
            let expected = "an agent is a spec such as \"greedy\", or has a method choose(view, rng) \
                            or choose_batch(views, rngs)";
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
        let factory = match self {
            Self::Builtin(spec) => return spec.spawn(),
            Self::Python(factory) => factory,
        };
        let agent = factory.exceptions.call(|py| {
            let object = match factory.object.bind(py) {
                class if class.is_instance_of::<PyType>() => class.call0()?,
                object => py.import("copy")?.call_method1("deepcopy", (object,))?,
            };
            PythonAgent::new(object, Arc::clone(factory))
        })?;
        Ok(Box::new(agent))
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
