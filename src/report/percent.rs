//! Shares and gaps in percent. Bounds are rounded outwards, so they never claim more than is known.

use super::words::fixed;
use crate::stats::Interval;

/// Formats shares and gaps in percent, with as many decimals as their precision deserves.
#[derive(Clone, Copy, Debug)]
pub struct Percent(usize);

impl Percent {
    /// One decimal, or two if these intervals are too narrow for one.
    pub fn for_intervals(intervals: impl IntoIterator<Item = Interval>) -> Self {
        let widest = intervals.into_iter().map(|each| each.high - each.low).fold(0.0, f64::max);
        Self(if widest < 0.002 { 2 } else { 1 })
    }

    /// More decimals if many sides make each share small.
    pub fn for_sides(self, sides: usize) -> Self {
        Self(self.0.max(sides.max(1).ilog10() as usize + usize::from(sides > 20)))
    }

    /// `27.3`.
    pub fn value(self, fraction: f64) -> String {
        fixed(fraction * 100.0, self.0)
    }

    /// `27.3 ±0.3`, with the longer arm of the interval. An arm of over 50 would reach far outside 0
    /// to 100, so the bounds take its place: `0.0 (0–100)`.
    pub(super) fn margin(self, Interval { value, low, high }: Interval) -> String {
        let arm = (value - low).max(high - value);
        if arm > 0.5 {
            let (low, high) =
                (Self(0).rounded(low + EPSILON, f64::floor), Self(0).upper_bound(high));
            return format!("{} ({low}–{high})", self.value(value));
        }
        format!("{} ±{}", self.value(value), self.upper_bound(arm))
    }

    /// `4.5 to 5.7`.
    pub fn bounds(self, interval: Interval) -> String {
        format!(
            "{} to {}",
            self.rounded(interval.low + EPSILON, f64::floor),
            self.upper_bound(interval.high)
        )
    }

    /// `5.1 (4.5 to 5.7)`.
    pub(super) fn with_bounds(self, interval: Interval) -> String {
        format!("{} ({})", self.value(interval.value), self.bounds(interval))
    }

    /// A count in a form such as [`Self::margin`], so that its bounds are rounded outwards too.
    pub(super) fn count(at: Interval, write: fn(Self, Interval) -> String) -> String {
        let at = Interval { value: at.value / 100.0, low: at.low / 100.0, high: at.high / 100.0 };
        write(Self::for_intervals([at]), at)
    }

    /// `4.5 to 5.7` for the least and the most of some estimates, or `4.5` if those look the same.
    pub(super) fn range(self, fractions: impl Iterator<Item = f64> + Clone) -> String {
        let ends = [f64::min, f64::max].map(|end| fractions.clone().reduce(end).unwrap_or(0.0));
        let [least, most] = ends.map(|end| self.value(end));
        if least == most { least } else { format!("{least} to {most}") }
    }

    fn upper_bound(self, fraction: f64) -> String {
        self.rounded(fraction - EPSILON, f64::ceil)
    }

    fn rounded(self, fraction: f64, round: fn(f64) -> f64) -> String {
        let scale = 10u64.pow(self.0 as u32) as f64;
        fixed(round(fraction * 100.0 * scale) / scale, self.0)
    }
}

/// Keeps an exact bound from being rounded outwards. It is far below the nine decimals of a stored
/// figure, and far above floating-point error.
const EPSILON: f64 = 1e-12;

/// A tolerance, to three digits: `2 percentage points`, `0.133 percentage points`.
pub(super) fn percentage_points(fraction: f64) -> String {
    let rounded: f64 = format!("{:.2e}", fraction * 100.0).parse().unwrap_or(0.0);
    format!("{rounded} percentage point{}", if rounded == 1.0 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::svg::plot::{Intervals, Row, Unit, percent};

    #[test]
    fn a_plot_a_table_and_a_sentence_round_every_tie_up() {
        for tenths in 20..1000 {
            let value = f64::from(2 * tenths + 1) / 2000.0;
            let up = format!("{}.{}", (tenths + 1) / 10, (tenths + 1) % 10);
            let at = Interval { value, low: 0.0, high: 1.0 };
            let rows = &[Row::gap("", at, crate::stats::Verdict::Fair)];
            let (unit, band, line) = (Unit::Points, None, None);
            let plot = Intervals { title: "", about: "", unit, rows, band, line }.draw();
            assert!(plot.contains(&format!(">{up}<")), "{value}");
            assert_eq!(Percent(1).value(value), up);
            assert_eq!(percent(value), format!("{up}%"));
            let count = Interval { value: f64::from(2 * tenths + 1) / 20.0, high: 100.0, ..at };
            assert!(Percent::count(count, Percent::with_bounds).starts_with(&up));
        }
    }

    #[test]
    fn bounds_are_rounded_outwards_and_exact_ones_stay() {
        let shown = |value, low, high| {
            let interval = Interval { value, low, high };
            format!("{} / {}", Percent(1).bounds(interval), Percent(1).margin(interval))
        };
        assert_eq!(shown(0.02, 0.0199, 0.0201), "1.9 to 2.1 / 2.0 ±0.1");
        assert_eq!(shown(0.0, 0.0, 0.07), "0.0 to 7.0 / 0.0 ±7.0");
        assert_eq!(shown(0.0, 0.0, 1.0), "0.0 to 100.0 / 0.0 (0–100)");
        assert_eq!(percentage_points(0.08 / 60.0), "0.133 percentage points");
    }
}
