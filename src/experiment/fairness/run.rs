//! The results of several layouts, orders and agents as one document, and a run of them that the
//! caller drives, for a browser without threads or a clock.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Fairness, FairnessJob, FairnessResult, share_self_checks};
use crate::error::{Result, bail};
use crate::experiment::envelope::{self, Envelope, Extent};
use crate::experiment::runner::Job;
use crate::experiment::{Runner, Shard};

/// All that one `kings fairness` finds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FairnessRun {
    #[serde(flatten)]
    envelope: Envelope,
    pub(crate) version: String,
    pub(crate) seed: u64,
    /// Whether the run was stopped before its end. Some results may then have no games.
    pub partial: bool,
    pub(crate) shard: Option<Shard>,
    /// The layouts that were skipped, and why.
    pub notes: Vec<String>,
    /// By layout, then by order, then by agent.
    pub results: Vec<FairnessResult>,
    /// For comparison with random placement: the same layouts, orders and agents on their marked seats.
    #[serde(default)]
    pub marked: Vec<FairnessResult>,
}

impl FairnessRun {
    /// The JSON that `kings fairness --format json` prints.
    pub fn to_json(&self) -> String {
        envelope::to_json(self)
    }

    /// From the results of a run's jobs, of which there is at least one.
    pub(in crate::experiment) fn new(mut all: Vec<FairnessResult>, notes: Vec<String>) -> Self {
        share_self_checks(all.iter_mut().collect());
        let (seed, shard, version) = (all[0].seed, all[0].shard, all[0].version.clone());
        let (envelope, partial) = (Envelope::new("fairness"), all.iter().any(|it| it.partial));
        // A layout with random placement comes again at the end, on its marked seats.
        let is_sampled = |name| all.iter().any(|it| it.placements.is_some() && it.layout == name);
        let is_marked =
            |it: &FairnessResult| it.placements.is_none() && is_sampled(it.layout.clone());
        let marked = all.split_off(all.iter().position(is_marked).unwrap_or(all.len()));
        Self { envelope, version, seed, partial, shard, notes, results: all, marked }
    }

    fn all(&self) -> impl Iterator<Item = &FairnessResult> {
        self.results.iter().chain(&self.marked)
    }

    pub(in crate::experiment) fn configs(&self) -> Vec<Value> {
        self.all().map(|result| json!(result.config())).collect()
    }

    /// Checks that a result from a file is consistent, and holds the games that it claims.
    pub(in crate::experiment) fn check(&self) -> Result<()> {
        let fits = |it: &FairnessResult| it.shard == self.shard && (self.partial || !it.partial);
        if self.results.is_empty() || self.all().any(|result| !fits(result)) {
            bail!(Syntax, "this result is damaged: its layouts are missing, or of another shard");
        }
        self.all().try_for_each(FairnessResult::check)
    }

    /// Adds the tallies of another shard.
    pub(in crate::experiment) fn add(&mut self, other: &Self) -> Result<()> {
        let own = self.results.iter_mut().chain(&mut self.marked);
        own.zip(other.all()).try_for_each(|(result, more)| result.add(more))
    }

    /// Computes the figures from checked tallies, as those of this shard or else of a whole run.
    pub(in crate::experiment) fn recompute(&mut self, shard: Option<Shard>) {
        self.shard = shard;
        let mut all = Vec::from_iter(self.results.iter_mut().chain(&mut self.marked));
        all.iter_mut().for_each(|result| result.recompute(shard));
        share_self_checks(all);
    }
}

impl FairnessResult {
    /// The JSON that `kings fairness --format json` prints for this layout and order alone.
    pub fn to_json(&self) -> String {
        FairnessRun::from(self.clone()).to_json()
    }
}

impl From<FairnessResult> for FairnessRun {
    fn from(result: FairnessResult) -> Self {
        Self::new(vec![result], Vec::new())
    }
}

type Tally = <FairnessJob as Job>::Tally;

/// The run of [`Fairness::run_all`] for one layout, with the runner's part left to the caller.
///
/// Each worker makes its own and [plays](Self::play) shards of the games. One more
/// [adds](Self::add) them up in order, and has a [result](Self::result) at any moment. Its figures
/// are those of an [anytime](Fairness::anytime) run of as many games as it has counted.
pub struct LiveRun {
    jobs: Vec<FairnessJob>,
    counted: ShardTallies,
}

/// The tallies of consecutive games, for each order and placement.
#[derive(Debug, Serialize, Deserialize)]
pub struct ShardTallies {
    games: Range<u64>,
    tallies: Vec<Tally>,
}

impl LiveRun {
    /// A run with no games counted yet.
    ///
    /// # Errors
    /// As [`Fairness::run_all`], or if there are several layouts.
    pub fn new(fairness: Fairness) -> Result<Self> {
        if fairness.layouts.len() > 1 {
            bail!(Setting, "a live run takes one layout");
        }
        Ok(Self::of(fairness.until_decided(false).anytime(true).jobs()?.0))
    }

    pub(in crate::experiment) fn of(jobs: Vec<FairnessJob>) -> Self {
        let counted = ShardTallies { games: 0..0, tallies: vec![Tally::default(); jobs.len()] };
        Self { jobs, counted }
    }

    /// The games to play in each order and on each placement.
    pub fn games(&self) -> u64 {
        self.jobs.iter().map(FairnessJob::games).max().unwrap_or(0)
    }

    /// Plays these games in each order and on each placement, on the calling thread.
    ///
    /// # Errors
    /// If they are not among the run's games, or one of them fails.
    pub fn play(&self, games: Range<u64>) -> Result<ShardTallies> {
        let asked = self.games();
        if games.is_empty() || games.end > asked {
            bail!(Setting, "{games:?} are not among the {asked} games of the run");
        }
        let play = |job| Runner::play_on_this_thread(job, on_all_placements(job, &games));
        Ok(ShardTallies { tallies: self.jobs.iter().map(play).collect::<Result<_>>()?, games })
    }

    /// Counts the shard that comes next.
    ///
    /// # Errors
    /// If it is not the next one, or its tallies do not fit this run.
    pub fn add(&mut self, ShardTallies { games, tallies }: ShardTallies) -> Result<()> {
        let fits = |(job, tally)| Job::is_tally_of(job, tally, on_all_placements(job, &games));
        let is_next = games.start == self.counted.games.end && !games.is_empty();
        let is_whole = tallies.len() == self.jobs.len();
        if !(is_next && is_whole && self.jobs.iter().zip(&tallies).all(fits)) {
            bail!(Setting, "these tallies are not those of the run's next games");
        }
        for ((job, sum), more) in self.jobs.iter().zip(&mut self.counted.tallies).zip(tallies) {
            job.add(sum, more)?;
        }
        self.counted.games.end = games.end;
        Ok(())
    }

    /// The result of the games counted so far. It is `partial` while some are left.
    pub fn result(&self) -> Result<FairnessRun> {
        Ok(FairnessRun::new(self.results()?, Vec::new()))
    }

    /// The results of `jobs`, provided that this is a finished run of them.
    pub(in crate::experiment) fn results_of(
        &self,
        jobs: &[FairnessJob],
    ) -> Result<Vec<FairnessResult>> {
        let is_same = self.jobs.iter().map(Job::config).eq(jobs.iter().map(Job::config));
        if !is_same || self.counted.games.end < self.games() {
            bail!(Setting, "a run is unfinished, or is not the one that was asked for");
        }
        self.results()
    }

    fn results(&self) -> Result<Vec<FairnessResult>> {
        let result = |(job, tally): (&FairnessJob, _)| {
            job.result(tally, Extent::now(None, self.counted.games.end < job.games()))
        };
        self.jobs.iter().zip(&self.counted.tallies).map(result).collect()
    }
}

/// A job numbers the games of all its placements together. It may have fewer than another job.
fn on_all_placements(job: &FairnessJob, games: &Range<u64>) -> Range<u64> {
    let number = |game: u64| game.min(job.games()) * job.size().grain;
    number(games.start)..number(games.end)
}

impl fmt::Debug for LiveRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LiveRun").field("counted", &self.counted.games).finish_non_exhaustive()
    }
}
