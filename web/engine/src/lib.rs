//! The engine of the browser app: a JSON request in, and a JSON answer or a message out.
//!
//! A request names a module and one of its requests, as in `{"setup": {"catalogue": {}}}`. The reply
//! is `{"answer": ...}` or `{"error": "a message for the user", "field": ...}`, where `field` names
//! the setting or field at fault, or is `null`.

mod design;
mod play;
mod puzzles;
mod review;
mod setup;
mod wasm;

use std::fmt;

use serde::Deserialize;
use serde_json::{Value, json};

/// The user sees an error as it prints.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// An error that the screen shows at one of its fields.
#[derive(Debug)]
struct FieldError {
    field: String,
    message: String,
}

impl FieldError {
    fn new(field: &str, message: impl fmt::Display) -> Self {
        Self { field: field.to_owned(), message: message.to_string() }
    }
}

impl fmt::Display for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for FieldError {}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Setup(setup::Request),
    Play(play::Request),
    Design(design::Request),
    Review(review::Request),
    Puzzles(puzzles::Request),
}

fn answer(request: &[u8]) -> Result<Value> {
    match serde_json::from_slice(request)? {
        Request::Setup(request) => setup::answer(request),
        Request::Play(request) => play::answer(request),
        Request::Design(request) => design::answer(request),
        Request::Review(request) => review::answer(request),
        Request::Puzzles(request) => puzzles::answer(request),
    }
}

/// The JSON of the reply to the JSON of a request.
pub fn reply(request: &[u8]) -> String {
    match answer(request) {
        Ok(answer) => format!(r#"{{"answer":{answer}}}"#),
        Err(error) => {
            let own = error.downcast_ref().map(|error: &FieldError| error.field.as_str());
            let field = own.or_else(|| error.downcast_ref::<digit_kings::Error>()?.setting());
            json!({ "error": error.to_string(), "field": field }).to_string()
        }
    }
}
