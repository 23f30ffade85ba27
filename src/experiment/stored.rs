//! What the files of experiments share.

use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use crate::error::Result;
use crate::{limits, text};

/// The format of result files.
pub(super) const FORMAT: u64 = 1;
/// The version of this crate.
pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Reads a result or a checkpoint, which may be far larger than anything a person writes.
pub(super) fn read(path: &Path) -> Result<String> {
    text::read_up_to(path, limits::RESULT_BYTES)
}

pub(super) fn to_json(result: &impl Serialize) -> String {
    // Only a strength function cannot be stored, and a run has turned it into a table.
    serde_json::to_string_pretty(result)
        .unwrap_or_else(|cause| serde_json::json!({"error": cause.to_string()}).to_string())
}

/// What the shards of a single run have in common.
pub(super) fn identity(settings: Value, games_asked: u64, version: &str) -> Value {
    serde_json::json!({"run": settings, "games": games_asked, "version": version})
}

/// The first setting that differs between a file and this run, in words.
pub(super) fn difference(there: &Value, here: &Value) -> Option<String> {
    differ("settings", there, here)
}

fn differ(key: &str, there: &Value, here: &Value) -> Option<String> {
    match (there, here) {
        _ if there == here => None,
        // A key that only one has is a setting that a later version added.
        (Value::Object(there), Value::Object(here)) if key != "table" => {
            here.iter().find_map(|(key, here)| differ(key, there.get(key)?, here))
        }
        (Value::Array(there), Value::Array(here)) if there.len() != here.len() => {
            Some(format!("the number of {key} is {} there and {} here", there.len(), here.len()))
        }
        (Value::Array(there), Value::Array(here)) => {
            there.iter().zip(here).find_map(|(there, here)| differ(key, there, here))
        }
        _ if key == "first_deal" => Some("its layout has the same name but other squares".into()),
        _ => Some(format!("{key} is {} there and {} here", shown(there), shown(here))),
    }
}

fn shown(value: &Value) -> String {
    match value {
        Value::Null => "not set".into(),
        Value::String(text) => text::quoted(text),
        Value::Array(_) => "a list".into(),
        Value::Object(_) => "a table".into(),
        plain => plain.to_string(),
    }
}
