//! Plays the games of a search and of its confirmation.

use serde::{Deserialize, Serialize};

use super::design::Design;
use crate::error::{Result, bail};
use crate::experiment::FairnessResult;
use crate::experiment::entrant::Entrant;
use crate::experiment::fairness::FairnessJob;
use crate::experiment::runner::Steps;
use crate::experiment::settings::RunSettings;
use crate::rules::Rules;
use crate::setup::{Layout, Order};
use crate::stats::Tally;

/// An agent with its budgets.
pub(super) struct Tester {
    pub entrant: Entrant,
    /// Whether it plays every candidate. Otherwise it plays only those that pass the screening.
    pub screens: bool,
    /// Its games in the whole search.
    pub games: u64,
    /// Its games on the original, and again on the answer.
    pub confirm: u64,
}

/// The rough cost of some games, for estimating the time that is left.
pub(super) fn work(agent: &Entrant, games: u64) -> f64 {
    games as f64 * if agent.policy.is_some() { 1.0 } else { 1_000.0 }
}

/// What a search keeps of one agent's games on one candidate.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Trial {
    pub tally: Tally,
    /// The moves of all its games.
    pub moves: f64,
}

pub(super) struct Trials<'a> {
    pub testers: &'a [Tester],
    pub tolerance: f64,
    pub steps: Steps,
    /// The games played so far.
    pub done: u64,
    /// The [work] of the steps that have not begun.
    pub work_left: f64,
}

impl Trials<'_> {
    /// Has each tester play its number of `games` on each design. The trials are by tester and
    /// then by design, and leave out the testers without games.
    pub fn play(&mut self, designs: &[&Design], games: &[u64], seed: u64) -> Result<Vec<Trial>> {
        let layouts = designs.iter().map(|one| one.shape.layout()).collect::<Result<Vec<_>>>()?;
        let mut jobs = Vec::new();
        for (tester, &games) in self.testers.iter().zip(games).filter(|&(_, &games)| games > 0) {
            for (layout, design) in layouts.iter().zip(designs) {
                jobs.push(self.job(layout, &design.rules, tester, games, seed)?);
            }
        }
        let reduce = |result| {
            let FairnessResult { tallies, mean_moves, games, .. } = complete(result)?;
            Ok(Trial { tally: tallies[0].sides.whole(), moves: mean_moves * games as f64 })
        };
        let is_valid = |job: &FairnessJob, trial: &Trial| trial.tally.games() == job.settings.games;
        let place = self.start(&jobs);
        self.steps.next(place, &jobs, reduce, is_valid)
    }

    /// Each tester's result on one layout, as `kings fairness` gives it for this seed.
    pub fn confirm(
        &mut self,
        layout: &Layout,
        rules: &Rules,
        seed: u64,
    ) -> Result<Vec<FairnessResult>> {
        let job = |tester: &Tester| self.job(layout, rules, tester, tester.confirm, seed);
        let jobs = self.testers.iter().map(job).collect::<Result<Vec<_>>>()?;
        let is_valid = |job: &FairnessJob, result: &FairnessResult| {
            result.games == job.settings.games && result.check().is_ok()
        };
        let place = self.start(&jobs);
        self.steps.next(place, &jobs, complete, is_valid)
    }

    /// Counts a step's jobs, and returns its place in the whole as [`Steps::next`] takes it.
    fn start(&mut self, jobs: &[FairnessJob]) -> (u64, f64) {
        let done = self.done;
        let step: f64 = jobs.iter().map(|job| work(&job.agent, job.settings.games)).sum();
        self.done += jobs.iter().map(|job| job.settings.games).sum::<u64>();
        self.work_left -= step;
        (done, self.work_left.max(0.0) / step)
    }

    fn job(
        &self,
        layout: &Layout,
        rules: &Rules,
        tester: &Tester,
        games: u64,
        seed: u64,
    ) -> Result<FairnessJob> {
        let (games, tolerance) = (Some(games), Some(self.tolerance));
        let settings = RunSettings { games, seed, tolerance, ..RunSettings::default() };
        FairnessJob::new(layout, rules, &Order::Fixed, &tester.entrant, None, &settings)
    }
}

fn complete(result: FairnessResult) -> Result<FairnessResult> {
    if result.partial {
        bail!(Interrupted, "the search was stopped before it had confirmed a layout");
    }
    Ok(result)
}
