//! How figures are written. Bounds are rounded outwards, so they never claim more than is known.

use super::words::fixed;
use crate::stats::Interval;

/// What a figure measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    /// A fraction, shown in percent.
    Percent,
    /// A difference of fractions, shown in percentage points.
    Points,
    /// A count or a rating, shown unchanged.
    Plain,
}

impl Unit {
    fn factor(self) -> f64 {
        if self == Self::Plain { 1.0 } else { 100.0 }
    }

    pub(super) fn suffix(self) -> &'static str {
        if self == Self::Percent { "%" } else { "" }
    }

    /// A figure for a plot, with a true minus sign.
    pub(super) fn format(self, value: f64, decimals: usize) -> String {
        fixed(value * self.factor(), decimals).replace('-', "−") + self.suffix()
    }

    /// A tick of an axis, without trailing zeros.
    pub(super) fn format_tick(self, value: f64) -> String {
        let padded = self.format(value, 5);
        padded.trim_end_matches(['%', '0']).trim_end_matches('.').to_owned() + self.suffix()
    }
}

/// Formats shares and gaps in percent, with as many decimals as their precision deserves.
#[derive(Clone, Copy, Debug)]
pub struct Percent {
    decimals: usize,
    /// 100, or 1 for figures that are [plain](Unit::Plain).
    factor: f64,
}

impl Percent {
    /// One decimal, or two if these intervals are too narrow for one.
    pub fn for_intervals(intervals: impl IntoIterator<Item = Interval>) -> Self {
        Self::in_unit(Unit::Percent, intervals)
    }

    /// As [`Self::for_intervals`], for figures of any unit.
    pub(super) fn in_unit(unit: Unit, intervals: impl IntoIterator<Item = Interval>) -> Self {
        let widest = intervals.into_iter().map(|each| each.high - each.low).fold(0.0, f64::max);
        Self { decimals: if widest * unit.factor() < 0.2 { 2 } else { 1 }, factor: unit.factor() }
    }

    /// More decimals if many sides make each share small.
    pub fn for_sides(self, sides: usize) -> Self {
        let needed = sides.max(1).ilog10() as usize + usize::from(sides > 20);
        Self { decimals: self.decimals.max(needed), ..self }
    }

    /// `27.3`.
    pub fn value(self, fraction: f64) -> String {
        fixed(fraction * self.factor, self.decimals)
    }

    /// `27.3 ±0.3`, with the longer arm of the interval. An arm of over 50 would reach far outside 0
    /// to 100, so the bounds take its place: `0.0 (0–100)`.
    pub(super) fn margin(self, Interval { value, low, high }: Interval) -> String {
        let (arm, whole) = ((value - low).max(high - value), Self { decimals: 0, ..self });
        match arm * self.factor > 50.0 {
            true => format!("{} ({}–{})", self.value(value), whole.down(low), whole.up(high)),
            false => format!("{} ±{}", self.value(value), self.up(arm)),
        }
    }

    /// `4.5 to 5.7`.
    pub fn bounds(self, interval: Interval) -> String {
        format!("{} to {}", self.down(interval.low), self.up(interval.high))
    }

    /// `5.1 (4.5 to 5.7)`.
    pub(super) fn with_bounds(self, interval: Interval) -> String {
        format!("{} ({})", self.value(interval.value), self.bounds(interval))
    }

    /// `4.5 to 5.7` for the least and the most of some estimates, or `4.5` if those look the same.
    pub(super) fn range(self, fractions: impl Iterator<Item = f64> + Clone) -> String {
        let ends = [f64::min, f64::max].map(|end| fractions.clone().reduce(end).unwrap_or(0.0));
        let [least, most] = ends.map(|end| self.value(end));
        if least == most { least } else { format!("{least} to {most}") }
    }

    fn down(self, bound: f64) -> String {
        self.rounded(bound + EPSILON, f64::floor)
    }

    fn up(self, bound: f64) -> String {
        self.rounded(bound - EPSILON, f64::ceil)
    }

    fn rounded(self, fraction: f64, round: fn(f64) -> f64) -> String {
        let scale = 10u64.pow(self.decimals as u32) as f64;
        fixed(round(fraction * self.factor * scale) / scale, self.decimals)
    }
}

/// Keeps an exact bound from being rounded outwards. It is far below the nine decimals of a stored
/// figure, and far above floating-point error.
const EPSILON: f64 = 1e-12;

/// A share to about three significant digits: `25.0%`, `1.72%`.
pub(super) fn percent(share: f64) -> String {
    Unit::Percent.format(share, if share > 0.0 && share < 0.02 { 2 } else { 1 })
}

/// `the gap is 5.1 (4.5 to 5.7) percentage points`, for a gap among so many sides.
pub(super) fn gap_clause(gap: Interval, sides: usize) -> String {
    let percent = Percent::for_intervals([gap]).for_sides(sides);
    format!("the gap is {} percentage points", percent.with_bounds(gap))
}

/// A tolerance, to three digits: `2 percentage points`, `0.133 percentage points`.
pub(super) fn percentage_points(fraction: f64) -> String {
    let rounded: f64 = format!("{:.2e}", fraction * 100.0).parse().unwrap_or(0.0);
    format!("{rounded} percentage point{}", if rounded == 1.0 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::svg::plot::{Row, gaps};

    const TENTHS: Percent = Percent { decimals: 1, factor: 100.0 };

    #[test]
    fn a_plot_a_table_and_a_sentence_round_every_tie_up() {
        for tenths in 20..1000 {
            let value = f64::from(2 * tenths + 1) / 2000.0;
            let up = format!("{}.{}", (tenths + 1) / 10, (tenths + 1) % 10);
            let at = Interval { value, low: 0.0, high: 1.0 };
            let plot = gaps("", &[Row::gap("", at, crate::stats::Verdict::Fair)], 0.02);
            assert!(plot.contains(&format!(">{up}<")), "{value}");
            assert_eq!(TENTHS.value(value), up);
            assert_eq!(percent(value), format!("{up}%"));
            let count = Interval { value: f64::from(2 * tenths + 1) / 20.0, high: 100.0, ..at };
            assert_eq!(Percent::in_unit(Unit::Plain, [count]).value(count.value), up);
        }
    }

    #[test]
    fn bounds_are_rounded_outwards_and_exact_ones_stay() {
        let shown = |value, low, high| {
            let interval = Interval { value, low, high };
            format!("{} / {}", TENTHS.bounds(interval), TENTHS.margin(interval))
        };
        assert_eq!(shown(0.02, 0.0199, 0.0201), "1.9 to 2.1 / 2.0 ±0.1");
        assert_eq!(shown(0.0, 0.0, 0.07), "0.0 to 7.0 / 0.0 ±7.0");
        assert_eq!(shown(0.0, 0.0, 1.0), "0.0 to 100.0 / 0.0 (0–100)");
        assert_eq!(percentage_points(0.08 / 60.0), "0.133 percentage points");
    }

    #[test]
    fn numbers_have_no_negative_zero_and_ticks_no_trailing_zeros() {
        assert_eq!(Unit::Points.format(-0.0001, 1), "0.0");
        assert_eq!(Unit::Points.format(-0.012, 1), "−1.2");
        let ticks = [0.2, 0.245, 0.0].map(|tick| Unit::Percent.format_tick(tick));
        assert_eq!(ticks, ["20%", "24.5%", "0%"]);
    }
}
