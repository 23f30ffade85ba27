//! The crate's errors become Python's exceptions, with the same messages.

use std::error::Error as _;
use std::fmt::Display;

use digit_kings::ErrorKind;
use digit_kings::game::IllegalMove;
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

/// What Python calls a reason, such as `too_weak`.
pub fn reason_name(reason: IllegalMove) -> Option<String> {
    serde_json::to_value(reason).and_then(serde_json::from_value).ok()
}

fn illegal_move(message: String, reason: Option<&IllegalMove>) -> PyErr {
    let (error, reason) =
        (IllegalMoveError::new_err(message), reason.copied().and_then(reason_name));
    Python::attach(|py| error.value(py).setattr("reason", reason)).err().unwrap_or(error)
}

impl From<digit_kings::Error> for Failure {
    fn from(error: digit_kings::Error) -> Self {
        let message = error.to_string();
        Self(match error.kind() {
            ErrorKind::IllegalMove => {
                illegal_move(message, error.source().and_then(|it| it.downcast_ref()))
            }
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
