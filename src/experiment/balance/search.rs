//! Generations of candidates, each narrowed by successive halving, and a final among their best.
//!
//! The cheap agents screen each generation, and the skilled agents then race its best few. So
//! skilled games are spent only on promising candidates, but still choose the next parents.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::space::{Constraints, Design, DesignSpace};
use super::steps::{BudgetedAgent, Steps};
use super::{BalanceResult, Confirmation};
use crate::error::{Result, bail};
use crate::experiment::envelope::{Envelope, VERSION};
use crate::experiment::fairness::FairnessJob;
use crate::experiment::options::RunOptions;
use crate::experiment::{FairnessResult, Withheld};
use crate::rng::Rng;
use crate::rules::Rules;
use crate::setup::{Layout, Order};
use crate::stats::{Confidence, Tally};

const GENERATIONS: u64 = 8;
/// The most candidates of a generation. With more games, each gets more of them.
const MAX_CANDIDATES: u64 = 1_000;
/// A generation has a candidate for every so many games. The first cut then comes after about 400
/// games each, which fix a gap to about 5 percentage points.
const GAMES_PER_CANDIDATE: u64 = 2_000;
/// The candidates that outlive a generation.
const SURVIVORS: usize = 4;
/// The best so far, from which a generation descends.
const PARENTS: usize = 6;
/// The candidates in the final.
const FINALISTS: usize = 12;
/// The least length of a candidate's games, as a fraction of the original's.
const MIN_LENGTH: f64 = 0.8;
/// The most by which its tie rate may exceed the original's.
const MAX_EXTRA_TIES: f64 = 0.05;

/// Everything that a search depends on, which its checkpoint must match.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename = "balance")]
pub(super) struct SearchConfig {
    pub layout: String,
    pub squares: String,
    pub seed: u64,
    pub rules: Rules,
    pub agents: Vec<BudgetedAgent>,
    pub tolerance: f64,
    #[serde(flatten)]
    pub constraints: Constraints,
}

impl SearchConfig {
    /// Whether an agent plays every candidate, and not only those that pass the screening.
    fn screens(&self, agent: &BudgetedAgent) -> bool {
        agent.entrant.policy.is_some() || self.agents.iter().all(|it| it.entrant.policy.is_none())
    }

    /// The budget of the agents that screen, or of the others.
    fn games(&self, screens: bool) -> Option<u64> {
        self.agents.iter().find(|agent| self.screens(agent) == screens).map(|agent| agent.games)
    }
}

/// What a search keeps of one agent's games on one candidate.
#[derive(Clone, Serialize, Deserialize)]
struct CandidateTally {
    tally: Tally,
    /// The moves of all its games.
    moves: f64,
    /// The deals that a solver gave up on, which the tally has as ties.
    #[serde(default)]
    unsolved: u64,
}

struct Candidate {
    design: Design,
    /// By agent.
    tallies: Vec<CandidateTally>,
    /// Candidates are ranked by this, the smallest first.
    score: f64,
}

pub(super) struct LayoutSearch<'a> {
    config: &'a SearchConfig,
    space: &'a DesignSpace,
    steps: &'a mut Steps,
    rng: Rng,
    /// Each agent's result on the original.
    original: Vec<FairnessResult>,
    /// The hashes of the designs that have been proposed.
    seen: BTreeSet<u64>,
    /// The games that each agent has played on candidates.
    spent: Vec<u64>,
}

impl<'a> LayoutSearch<'a> {
    /// Measures the layout `start`, searches, and confirms the answer.
    pub fn run(
        config: &'a SearchConfig,
        space: &'a DesignSpace,
        start: &Layout,
        steps: &'a mut Steps,
    ) -> Result<BalanceResult> {
        let Some(games_asked) = config.games(true) else {
            bail!(Syntax, "this checkpoint is damaged: it has no agents");
        };
        let (rng, spent) = (Rng::new(config.seed), vec![0; config.agents.len()]);
        let (original, seen) = Default::default();
        let mut search = Self { config, space, steps, rng, original, seen, spent };
        search.original = search.measure(start, &config.rules)?;
        // An agent that keeps forfeiting cannot tell candidates apart.
        let is_futile = search.original.iter().any(|it| it.withheld == Some(Withheld::Forfeits));
        let found = if is_futile { space.original.clone() } else { search.best_design()? };
        let (mut layout, name) = (found.shape.layout()?, format!("{} balanced", start.name()));
        let mut changed = layout != *start || found.rules != space.original.rules;
        search.steps.skip_to_last(config.agents.iter().map(|agent| agent.confirm).sum());
        let mut after = search.measure(&layout.clone().with_name(&name), &found.rules)?;
        // A short search can lose a good original to a lucky candidate.
        let original_at_most = search.original.iter().map(|it| it.gap.high).fold(0.0, f64::max);
        if after.iter().any(|it| it.gap.low > original_at_most) && space.allows(&space.original) {
            (layout, after, changed) = (start.clone(), search.original.clone(), false);
        }
        let stages = search.original.into_iter().zip(after);
        let by_agent = Vec::from_iter(stages.map(|(before, after)| Confirmation { before, after }));
        let Confirmation { before, after } = worst(&by_agent).clone();
        let mut result = BalanceResult {
            envelope: Envelope::new("balance"),
            version: VERSION.into(),
            seed: config.seed,
            layout: layout.with_name(name),
            changed,
            constraints: config.constraints.clone(),
            games_asked,
            skilled_games_asked: config.games(false),
            games: search.spent.iter().sum(),
            candidates: search.seen.len(),
            before,
            after,
            by_agent: if by_agent.len() > 1 { by_agent } else { Vec::new() },
        };
        // A step from a checkpoint has the figures of the version that stored it.
        result.recompute().map(|()| result)
    }

    /// Each agent's result on one layout, as `kings fairness` gives it for the run's seed. The
    /// candidates' games have other seeds, so these games are fresh.
    fn measure(&mut self, layout: &Layout, rules: &Rules) -> Result<Vec<FairnessResult>> {
        let job = |agent| self.job(layout, rules, agent, agent.confirm, self.config.seed);
        let jobs = self.config.agents.iter().map(job).collect::<Result<Vec<_>>>()?;
        self.steps.measure(&jobs)
    }

    /// The best design, once the [`original`](Self::original) has been measured.
    fn best_design(&mut self) -> Result<Design> {
        let (config, agents) = (self.config, &self.config.agents);
        // The final gets a quarter of the games, since it must tell the smallest gaps apart.
        let budgets = |screens: bool| -> Vec<u64> {
            let games =
                |it: &BudgetedAgent| if config.screens(it) == screens { it.games } else { 0 };
            agents.iter().map(|agent| games(agent) / 4 * 3 / GENERATIONS).collect()
        };
        let (screening, racing) = (budgets(true), budgets(false));
        let mut best: Vec<Candidate> = Vec::new();
        for generation in 0..GENERATIONS {
            let parents = if generation < 2 { &[] } else { &best[..PARENTS.min(best.len())] };
            let mut candidates = self.propose(parents, affordable(&screening));
            candidates = self.halve(candidates, &screening, affordable(&racing))?;
            if agents.iter().any(|agent| !config.screens(agent)) {
                candidates.retain(|candidate| candidate.score.is_finite());
                candidates = self.halve(candidates, &racing, SURVIVORS)?;
            }
            best.extend(candidates);
            best.sort_by(|a, b| a.score.total_cmp(&b.score));
        }
        best.truncate(FINALISTS);
        // Where all the candidates were soon tried, no more games than a quarter are of any use.
        let left = |(agent, &spent): (&BudgetedAgent, &u64)| {
            agent.games.saturating_sub(spent).min(agent.games / 4)
        };
        let left: Vec<u64> = agents.iter().zip(&self.spent).map(left).collect();
        match self.halve(best, &left, 1)?.pop().filter(|winner| winner.score.is_finite()) {
            Some(winner) => Ok(winner.design),
            None => bail!(
                Setup,
                "{}: no layout was found whose capitals are {} steps apart and whose games are as \
                 long as the original's; try a smaller apart, or fewer locks and no symmetry",
                self.original[0].layout,
                self.space.apart
            ),
        }
    }

    /// Up to `count` designs that are allowed and new. The very first is the original.
    fn propose(&mut self, parents: &[Candidate], count: usize) -> Vec<Candidate> {
        let tally = Tally::new(self.original[0].sides.len());
        let unplayed = CandidateTally { tally, moves: 0.0, unsolved: 0 };
        let mut candidates = Vec::new();
        for attempt in 0..(count * 30).max(2_000) {
            let design = match self.rng.pick(parents) {
                Some(parent) => self.space.mutate(&parent.design, &mut self.rng),
                None if attempt == 0 => self.space.original.clone(),
                None => self.space.random_start(&mut self.rng),
            };
            if self.space.allows(&design) && self.seen.insert(design.canonical_hash()) {
                let tallies = vec![unplayed.clone(); self.original.len()];
                candidates.push(Candidate { design, tallies, score: 0.0 });
            }
            if candidates.len() == count {
                break;
            }
        }
        candidates
    }

    /// Successive halving: spends each agent's budget in stages of equal cost, after each of which
    /// the best third go on.
    fn halve(
        &mut self,
        mut candidates: Vec<Candidate>,
        budgets: &[u64],
        keep: usize,
    ) -> Result<Vec<Candidate>> {
        let third = |&count: &usize| Some(count.div_ceil(3)).filter(|&next| next > keep);
        let first = Some(candidates.len()).filter(|&count| count > 0);
        let counts: Vec<usize> = std::iter::successors(first, third).collect();
        for &count in &counts {
            candidates.truncate(count);
            let each = |&budget: &u64| (budget / (counts.len() * count) as u64).max(budget.min(1));
            self.play(&mut candidates, &budgets.iter().map(each).collect::<Vec<_>>())?;
            candidates.sort_by(|a, b| a.score.total_cmp(&b.score));
        }
        candidates.truncate(keep);
        Ok(candidates)
    }

    /// Gives each candidate more games by agent, on a common seed that no other stage has.
    fn play(&mut self, candidates: &mut [Candidate], games: &[u64]) -> Result<()> {
        let (seed, mut jobs) = (self.rng.word(), Vec::new());
        let playing = (0..games.len()).filter(|&agent| games[agent] > 0);
        for agent in playing.clone() {
            for Candidate { design: Design { shape, rules }, .. } in &*candidates {
                let (layout, games) = (shape.layout()?, games[agent]);
                jobs.push(self.job(&layout, rules, &self.config.agents[agent], games, seed)?);
            }
        }
        let reduce = |it: FairnessResult| {
            let (tally, moves) = (it.tallies[0].sides.whole(), it.mean_moves * it.games as f64);
            CandidateTally { tally, moves, unsolved: it.unsolved.unwrap_or(0) }
        };
        let is_valid = |job: &FairnessJob, kept: &CandidateTally| kept.tally.games() == job.games();
        let played = self.steps.next(&jobs, reduce, is_valid)?;
        for (agent, played) in playing.zip(played.chunks(candidates.len())) {
            for (candidate, more) in candidates.iter_mut().zip(played) {
                let kept = &mut candidate.tallies[agent];
                kept.tally.merge(&more.tally)?;
                kept.moves += more.moves;
                kept.unsolved = kept.unsolved.saturating_add(more.unsolved);
                self.spent[agent] += games[agent];
            }
        }
        candidates.iter_mut().for_each(|candidate| candidate.score = self.score(candidate));
        Ok(())
    }

    /// The worst measured gap plus the widest margin of error, which for one agent is its upper
    /// bound. The margin keeps a lucky candidate with few games behind a proven one. It is common
    /// to all agents, or the one with the fewest games would always count as the worst.
    ///
    /// A candidate whose games are too short or too often tied ranks last. An unsolved deal
    /// counts against it, or the layout that is hardest to solve would seem the fairest.
    fn score(&self, candidate: &Candidate) -> f64 {
        let mut gaps = Vec::new();
        for (CandidateTally { tally, moves, unsolved }, original) in
            candidate.tallies.iter().zip(&self.original)
        {
            if tally.games() == 0 {
                continue;
            }
            let is_short = *moves < MIN_LENGTH * original.mean_moves * tally.games() as f64;
            let unsolved = *unsolved as f64 / tally.games() as f64;
            let is_drawn = tally.tie_rate() - unsolved > original.tie_rate + MAX_EXTRA_TIES;
            if (is_short || is_drawn) && candidate.design != self.space.original {
                return f64::INFINITY;
            }
            let gap = tally.simultaneous_gap(Confidence::default());
            gaps.push((gap.high + unsolved, gap.high - gap.value));
        }
        let widest = gaps.iter().map(|&(_, margin)| margin).fold(0.0, f64::max);
        gaps.iter().map(|&(high, margin)| high + (widest - margin)).fold(0.0, f64::max)
    }

    fn job(
        &self,
        layout: &Layout,
        rules: &Rules,
        agent: &BudgetedAgent,
        games: u64,
        seed: u64,
    ) -> Result<FairnessJob> {
        let (games, tolerance) = (Some(games), Some(self.config.tolerance));
        let options = RunOptions { games, seed, tolerance, ..RunOptions::default() };
        FairnessJob::new(layout, rules, &Order::Fixed, &agent.entrant, None, &options)
    }
}

/// The confirmation with the worst verdict, and among those the highest upper bound. A withheld
/// verdict is the worst of all.
fn worst(all: &[Confirmation]) -> &Confirmation {
    let badness = |Confirmation { after: it, .. }: &Confirmation| {
        (it.withheld.is_some(), it.verdict.severity(), it.gap.high)
    };
    all.iter().fold(&all[0], |worst, it| if badness(it) > badness(worst) { it } else { worst })
}

/// The number of candidates that a generation's budgets can tell apart.
fn affordable(budgets: &[u64]) -> usize {
    let games = budgets.iter().copied().max().unwrap_or(0);
    (games / GAMES_PER_CANDIDATE).clamp(SURVIVORS as u64, MAX_CANDIDATES) as usize
}
