//! A run's progress on disk.

use std::fs::{File, OpenOptions};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::journal::{Mark, lock};
use super::queue::Queue;
use super::{Counted, Job, Shard};
use crate::error::{Result, bail, error};
use crate::experiment::stored::{self, difference};
use crate::rng::fingerprint;
use crate::text;

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Envelope {
    format: u64,
    kind: String,
    version: String,
    /// Of `state`, written without spaces.
    checksum: String,
    state: Value,
}

#[derive(Deserialize)]
struct State<T> {
    jobs: Vec<Counted<T>>,
    saved_games: Option<Mark>,
}

/// A checkpoint file that this run has to itself.
pub(super) struct Checkpoint {
    path: PathBuf,
    settings: Value,
    /// Each save replaces the checkpoint with a new file, so the lock is on another beside it.
    _lock: File,
}

impl Checkpoint {
    pub(super) fn open<J: Job>(
        path: &Path,
        jobs: &[J],
        shard: Option<Shard>,
        saved: Option<&Path>,
    ) -> Result<Self> {
        for file in saved.into_iter().chain([path]) {
            if file.metadata().is_ok_and(|found| !found.is_file()) {
                let cause = "a run with a checkpoint needs a plain file here";
                return Err(error!(Write, "cannot be written: {cause}").in_file(file));
            }
            text::check_writable(file)?;
        }
        if saved.is_some_and(|saved| resolved(saved) == resolved(path)) {
            bail!(Setting, "the checkpoint and the saved games cannot share a file");
        }
        let mut beside = resolved(path).into_os_string();
        beside.push(".lock");
        let beside = OpenOptions::new().append(true).create(true).open(beside);
        let beside = beside.map_err(|cause| text::write_failure(path, cause))?;
        lock(&beside).map_err(|error| error.in_file(path))?;
        let settings = json!({
            "runs": jobs.iter().map(Job::settings).collect::<Vec<_>>(),
            "shard": shard,
            // Where a shard starts depends on the size of the whole.
            "games": shard.map(|_| jobs.iter().map(Job::games_asked).collect::<Vec<_>>()),
            "saves_games": saved.is_some(),
        });
        Ok(Self { path: path.to_owned(), settings, _lock: beside })
    }

    /// Moves a new queue on to where the file left off, and says where the saved games ended.
    pub(super) fn restore<J: Job>(&self, queue: &mut Queue<'_, J>) -> Result<Option<Mark>> {
        if !self.path.exists() {
            return Ok(None);
        }
        let mut restore = || {
            let state: State<J::Tally> = self.read()?;
            queue.resume(state.jobs).map(|()| state.saved_games)
        };
        restore().map_err(|error| error.in_file(&self.path))
    }

    fn read<T: for<'de> Deserialize<'de>>(&self) -> Result<T> {
        let text = stored::read(&self.path)?;
        let damaged = |error: crate::Error| match error.kind() {
            crate::ErrorKind::Syntax => error.context("this is a damaged checkpoint, or none"),
            _ => error,
        };
        let file: Envelope = text::from_json("checkpoint", FORMAT, &text).map_err(damaged)?;
        if file.kind != "checkpoint" || file.checksum != checksum(&file.state) {
            bail!(Syntax, "this checkpoint is damaged: its checksum does not match");
        }
        if let Some(difference) = difference(&file.state["settings"], &self.settings) {
            bail!(Setting, "this checkpoint is from a run with other settings: {difference}");
        }
        serde_json::from_value(file.state).map_err(|cause| damaged(text::json_error("", &cause)))
    }

    pub(super) fn save<T: Serialize>(&self, jobs: &[Counted<T>], mark: Option<Mark>) -> Result<()> {
        let state = json!({"settings": self.settings, "jobs": jobs, "saved_games": mark});
        let file = Envelope {
            format: FORMAT,
            kind: "checkpoint".into(),
            version: stored::VERSION.into(),
            checksum: checksum(&state),
            state,
        };
        text::write(&self.path, json!(file).to_string() + "\n")
    }
}

fn checksum(state: &Value) -> String {
    format!("{:016x}", fingerprint(state.to_string().bytes()))
}

/// One name for a file that may have several, and may not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(text::followed(path)).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder.zip(path.file_name()).map_or(path.clone(), |(folder, name)| folder.join(name))
}
