//! A search from start to end: measure the original, search, and confirm the answer.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::constraints::Constraints;
use super::design::DesignSpace;
use super::result::{BalanceResult, Confirmation};
use super::search::Search;
use super::trials::{Tester, Trials, work};
use crate::agents::Greedy;
use crate::error::{Result, bail};
use crate::experiment::entrant::SharedFactory;
use crate::experiment::runner::Steps;
use crate::experiment::settings::{self, JobSettings, RunSettings};
use crate::experiment::{Withheld, stored};
use crate::rng::Rng;
use crate::rules::Rules;
use crate::setup::{Dealer, Layout, Order};
use crate::stats::Verdict;
use crate::{limits, text};

/// The fewest games with which a search can tell any candidates apart.
pub(super) const FEWEST_GAMES: u64 = 1_000;
const GAMES: u64 = 20_000_000;
/// By default a skilled agent plays one game for so many of a cheap one.
const SKILLED_RATIO: u64 = 50;
const CONFIRM: u64 = 1_000_000;
const SKILLED_CONFIRM: u64 = 100_000;

/// What a [`Balance`](super::Balance) has been asked for.
#[derive(Clone, Debug)]
pub(super) struct Request {
    pub layout: Layout,
    pub rules: Rules,
    pub agents: Vec<SharedFactory>,
    pub constraints: Constraints,
    pub confirm: Option<u64>,
    pub skilled_games: Option<u64>,
    pub settings: RunSettings,
}

impl Request {
    pub fn new(layout: Layout) -> Self {
        Self {
            rules: layout.rules(),
            layout,
            agents: Vec::new(),
            constraints: Constraints { moves_seats: true, ..Constraints::default() },
            confirm: None,
            skilled_games: None,
            settings: RunSettings::default(),
        }
    }

    pub fn run(&self) -> Result<BalanceResult> {
        let (JobSettings { games, seed, tolerance, .. }, testers) = self.testers()?;
        let space = DesignSpace::new(&self.layout, &self.rules, &self.constraints)?;
        let confirming: u64 = testers.iter().map(|tester| tester.confirm).sum();
        let total = testers.iter().map(|tester| tester.games).sum::<u64>() + 2 * confirming;
        let identity = self.identity(&testers, space.layouts.apart, tolerance)?;
        let steps = Steps::open(&self.settings.runner, identity, total)?;
        let work_left =
            testers.iter().map(|one| work(&one.entrant, one.games + 2 * one.confirm)).sum();
        let mut trials = Trials { testers: &testers, tolerance, steps, done: 0, work_left };

        // The search's games have seeds of their own, so those of the run's seed are fresh.
        let before = trials.confirm(&self.layout, &self.rules, seed)?;
        let mut search = Search {
            trials: &mut trials,
            space: &space,
            original: &before,
            rng: Rng::new(seed),
            seen: BTreeSet::new(),
            spent: vec![0; testers.len()],
        };
        // An agent that keeps forfeiting cannot tell candidates apart.
        let is_futile = before.iter().any(|result| result.withheld == Some(Withheld::Forfeits));
        let found = if is_futile { space.original.clone() } else { search.run()? };
        let (played, candidates) = (search.spent.iter().sum(), search.seen.len());
        let layout = found.shape.layout()?.with_name(format!("{} balanced", self.layout.name()));
        trials.done = total - confirming;
        let after = trials.confirm(&layout, &found.rules, seed)?;

        let by_agent: Vec<_> = before
            .into_iter()
            .zip(after)
            .map(|(before, after)| Confirmation { before, after })
            .collect();
        let Confirmation { before, after } = worst(&by_agent).clone();
        Ok(BalanceResult {
            format: stored::FORMAT,
            kind: "balance".into(),
            version: stored::VERSION.into(),
            seed,
            moves_seats: self.constraints.moves_seats,
            moves_holes: self.constraints.moves_holes,
            varies_rules: self.constraints.changes_rules,
            locked: self.constraints.locked.iter().copied().collect(),
            symmetry: self.constraints.symmetry,
            apart: space.layouts.apart,
            games_asked: games,
            skilled_games_asked: self.skilled_games,
            games: played,
            candidates,
            changed: layout != self.layout || found.rules != self.rules,
            before,
            after,
            by_agent: if by_agent.len() > 1 { by_agent } else { Vec::new() },
            layout,
        })
    }

    /// The checked settings, and the agents with their budgets.
    fn testers(&self) -> Result<(JobSettings, Vec<Tester>)> {
        if self.agents.len() > limits::BALANCE_AGENTS {
            bail!(Limit, "a search is limited to {} agents", limits::BALANCE_AGENTS);
        }
        let default = [SharedFactory::new(Greedy)];
        let agents = if self.agents.is_empty() { &default[..] } else { &self.agents };
        let entrants = agents.iter().map(SharedFactory::entrant).collect::<Result<Vec<_>>>()?;
        let has_cheap = entrants.iter().any(|entrant| entrant.policy.is_some());
        let is_alone = entrants.len() == 1;
        let games = if has_cheap || is_alone { GAMES } else { GAMES / SKILLED_RATIO };
        let run = self.settings.resolve(games, 0.01)?;
        let ratio = if has_cheap { SKILLED_RATIO } else { 1 };
        let skilled_games = self.skilled_games.unwrap_or((run.games / ratio).max(FEWEST_GAMES));
        settings::check(skilled_games, run.tolerance)?;

        let mut testers: Vec<Tester> = Vec::new();
        for entrant in entrants {
            if testers.iter().any(|tester| tester.entrant.spec == entrant.spec) {
                bail!(Setting, "the agent {} is given twice", text::quoted(&entrant.spec));
            }
            let is_cheap = entrant.policy.is_some();
            let games = if is_cheap { run.games } else { skilled_games };
            let default = if is_cheap || is_alone { CONFIRM } else { SKILLED_CONFIRM };
            let confirm = self.confirm.unwrap_or(default);
            settings::check(confirm, run.tolerance).map_err(|error| error.context("confirm"))?;
            testers.push(Tester { entrant, screens: is_cheap || !has_cheap, games, confirm });
        }
        Ok((run, testers))
    }

    /// Everything that the result depends on, which a checkpoint must match.
    fn identity(&self, testers: &[Tester], apart: usize, tolerance: f64) -> Result<Value> {
        let (constraints, seed) = (&self.constraints, self.settings.seed);
        let agent = |tester: &Tester| {
            let Tester { entrant, games, confirm, .. } = tester;
            json!({"agent": entrant.spec, "games": games, "confirm": confirm})
        };
        Ok(json!({
            "kind": "balance",
            "layout": self.layout.name(),
            "squares": self.layout.to_string(),
            "seed": seed,
            // A dealer's rules have a table in place of a strength function.
            "rules": Dealer::new(&self.layout, &self.rules, &Order::Fixed, seed)?.rules(),
            "agents": testers.iter().map(agent).collect::<Vec<_>>(),
            "tolerance": tolerance,
            "apart": apart,
            "moves_seats": constraints.moves_seats,
            "moves_holes": constraints.moves_holes,
            "varies_rules": constraints.changes_rules,
            "locked": constraints.locked,
            "symmetry": constraints.symmetry,
        }))
    }
}

/// The confirmation with the worst verdict, and among those the highest upper bound.
fn worst(all: &[Confirmation]) -> &Confirmation {
    let badness = |Confirmation { after, .. }: &Confirmation| {
        let (verdict, is_withheld) = (after.verdict, after.withheld.is_some());
        (is_withheld, verdict == Verdict::Unfair, verdict != Verdict::Fair, after.gap.high)
    };
    all.iter()
        .fold(&all[0], |worst, next| if badness(next) > badness(worst) { next } else { worst })
}
