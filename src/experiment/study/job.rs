//! A row of any measure, as a job for the runner.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Study;
use super::detail::RowDetail;
use super::grid::{Case, Grid, StudyMeasure};
use super::self_play::{SelfPlayJob, SelfPlayTally};
use crate::agents::Spec;
use crate::error::{Result, bail};
use crate::experiment::arena::{Arena, ArenaJob, RunningTallies};
use crate::experiment::entrant::SharedFactory;
use crate::experiment::fairness::FairnessJob;
use crate::experiment::runner::{Job, JobSize, Worker};
use crate::experiment::settings::RunSettings;
use crate::text;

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

impl Study {
    /// The job of one row, within [`Study::max_games`].
    pub(super) fn job(&self, grid: &Grid, case: &Case<'_>) -> Result<RowJob> {
        let varies = grid.has_placements(case);
        let games = grid.placement_games.filter(|_| varies).or(grid.games);
        let placements = grid.placements.filter(|_| varies).map(|count| self.capped(count));
        let job = self.sized_job(grid, case, games, placements)?;
        // Only the job knows its measure's defaults, so one that is too large is built again.
        let (games, placements) = (dispatch!(&job, |job| job.settings.games), job.boards().0);
        match self.max_games.filter(|&most| games.max(placements as u64) > most) {
            Some(most) => self.sized_job(
                grid,
                case,
                Some(games.min(most)),
                varies.then(|| self.capped(placements)),
            ),
            None => Ok(job),
        }
    }

    fn sized_job(
        &self,
        grid: &Grid,
        case: &Case<'_>,
        games: Option<u64>,
        placements: Option<usize>,
    ) -> Result<RowJob> {
        let (Case { layout, rules, order, .. }, agent) = (case, self.admit(case.agent)?);
        let (seed, tolerance, runner) = (self.seed, grid.tolerance, self.runner.clone());
        let settings = RunSettings { games, seed, tolerance, until_decided: false, runner };
        if let Some(rival) = case.rival {
            let arena = Arena::new((*layout).clone()).rules(rules.clone()).order(order.clone());
            let arena = arena.named("agent", agent).named("rival", self.admit(rival)?);
            return Ok(RowJob::Arena(ArenaJob::new(&arena.settings(settings))?.into()));
        }
        let agent = SharedFactory::new(agent).entrant()?;
        Ok(if grid.measure == StudyMeasure::Fairness {
            RowJob::Fairness(
                FairnessJob::new(layout, rules, order, &agent, placements, &settings)?.into(),
            )
        } else {
            RowJob::SelfPlay(SelfPlayJob::new(grid, case, agent, &settings)?.into())
        })
    }

    /// The agent with this study's deadline. A bot is refused unless bots are allowed.
    fn admit(&self, agent: &Spec) -> Result<Spec> {
        if !self.allows_bots && agent.is_bot() {
            let agent = text::quoted(&agent.spec());
            bail!(Setting, "the agent {agent} runs a program; if you trust it, use --allow-bots");
        }
        Ok(self.move_timeout.into_iter().fold(agent.clone(), Spec::move_timeout))
    }
}

impl RowJob {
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
