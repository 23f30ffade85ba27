//! Generations of candidates, each narrowed by successive halving, and a final among their best.

use std::collections::BTreeSet;

use super::shape::Shape;
use super::space::SearchSpace;
use crate::error::{Result, bail};
use crate::experiment::FairnessResult;
use crate::rng::{Rng, fingerprint};
use crate::setup::Layout;
use crate::stats::{Confidence, Tally};

const GENERATIONS: u64 = 8;
/// The most candidates of a generation. With more games, each gets more of them.
const MAX_CANDIDATES: u64 = 1_000;
/// The fewest games before a candidate is dropped. They fix a gap to about 5 percentage points.
const MIN_GAMES: u64 = 400;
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

pub(super) struct BestLayout {
    pub layout: Layout,
    pub games: u64,
    pub candidates: usize,
}

struct Candidate {
    shape: Shape,
    tally: Tally,
    /// The moves of all its games.
    moves: f64,
    /// What it is ranked by, the smallest first.
    score: f64,
}

/// Plays layouts, given the games for each, a seed, and the games that the search has played so far.
type PlayLayouts<'a> = dyn Fn(&[Layout], u64, u64, u64) -> Result<Vec<FairnessResult>> + 'a;

pub(super) struct Search<'a> {
    pub play: &'a PlayLayouts<'a>,
    pub space: &'a SearchSpace,
    pub original: &'a FairnessResult,
    pub rng: Rng,
    /// The hashes of the layouts that have been proposed.
    pub seen: BTreeSet<u64>,
    /// The games played so far.
    pub games: u64,
}

impl Search<'_> {
    /// Searches with at most `budget` games.
    pub fn run(mut self, budget: u64) -> Result<BestLayout> {
        // The final gets a quarter of the games, since it must tell the smallest gaps apart.
        let each = budget / 4 * 3 / GENERATIONS;
        let mut best: Vec<Candidate> = Vec::new();
        for generation in 0..GENERATIONS {
            let count = (each / MIN_GAMES / 5).clamp(SURVIVORS as u64, MAX_CANDIDATES) as usize;
            let parents = if generation < 2 { &[] } else { &best[..PARENTS.min(best.len())] };
            let candidates = self.propose(parents, count);
            best.extend(self.halve(candidates, each, SURVIVORS)?);
            best.sort_by(|a, b| a.score.total_cmp(&b.score));
        }
        best.truncate(FINALISTS);
        // Where all the candidates were soon tried, no more games than this are of any use.
        let left = (budget - self.games).min(budget / 4);
        match self.halve(best, left, 1)?.first().filter(|winner| winner.score.is_finite()) {
            Some(winner) => {
                let (games, candidates) = (self.games, self.seen.len());
                Ok(BestLayout { layout: winner.shape.layout()?, games, candidates })
            }
            None => bail!(
                Setup,
                "{}: no layout was found whose capitals are {} steps apart and whose games are as \
                 long as the original's; try a smaller apart",
                self.original.layout,
                self.space.apart
            ),
        }
    }

    /// Up to `count` layouts that are allowed and new. The very first is the original.
    fn propose(&mut self, parents: &[Candidate], count: usize) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for attempt in 0..(count * 30).max(2_000) {
            let shape = match self.rng.pick(parents) {
                Some(parent) => self.space.mutate(&parent.shape, &mut self.rng),
                None if attempt == 0 => self.space.original.clone(),
                None => self.space.random_start(&mut self.rng),
            };
            if self.space.allows(&shape) && self.seen.insert(canonical_hash(&shape)) {
                let tally = Tally::new(self.original.sides.len());
                candidates.push(Candidate { shape, tally, moves: 0.0, score: 0.0 });
            }
            if candidates.len() == count {
                break;
            }
        }
        candidates
    }

    /// Successive halving: plays `games` in rounds of equal cost, after each of which the best third go on.
    fn halve(
        &mut self,
        mut candidates: Vec<Candidate>,
        games: u64,
        keep: usize,
    ) -> Result<Vec<Candidate>> {
        let third = |&count: &usize| Some(count.div_ceil(3)).filter(|&next| next > keep);
        let counts =
            std::iter::successors(Some(candidates.len()).filter(|&count| count > 0), third);
        let counts: Vec<usize> = counts.collect();
        for &count in &counts {
            candidates.truncate(count);
            self.play(&mut candidates, (games / counts.len() as u64 / count as u64).max(1))?;
            candidates.sort_by(|a, b| a.score.total_cmp(&b.score));
        }
        candidates.truncate(keep);
        Ok(candidates)
    }

    /// Gives each candidate more games, on a seed that no other round has.
    fn play(&mut self, candidates: &mut [Candidate], games: u64) -> Result<()> {
        let layouts =
            candidates.iter().map(|one| one.shape.layout()).collect::<Result<Vec<_>>>()?;
        let results = (self.play)(&layouts, games, self.rng.word(), self.games)?;
        for (candidate, result) in candidates.iter_mut().zip(results) {
            candidate.tally.merge(&result.tallies[0].sides.whole())?;
            candidate.moves += result.mean_moves * games as f64;
            candidate.score = self.score(candidate);
            self.games += games;
        }
        Ok(())
    }

    /// The gap's upper bound, which keeps a lucky candidate with few games behind a proven one.
    /// A candidate that is no game like the original ranks last.
    fn score(&self, candidate: &Candidate) -> f64 {
        let (tally, original) = (&candidate.tally, self.original);
        let is_short = candidate.moves < MIN_LENGTH * original.mean_moves * tally.games() as f64;
        let is_drawn = tally.tie_rate() > original.tie_rate + MAX_EXTRA_TIES;
        if (is_short || is_drawn) && candidate.shape != self.space.original {
            return f64::INFINITY;
        }
        tally.simultaneous_gap(Confidence::default()).high
    }
}

/// A hash that a layout shares with its rotations and mirror images.
fn canonical_hash(shape: &Shape) -> u64 {
    let Shape { cells, capitals } = shape.canonical();
    let numbers = cells.into_iter().chain(capitals).flat_map(|(row, column)| [row, column]);
    fingerprint(numbers.flat_map(i32::to_le_bytes))
}
