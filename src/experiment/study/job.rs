//! A row of any measure, as a job for the runner.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::detail::RowDetail;
use super::self_play::{SelfPlayJob, SelfPlayTally};
use crate::error::Result;
use crate::experiment::arena::{ArenaJob, RunningTallies};
use crate::experiment::fairness::FairnessJob;
use crate::experiment::runner::{Job, JobSize, Worker};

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
        dispatch!(self, |job| job.settings.games)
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
    type Output = (RowDetail, bool);

    fn size(&self) -> JobSize {
        dispatch!(self, |job| job.size())
    }

    fn startups(&self) -> u64 {
        dispatch!(self, |job| job.startups())
    }

    fn games_at_once(&self) -> u64 {
        dispatch!(self, |job| job.games_at_once())
    }

    fn cost(&self) -> (String, usize) {
        dispatch!(self, |job| job.cost())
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

    fn result(&self, tally: &RowTally, partial: bool) -> Result<Self::Output> {
        let detail = match self {
            Self::Fairness(job) => {
                RowDetail::Fairness(job.result(&tally.fairness, partial)?.into())
            }
            Self::Arena(job) => RowDetail::Arena(job.result(&tally.arena, partial)?.into()),
            Self::SelfPlay(job) => {
                RowDetail::SelfPlay(job.result(&tally.self_play, partial)?.into())
            }
        };
        Ok((detail, partial))
    }
}
