//! Files of progress: a line of JSON with a checksum, which one run at a time may use.

use std::fs::{File, OpenOptions};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::game_log;
use crate::error::{Error, ErrorKind, Result, bail};
use crate::experiment::stored;
use crate::rng::hex_fingerprint;
use crate::text;

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
struct SealedFile {
    format: u64,
    kind: String,
    version: String,
    /// A hash of `state` as compact JSON.
    checksum: String,
    state: Value,
}

/// Replaces a file, whole or not at all. `kind` is what it is, such as "checkpoint".
pub(in crate::experiment) fn write(path: &Path, kind: &str, state: Value) -> Result<()> {
    let (kind, version, checksum) = (kind.into(), stored::VERSION.into(), checksum(&state));
    let file = SealedFile { format: FORMAT, kind, version, checksum, state };
    text::write(path, json!(file).to_string() + "\n")
}

/// The state in a file of this `kind`. `check` sees it first, to refuse that of another run.
pub(in crate::experiment) fn read<T: DeserializeOwned>(
    path: &Path,
    kind: &str,
    check: impl FnOnce(&Value) -> Result<()>,
) -> Result<T> {
    let text = stored::read(path)?;
    let damaged = |error: Error| match error.kind() {
        ErrorKind::Syntax => error.context(format_args!("this is a damaged {kind}, or none")),
        _ => error,
    };
    let file: SealedFile = text::from_json(kind, FORMAT, &text).map_err(damaged)?;
    if file.kind != kind || file.checksum != checksum(&file.state) {
        bail!(Syntax, "this {kind} is damaged: its checksum does not match");
    }
    check(&file.state)?;
    serde_json::from_value(file.state).map_err(|cause| damaged(text::json_error("", &cause)))
}

/// Keeps other runs away from `path` until the result is dropped. Each save replaces the file with
/// a new one, so the lock is on another beside it.
pub(in crate::experiment) fn lock(path: &Path) -> Result<File> {
    let mut lock_path = text::canonical(path).into_os_string();
    lock_path.push(".lock");
    // Windows cannot lock a file that is open only for appending.
    let file = OpenOptions::new().write(true).create(true).truncate(false).open(lock_path);
    let file = file.map_err(|cause| text::write_failure(path, cause))?;
    game_log::lock(&file).map_err(|error| error.in_file(path))?;
    Ok(file)
}

pub(in crate::experiment) fn checksum(state: &Value) -> String {
    hex_fingerprint(state.to_string().bytes())
}
