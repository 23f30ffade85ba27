//! Generations of candidates, each thinned by successive halving, and a final among their best.

use std::collections::BTreeSet;

use super::Balance;
use super::shape::Shape;
use super::space::Space;
use crate::error::{Result, bail};
use crate::experiment::FairnessResult;
use crate::rng::{Rng, fingerprint};
use crate::setup::Layout;
use crate::stats::{Confidence, Tally};

const GENERATIONS: u64 = 8;
/// The most candidates of a generation. With more games, each gets more of them.
const WIDEST: u64 = 1_000;
/// The fewest games by which a candidate is dropped. They show a gap to within about 5 points.
const FIRST_GAMES: u64 = 400;
/// The candidates that outlive a generation.
const SURVIVORS: usize = 4;
/// The best so far, from which a generation descends.
const PARENTS: usize = 6;
/// The candidates in the final.
const FINALISTS: usize = 12;
/// The least length of a candidate's games, as a part of the original's.
const LENGTH: f64 = 0.8;
/// The most by which its tie rate may exceed the original's.
const TIES: f64 = 0.05;

pub(super) struct Found {
    pub layout: Layout,
    pub games: u64,
    pub candidates: usize,
}

struct Candidate {
    shape: Shape,
    tally: Tally,
    moves: f64,
    /// What it is ranked by, the smallest first.
    score: f64,
}

pub(super) struct Search<'a> {
    balance: &'a Balance,
    space: &'a Space,
    original: &'a FairnessResult,
    rng: Rng,
    seen: BTreeSet<u64>,
    games: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        balance: &'a Balance,
        space: &'a Space,
        original: &'a FairnessResult,
    ) -> Self {
        Self {
            balance,
            space,
            original,
            rng: Rng::new(balance.seed),
            seen: BTreeSet::new(),
            games: 0,
        }
    }

    pub(super) fn run(mut self) -> Result<Found> {
        // The final gets a quarter of the games, since it must tell the smallest gaps apart.
        let each = self.balance.games / 4 * 3 / GENERATIONS;
        let mut best: Vec<Candidate> = Vec::new();
        for generation in 0..GENERATIONS {
            let count = (each / FIRST_GAMES / 5).clamp(SURVIVORS as u64, WIDEST) as usize;
            let parents = if generation < 2 { &[] } else { &best[..PARENTS.min(best.len())] };
            let field = self.propose(parents, count);
            best.extend(self.thin(field, each, SURVIVORS)?);
            best.sort_by(|a, b| a.score.total_cmp(&b.score));
        }
        best.truncate(FINALISTS);
        // Where all the candidates were soon tried, no more games than this are of any use.
        let left = (self.balance.games - self.games).min(self.balance.games / 4);
        match self.thin(best, left, 1)?.first().filter(|winner| winner.score.is_finite()) {
            Some(winner) => {
                let (games, candidates) = (self.games, self.seen.len());
                Ok(Found { layout: winner.shape.layout()?, games, candidates })
            }
            None => bail!(
                Setup,
                "{}: no layout was found whose capitals are {} steps apart and whose games are as \
                 long as the original's; try a smaller apart",
                self.balance.layout.name(),
                self.space.apart
            ),
        }
    }

    /// Up to `count` layouts that are allowed and new. The very first is the original.
    fn propose(&mut self, parents: &[Candidate], count: usize) -> Vec<Candidate> {
        let mut field = Vec::new();
        for attempt in 0..(count * 30).max(2_000) {
            let shape = match self.rng.pick(parents) {
                Some(parent) => self.space.near(&parent.shape, &mut self.rng),
                None if attempt == 0 => self.space.original.clone(),
                None => self.space.opening(&mut self.rng),
            };
            if self.space.allows(&shape) && self.seen.insert(mark(&shape)) {
                let tally = Tally::new(self.original.sides.len());
                field.push(Candidate { shape, tally, moves: 0.0, score: 0.0 });
            }
            if field.len() == count {
                break;
            }
        }
        field
    }

    /// Plays `games` in rounds of equal cost, after each of which the best third go on.
    fn thin(
        &mut self,
        mut field: Vec<Candidate>,
        games: u64,
        keep: usize,
    ) -> Result<Vec<Candidate>> {
        let third = |&count: &usize| Some(count.div_ceil(3)).filter(|&next| next > keep);
        let counts = std::iter::successors(Some(field.len()).filter(|&count| count > 0), third);
        let counts: Vec<usize> = counts.collect();
        for &count in &counts {
            field.truncate(count);
            self.play(&mut field, (games / counts.len() as u64 / count as u64).max(1))?;
            field.sort_by(|a, b| a.score.total_cmp(&b.score));
        }
        field.truncate(keep);
        Ok(field)
    }

    /// Gives each candidate more games, on a seed that no other round has.
    fn play(&mut self, field: &mut [Candidate], games: u64) -> Result<()> {
        let layouts = field.iter().map(|one| one.shape.layout()).collect::<Result<Vec<_>>>()?;
        let done = self.balance.confirm + self.games;
        let results = self.balance.play(layouts, games, self.rng.word(), done)?;
        for (candidate, result) in field.iter_mut().zip(results) {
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
        let is_short = candidate.moves < LENGTH * original.mean_moves * tally.games() as f64;
        let is_drawn = tally.tie_rate() > original.tie_rate + TIES;
        if (is_short || is_drawn) && candidate.shape != self.space.original {
            return f64::INFINITY;
        }
        tally.gap(Confidence::default()).high
    }
}

/// Tells layouts apart, but not their mirror images.
fn mark(shape: &Shape) -> u64 {
    let Shape { cells, capitals } = shape.canonical();
    let numbers = cells.into_iter().chain(capitals).flat_map(|(row, column)| [row, column]);
    fingerprint(numbers.flat_map(i32::to_le_bytes))
}
