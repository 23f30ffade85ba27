//! How often bounds may be wrong, and how many standard errors that takes.

use distrs::{Normal, StudentsT};

use crate::error::{Result, bail};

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
