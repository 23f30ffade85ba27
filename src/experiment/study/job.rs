//! A row of any measure, as a job for the runner.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Study;
use super::grid::{Case, Grid, StudyMeasure};
use super::outcome::Outcome;
use super::survey::{self, Counts};
use crate::agents::Spec;
use crate::error::{Result, bail};
use crate::experiment::runner::{Job, Worker};
use crate::experiment::{Arena, Fairness, arena, fairness};
use crate::text;

pub(super) enum Plan {
    Fairness(Box<fairness::Plan>),
    Arena(Box<arena::Plan>),
    Survey(Box<survey::Plan>),
}

/// What a row counts. Only the field of its measure is used.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub fairness: <fairness::Plan as Job>::Tally,
    pub arena: arena::Ledger,
    pub survey: Counts,
}

/// Runs the same code on the plan of any measure, and on its field of some tallies.
macro_rules! on_plan {
    ($self:ident, |$plan:ident $(, $tally:ident)*| $body:expr) => {
        match $self {
            Plan::Fairness($plan) => on_plan!(@ fairness, $body $(, $tally)*),
            Plan::Arena($plan) => on_plan!(@ arena, $body $(, $tally)*),
            Plan::Survey($plan) => on_plan!(@ survey, $body $(, $tally)*),
        }
    };
    (@ $field:ident, $body:expr $(, $tally:ident)*) => {{
        $(let Tally { $field: $tally, .. } = $tally;)*
        $body
    }};
}

impl Plan {
    pub(super) fn new(study: &Study, grid: &Grid, case: &Case<'_>) -> Result<Self> {
        let varies = grid.has_placements(case);
        let games = grid.placement_games.filter(|_| varies).or(grid.games);
        let most = study.max_games.unwrap_or(u64::MAX);
        let fewer = |placements| study.capped(placements);
        let plan =
            Self::sized(study, grid, case, games, grid.placements.filter(|_| varies).map(fewer))?;
        // Only the plan knows its measure's defaults.
        let (games, placements) = (plan.blank().games_asked(), plan.boards().0);
        if games.max(placements as u64) <= most {
            return Ok(plan);
        }
        Self::sized(study, grid, case, Some(games.min(most)), varies.then(|| fewer(placements)))
    }

    fn sized(
        study: &Study,
        grid: &Grid,
        case: &Case<'_>,
        games: Option<u64>,
        placements: Option<usize>,
    ) -> Result<Self> {
        let (layout, rules, order) = (case.layout.clone(), case.rules.clone(), case.order.clone());
        let agent = study.admit(case.agent)?;
        // The two builders have the same methods, but no trait in common.
        macro_rules! set {
            ($run:expr) => {{
                let run = $run.rules(rules).order(order).seed(study.seed);
                let run =
                    games.into_iter().fold(run.runner(study.runner.clone()), |r, n| r.games(n));
                grid.tolerance.into_iter().fold(run, |run, tolerance| run.tolerance(tolerance))
            }};
        }
        Ok(match (grid.measure, case.rival) {
            (StudyMeasure::Fairness, _) => {
                let run = set!(Fairness::new(layout).agent(agent));
                let run = placements.into_iter().fold(run, Fairness::placements);
                Self::Fairness(Box::new(run.plans()?.0.remove(0)))
            }
            (_, Some(rival)) => {
                let arena = Arena::new(layout).named("agent", agent);
                let arena = set!(arena.named("rival", study.admit(rival)?));
                Self::Arena(Box::new(arena::Plan::new(&arena)?))
            }
            _ => Self::Survey(Box::new(survey::Plan::new(grid, case, agent, games, study.seed)?)),
        })
    }

    /// The outcome of no games.
    pub(super) fn blank(&self) -> Outcome {
        match self {
            Self::Fairness(plan) => Outcome::Fairness(Box::new(plan.blank.clone())),
            Self::Arena(plan) => Outcome::Arena(Box::new(plan.blank.clone())),
            Self::Survey(plan) => Outcome::Survey(Box::new(plan.blank.clone())),
        }
    }

    /// What a reader should know about the row's layout and settings.
    pub(super) fn notes(&self) -> &[String] {
        on_plan!(self, |plan| &plan.blank.notes)
    }

    /// The boards that it keeps ready to play, and about how many squares each has.
    pub(super) fn boards(&self) -> (usize, usize) {
        match self {
            Self::Fairness(plan) => {
                (plan.blank.tallies.len(), plan.blank.grid.iter().map(String::len).sum())
            }
            Self::Arena(plan) => (1, plan.dealer.cells()),
            Self::Survey(plan) => (1, plan.dealer.cells()),
        }
    }
}

impl Study {
    fn admit(&self, agent: &Spec) -> Result<Spec> {
        if !self.allows_bots && agent.is_bot() {
            let agent = text::quoted(&agent.spec());
            bail!(Setting, "the agent {agent} runs a program; if you trust it, use --allow-bots");
        }
        Ok(self.move_timeout.into_iter().fold(agent.clone(), Spec::move_timeout))
    }
}

impl Job for Plan {
    type Tally = Tally;

    fn settings(&self) -> serde_json::Value {
        on_plan!(self, |plan| plan.settings())
    }

    fn games_asked(&self) -> u64 {
        on_plan!(self, |plan| plan.games_asked())
    }

    fn starts(&self) -> u64 {
        on_plan!(self, |plan| plan.starts())
    }

    fn grain(&self) -> u64 {
        on_plan!(self, |plan| plan.grain())
    }

    fn first_look(&self) -> Option<u64> {
        None
    }

    fn is_decided(&self, _: &Tally) -> Result<bool> {
        Ok(false)
    }

    fn fits(&self, tally: &Tally, games: Range<u64>) -> bool {
        on_plan!(self, |plan, tally| plan.fits(tally, games))
    }

    fn play(&self, games: Range<u64>, tally: &mut Tally, worker: &mut Worker) -> Result<()> {
        on_plan!(self, |plan, tally| plan.play(games, tally, worker))
    }

    fn add(&self, tally: &mut Tally, more: Tally) -> Result<()> {
        on_plan!(self, |plan, tally, more| plan.add(tally, more))
    }
}
