//! The exceptions of Python's agents, carried past the crate's errors.

use std::sync::{Arc, Mutex, PoisonError};

use digit_kings::{Error, ErrorKind, Result};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::errors::{Failure, Outcome};

/// The exceptions that a run's agents raised, each with the text that the crate's error carries.
#[derive(Clone, Default)]
pub struct AgentExceptions(Arc<Mutex<Vec<(String, PyErr)>>>);

impl AgentExceptions {
    /// Runs an agent's Python code, from any thread.
    pub fn call<T>(&self, code: impl FnOnce(Python<'_>) -> PyResult<T>) -> Result<T> {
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
