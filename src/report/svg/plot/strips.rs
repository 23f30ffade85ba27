//! A strip plot: each row shows many values as dots, so that their spread is visible.

use std::ops::Range;

use super::canvas::{AXIS_HEIGHT, Canvas, RIGHT, label};
use super::scale::{Scale, Unit};
use crate::report::svg::markup::shortened;
use crate::report::svg::palette::{BAND, Colour, INK, PAPER, WASH};
use crate::stats::Interval;

const ROW_HEIGHT: f64 = 48.0;
/// A strip with more values than this shows evenly spaced quantiles instead.
const MAX_DOTS: usize = 200;
/// Multiples of the golden ratio give the dots an even vertical jitter without randomness.
const GOLDEN: f64 = 0.618_033_988_75;

/// One row of a strip plot.
#[derive(Clone, Debug)]
pub(crate) struct Strip {
    pub label: String,
    pub dots: Vec<(f64, Colour)>,
    /// The mean of the dots, or the only value of a row without dots.
    pub estimate: Option<(Interval, Colour)>,
}

/// A plot of strips. At the right of each is its estimate, or else the range of its dots.
#[derive(Clone, Debug)]
pub(crate) struct Strips<'a> {
    pub title: &'a str,
    /// A subtitle of up to 60 characters that explains the dots and the band.
    pub about: &'a str,
    pub unit: Unit,
    pub strips: &'a [Strip],
    /// A shaded range, such as the tolerance.
    pub band: Option<Range<f64>>,
}

impl Strips<'_> {
    pub(crate) fn draw(&self) -> String {
        let Self { strips, unit, .. } = *self;
        let dots = strips.iter().flat_map(|strip| &strip.dots).map(|&(at, _)| at);
        let bounds =
            strips.iter().flat_map(|strip| strip.estimate).flat_map(|(at, _)| [at.low, at.high]);
        let band = self.band.iter().flat_map(|band| [band.start, band.end]);
        let x = Scale::covering(dots.chain(bounds).chain(band), 16.0..RIGHT - 16.0);
        let height = strips.len().max(1) as f64 * ROW_HEIGHT;

        let mut canvas = Canvas::default();
        canvas.x_axis(&x, height..height, unit, 0.0);
        for (index, strip) in strips.iter().enumerate() {
            let top = index as f64 * ROW_HEIGHT;
            let (lane, middle) = (top + 22.0..top + 45.0, top + 33.5);
            canvas.rect(x.pixels.clone(), lane.clone(), WASH.towards(PAPER, 0.4));
            if let Some(band) = &self.band {
                canvas.rect(x.at(band.start)..x.at(band.end), lane, BAND);
            }
            let mut dots = strip.dots.clone();
            dots.sort_by(|a, b| a.0.total_cmp(&b.0));
            let stride = dots.len().div_ceil(MAX_DOTS).max(1);
            for (rank, &(value, colour)) in dots.iter().step_by(stride).enumerate() {
                let jitter = (0.5 + rank as f64 * GOLDEN).fract() - 0.5;
                canvas.dot(x.at(value), middle + 16.0 * jitter, colour);
            }
            let summary = match (strip.estimate, dots.first().zip(dots.last())) {
                (Some((Interval { value, low, high }, colour)), _) => {
                    let colour = if dots.is_empty() { colour } else { INK };
                    canvas.error_bar([low, value, high].map(|value| x.at(value)), middle, colour);
                    unit.format(value, 1)
                }
                (_, Some((min, max))) => {
                    format!("{} to {}", unit.format(min.0, 1), unit.format(max.0, 1))
                }
                _ => String::new(),
            };
            let name = shortened(&strip.label, 52usize.saturating_sub(summary.len()));
            canvas.text(label(name, 16.0, top + 11.0).left());
            canvas.text(label(summary, RIGHT - 16.0, top + 11.0).right());
        }
        canvas.finish(self.title, self.about, height + AXIS_HEIGHT)
    }
}
