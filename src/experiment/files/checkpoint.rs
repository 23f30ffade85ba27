//! A run's progress on disk: a line of JSON with a checksum, which one run at a time may use.

use std::fs::{File, OpenOptions, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::identity::difference;
use crate::error::{Error, ErrorKind, Result, bail, error};
use crate::experiment::envelope::{Envelope, FORMAT, VERSION};
use crate::experiment::runner::{Counted, Job, Queue};
use crate::experiment::{Runner, Shard};
use crate::rng::hex_fingerprint;
use crate::{limits, text};

impl Runner {
    /// Saves progress to a file, and resumes from it if it is there. More games extend the run.
    ///
    /// A file from other settings or agents, a damaged one or one in use is refused and left as it
    /// is. So is an agent that is not [named](crate::Agent::is_named).
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// The time between checkpoints; two seconds by default.
    pub fn checkpoint_interval(self, checkpoint_interval: Duration) -> Self {
        Self { checkpoint_interval, ..self }
    }

    pub(in crate::experiment) fn run_stored<J: Job>(&self, jobs: &[J]) -> Result<Vec<J::Output>> {
        Checkpoint::open(self, settings(jobs, self, false))?.run(self, jobs)
    }
}

/// What a checkpoint must have in common with the run that resumes from it.
pub(super) fn settings(jobs: &[impl Job], runner: &Runner, saves_games: bool) -> Value {
    let shard = runner.shard;
    json!({
        "runs": Vec::from_iter(jobs.iter().map(Job::config)),
        "shard": shard,
        // Where a shard starts depends on the size of the whole.
        "games": shard.map(|_| Vec::from_iter(jobs.iter().map(|job| job.size().games))),
        "saves_games": saves_games,
        "derived": runner.outline,
    })
}

/// What a checkpoint holds.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::experiment) struct State {
    pub settings: Value,
    /// It is empty while no game has been begun.
    pub jobs: Vec<Counted<Value>>,
    pub(super) saved_games: Option<LogEnd>,
    /// The outcomes of the finished steps of a search.
    #[serde(default)]
    pub steps: Vec<Value>,
}

/// The length of the saved games' file at a checkpoint, and a hash of the bytes just before that.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct LogEnd {
    pub bytes: u64,
    pub tail: String,
}

/// The state of a run, and the file that keeps it if there is one.
#[derive(Default)]
pub(in crate::experiment) struct Checkpoint {
    pub state: State,
    /// The file's path, and the lock by which this run has it to itself.
    file: Option<(PathBuf, File)>,
}

impl Checkpoint {
    /// A state that is saved nowhere.
    pub fn in_memory(state: State) -> Self {
        Self { state, file: None }
    }

    /// Locks the runner's file, and reads it if it is there. It must have these `settings`.
    pub fn open(runner: &Runner, settings: Value) -> Result<Self> {
        let Some(path) = &runner.checkpoint else { return Ok(Self::default()) };
        check_plain_file(path)?;
        let (lock, mut state) = (lock_beside(path)?, State::default());
        if path.exists() {
            state = Sealed::load(path, "checkpoint").map_err(|error| error.in_file(path))?;
            if let Some(difference) = difference(&state.settings, &settings) {
                let cause = "this checkpoint is from a run with other settings";
                return Err(error!(Setting, "{cause}: {difference}").in_file(path));
            }
        }
        Ok(Self { state: State { settings, ..state }, file: Some((path.clone(), lock)) })
    }

    /// Plays the games of the jobs that the state lacks.
    pub fn run<J: Job>(&mut self, runner: &Runner, jobs: &[J]) -> Result<Vec<J::Output>> {
        let queue = self.queue(jobs, runner.shard)?;
        runner.play(queue, Some(&mut |counted, _| self.save(counted)))?.results()
    }

    /// A queue that goes on where the state left off.
    pub fn queue<'a, J: Job>(&self, jobs: &'a [J], shard: Option<Shard>) -> Result<Queue<'a, J>> {
        let mut queue = Queue::new(jobs, shard);
        let read = |job: &Counted<Value>| {
            typed(&job.tally).map(|tally| Counted { games: job.games.clone(), tally })
        };
        if !self.state.jobs.is_empty() {
            let stored: Result<_> = self.state.jobs.iter().map(read).collect();
            stored.and_then(|jobs| queue.resume(jobs)).map_err(|error| self.blame(error))?;
        }
        Ok(queue)
    }

    /// Names the file in an error.
    pub fn blame(&self, error: Error) -> Error {
        self.file.iter().fold(error, |error, (path, _)| error.in_file(path))
    }

    pub fn save<T: Serialize>(&mut self, jobs: &[Counted<T>]) -> Result<()> {
        let Some((path, _)) = &self.file else { return Ok(()) };
        let stored =
            |job: &Counted<T>| Counted { games: job.games.clone(), tally: json!(job.tally) };
        self.state.jobs = jobs.iter().map(stored).collect();
        Sealed::write(path, "checkpoint", &self.state)
    }
}

/// Reads a part of a checkpoint.
pub(in crate::experiment) fn typed<T: DeserializeOwned>(part: &Value) -> Result<T> {
    T::deserialize(part)
        .map_err(|cause| text::json_error("", &cause).context("this checkpoint is damaged"))
}

/// Checks that a run with a checkpoint can write a file, and read it again.
pub(super) fn check_plain_file(path: &Path) -> Result<()> {
    if path.is_dir() || text::is_stream(path) {
        let cause = "a run with a checkpoint needs a plain file here";
        return Err(error!(Write, "cannot be written: {cause}").in_file(path));
    }
    text::check_writable(path)
}

/// The form of checkpoints, and of the files of a league.
#[derive(Serialize, Deserialize)]
pub(super) struct Sealed {
    #[serde(flatten)]
    envelope: Envelope,
    pub version: String,
    /// A hash of the text of `state`.
    checksum: String,
    state: Box<RawValue>,
}

impl Sealed {
    /// Replaces a file, whole or not at all. `kind` is what it is, such as "checkpoint".
    pub fn write(path: &Path, kind: &str, state: &impl Serialize) -> Result<()> {
        let line = to_raw_value(state).and_then(|state| {
            let (envelope, checksum) = (Envelope::new(kind), hex_fingerprint(state.get().bytes()));
            serde_json::to_string(&Self { envelope, version: VERSION.into(), checksum, state })
        });
        let line = line.map_err(|cause| text::write_failure(path, cause.into()))?;
        text::write(path, line + "\n")
    }

    /// The state in a file of this `kind`.
    pub fn load<T: DeserializeOwned>(path: &Path, kind: &str) -> Result<T> {
        Self::parse(&text::read_up_to(path, limits::RESULT_BYTES)?, kind).map(|(state, _)| state)
    }

    /// The state in the text of such a file, and the version that wrote it.
    pub fn parse<T: DeserializeOwned>(json: &str, kind: &str) -> Result<(T, String)> {
        let damaged = |error: Error| match error.kind() {
            ErrorKind::Syntax => error.context(format_args!("this is a damaged {kind}, or none")),
            _ => error,
        };
        let Self { envelope, version, checksum, state } =
            text::from_json(kind, FORMAT, json).map_err(damaged)?;
        if envelope.kind != kind || checksum != hex_fingerprint(state.get().bytes()) {
            bail!(Syntax, "this {kind} is damaged: its checksum does not match");
        }
        let state = serde_json::from_str(state.get());
        Ok((state.map_err(|cause| damaged(text::json_error("", &cause)))?, version))
    }
}

/// Keeps other runs away from `path` until the result is dropped. Each save replaces the file with
/// a new one, so the lock is on another beside it.
pub(super) fn lock_beside(path: &Path) -> Result<File> {
    let mut lock_path = text::canonical(path).into_os_string();
    lock_path.push(".lock");
    open_locked(Path::new(&lock_path), path)
}

/// Opens a file for writing, and keeps other runs away until it is closed, which the system does if
/// the process dies. Errors name the file `shown`.
pub(super) fn open_locked(path: &Path, shown: &Path) -> Result<File> {
    // Windows cannot lock a file that is open only for appending.
    let file = OpenOptions::new().write(true).create(true).truncate(false).open(path);
    let file = file.map_err(|cause| text::write_failure(shown, cause))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(error!(Read, "it is in use by another run").in_file(shown))
        }
        // Some cluster file systems have no locks, and long runs matter most there.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}
