//! How a run is carried out.

use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::job::Job;
use crate::error::{Error, Result, bail};
use crate::experiment::shard::Shard;
use crate::pool;

/// How an experiment is carried out. None of this changes any game.
///
/// ```
/// use digit_kings::experiment::Runner;
///
/// let runner = Runner::new().threads(2).on_progress(|at| eprintln!("{}/{}", at.done, at.total));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Runner {
    pub(super) threads: Option<usize>,
    pub(super) progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    pub(super) stop: Arc<AtomicBool>,
    pub(super) forfeit: Arc<ForfeitCallback>,
    pub(in crate::experiment) checkpoint: Option<PathBuf>,
    pub(super) checkpoint_interval: Duration,
    pub(crate) shard: Option<Shard>,
}

type ForfeitCallback = dyn Fn(&str, Error) + Send + Sync;

/// How far a run has come, in games.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The games played, those of a checkpoint included.
    pub done: u64,
    /// The games of the whole run. It falls when a question is answered early.
    pub total: u64,
    /// The games that came from a checkpoint, and so say nothing about speed.
    pub resumed: u64,
    /// About how long the games that are left will take, once every agent has been timed.
    pub remaining: Option<Duration>,
    /// Until then, the least that they will take, judged by the games that have yet to end.
    pub at_least: Option<Duration>,
}

impl Default for Runner {
    fn default() -> Self {
        Self {
            threads: None,
            progress: None,
            stop: Arc::default(),
            forfeit: Arc::new(|_, _| {}),
            checkpoint: None,
            checkpoint_interval: Duration::from_secs(2),
            shard: None,
        }
    }
}

impl Runner {
    /// All the games, on all cores, with no checkpoint.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of threads that play, from 1 to 1,024. The run has a pool of its own.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Called at the start, at the end and about twenty times a second between, always on the
    /// thread that started the run.
    pub fn on_progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(callback)), ..self }
    }

    /// Called on a worker thread with each agent's first forfeit of each cause. The error names the
    /// agent and says what it did.
    pub fn on_forfeit(self, callback: impl Fn(&Error) + Send + Sync + 'static) -> Self {
        let reported = Mutex::new(HashSet::new());
        let once = move |spec: &str, error: Error| {
            if reported.lock().is_ok_and(|mut set| set.insert((spec.to_owned(), error.kind()))) {
                callback(&error.context(spec));
            }
        };
        Self { forfeit: Arc::new(once), ..self }
    }

    /// Once `flag` is set, the run abandons the games in play, even inside a built-in search or a
    /// bot's move. It saves its checkpoint and returns a result marked partial.
    pub fn stop_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: flag, ..self }
    }

    /// Saves progress to a file, and resumes from it if it is there. More games extend the run.
    ///
    /// A file from other settings, a damaged one or one in use is refused and left as it is.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// The time between checkpoints; two seconds by default.
    pub fn checkpoint_interval(self, checkpoint_interval: Duration) -> Self {
        Self { checkpoint_interval, ..self }
    }

    /// Plays one part of the games. [`Results::merge`](crate::experiment::Results::merge) merges
    /// the parts' results.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub(in crate::experiment) fn check(&self, jobs: &[impl Job]) -> Result<()> {
        pool::check(self.threads)?;
        if self.shard.is_some() && jobs.iter().any(|job| job.size().first_look.is_some()) {
            bail!(Setting, "a shard cannot stop when the answer is known: it sees only its part");
        }
        Ok(())
    }
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner")
            .field("threads", &self.threads)
            .field("checkpoint", &self.checkpoint)
            .field("shard", &self.shard)
            .finish_non_exhaustive()
    }
}
