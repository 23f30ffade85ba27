//! A row of any measure: the job that plays it, and its whole result.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::self_play::{SelfPlayJob, SelfPlayResult, SelfPlayTally};
use crate::error::{Result, bail};
use crate::experiment::arena::{ArenaJob, RunningTallies};
use crate::experiment::entrant::Entrant;
use crate::experiment::envelope::{Extent, check_held};
use crate::experiment::fairness::FairnessJob;
use crate::experiment::files::StoredJob;
use crate::experiment::runner::{Job, JobSize, Worker};
use crate::experiment::{ArenaResult, FairnessResult, Shard};

pub(super) enum RowJob {
    Fairness(Box<FairnessJob>),
    Arena(Box<ArenaJob>),
    SelfPlay(Box<SelfPlayJob>),
}

/// What a row counts. Only the field of its measure is used.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct RowTally {
    fairness: <FairnessJob as Job>::Tally,
    arena: RunningTallies,
    #[serde(rename = "survey")]
    self_play: SelfPlayTally,
}

/// Evaluates `$body` with `$job` bound to the job inside, and each `$tally` to that job's field.
macro_rules! dispatch {
    ($row:expr, |$job:ident $(, $tally:ident)*| $body:expr) => {
        match $row {
            RowJob::Fairness($job) => { $(let RowTally { fairness: $tally, .. } = $tally;)* $body }
            RowJob::Arena($job) => { $(let RowTally { arena: $tally, .. } = $tally;)* $body }
            RowJob::SelfPlay($job) => { $(let RowTally { self_play: $tally, .. } = $tally;)* $body }
        }
    };
}

impl RowJob {
    /// The games asked for; with placements, on each of them.
    pub fn games(&self) -> u64 {
        self.size().games / self.boards().0 as u64
    }

    /// What a reader should know about the row's layout and settings.
    pub fn notes(&self) -> &[String] {
        dispatch!(self, |job| &job.scenario.notes)
    }

    /// The boards that it keeps in memory, and about how many squares each has.
    pub fn boards(&self) -> (usize, usize) {
        let Self::Fairness(job) = self else {
            return (1, dispatch!(self, |job| job.scenario.dealer.cells()));
        };
        let board = job.placements[0].game.board();
        (job.placements.len(), board.width() * board.height())
    }
}

impl Job for RowJob {
    type Tally = RowTally;
    type Output = RowDetail;

    fn size(&self) -> JobSize {
        dispatch!(self, |job| job.size())
    }

    fn startups(&self) -> u64 {
        dispatch!(self, |job| job.startups())
    }

    fn config(&self) -> Value {
        dispatch!(self, |job| job.config())
    }

    fn entrants(&self) -> &[Entrant] {
        dispatch!(self, |job| job.entrants())
    }

    fn play(&self, games: Range<u64>, tally: &mut RowTally, worker: &mut Worker) -> Result<()> {
        dispatch!(self, |job, tally| job.play(games, tally, worker))
    }

    fn add(&self, tally: &mut RowTally, more: RowTally) -> Result<()> {
        dispatch!(self, |job, tally, more| job.add(tally, more))
    }

    fn is_tally_of(&self, tally: &RowTally, games: Range<u64>) -> bool {
        dispatch!(self, |job, tally| job.is_tally_of(tally, games))
    }

    fn result(&self, tally: &RowTally, extent: Extent) -> Result<RowDetail> {
        Ok(match self {
            Self::Fairness(job) => RowDetail::Fairness(job.result(&tally.fairness, extent)?.into()),
            Self::Arena(job) => RowDetail::Arena(job.result(&tally.arena, extent)?.into()),
            Self::SelfPlay(job) => {
                RowDetail::SelfPlay(job.result(&tally.self_play, extent)?.into())
            }
        })
    }
}

/// A row's whole result, in the form of its measure.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum RowDetail {
    /// A row that has yet to be played.
    #[default]
    Planned,
    Fairness(Box<FairnessResult>),
    Arena(Box<ArenaResult>),
    #[serde(rename = "survey")]
    SelfPlay(Box<SelfPlayResult>),
}

impl RowDetail {
    /// Adds the same row of another shard. Equal identities have shown that the measures agree.
    pub fn add(&mut self, other: &Self) -> Result<()> {
        match (self, other) {
            (Self::Fairness(row), Self::Fairness(more)) => row.add(more)?,
            (Self::Arena(row), Self::Arena(more)) => row.tallies.merge(&more.tallies)?,
            (Self::SelfPlay(row), Self::SelfPlay(more)) => row.counts.merge(&more.counts),
            _ => {}
        }
        Ok(())
    }

    /// Checks that a row from a file is consistent, and holds the games of its shard.
    pub fn check(&self, shard: Option<Shard>, partial: bool) -> Result<()> {
        match self {
            Self::Fairness(row) if (row.shard, row.partial) == (shard, partial) => row.check(),
            Self::Arena(row) if (row.shard, row.partial) == (shard, partial) => row.check(),
            Self::SelfPlay(row) => check_held(row.games(), row.due(shard), partial),
            _ => bail!(Syntax, "this result is damaged: a row is from another shard or run"),
        }
    }

    pub fn config(&self) -> Value {
        match self {
            Self::Fairness(result) => json!(result.config()),
            Self::Arena(result) => json!(result.config()),
            Self::SelfPlay(result) => result.config(),
            Self::Planned => Value::Null,
        }
    }

    /// Whether it lacks some of the games of its shard.
    pub fn is_partial(&self, shard: Option<Shard>) -> bool {
        match self {
            Self::Fairness(result) => result.partial,
            Self::Arena(result) => result.partial,
            Self::SelfPlay(result) => check_held(result.games(), result.due(shard), false).is_err(),
            Self::Planned => true,
        }
    }

    pub fn of_checkpoint(job: &StoredJob) -> Result<Self> {
        Ok(match job.kind() {
            "fairness" => Self::Fairness(job.fairness(&job.tally["fairness"])?.into()),
            "arena" => Self::Arena(job.arena(&job.tally["arena"])?.into()),
            _ => Self::SelfPlay(SelfPlayResult::of_checkpoint(job)?.into()),
        })
    }
}
