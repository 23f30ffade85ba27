//! A run's progress on disk.

use std::fs::File;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::game_log::LogEnd;
use super::job::{Job, JobResult};
use super::queue::{Counted, Queue};
use super::sealed;
use crate::error::{Result, bail, error};
use crate::experiment::identity::difference;
use crate::experiment::shard::Shard;
use crate::text;

#[derive(Deserialize)]
struct State<T> {
    jobs: Vec<Counted<T>>,
    saved_games: Option<LogEnd>,
}

/// A checkpoint file that this run has to itself.
pub(super) struct Checkpoint {
    path: PathBuf,
    /// The jobs' identities and the runner's options, which a stored checkpoint must match.
    settings: Value,
    /// The outcomes of the finished [steps](super::Steps) of a search.
    pub steps: Vec<Value>,
    _lock: File,
}

impl Checkpoint {
    pub(super) fn open<J: Job>(
        path: &Path,
        jobs: &[J],
        shard: Option<Shard>,
        log: Option<&Path>,
    ) -> Result<Self> {
        let identity = |job: &J| Ok(job.result(&Default::default(), true)?.identity().settings);
        let settings = json!({
            "runs": jobs.iter().map(identity).collect::<Result<Vec<_>>>()?,
            "shard": shard,
            // Where a shard starts depends on the size of the whole.
            "games": shard.map(|_| jobs.iter().map(|job| job.size().games).collect::<Vec<_>>()),
            "saves_games": log.is_some(),
        });
        Self::acquire(path, settings, log)
    }

    /// The checkpoint of a search, with the steps that its file holds.
    pub(super) fn of_steps(path: &Path, settings: Value) -> Result<Self> {
        #[derive(Deserialize)]
        struct Finished {
            #[serde(default)]
            steps: Vec<Value>,
        }
        let mut checkpoint = Self::acquire(path, settings, None)?;
        if path.exists() {
            let finished: Finished = checkpoint.read().map_err(|error| error.in_file(path))?;
            checkpoint.steps = finished.steps;
        }
        Ok(checkpoint)
    }

    /// Checks that the files can be written, and takes the lock.
    fn acquire(path: &Path, settings: Value, log: Option<&Path>) -> Result<Self> {
        for file in log.into_iter().chain([path]) {
            if file.is_dir() || text::is_stream(file) {
                let cause = "a run with a checkpoint needs a plain file here";
                return Err(error!(Write, "cannot be written: {cause}").in_file(file));
            }
            text::check_writable(file)?;
        }
        if log.is_some_and(|log| text::is_same_file(log, path)) {
            bail!(Setting, "the checkpoint and the saved games cannot share a file");
        }
        Ok(Self { path: path.to_owned(), settings, steps: Vec::new(), _lock: sealed::lock(path)? })
    }

    /// Advances a new queue to where the file left off, and returns where the saved games ended.
    pub(super) fn restore<J: Job>(&self, queue: &mut Queue<'_, J>) -> Result<Option<LogEnd>> {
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
        sealed::read(&self.path, "checkpoint", |state| {
            let Some(difference) = difference("settings", &state["settings"], &self.settings)
            else {
                return Ok(());
            };
            bail!(Setting, "this checkpoint is from a run with other settings: {difference}")
        })
    }

    pub(super) fn save<T: Serialize>(
        &self,
        jobs: &[Counted<T>],
        log_end: Option<LogEnd>,
    ) -> Result<()> {
        let mut state = json!({"settings": self.settings, "jobs": jobs, "saved_games": log_end});
        if !self.steps.is_empty() {
            state["steps"] = self.steps.clone().into();
        }
        sealed::write(&self.path, "checkpoint", state)
    }
}
