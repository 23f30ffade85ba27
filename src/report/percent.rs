//! Shares and gaps in percent. Bounds are rounded outwards, so they never claim more than is known.

use crate::stats::Interval;

/// The decimals of a table's percentages.
#[derive(Clone, Copy)]
pub(super) struct Percent(usize);

impl Percent {
    /// One decimal, or two if these intervals are too narrow for one.
    pub(super) fn suiting(intervals: impl IntoIterator<Item = Interval>) -> Self {
        let widest = intervals.into_iter().map(|each| each.high - each.low).fold(0.0, f64::max);
        Self(if widest < 0.002 { 2 } else { 1 })
    }

    /// Decimals that also suit the shares of so many sides.
    pub(super) fn among(self, sides: usize) -> Self {
        Self(self.0.max(sides.max(1).ilog10() as usize + usize::from(sides > 20)))
    }

    /// `27.3`.
    pub(super) fn value(self, fraction: f64) -> String {
        self.rounded(fraction, f64::round)
    }

    /// `27.3 ±0.3`, with the longer arm of the interval.
    pub(super) fn margin(self, Interval { value, low, high }: Interval) -> String {
        format!("{} ±{}", self.value(value), self.up((value - low).max(high - value)))
    }

    /// `4.5 to 5.7`.
    pub(super) fn bounds(self, interval: Interval) -> String {
        format!("{} to {}", self.rounded(interval.low + DUST, f64::floor), self.up(interval.high))
    }

    /// An upper bound.
    pub(super) fn up(self, fraction: f64) -> String {
        self.rounded(fraction - DUST, f64::ceil)
    }

    fn rounded(self, fraction: f64, round: fn(f64) -> f64) -> String {
        let scale = 10u64.pow(self.0 as u32) as f64;
        // Adding zero turns a negative zero into a plain one.
        format!("{:.*}", self.0, round(fraction * 100.0 * scale) / scale + 0.0)
    }
}

/// Far below the nine decimals of a stored figure, and far above the error of its binary form.
const DUST: f64 = 1e-12;

/// A tolerance: `2 points`, `0.133 points`.
pub(super) fn points(fraction: f64) -> String {
    let rounded: f64 = format!("{:.2e}", fraction * 100.0).parse().unwrap_or(0.0);
    format!("{rounded} point{}", if rounded == 1.0 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_are_rounded_outwards_and_exact_ones_stay() {
        let shown = |value, low, high| {
            let interval = Interval { value, low, high };
            format!("{} / {}", Percent(1).bounds(interval), Percent(1).margin(interval))
        };
        assert_eq!(shown(0.02, 0.0199, 0.0201), "1.9 to 2.1 / 2.0 ±0.1");
        assert_eq!(shown(0.0, 0.0, 0.07), "0.0 to 7.0 / 0.0 ±7.0");
        assert_eq!([points(0.02), points(0.08 / 60.0)], ["2 points", "0.133 points"]);
    }
}
