//! An estimate with its bounds, the error rate of bounds, and the bounds of a mean.

use distrs::{Normal, StudentsT};
use serde::{Deserialize, Serialize};

use crate::error::{Result, bail};

/// An estimate with its bounds, rounded to nine decimals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Interval {
    /// The estimate.
    pub value: f64,
    /// The lower bound.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
}

impl Interval {
    /// A share or a gap before any game.
    pub(crate) const UNKNOWN: Self = Self { value: 0.0, low: 0.0, high: 1.0 };

    /// Bounds are stretched to the estimate, where a correction has moved them past it.
    pub(super) fn new(value: f64, low: f64, high: f64) -> Self {
        Self { value: rounded(value), low: rounded(low.min(value)), high: rounded(high.max(value)) }
    }

    /// As [`Self::new`], for a figure that lies between 0 and 1.
    pub(super) fn fraction(value: f64, low: f64, high: f64) -> Self {
        Self::new(value.clamp(0.0, 1.0), low.max(0.0), high.min(1.0))
    }

    /// Wilson's bounds for a rate. They also hold for the mean of figures between 0 and 1.
    pub(crate) fn of_rate(sum: f64, count: u64, confidence: Confidence) -> Self {
        Sample::from_sums(count as f64, sum, sum).interval(0.0, 1.0, confidence)
    }

    /// The estimate as if it were exact.
    pub(crate) fn point(self) -> Self {
        Self::new(self.value, self.value, self.value)
    }

    /// The same estimate with its bounds moved outwards.
    pub(crate) fn widened(self, below: f64, above: f64) -> Self {
        Self::new(self.value, self.low - below, self.high + above)
    }

    /// As [`Self::widened`] on both sides, for a figure that lies between 0 and 1.
    pub(crate) fn widened_fraction(self, margin: f64) -> Self {
        Self::fraction(self.value, self.low - margin, self.high + margin)
    }

    /// Whether a figure lies within the bounds.
    pub fn contains(&self, figure: f64) -> bool {
        (self.low..=self.high).contains(&figure)
    }
}

/// A statistic as it is stored: nine decimals, and no negative zero.
pub(crate) fn rounded(figure: f64) -> f64 {
    // A damaged file may hold a figure that would overflow, and JSON has no infinity.
    if figure.abs() < 1e20 { (figure * 1e9).round() / 1e9 + 0.0 } else { figure }
}

/// The summary statistics of independent observations.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Sample {
    pub mean: f64,
    pub variance: f64,
    pub count: f64,
}

impl Sample {
    pub(super) fn from_sums(count: f64, sum: f64, squares: f64) -> Self {
        let mean = sum / count.max(1.0);
        Self { mean, variance: (squares / count.max(1.0) - mean * mean).max(0.0), count }
    }

    /// Bounds for the mean of observations that lie between `min` and `max`.
    ///
    /// This is Wilson's interval with a continuity correction. Observations inside the range, such
    /// as ties, vary less than wins and losses do, which raises the effective sample size `n`.
    /// Pseudo-counts keep the interval from having zero width when all observations are equal.
    pub(super) fn interval(self, min: f64, max: f64, confidence: Confidence) -> Interval {
        let range = max - min;
        if self.count == 0.0 || range <= 0.0 {
            return Interval::new(self.mean, min, max);
        }
        let p = ((self.mean - min) / range).clamp(0.0, 1.0);
        let z = confidence.z(self.count);
        let pseudo_counts = z * z * p.max(1.0 - p) * p.max(1.0 - p);
        let observed = self.count * self.variance / (range * range);
        let n =
            self.count * (self.count * p * (1.0 - p) + pseudo_counts) / (observed + pseudo_counts);
        let bound = |sign: f64| {
            let p = (p + sign * 0.5 / n).clamp(0.0, 1.0);
            let margin = z * (n * p * (1.0 - p) + z * z / 4.0).sqrt();
            min + range * ((n * p + z * z / 2.0 + sign * margin) / (n + z * z)).clamp(0.0, 1.0)
        };
        Interval::new(self.mean, bound(-1.0), bound(1.0))
    }
}

/// The scale of an anytime boundary for early verdicts. A boundary is tightest at about eight times
/// its scale.
const EARLY: f64 = 50.0;
/// The scale for close verdicts on a gap, which take 20,000 to 60,000 games. At 40,000 it is within
/// 1% of the best scale's width, and it is much tighter than that one at 10,000.
const LATE: f64 = 2_500.0;
/// The fraction of the error rate that games spend on the early boundary.
const EARLY_WEIGHT: f64 = 0.1;

/// The error rate of bounds. The default is 5%, for a number of games chosen beforehand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence {
    error: f64,
    anytime: bool,
    /// Whether the observations are an arena's deals, which are far fewer than a gap's games.
    counts_deals: bool,
}

impl Default for Confidence {
    fn default() -> Self {
        Self { error: 0.05, anytime: false, counts_deals: false }
    }
}

impl Confidence {
    /// Bounds that are wrong with this probability.
    ///
    /// # Errors
    /// If the rate is not above 0 and at most 0.5.
    pub fn with_error_rate(error: f64) -> Result<Self> {
        if !(error > 0.0 && error <= 0.5) {
            bail!(Setting, "an error rate must be above 0 and at most 0.5, not {error}");
        }
        Ok(Self { error, ..Self::default() })
    }

    /// Divides the error rate, so that this many statements hold all at once (Bonferroni).
    #[must_use]
    pub fn among(self, statements: usize) -> Self {
        Self { error: self.error / statements.max(1) as f64, ..self }
    }

    /// Whether bounds must hold at every number of games at once, so that one may stop at will.
    #[must_use]
    pub fn anytime(self, anytime: bool) -> Self {
        Self { anytime, ..self }
    }

    pub(super) fn for_deals(self) -> Self {
        Self { counts_deals: true, ..self }
    }

    /// Splits anytime bounds into a part for a sample that is fixed and a part for the games that
    /// grow within it. Other bounds have only the first.
    pub(super) fn split(self) -> (Self, Option<Self>) {
        let fixed = Self { error: self.error * 0.8, anytime: false, ..self };
        let growing = Self { error: self.error * 0.2, ..self };
        if self.anytime { (fixed, Some(growing)) } else { (self, None) }
    }

    /// Divides the error rate among all pairs of `count` things.
    pub(super) fn among_pairs(self, count: usize) -> Self {
        self.among(count.saturating_mul(count.saturating_sub(1)) / 2)
    }

    /// The critical value: the standard errors to either side of a mean of `count` observations.
    pub(super) fn z(self, count: f64) -> f64 {
        let error = self.error.max(1e-300);
        if !self.anytime {
            return rounded_up(-Normal::ppf(error / 2.0, 0.0, 1.0));
        }
        // Robbins' normal mixture boundary.
        let count = count.max(1.0);
        let boundary = |scale: f64, error: f64| {
            ((1.0 + scale / count) * (libm::log(1.0 + count / scale) - 2.0 * libm::log(error)))
                .sqrt()
        };
        if self.counts_deals {
            return boundary(EARLY, error);
        }
        // The two share the error rate, so both hold at once and the tighter one can be used.
        boundary(EARLY, error * EARLY_WEIGHT).min(boundary(LATE, error * (1.0 - EARLY_WEIGHT)))
    }

    /// As [`Self::z`], but from Student's t: the variance is estimated from so many clusters.
    pub(super) fn t(self, clusters: usize) -> f64 {
        let z = self.z(clusters as f64);
        let degrees = clusters.saturating_sub(1) as f64;
        if degrees == 0.0 {
            return f64::INFINITY;
        }
        // The library's quantile is reliable only so far into the tail.
        let tail = (libm::erfc(z / std::f64::consts::SQRT_2) / 2.0).max(1e-13);
        rounded_up(-StudentsT::ppf(tail, degrees)).max(z)
    }
}

/// A quantile to four decimal places, on the safe side.
fn rounded_up(quantile: f64) -> f64 {
    (quantile * 1e4).ceil() / 1e4
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_are_those_of_the_tables() {
        let usual = Confidence::default();
        assert_eq!(usual.z(100.0), 1.96);
        assert_eq!(usual.among_pairs(4).z(100.0), 2.6383);
        for (clusters, t) in [(2, 12.706), (10, 2.262), (101, 1.984), (100_000, 1.96)] {
            assert!((usual.t(clusters) - t).abs() < 2e-3, "{clusters}");
        }
        assert!(usual.t(1).is_infinite());
        assert!(usual.anytime(true).among_pairs(20_000).t(2) > 1e3);
    }

    #[test]
    fn students_quantile_falls_smoothly_to_the_normal_one() {
        for statements in [1, 10_000, 100_000_000] {
            let confidence = Confidence::default().among(statements);
            let t = |clusters| confidence.t(clusters);
            let all: Vec<f64> = (1..usize::BITS).map(|power| t(1 << power)).collect();
            assert!(all.is_sorted_by(|more, less| more >= less), "{all:?}");
            assert!((t(10_000) - t(10_001)).abs() < 1.1e-4);
            assert!((0.0..1.1e-4).contains(&(t(usize::MAX) - confidence.z(1.0))));
        }
    }
}
