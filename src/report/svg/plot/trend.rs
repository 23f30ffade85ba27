//! A line chart of shares, with their intervals, over a few named steps.

use super::canvas::{AXIS_HEIGHT, CHAR_WIDTH, Canvas, RIGHT, label};
use super::scale::Scale;
use crate::report::svg::markup::shortened;
use crate::report::svg::palette::{Colour, MUTED};
use crate::stats::Interval;

const HEIGHT: f64 = 200.0;
/// The axes leave room for the ticks at the left, and for the lines' labels at the right.
const AREA: std::ops::Range<f64> = 48.0..RIGHT - 84.0;
/// The least distance between two lines of text.
const LINE_HEIGHT: f64 = 18.0;

#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub label: String,
    pub colour: Colour,
    /// One for each step.
    pub points: Vec<Interval>,
}

#[derive(Clone, Debug)]
pub(crate) struct Trend<'a> {
    pub title: &'a str,
    /// A subtitle of up to 60 characters.
    pub about: &'a str,
    pub steps: &'a [String],
    pub series: &'a [Series],
    /// A horizontal reference line, such as par.
    pub line: f64,
}

impl Trend<'_> {
    pub(crate) fn draw(&self) -> String {
        let points = self.series.iter().flat_map(|series| &series.points);
        let bounds = points.flat_map(|at| [at.low, at.high]).chain([self.line]);
        let percent = Scale::covering(bounds.map(|share| share * 100.0), HEIGHT..8.0);
        let y = |share: f64| percent.at(share * 100.0);
        let slot = (AREA.end - AREA.start) / self.steps.len().max(1) as f64;
        let centre = |step: usize| AREA.start + (step as f64 + 0.5) * slot;

        let mut canvas = Canvas::default();
        canvas.y_axis(&percent, AREA, 0.0);
        canvas.line((AREA.start, y(self.line)), (AREA.end, y(self.line)), MUTED, 1);
        let mut ends = Vec::new();
        for (index, Series { label, colour, points }) in self.series.iter().enumerate() {
            // The series stand a little apart, so that their bars do not hide each other.
            let x =
                |step| centre(step) + (index as f64 - (self.series.len() - 1) as f64 / 2.0) * 5.0;
            for (step, at) in points.iter().enumerate() {
                canvas.line((x(step), y(at.low)), (x(step), y(at.high)), *colour, 2);
                canvas.marker(x(step), y(at.value), *colour);
                match points.get(step + 1) {
                    Some(next) => canvas.line(
                        (x(step), y(at.value)),
                        (x(step + 1), y(next.value)),
                        *colour,
                        2,
                    ),
                    None => ends.push(((x(step), y(at.value)), label, *colour)),
                }
            }
        }
        // Each line is named at its end, so that the picture does not rely on colour.
        ends.sort_by(|a, b| a.0.1.total_cmp(&b.0.1));
        let mut previous = f64::MIN;
        for (index, &(end, name, colour)) in ends.iter().enumerate() {
            let lowest = HEIGHT - 8.0 - (ends.len() - 1 - index) as f64 * LINE_HEIGHT;
            previous = end.1.min(lowest).max(previous + LINE_HEIGHT);
            canvas.line(end, (AREA.end, previous), colour, 1);
            canvas.text(label(name, AREA.end + 4.0, previous).left());
        }
        // Names that do not fit under the axis are numbered, and listed below it.
        let names_fit = self.steps.iter().all(|name| (name.len() + 1) as f64 * CHAR_WIDTH <= slot);
        let mut height = HEIGHT + AXIS_HEIGHT;
        for (step, name) in self.steps.iter().enumerate() {
            let number = (step + 1).to_string();
            canvas.text(label(if names_fit { name } else { &number }, centre(step), HEIGHT + 16.0));
            if !names_fit {
                canvas.text(
                    label(format!("{number}: {}", shortened(name, 42)), 8.0, height + 6.0).left(),
                );
                height += LINE_HEIGHT;
            }
        }
        canvas.finish(self.title, self.about, height)
    }
}
