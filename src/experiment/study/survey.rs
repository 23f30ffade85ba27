//! What the measures `course` and `causes` share: one agent plays every side, and more is counted
//! than who won.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::causes::FAMILY;
use super::grid::{Case, Grid, StudyMeasure};
use crate::agents::Spec;
use crate::error::Result;
use crate::experiment::Forfeits;
use crate::experiment::roster::Source;
use crate::experiment::runner::{Job, Worker};
use crate::experiment::settings::{self, NOT_REPRODUCIBLE, deal_fingerprint};
use crate::game::{Game, Move, Policy};
use crate::rules::Rules;
use crate::setup::Dealer;
use crate::stats::Moments;

/// The default games of a row on a board of cards.
const GAMES: u64 = 20_000;
/// The cells of all the default games on a larger board. A game takes about a move a cell.
const BUDGET: u64 = 1_280_000;

/// A row of `course` or `causes`, as a result holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Survey {
    pub measure: StudyMeasure,
    layout: String,
    order: String,
    agent: String,
    seed: u64,
    rules: Rules,
    /// The rounds after which the empires are counted.
    pub rounds: Vec<u64>,
    first_deal: String,
    pub games_asked: u64,
    pub notes: Vec<String>,
    pub counts: Counts,
}

/// The integers behind the figures.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Counts {
    /// For `course` by game, and for `causes` by family of games.
    pub(super) moments: Moments,
    /// By round and then by the number of empires left, the games.
    pub(super) empires: BTreeMap<u64, BTreeMap<u64, u64>>,
    pub(super) forfeits: Forfeits,
}

impl Counts {
    pub(super) fn merge(&mut self, more: &Self) {
        self.moments.merge(&more.moments);
        self.forfeits.add(&more.forfeits);
        for (&round, spread) in &more.empires {
            for (&empires, &games) in spread {
                let sum = self.empires.entry(round).or_default().entry(empires).or_default();
                *sum = sum.saturating_add(games);
            }
        }
    }
}

impl Survey {
    pub(super) fn settings(&self) -> Value {
        json!({
            "kind": self.measure, "layout": self.layout, "seed": self.seed, "order": self.order,
            "agent": self.agent, "rules": self.rules, "rounds": self.rounds,
            "first_deal": self.first_deal,
        })
    }

    /// The games that make one observation.
    pub(super) fn grain(&self) -> u64 {
        if self.measure == StudyMeasure::Causes { FAMILY as u64 } else { 1 }
    }

    pub(super) fn games(&self) -> u64 {
        self.counts.moments.count().saturating_mul(self.grain())
    }
}

pub(super) struct Plan {
    pub dealer: Dealer,
    agent: Source,
    /// The agent's way of playing, if the engine has it built in.
    pub policy: Option<Policy>,
    pub blank: Survey,
}

impl Plan {
    pub(super) fn new(
        grid: &Grid,
        case: &Case<'_>,
        agent: Spec,
        games: Option<u64>,
        seed: u64,
    ) -> Result<Self> {
        let dealer = Dealer::new(case.layout, &case.rules, &case.order, seed)?;
        let games = games.unwrap_or((BUDGET / dealer.cells() as u64).clamp(2, GAMES));
        settings::check(games, 0.0)?;
        let agent = Source::new(agent);
        let described = agent.describe()?;
        let mut notes = case.layout.warnings(&case.rules);
        notes.extend((!described.reproducible).then(|| NOT_REPRODUCIBLE.into()));
        let mut blank = Survey {
            measure: grid.measure,
            layout: case.layout.name().into(),
            order: case.order.to_string(),
            agent: described.spec,
            seed,
            rules: dealer.rules().clone(),
            rounds: if grid.measure == StudyMeasure::Course {
                grid.rounds.clone()
            } else {
                Vec::new()
            },
            first_deal: deal_fingerprint(&dealer.deal(0)?),
            games_asked: games,
            notes,
            counts: Counts::default(),
        };
        blank.games_asked = games.next_multiple_of(blank.grain());
        Ok(Self { dealer, agent, policy: described.policy, blank })
    }

    /// Has the agent play a game out. It gives the moves that were added, and the winning sides.
    pub(super) fn finish(
        &self,
        game: &mut Game,
        play_key: u64,
        counts: &mut Counts,
        worker: &mut Worker,
    ) -> Result<(Vec<Move>, Vec<usize>)> {
        let (mut history, forfeits) = (self.dealer.history().to_vec(), &mut counts.forfeits);
        let winners =
            worker.play_every_side(&self.agent, game, &mut history, play_key, forfeits)?;
        Ok((history.split_off(self.dealer.history().len()), winners))
    }
}

impl Job for Plan {
    type Tally = Counts;

    fn settings(&self) -> Value {
        self.blank.settings()
    }

    fn games_asked(&self) -> u64 {
        self.blank.games_asked
    }

    fn grain(&self) -> u64 {
        self.blank.grain()
    }

    fn first_look(&self) -> Option<u64> {
        None
    }

    fn is_decided(&self, _: &Counts) -> Result<bool> {
        Ok(false)
    }

    fn fits(&self, counts: &Counts, games: Range<u64>) -> bool {
        counts.moments.count() == games.end.div_ceil(self.grain()) - games.start / self.grain()
    }

    /// A family is played whole, by the batch that has its first game.
    fn play(&self, games: Range<u64>, counts: &mut Counts, worker: &mut Worker) -> Result<()> {
        let Survey { layout, order, seed, .. } = &self.blank;
        for number in games.start.div_ceil(self.grain())..games.end.div_ceil(self.grain()) {
            let (unit, played) = match self.blank.measure {
                StudyMeasure::Causes => ("family", self.play_family(number, counts, worker)),
                _ => ("game", self.follow(number, counts, worker)),
            };
            played.map_err(|error| {
                error.context(format_args!("{layout}, order {order}, seed {seed}, {unit} {number}"))
            })?;
        }
        Ok(())
    }

    fn add(&self, counts: &mut Counts, more: Counts) -> Result<()> {
        counts.merge(&more);
        Ok(())
    }
}
