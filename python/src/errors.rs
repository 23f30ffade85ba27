//! The crate's errors become Python's exceptions, with the same messages.

use std::fmt::Display;

use digit_kings::ErrorKind;
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(digit_kings._errors, Error);
import_exception!(digit_kings._errors, InputError);
import_exception!(digit_kings._errors, IllegalMoveError);
import_exception!(digit_kings._errors, AgentError);

/// A Python exception that `?` can make from the errors of both languages.
pub struct Failure(PyErr);

pub type Outcome<T> = Result<T, Failure>;

pub fn bad_input(cause: impl Display) -> Failure {
    Failure(InputError::new_err(cause.to_string()))
}

impl From<digit_kings::Error> for Failure {
    fn from(error: digit_kings::Error) -> Self {
        let message = error.to_string();
        Self(match error.kind() {
            ErrorKind::IllegalMove => IllegalMoveError::new_err(message),
            ErrorKind::Agent | ErrorKind::Forfeit(_) => AgentError::new_err(message),
            _ if error.is_bad_input() => InputError::new_err(message),
            _ => Error::new_err(message),
        })
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        bad_input(error)
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}
