//! Generations of candidates, each narrowed by successive halving, and a final among their best.
//!
//! The cheap agents screen each generation, and the skilled agents then race its best few. So
//! skilled games are spent only on promising candidates, but still choose the next parents.

use std::collections::BTreeSet;

use super::design::{Design, DesignSpace};
use super::trials::{Tester, Trial, Trials};
use crate::error::{Result, bail};
use crate::experiment::FairnessResult;
use crate::rng::Rng;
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

struct Candidate {
    design: Design,
    /// By tester.
    trials: Vec<Trial>,
    /// What it is ranked by, the smallest first.
    score: f64,
}

pub(super) struct Search<'a, 't> {
    pub trials: &'a mut Trials<'t>,
    pub space: &'a DesignSpace,
    /// Each tester's result on the original.
    pub original: &'a [FairnessResult],
    pub rng: Rng,
    /// The hashes of the designs that have been proposed.
    pub seen: BTreeSet<u64>,
    /// The games that each tester has played.
    pub spent: Vec<u64>,
}

impl Search<'_, '_> {
    pub fn run(&mut self) -> Result<Design> {
        let testers = self.trials.testers;
        // The final gets a quarter of the games, since it must tell the smallest gaps apart.
        let budgets = |screens: bool| -> Vec<u64> {
            let games = |tester: &Tester| if tester.screens == screens { tester.games } else { 0 };
            testers.iter().map(|tester| games(tester) / 4 * 3 / GENERATIONS).collect()
        };
        let (screening, racing) = (budgets(true), budgets(false));
        let mut best: Vec<Candidate> = Vec::new();
        for generation in 0..GENERATIONS {
            let parents = if generation < 2 { &[] } else { &best[..PARENTS.min(best.len())] };
            let mut candidates = self.propose(parents, affordable(&screening));
            candidates = self.halve(candidates, &screening, affordable(&racing))?;
            if testers.iter().any(|tester| !tester.screens) {
                candidates.retain(|candidate| candidate.score.is_finite());
                candidates = self.halve(candidates, &racing, SURVIVORS)?;
            }
            best.extend(candidates);
            best.sort_by(|a, b| a.score.total_cmp(&b.score));
        }
        best.truncate(FINALISTS);
        // Where all the candidates were soon tried, no more games than a quarter are of any use.
        let left = |(tester, &spent): (&Tester, &u64)| (tester.games - spent).min(tester.games / 4);
        let left: Vec<u64> = testers.iter().zip(&self.spent).map(left).collect();
        match self.halve(best, &left, 1)?.pop().filter(|winner| winner.score.is_finite()) {
            Some(winner) => Ok(winner.design),
            None => bail!(
                Setup,
                "{}: no layout was found whose capitals are {} steps apart and whose games are as \
                 long as the original's; try a smaller apart, or fewer locks and no symmetry",
                self.original[0].layout,
                self.space.layouts.apart
            ),
        }
    }

    /// Up to `count` designs that are allowed and new. The very first is the original.
    fn propose(&mut self, parents: &[Candidate], count: usize) -> Vec<Candidate> {
        let unplayed = Trial { tally: Tally::new(self.original[0].sides.len()), moves: 0.0 };
        let mut candidates = Vec::new();
        for attempt in 0..(count * 30).max(2_000) {
            let design = match self.rng.pick(parents) {
                Some(parent) => self.space.mutate(&parent.design, &mut self.rng),
                None if attempt == 0 => self.space.original.clone(),
                None => self.space.random_start(&mut self.rng),
            };
            if self.space.allows(&design) && self.seen.insert(design.canonical_hash()) {
                let trials = vec![unplayed.clone(); self.original.len()];
                candidates.push(Candidate { design, trials, score: 0.0 });
            }
            if candidates.len() == count {
                break;
            }
        }
        candidates
    }

    /// Successive halving: spends each tester's budget in stages of equal cost, after each of which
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

    /// Gives each candidate more games by tester, on a common seed that no other stage has.
    fn play(&mut self, candidates: &mut [Candidate], games: &[u64]) -> Result<()> {
        let designs: Vec<&Design> = candidates.iter().map(|candidate| &candidate.design).collect();
        let trials = self.trials.play(&designs, games, self.rng.word())?;
        let playing = (0..games.len()).filter(|&tester| games[tester] > 0);
        for (tester, trials) in playing.zip(trials.chunks(candidates.len())) {
            for (candidate, trial) in candidates.iter_mut().zip(trials) {
                candidate.trials[tester].tally.merge(&trial.tally)?;
                candidate.trials[tester].moves += trial.moves;
                self.spent[tester] += games[tester];
            }
        }
        candidates.iter_mut().for_each(|candidate| candidate.score = self.score(candidate));
        Ok(())
    }

    /// The worst measured gap plus the widest margin of error, which for one agent is its upper
    /// bound. The margin keeps a lucky candidate with few games behind a proven one. It is common
    /// to all agents, or the one with the fewest games would always count as the worst.
    ///
    /// A candidate whose games are too short or too often tied ranks last.
    fn score(&self, candidate: &Candidate) -> f64 {
        let mut gaps = Vec::new();
        for (Trial { tally, moves }, original) in candidate.trials.iter().zip(self.original) {
            if tally.games() == 0 {
                continue;
            }
            let is_short = *moves < MIN_LENGTH * original.mean_moves * tally.games() as f64;
            let is_drawn = tally.tie_rate() > original.tie_rate + MAX_EXTRA_TIES;
            if (is_short || is_drawn) && candidate.design != self.space.original {
                return f64::INFINITY;
            }
            let gap = tally.simultaneous_gap(Confidence::default());
            gaps.push((gap.high, gap.high - gap.value));
        }
        let widest = gaps.iter().map(|&(_, margin)| margin).fold(0.0, f64::max);
        gaps.iter().map(|&(high, margin)| high + (widest - margin)).fold(0.0, f64::max)
    }
}

/// The number of candidates that a generation's budgets can tell apart.
fn affordable(budgets: &[u64]) -> usize {
    let games = budgets.iter().copied().max().unwrap_or(0);
    (games / GAMES_PER_CANDIDATE).clamp(SURVIVORS as u64, MAX_CANDIDATES) as usize
}
