//! An estimate with its bounds, and the bounds of a mean.

use serde::{Deserialize, Serialize};

use super::Confidence;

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

    /// The estimate as if it were exact.
    pub(crate) fn point(self) -> Self {
        Self::new(self.value, self.value, self.value)
    }

    /// The same estimate with its bounds moved outwards.
    pub(crate) fn widened(self, below: f64, above: f64) -> Self {
        Self::new(self.value, self.low - below, self.high + above)
    }

    /// Likewise on both sides, for a figure that lies between 0 and 1.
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
