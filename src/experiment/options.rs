//! The options that every experiment has: its games, seed and tolerance, and how it is carried out.

use std::collections::HashSet;
use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;

use crate::error::{Error, Result, bail};
use crate::{limits, text};

/// The games before the first chance to stop early. No verdict is trusted to fewer.
pub(super) const FIRST_LOOK: u64 = 100;

/// The options as a builder holds them. `None` leaves the choice to the experiment.
#[derive(Clone, Debug)]
pub(super) struct RunOptions {
    pub games: Option<u64>,
    pub seed: u64,
    pub tolerance: Option<f64>,
    pub until_decided: bool,
    pub runner: Runner,
}

impl Default for RunOptions {
    fn default() -> Self {
        Self { games: None, seed: 1, tolerance: None, until_decided: false, runner: Runner::new() }
    }
}

impl RunOptions {
    /// The games and the tolerance, checked, with an experiment's defaults for those not set.
    pub fn resolve(&self, games: u64, tolerance: f64) -> Result<(u64, f64)> {
        let games = self.games.unwrap_or(games);
        check_games(games)?;
        Ok((games, checked_tolerance(self.tolerance.unwrap_or(tolerance))?))
    }
}

pub(super) fn checked_tolerance(tolerance: f64) -> Result<f64> {
    if !(0.0..1.0).contains(&tolerance) {
        bail!(Setting, "tolerance must be a fraction below 1, as in 0.02 or 2%, not {tolerance}");
    }
    Ok(tolerance)
}

pub(super) fn check_games(games: u64) -> Result<()> {
    if games == 0 {
        bail!(Setting, "games must be at least 1");
    }
    if games > limits::GAMES {
        bail!(Limit, "the games of a run are limited to {:e}", limits::GAMES);
    }
    Ok(())
}

/// Gives a builder with a field `options` the setters that are listed. They are inherent methods,
/// so that users import no trait.
macro_rules! setters {
    (seed) => {
        /// The seed that all chance comes from; 1 by default.
        pub fn seed(mut self, seed: u64) -> Self {
            self.options.seed = seed;
            self
        }
    };
    (tolerance) => {
        /// The largest difference of shares that does not matter: by default 0.02, or with more
        /// than four sides 0.08 divided by their number.
        pub fn tolerance(mut self, tolerance: f64) -> Self {
            self.options.tolerance = Some(tolerance);
            self
        }
    };
    (until_decided) => {
        /// Whether to stop as soon as the answer is settled. The number of games becomes a cap, and
        /// the bounds become anytime-valid, which is wider.
        pub fn until_decided(mut self, until_decided: bool) -> Self {
            self.options.until_decided = until_decided;
            self
        }
    };
    (runner) => {
        /// The number of threads; all cores by default. It does not change the result.
        pub fn threads(mut self, threads: usize) -> Self {
            self.options.runner = self.options.runner.threads(threads);
            self
        }

        /// Threads, progress, stopping, a checkpoint and a shard. It replaces [`Self::threads`].
        pub fn runner(mut self, runner: $crate::experiment::Runner) -> Self {
            self.options.runner = runner;
            self
        }
    };
    ($($name:ident),+) => {
        $($crate::experiment::options::setters!($name);)+
    };
}

pub(super) use setters;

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
    pub(super) checkpoint: Option<PathBuf>,
    pub(super) checkpoint_interval: Duration,
    pub(crate) shard: Option<Shard>,
    /// What a checkpoint keeps about the run as a whole, such as the grids of a study.
    pub(super) outline: Option<Arc<Value>>,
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
            outline: None,
        }
    }
}

impl Runner {
    /// All the games, on all cores, with no checkpoint.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of threads that play, from 1 to 1,024. The run starts its own.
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

    /// Plays one part of the games. `Results::merge` joins the results of all the parts.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner").field("threads", &self.threads).finish_non_exhaustive()
    }
}

/// Part K of N of a run's games, written `K/N` with K from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    part: u64,
    parts: u64,
}

impl Shard {
    /// Part `part`, from 1, of `parts`.
    ///
    /// # Errors
    /// If `part` is not from 1 to `parts`.
    pub fn new(part: u64, parts: u64) -> Result<Self> {
        if !(1..=parts).contains(&part) {
            bail!(Setting, "there is no shard {part}/{parts}: in K/N, K goes from 1 to N");
        }
        Ok(Self { part, parts })
    }

    /// Which part this is, from 1.
    pub fn part(self) -> u64 {
        self.part
    }

    /// The number of parts.
    pub fn parts(self) -> u64 {
        self.parts
    }

    /// The games of a shard, or all of them, cut between multiples of `grain`.
    pub(crate) fn games(shard: Option<Self>, games: u64, grain: u64) -> Range<u64> {
        let Some(Self { part, parts }) = shard else { return 0..games };
        let grains = u128::from(games / grain.max(1));
        let cut = |part: u64| (grains * u128::from(part)).div_ceil(parts.into()) as u64 * grain;
        cut(part - 1)..cut(part)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().parse().ok();
        match text.split_once('/').and_then(|(part, parts)| number(part).zip(number(parts))) {
            Some((part, parts)) => Self::new(part, parts),
            None => bail!(Setting, "a shard is written K/N, as in 2/8, not {}", text::quoted(text)),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

text::stored_as_text!(Shard);
