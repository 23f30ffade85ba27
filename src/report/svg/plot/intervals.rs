//! A forest plot: one estimate with its interval on each row.

use std::ops::Range;

use super::canvas::{AXIS_HEIGHT, CHAR_WIDTH, Canvas, RIGHT, label};
use super::scale::{Scale, Unit};
use crate::report::svg::markup::{shortened, xml_safe};
use crate::report::svg::palette::{BAND, BLUE, Colour, MUTED, VERMILION};
use crate::stats::{Interval, Verdict};

/// If any label has more characters than this, the labels go above their rows, not beside them.
const MAX_SIDE_LABEL: usize = 17;

/// One labelled estimate.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub label: String,
    pub estimate: Interval,
    pub colour: Colour,
}

impl Row {
    pub(crate) fn new(label: &str, estimate: Interval, colour: Colour) -> Self {
        Self { label: label.to_owned(), estimate, colour }
    }

    /// A gap in the colour of its verdict.
    pub(crate) fn gap(label: &str, gap: Interval, verdict: Verdict) -> Self {
        let colour = match verdict {
            Verdict::Fair => BLUE,
            Verdict::Unfair => VERMILION,
            Verdict::Inconclusive => MUTED,
        };
        Self::new(label, gap, colour)
    }
}

/// Plots gaps, with the tolerance as a shaded band.
pub(crate) fn gaps(title: &str, rows: &[Row], tolerance: f64) -> String {
    let tolerance_text = Unit::Points.format_tick((tolerance * 1e5).round() / 1e5);
    let about = &format!("In percentage points. Band: fair, up to {tolerance_text}");
    Intervals { title, about, unit: Unit::Points, rows, band: Some(0.0..tolerance), line: None }
        .draw()
}

/// A plot of estimates, each with its value printed at the right.
#[derive(Clone, Debug)]
pub(crate) struct Intervals<'a> {
    pub title: &'a str,
    /// A subtitle of up to 60 characters that explains the axis, the band and the line.
    pub about: &'a str,
    pub unit: Unit,
    pub rows: &'a [Row],
    /// A shaded range, such as the tolerance.
    pub band: Option<Range<f64>>,
    /// A vertical reference line, such as par.
    pub line: Option<f64>,
}

impl Intervals<'_> {
    pub(crate) fn draw(&self) -> String {
        let Self { rows, unit, .. } = *self;
        let longest =
            rows.iter().map(|row| xml_safe(&row.label).chars().count()).max().unwrap_or(0);
        let (left, row_height, label_rise) = if longest <= MAX_SIDE_LABEL {
            (20.0 + longest as f64 * CHAR_WIDTH, 26.0, 0.0)
        } else {
            (16.0, 42.0, 17.0)
        };
        let bounds = rows.iter().flat_map(|row| [row.estimate.low, row.estimate.high]);
        let band = self.band.iter().flat_map(|band| [band.start, band.end]);
        let x = Scale::covering(bounds.chain(band).chain(self.line), left..RIGHT - 62.0);
        let decimals = match unit {
            Unit::Plain => usize::from(x.data.end - x.data.start < 20.0),
            _ => 1 + usize::from(x.data.end - x.data.start < 0.01),
        };
        let height = rows.len().max(1) as f64 * row_height;

        let mut canvas = Canvas::default();
        if let Some(band) = &self.band {
            canvas.rect(x.at(band.start)..x.at(band.end), 0.0..height, BAND);
        }
        canvas.x_axis(&x, 0.0..height, unit, 0.0);
        if let Some(line) = self.line {
            canvas.line((x.at(line), 0.0), (x.at(line), height), MUTED, 1);
        }
        for (index, row) in rows.iter().enumerate() {
            let y = (index + 1) as f64 * row_height - 13.0;
            let Interval { value, low, high } = row.estimate;
            canvas.error_bar([low, value, high].map(|value| x.at(value)), y, row.colour);
            canvas.text(label(shortened(&row.label, 46), 8.0, y - label_rise).left());
            canvas.text(label(unit.format(value, decimals), RIGHT - 8.0, y).right());
        }
        canvas.finish(self.title, self.about, height + AXIS_HEIGHT)
    }
}
