//! The gap between the best and the worst side, and the verdict on it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::interval::Sample;
use super::{Confidence, Interval, Tally, rounded};
use crate::error::{Result, bail};
use crate::{limits, text};

/// Whether a gap is within a tolerance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The gap's upper bound is at most the tolerance.
    Fair,
    /// The gap's lower bound exceeds the tolerance.
    Unfair,
    /// The tolerance lies between the bounds.
    Inconclusive,
}

impl Verdict {
    /// The verdict on a gap.
    pub fn of(gap: Interval, tolerance: f64) -> Self {
        if gap.high <= tolerance {
            Self::Fair
        } else if gap.low > tolerance {
            Self::Unfair
        } else {
            Self::Inconclusive
        }
    }

    /// Ranks verdicts from the best to the worst.
    pub(crate) fn severity(self) -> u8 {
        match self {
            Self::Fair => 0,
            Self::Inconclusive => 1,
            Self::Unfair => 2,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// 0.02, or with more than four sides 0.08 divided by their number.
pub fn default_tolerance(sides: usize) -> f64 {
    rounded(0.08 / sides.max(4) as f64)
}

/// Reads a tolerance such as `0.02` or `2%`.
///
/// # Errors
/// `Syntax` if it is no fraction, or is a bare number from 0.5 up, which may mean percentage points.
pub fn parse_tolerance(written: &str) -> Result<f64> {
    let tolerance = text::fraction(written)?;
    if tolerance >= 0.5 && !written.contains('%') {
        bail!(
            Syntax,
            "{tolerance} is ambiguous: write {tolerance}% for percentage points, or a fraction \
             such as 0.02"
        );
    }
    Ok(tolerance)
}

/// With a few wins a side the measured gap is mostly noise, and no guide to the games needed.
pub(crate) fn is_noise(games: u64, sides: usize) -> bool {
    games < 100 * sides as u64
}

impl Tally {
    /// The largest share less the smallest. The bounds allow for the choice of the two sides.
    pub fn gap(&self, confidence: Confidence) -> Interval {
        self.gap_after(self.games(), confidence)
    }

    /// The gap's bounds, if these shares came from so many games.
    ///
    /// The lower bound is wrong if that of any pair is, so the pairs share its error rate. The upper
    /// bound is wrong only if that of the one widest pair is, so it needs no correction: this is an
    /// intersection-union test.
    fn gap_after(&self, games: u64, confidence: Confidence) -> Interval {
        let low = self.widest_lead(games as f64, confidence.among_pairs(self.sides())).low;
        Interval { low, ..self.widest_lead(games as f64, confidence) }
    }

    /// As [`Self::gap`], with an upper bound that also holds for every pair of sides at once.
    pub(crate) fn simultaneous_gap(&self, confidence: Confidence) -> Interval {
        self.widest_lead(self.games() as f64, confidence.among_pairs(self.sides()))
    }

    /// The largest lower and upper bounds of any side's lead over another, each at `confidence`.
    fn widest_lead(&self, games: f64, confidence: Confidence) -> Interval {
        if games == 0.0 {
            return Interval::UNKNOWN;
        }
        let mut ranked = self.samples();
        ranked.sort_by(|a, b| b.mean.total_cmp(&a.mean).then(b.variance.total_cmp(&a.variance)));
        let (ranked, z) = (distinct(&ranked), confidence.z(games));
        // Agresti-Coull: add z² pseudo-games, half of them won by each side of the pair.
        let (pseudo_games, all) = (z * z, games + z * z);
        // The half-width of a lead's interval, given its mean square.
        let margin = |square: f64, lead: f64| {
            let variance = (games * square + pseudo_games) / all - lead * lead;
            z * (variance.max(0.0) / all).sqrt() + 1.0 / all
        };
        let square = |side: &Sample| side.variance + side.mean * side.mean;
        let max_margin = margin(2.0 * ranked.iter().map(square).fold(0.0, f64::max), 0.0);
        let means: Vec<f64> = ranked.iter().map(|side| side.mean).collect();
        over_pairs(&means, max_margin, |ahead, behind| {
            let (ahead, behind) = (&ranked[ahead], &ranked[behind]);
            let lead = ahead.mean - behind.mean;
            // Who tied with whom is not counted. Both of these bound the lead's mean square.
            let spread = ahead.variance.sqrt() + behind.variance.sqrt();
            let square = (square(ahead) + square(behind)).min(spread * spread + lead * lead);
            let lead = lead * games / all;
            (lead - margin(square, lead), lead + margin(square, lead))
        })
    }

    /// About how many games in all would give a verdict, if the shares stayed as they are.
    ///
    /// `None` if there are no games, or if the gap is too near the tolerance for any run.
    pub fn games_to_settle(&self, tolerance: f64, confidence: Confidence) -> Option<u64> {
        let games = self.games();
        // An estimate deserves two digits at most.
        let two_digits = (0..15).flat_map(|power| (10..100).map(move |n| n * 10u64.pow(power)));
        let sizes: Vec<u64> = two_digits.filter(|n| (games..=limits::GAMES).contains(n)).collect();
        let is_inconclusive = |&games: &u64| {
            Verdict::of(self.gap_after(games, confidence), tolerance) == Verdict::Inconclusive
        };
        sizes.get(sizes.partition_point(is_inconclusive)).copied().filter(|_| games > 0)
    }
}

/// Keeps two of each run of sides with equal figures, since the others add no new pair. On a large
/// map that is nearly all of them.
pub(super) fn distinct<T: Clone + PartialEq>(ranked: &[T]) -> Vec<T> {
    ranked.chunk_by(|a, b| a == b).flat_map(|equal| equal.iter().take(2)).cloned().collect()
}

/// The gap among `means`, best first, from the bounds of each side's lead over a later one.
///
/// No upper bound may be more than `max_margin` above its lead, nor a lower bound above it at all.
/// That lets most pairs be skipped.
pub(super) fn over_pairs(
    means: &[f64],
    max_margin: f64,
    bounds: impl Fn(usize, usize) -> (f64, f64),
) -> Interval {
    let (mut low, mut high) = (0.0, 0.0);
    for ahead in 0..means.len() {
        for behind in (ahead + 1..means.len()).rev() {
            let lead = means[ahead] - means[behind];
            if lead <= low && lead + max_margin <= high {
                break;
            }
            let pair = bounds(ahead, behind);
            (low, high) = (pair.0.max(low), pair.1.max(high));
        }
    }
    let gap = means.first().zip(means.last()).map_or(0.0, |(best, worst)| best - worst);
    Interval::fraction(gap, low, high)
}
