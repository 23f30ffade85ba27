//! The scales and axes of plots.

use std::ops::Range;

use super::canvas::{Canvas, RIGHT};
use super::palette::{MUTED, RULE, WASH};
use crate::report::Unit;

/// The approximate width of a label's character.
pub(super) const CHAR_WIDTH: f64 = 8.0;
/// The height of a horizontal axis with its labels.
pub(super) const AXIS_HEIGHT: f64 = 30.0;

/// A linear map from a range of data to a range of pixels.
#[derive(Clone, Debug)]
pub(super) struct Scale {
    pub data: Range<f64>,
    pixels: Range<f64>,
}

impl Scale {
    /// A scale that covers all finite `values` with some padding. Its range is never empty.
    pub(super) fn covering(values: impl IntoIterator<Item = f64>, pixels: Range<f64>) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let (min, max) = finite
            .map(|value| (value.clamp(-1e9, 1e9), value.clamp(-1e9, 1e9)))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or((0.0, 1.0));
        let padding = ((max - min) * 0.06).max(1e-6 * max.abs().max(1.0));
        Self { data: (if min == 0.0 { 0.0 } else { min - padding })..max + padding, pixels }
    }

    fn pixels_per_unit(&self) -> f64 {
        (self.pixels.end - self.pixels.start) / (self.data.end - self.data.start)
    }

    /// The pixel of `value`, clamped to the axis, since an edited result can hold any number.
    pub(super) fn at(&self, value: f64) -> f64 {
        let value = value.max(self.data.start).min(self.data.end);
        self.pixels.start + (value - self.data.start) * self.pixels_per_unit()
    }

    /// The multiples of a round step that lie on the axis, at least `spacing` pixels apart.
    fn ticks(&self, spacing: f64) -> Vec<f64> {
        let step = round_up(spacing / self.pixels_per_unit().abs());
        let (first, last) = ((self.data.start / step).ceil(), (self.data.end / step).floor());
        (first as i64..=last as i64).map(|index| index as f64 * step).collect()
    }

    /// Draws a horizontal axis at `y.end`, with grid lines that reach up to `y.start`.
    pub(super) fn x_axis(&self, canvas: &mut Canvas, y: Range<f64>, unit: Unit) {
        // Long labels need a wider spacing than the usual one.
        let usual = self.ticks(44.0).into_iter();
        let widest = usual.map(|tick| unit.format_tick(tick).chars().count()).max().unwrap_or(0);
        for tick in self.ticks((widest as f64 * CHAR_WIDTH + 16.0).max(44.0)) {
            let x = self.at(tick);
            canvas.line((x, y.start), (x, y.end), WASH, 1);
            canvas.line((x, y.end), (x, y.end + 4.0), RULE, 1);
            canvas.label(unit.format_tick(tick), (x, y.end + 14.0), MUTED, &[]);
        }
        canvas.line((self.pixels.start, y.end), (self.pixels.end, y.end), RULE, 1);
    }

    /// Draws a vertical axis at `x.start`, with grid lines that reach to `x.end`.
    pub(super) fn y_axis(&self, canvas: &mut Canvas, x: Range<f64>) {
        for tick in self.ticks(22.0) {
            let y = self.at(tick);
            canvas.line((x.start - 4.0, y), (x.end, y), WASH, 1);
            canvas.label(Unit::Plain.format_tick(tick), (x.start - 8.0, y), MUTED, &[RIGHT]);
        }
        canvas.line((x.start, self.pixels.start), (x.start, self.pixels.end), RULE, 1);
    }
}

/// The smallest number that is at least `value`, and is 1, 2 or 5 times a power of ten.
fn round_up(value: f64) -> f64 {
    let power = libm::exp10(libm::log10(value).floor());
    [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= value).unwrap_or(10.0) * power
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_on_an_axis_in_either_direction() {
        let scale = Scale { data: -3.0..12.0, pixels: 0.0..150.0 };
        assert_eq!(scale.ticks(40.0), [0.0, 5.0, 10.0]);
        assert_eq!(Scale { data: 0.0..2.0, pixels: 200.0..0.0 }.ticks(100.0), [0.0, 1.0, 2.0]);
    }

    #[test]
    fn any_values_give_a_usable_scale() {
        for values in [&[][..], &[0.0], &[0.5, 0.5], &[f64::NAN], &[1e300, -1e300], &[1e300]] {
            let scale = Scale::covering(values.iter().copied(), 0.0..400.0);
            assert!((2..=9).contains(&scale.ticks(50.0).len()), "{values:?}");
            assert!(values.iter().all(|&value| (0.0..400.1).contains(&scale.at(value))));
        }
    }
}
