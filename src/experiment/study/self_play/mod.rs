//! The measures `course` and `causes`: one agent plays every side, and more is counted than who won.

mod causes;
mod course;
mod tally;

pub(super) use tally::SelfPlayTally;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::figures::FigureList;
use super::grid::{Case, Grid, StudyMeasure};
use crate::error::Result;
use crate::experiment::entrant::Entrant;
use crate::experiment::identity::{Identity, deal_fingerprint};
use crate::experiment::runner::{Job, JobResult, JobSize, Worker};
use crate::experiment::scenario::Scenario;
use crate::experiment::settings::{JobSettings, RunSettings};
use crate::experiment::verdict::{Evidence, Withheld, forfeit_margin};
use crate::rules::Rules;
use crate::stats::{Interval, Verdict, default_tolerance};

/// The default games of a row on a board of cards.
const GAMES: u64 = 20_000;
/// Cells times games, for the default games on a larger board. A game takes about one move per cell.
const BUDGET: u64 = 1_280_000;

/// A row of `course` or `causes`, as a result file holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SelfPlayResult {
    pub measure: StudyMeasure,
    layout: String,
    order: String,
    agent: String,
    seed: u64,
    rules: Rules,
    /// The rounds after which the empires are counted.
    rounds: Vec<u64>,
    first_deal: String,
    pub games_asked: u64,
    notes: Vec<String>,
    pub counts: SelfPlayTally,
}

/// The games that make one observation.
pub(super) fn grain(measure: StudyMeasure) -> u64 {
    if measure == StudyMeasure::Causes { causes::FAMILY as u64 } else { 1 }
}

impl SelfPlayResult {
    pub fn games(&self) -> u64 {
        self.counts.moments.count().saturating_mul(grain(self.measure))
    }

    /// These measures give no verdict, but their figures are doubted wherever a gap's would be.
    pub fn withheld(&self) -> Option<Withheld> {
        let games = self.games();
        let forfeit_margins = [forfeit_margin(self.counts.forfeits.total(), games); 2];
        let evidence = Evidence { games, forfeit_margins, ..Evidence::default() };
        evidence.judge::<Verdict>(Interval::UNKNOWN, default_tolerance(4)).withheld
    }

    pub fn add_figures(&self, figures: &mut FigureList) {
        match self.measure {
            StudyMeasure::Causes => causes::add_figures(&self.counts, figures),
            _ => course::add_figures(&self.counts, figures),
        }
    }
}

impl JobResult for SelfPlayResult {
    fn identity(&self) -> Identity {
        Identity::of(self, json!({"kind": self.measure}))
    }
}

pub(super) struct SelfPlayJob {
    pub scenario: Scenario,
    pub settings: JobSettings,
    measure: StudyMeasure,
    agent: Entrant,
    rounds: Vec<u64>,
    first_deal: String,
}

impl SelfPlayJob {
    pub fn new(
        grid: &Grid,
        case: &Case<'_>,
        agent: Entrant,
        settings: &RunSettings,
    ) -> Result<Self> {
        let mut scenario = Scenario::new(case.layout, &case.rules, &case.order, settings.seed)?;
        scenario.note_unless_reproducible(agent.reproducible);
        let mut settings =
            settings.resolve((BUDGET / scenario.dealer.cells() as u64).clamp(2, GAMES), 0.0)?;
        let measure = grid.measure;
        settings.games = settings.games.next_multiple_of(grain(measure));
        let rounds = if measure == StudyMeasure::Course { grid.rounds.clone() } else { Vec::new() };
        let first_deal = deal_fingerprint(&scenario.dealer.deal(0)?);
        Ok(Self { scenario, settings, measure, agent, rounds, first_deal })
    }
}

impl Job for SelfPlayJob {
    type Tally = SelfPlayTally;
    type Output = SelfPlayResult;

    fn size(&self) -> JobSize {
        JobSize { games: self.settings.games, grain: grain(self.measure), first_look: None }
    }

    fn cost(&self) -> (String, usize) {
        (format!("{} of {}", self.measure, self.agent.spec), self.scenario.dealer.cells())
    }

    /// A family is played whole, by the batch that has its first game.
    fn play(
        &self,
        games: Range<u64>,
        tally: &mut SelfPlayTally,
        worker: &mut Worker,
    ) -> Result<()> {
        let (dealer, agent, referee) = (&self.scenario.dealer, &self.agent, &mut worker.referee);
        let grain = grain(self.measure);
        for number in games.start.div_ceil(grain)..games.end.div_ceil(grain) {
            let (unit, played) = match self.measure {
                StudyMeasure::Causes => {
                    ("family", causes::play(dealer, agent, number, tally, referee))
                }
                _ => ("game", course::play(dealer, agent, number, &self.rounds, tally, referee)),
            };
            played
                .map_err(|error| error.context(self.scenario.locate(format!("{unit} {number}"))))?;
        }
        Ok(())
    }

    fn add(&self, tally: &mut SelfPlayTally, more: SelfPlayTally) -> Result<()> {
        tally.merge(&more);
        Ok(())
    }

    fn is_tally_of(&self, tally: &SelfPlayTally, games: Range<u64>) -> bool {
        let grain = grain(self.measure);
        tally.moments.count() == games.end.div_ceil(grain) - games.start / grain
    }

    fn result(&self, tally: &SelfPlayTally, _: bool) -> Result<SelfPlayResult> {
        Ok(SelfPlayResult {
            measure: self.measure,
            layout: self.scenario.layout.clone(),
            order: self.scenario.order.clone(),
            agent: self.agent.spec.clone(),
            seed: self.settings.seed,
            rules: self.scenario.dealer.rules().clone(),
            rounds: self.rounds.clone(),
            first_deal: self.first_deal.clone(),
            games_asked: self.settings.games,
            notes: self.scenario.notes.clone(),
            counts: tally.clone(),
        })
    }
}
