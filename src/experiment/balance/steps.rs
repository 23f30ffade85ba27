//! The chain of fairness runs that makes up a search, with one checkpoint and one progress count.
//!
//! The search must be deterministic: given the same outcomes, it asks for the same steps. The
//! checkpoint holds the outcome of each finished step, which is replayed on resuming, and the
//! tallies of the step that was in progress.

use std::time::Duration;

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};

use crate::error::{Result, bail, error};
use crate::experiment::entrant::Entrant;
use crate::experiment::fairness::FairnessJob;
use crate::experiment::files::{Checkpoint, State, stand_in, typed};
use crate::experiment::{FairnessResult, FairnessRun, Progress, Runner};

/// An agent of a search. A checkpoint stores its identity, and reads back a [`stand_in`].
#[derive(Serialize, Deserialize)]
pub(super) struct BudgetedAgent {
    #[serde(flatten, serialize_with = "identity", deserialize_with = "stored")]
    pub entrant: Entrant,
    /// All its games that choose among candidates.
    pub games: u64,
    /// Its games in each measurement that is reported.
    pub confirm: u64,
}

fn identity<S: Serializer>(entrant: &Entrant, serializer: S) -> Result<S::Ok, S::Error> {
    json!({"agent": entrant.spec, "files": entrant.files}).serialize(serializer)
}

fn stored<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Entrant, D::Error> {
    let identity = Value::deserialize(deserializer)?;
    stand_in(identity["agent"].as_str().unwrap_or_default()).map_err(de::Error::custom)
}

#[derive(Default)]
pub(super) struct Steps {
    /// `None` plays no games, and only replays the checkpoint.
    runner: Option<Runner>,
    checkpoint: Checkpoint,
    /// The number of steps taken, whether played or replayed.
    taken: usize,
    /// The games of those steps, and about those of all steps.
    done: u64,
    total: u64,
    /// The games of the replayed steps. It is known once a step has had to be played.
    resumed: Option<u64>,
    /// The [work] of the steps that have not begun.
    work_left: f64,
    /// The partial results of the step that was stopped, or that a replay's checkpoint lacks.
    stopped: Option<Vec<FairnessResult>>,
}

impl Steps {
    /// `config` is everything that the steps depend on. A checkpoint with another is refused.
    /// `plan` has each agent, with about the number of measurements that it will confirm.
    pub fn open<'a>(
        runner: &Runner,
        config: &impl Serialize,
        plan: impl Iterator<Item = (&'a BudgetedAgent, u64)>,
    ) -> Result<Self> {
        if runner.shard.is_some() {
            bail!(Setting, "a search has no shards: each step needs the last");
        }
        let checkpoint = Checkpoint::open(runner, json!({ "runs": [config] }))?;
        let mut steps = Self { runner: Some(runner.clone()), checkpoint, ..Self::default() };
        for (agent, measurements) in plan {
            let games = agent.games + measurements * agent.confirm;
            steps.total += games;
            steps.work_left += work(&agent.entrant, games);
        }
        Ok(steps)
    }

    /// The steps in a checkpoint that has been read. The first step that it lacks counts as stopped.
    pub fn replay(state: State) -> Self {
        Self { checkpoint: Checkpoint::in_memory(state), ..Self::default() }
    }

    /// Takes a step whose results are kept whole.
    pub fn measure(&mut self, jobs: &[FairnessJob]) -> Result<Vec<FairnessResult>> {
        self.next(jobs, |result| result, |job, it| it.games == job.games() && it.check().is_ok())
    }

    /// Takes the next step. `reduce` turns each job's result into the outcome to keep, and
    /// `is_valid` checks outcomes that come from the file.
    pub fn next<T: Serialize + DeserializeOwned>(
        &mut self,
        jobs: &[FairnessJob],
        reduce: impl Fn(FairnessResult) -> T,
        is_valid: impl Fn(&FairnessJob, &T) -> bool,
    ) -> Result<Vec<T>> {
        self.runner.iter().try_for_each(|runner| runner.check(jobs))?;
        let before = self.done;
        let step_work: f64 = jobs.iter().map(|job| work(&job.agent, job.games())).sum();
        self.done = jobs.iter().map(FairnessJob::games).fold(before, u64::saturating_add);
        self.work_left = (self.work_left - step_work).max(0.0);
        self.taken += 1;
        if let Some(stored) = self.checkpoint.state.steps.get(self.taken - 1) {
            let fits = |all: &Vec<T>| {
                all.len() == jobs.len() && jobs.iter().zip(all).all(|(job, one)| is_valid(job, one))
            };
            return Vec::<T>::deserialize(stored).ok().filter(fits).ok_or_else(|| {
                let error =
                    error!(Syntax, "this checkpoint is damaged: step {} is wrong", self.taken);
                self.checkpoint.blame(error)
            });
        }
        let results = match self.step_runner(before, self.work_left / step_work) {
            Some(runner) => self.checkpoint.run(&runner, jobs)?,
            None => self.checkpoint.queue(jobs, None)?.results()?,
        };
        if results.iter().any(|result| result.partial) {
            self.stopped = Some(results);
            bail!(Interrupted, "the search was stopped before it had confirmed a layout");
        }
        let outcomes = Vec::from_iter(results.into_iter().map(reduce));
        self.checkpoint.state.steps.push(json!(outcomes));
        self.checkpoint.state.jobs.clear();
        Ok(outcomes)
    }

    /// Moves the progress on to where only so many games are left.
    pub fn skip_to_last(&mut self, games: u64) {
        self.done = self.total.saturating_sub(games);
    }

    /// If a step was stopped, the results of the first step, which measures the original layout.
    pub fn unfinished(self) -> Result<Option<FairnessRun>> {
        let Some(stopped) = self.stopped else { return Ok(None) };
        let original = self.checkpoint.state.steps.first().map_or(Ok(stopped), typed)?;
        let note = "the search has not ended, so this is the original layout".into();
        let mut run = FairnessRun::new(original, vec![note]);
        run.partial = true;
        Ok(Some(run))
    }

    /// A runner that reports a step's progress as part of the whole. The step begins after `before`
    /// games, and `later` times its own work comes after it.
    fn step_runner(&mut self, before: u64, later: f64) -> Option<Runner> {
        let runner = self.runner.clone()?;
        let (resumed, total) = (*self.resumed.get_or_insert(before), self.total);
        let Some(callback) = runner.progress.clone() else { return Some(runner) };
        Some(runner.on_progress(move |step| {
            let scale = 1.0 + later * step.total as f64 / (step.total - step.done) as f64;
            let scaled =
                |time: Duration| Duration::try_from_secs_f64(time.as_secs_f64() * scale).ok();
            let (done, resumed) = (before + step.done, resumed + step.resumed);
            // The later steps are only guessed at, so they are no part of the lower bound.
            let remaining = step.remaining.and_then(scaled);
            callback(Progress { done, total, resumed, remaining, ..step })
        }))
    }
}

/// The rough cost of some games, for estimating the time that is left.
fn work(agent: &Entrant, games: u64) -> f64 {
    let skilled = if agent.solver.is_some() { 300_000.0 } else { 1_000.0 };
    games as f64 * if agent.policy.is_some() { 1.0 } else { skilled }
}
