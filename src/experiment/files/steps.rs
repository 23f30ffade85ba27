//! A chain of runs that share one checkpoint and one progress count, such as a search.
//!
//! The caller must be deterministic: given the same outcomes, it asks for the same steps. The
//! checkpoint holds the outcome of each finished step, which is replayed on resuming, and the
//! tallies of the step that was in progress.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::checkpoint::{Checkpoint, State};
use crate::error::{Result, bail, error};
use crate::experiment::runner::Job;
use crate::experiment::{Progress, Runner};

pub(in crate::experiment) struct Steps {
    runner: Runner,
    checkpoint: Checkpoint,
    /// The number of steps taken, whether played or replayed.
    taken: usize,
    /// The games of all steps together. `None` plays no games, and only replays the checkpoint.
    total: Option<u64>,
    /// The games of the replayed steps. It is known once a step has had to be played.
    resumed: Option<u64>,
}

impl Steps {
    /// `config` is everything that the steps depend on. A checkpoint with another is refused.
    pub fn open(runner: &Runner, config: Value, total: u64) -> Result<Self> {
        if runner.shard.is_some() {
            bail!(Setting, "a search has no shards: each step needs the last");
        }
        let checkpoint = Checkpoint::open(runner, json!({ "runs": [config] }))?;
        Ok(Self { runner: runner.clone(), checkpoint, taken: 0, total: Some(total), resumed: None })
    }

    /// The steps in a checkpoint that has been read. The results of the first step that it lacks
    /// are partial.
    pub(super) fn replay(state: State) -> Self {
        let checkpoint = Checkpoint::in_memory(state);
        Self { runner: Runner::new(), checkpoint, taken: 0, total: None, resumed: None }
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
        self.runner.check(jobs)?;
        self.taken += 1;
        let step = self.taken;
        if let Some(stored) = self.checkpoint.state.steps.get(step - 1) {
            let fits = |all: &Vec<T>| {
                all.len() == jobs.len() && jobs.iter().zip(all).all(|(job, one)| is_valid(job, one))
            };
            return Vec::<T>::deserialize(stored).ok().filter(fits).ok_or_else(|| {
                let error = error!(Syntax, "this checkpoint is damaged: step {step} is wrong");
                self.checkpoint.blame(error)
            });
        }
        let (resumed, mut runner) = (*self.resumed.get_or_insert(done), self.runner.clone());
        if let Some((callback, total)) = runner.progress.clone().zip(self.total) {
            runner = runner.on_progress(move |step| {
                let scale = 1.0 + later * step.total as f64 / (step.total - step.done) as f64;
                let scaled =
                    |time: Duration| Duration::try_from_secs_f64(time.as_secs_f64() * scale).ok();
                let (done, resumed) = (done + step.done, resumed + step.resumed);
                // The later steps are only guessed at, so they are no part of a lower bound.
                let (remaining, at_least) = (step.remaining.and_then(scaled), step.at_least);
                callback(Progress { done, total, resumed, remaining, at_least })
            });
        }
        let results = match self.total {
            Some(_) => self.checkpoint.run(&runner, jobs)?,
            None => self.checkpoint.queue(&runner, jobs)?.results()?,
        };
        let outcomes = results.into_iter().map(reduce).collect::<Result<Vec<T>>>()?;
        self.checkpoint.state.steps.push(json!(outcomes));
        self.checkpoint.state.jobs.clear();
        Ok(outcomes)
    }
}
