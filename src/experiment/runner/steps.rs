//! A chain of runs that share one checkpoint and one progress count, such as a search.
//!
//! The caller must be deterministic: given the same outcomes, it asks for the same steps. The
//! checkpoint holds the outcome of each finished step, which is replayed on resuming, and the
//! tallies of the step that was in progress.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::checkpoint::Checkpoint;
use super::job::Job;
use super::options::{Progress, Runner};
use crate::error::{Error, Result, bail, error};

pub(in crate::experiment) struct Steps {
    runner: Runner,
    checkpoint: Option<Checkpoint>,
    /// The number of steps taken, whether played or replayed.
    taken: usize,
    /// The games of all steps together.
    total: u64,
    /// The games of the replayed steps. It is known once a step has had to be played.
    resumed: Option<u64>,
}

impl Steps {
    /// `identity` is everything that the steps depend on. A checkpoint with another is refused.
    pub fn open(runner: &Runner, identity: Value, total: u64) -> Result<Self> {
        if runner.shard.is_some() {
            bail!(Setting, "a search has no shards: each step needs the last");
        }
        let open = |path| Checkpoint::of_steps(path, json!({ "runs": [identity] }));
        let checkpoint = runner.checkpoint.as_deref().map(open).transpose()?;
        Ok(Self { runner: runner.clone(), checkpoint, taken: 0, total, resumed: None })
    }

    /// Takes the next step, which begins when `done` games are played, and after which `later`
    /// times as much work is left. `reduce` turns each job's result into the outcome to keep, and
    /// `is_valid` checks outcomes that come from the file.
    pub fn next<J: Job, T: Serialize + DeserializeOwned>(
        &mut self,
        (done, later): (u64, f64),
        jobs: &[J],
        reduce: impl Fn(J::Output) -> Result<T>,
        is_valid: impl Fn(&J, &T) -> bool,
    ) -> Result<Vec<T>> {
        self.taken += 1;
        if let Some(file) = self.checkpoint.as_ref().filter(|file| file.steps.len() >= self.taken) {
            let fits = |all: &Vec<T>| {
                all.len() == jobs.len() && jobs.iter().zip(all).all(|(job, one)| is_valid(job, one))
            };
            let outcomes = Vec::<T>::deserialize(&file.steps[self.taken - 1]).ok().filter(fits);
            return outcomes.ok_or_else(|| self.damaged());
        }
        self.runner.check(jobs)?;
        let is_first = self.resumed.is_none();
        let (resumed, total) = (*self.resumed.get_or_insert(done), self.total);
        let mut runner = self.runner.clone();
        if let Some(callback) = runner.progress.clone() {
            runner = runner.on_progress(move |step| {
                let scale = 1.0 + later * step.total as f64 / (step.total - step.done) as f64;
                let scaled =
                    |time: Duration| Duration::try_from_secs_f64(time.as_secs_f64() * scale).ok();
                let (done, resumed) = (done + step.done, resumed + step.resumed);
                callback(Progress {
                    done,
                    total,
                    resumed,
                    at_least: step.at_least.and_then(scaled),
                    remaining: step.remaining.and_then(scaled),
                })
            });
        }
        let results = runner.run_with(jobs, None, self.checkpoint.as_ref(), is_first)?;
        let outcomes = results.into_iter().map(reduce).collect::<Result<Vec<T>>>()?;
        if let Some(file) = &mut self.checkpoint {
            file.steps.push(json!(outcomes));
        }
        Ok(outcomes)
    }

    fn damaged(&self) -> Error {
        let error = error!(Syntax, "this checkpoint is damaged: step {} is wrong", self.taken);
        self.runner.checkpoint.iter().fold(error, |error, path| error.in_file(path))
    }
}
