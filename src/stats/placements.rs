//! Statistics over a sample of placements, each with games of its own.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::gap::{distinct, over_pairs};
use super::{Confidence, Interval, Tally};
use crate::error::{Error, Result, bail};

/// The games of one placement in two independent halves, such as the even and the odd games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[Tally; 2]")]
pub struct Halves(pub(crate) [Tally; 2]);

impl TryFrom<[Tally; 2]> for Halves {
    type Error = Error;

    fn try_from(halves: [Tally; 2]) -> Result<Self> {
        let [even, odd] = &halves;
        if even.sides() != odd.sides() || even.games().checked_add(odd.games()).is_none() {
            bail!(Syntax, "the two halves of a tally do not belong together");
        }
        Ok(Self(halves))
    }
}

impl Halves {
    pub(crate) fn new(sides: usize) -> Self {
        Self([Tally::new(sides), Tally::new(sides)])
    }

    /// Both halves together.
    pub fn whole(&self) -> Tally {
        let [mut whole, odd] = self.0.clone();
        whole.merge(&odd).expect("halves are checked when they are made");
        whole
    }

    pub(crate) fn games(&self) -> u64 {
        self.0[0].games().saturating_add(self.0[1].games())
    }

    pub(crate) fn sides(&self) -> usize {
        self.0[0].sides()
    }

    pub(crate) fn merge(&mut self, other: &Self) -> Result<()> {
        if self.games().checked_add(other.games()).is_none() {
            bail!(Limit, "there are too many games to count");
        }
        self.0.iter_mut().zip(&other.0).try_for_each(|(half, more)| half.merge(more))
    }

    /// The lead in one half of the other half's best side over its worst, taken both ways.
    /// Selection bias cannot raise it, so on average it is at most the true gap.
    fn cross_fitted_gap(&self) -> f64 {
        let [even, odd] = [means(&self.0[0]), means(&self.0[1])];
        let lead = |chosen: &[f64], measured: &[f64]| {
            let by_share = |&a: &usize, &b: &usize| chosen[a].total_cmp(&chosen[b]);
            let sides = 0..chosen.len();
            let ends = sides.clone().max_by(by_share).zip(sides.min_by(by_share));
            ends.map_or(0.0, |(best, worst)| measured[best] - measured[worst])
        };
        (lead(&even, &odd) + lead(&odd, &even)) / 2.0
    }
}

/// The mean of the placements' gaps.
///
/// The bounds allow for the sampling of placements. Noise widens a measured gap, so the value and
/// the upper bound err on the high side, and the lower bound comes from gaps measured across halves.
pub fn mean_gap(placements: &[Halves], confidence: Confidence) -> Interval {
    let played: Vec<&Halves> = placements.iter().filter(|halves| halves.games() > 0).collect();
    let gap = |whole: &Tally| {
        let means = means(whole);
        means.iter().copied().fold(0.0, f64::max) - means.iter().copied().fold(1.0, f64::min)
    };
    let wholes: Vec<Tally> = played.iter().map(|halves| halves.whole()).collect();
    let estimator = ClusteredMean::new(&wholes, confidence);
    let measured = estimator.mean(wholes.iter().map(gap));
    let cross_fitted = estimator.mean(played.iter().map(|halves| halves.cross_fitted_gap()));
    Interval::fraction(measured.value, cross_fitted.low, measured.high)
}

/// Each side's mean share over placements, with intervals clustered by placement.
///
/// Where placements differ in their number of sides, a side that is absent has no share.
pub fn pooled_shares(placements: &[Tally], confidence: Confidence) -> Vec<Interval> {
    let (estimator, shares) =
        (ClusteredMean::new(placements, confidence), by_placement(placements));
    let pooled = |side: usize| {
        let mean = estimator.mean(shares.iter().map(|row| row.get(side).copied().unwrap_or(0.0)));
        Interval::fraction(mean.value, mean.low, mean.high)
    };
    (0..placements.iter().map(Tally::sides).max().unwrap_or(0)).map(pooled).collect()
}

/// The gap between the [`pooled_shares`] of the sides that every placement has.
pub fn pooled_gap(placements: &[Tally], confidence: Confidence) -> Interval {
    let shares = by_placement(placements);
    let Some(sides) = shares.iter().map(Vec::len).min() else { return Interval::UNKNOWN };
    // As in a single gap, only the lower bound needs a correction for the number of pairs.
    let lower = ClusteredMean::new(placements, confidence.among_pairs(sides));
    let upper = ClusteredMean::new(placements, confidence);
    let column = |side: usize| {
        let column: Vec<f64> = shares.iter().map(|row| row[side]).collect();
        (column.iter().sum::<f64>() / column.len() as f64, column)
    };
    let mut ranked: Vec<(f64, Vec<f64>)> = (0..sides).map(column).collect();
    ranked.sort_by(|a, b| b.partial_cmp(a).unwrap_or(Ordering::Equal));
    let (means, columns): (Vec<f64>, Vec<Vec<f64>>) = distinct(&ranked).into_iter().unzip();
    over_pairs(&means, 1.0, |ahead, behind| {
        let leads = columns[ahead].iter().zip(&columns[behind]).map(|(a, b)| a - b);
        (lower.mean(leads.clone()).low, upper.mean(leads).high)
    })
}

fn means(tally: &Tally) -> Vec<f64> {
    tally.samples().iter().map(|side| side.mean).collect()
}

fn by_placement(placements: &[Tally]) -> Vec<Vec<f64>> {
    placements.iter().filter(|tally| tally.games() > 0).map(means).collect()
}

/// Estimates a mean from one figure for each placement played.
struct ClusteredMean {
    t: f64,
    games: f64,
    /// In an anytime interval, the margin for the noise of the games within the placements.
    noise: f64,
}

impl ClusteredMean {
    /// The sample of placements is drawn once, so only the noise within them needs an anytime bound.
    fn new(placements: &[Tally], confidence: Confidence) -> Self {
        let shares = by_placement(placements);
        let games: f64 = placements.iter().map(|tally| tally.games() as f64).sum();
        // In one game, a share or a lead has a variance of at most twice the largest share.
        let variance =
            |shares: &Vec<f64>| (2.0 * shares.iter().copied().fold(0.0, f64::max)).min(1.0);
        let variance = shares.iter().map(variance).sum::<f64>() / shares.len().max(1) as f64;
        let (sample, within) = confidence.split();
        let noise = within.map_or(0.0, |within| within.z(games) * (variance / games).sqrt());
        Self { t: sample.t(shares.len()), games, noise }
    }

    /// A Student t interval with Johnson's correction for skew.
    fn mean(&self, figures: impl ExactSizeIterator<Item = f64> + Clone) -> Interval {
        let count = figures.len() as f64;
        let value = figures.clone().sum::<f64>() / count.max(1.0);
        if count < 2.0 {
            return Interval { value, low: -1.0, high: 1.0 };
        }
        let (squares, cubes) = figures
            .map(|figure| figure - value)
            .fold((0.0, 0.0), |(squares, cubes), d| (squares + d * d, cubes + d * d * d));
        // A floor on the error keeps the interval from having zero width.
        let floor = self.t / self.games;
        let margin = self.t * (squares / (count - 1.0) / count + floor * floor).sqrt() + self.noise;
        let skew = if squares > 0.0 { cubes / squares / count } else { 0.0 };
        let stretch = skew * (2.0 * self.t * self.t + 1.0) / 6.0;
        let (low, high) = (value - margin + stretch.min(0.0), value + margin + stretch.max(0.0));
        Interval { value, low, high }
    }
}
