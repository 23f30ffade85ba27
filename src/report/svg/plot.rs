//! Statistical plots. They take numbers and labels, and know nothing of the game.
//!
//! All have the same width, at which their text is readable on a phone. Each carries its own title,
//! so that it makes sense when saved as a file.

use std::ops::Range;

use super::canvas::{Canvas, LEFT, RIGHT, WIDTH};
use super::palette::{self, BAND, BLUE, Colour, INK, MUTED, VERMILION, WASH};
use super::scale::{AXIS_HEIGHT, CHAR_WIDTH, Scale};
use crate::report::percent::{Unit, percent};
use crate::report::words::shortened;
use crate::stats::{Interval, Verdict};

/// If any label has more characters than this, the labels go above their rows, not beside them.
const MAX_SIDE_LABEL: usize = 17;

/// One labelled estimate, perhaps over the values of which it is the mean.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub label: String,
    pub estimate: Interval,
    /// Without one, the estimate is only the range of the dots, and has no bar.
    colour: Option<Colour>,
    dots: Vec<(f64, Colour)>,
}

impl Row {
    pub(crate) fn new(label: &str, estimate: Interval, colour: Colour) -> Self {
        Self { label: label.to_owned(), estimate, colour: Some(colour), dots: Vec::new() }
    }

    /// Some values with their mean, or else with their range. There is no row without values.
    pub(crate) fn of_dots(
        label: &str,
        mut dots: Vec<(f64, Colour)>,
        mean: Option<Interval>,
    ) -> Option<Self> {
        dots.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (low, high) = (dots.first()?.0, dots.last()?.0);
        let estimate = mean.unwrap_or(Interval { value: low, low, high });
        Some(Self { label: label.to_owned(), estimate, colour: mean.map(|_| INK), dots })
    }

    pub(crate) fn has_dots(&self) -> bool {
        !self.dots.is_empty()
    }

    /// A gap in the colour of its verdict.
    pub(crate) fn gap(label: &str, gap: Interval, verdict: Verdict) -> Self {
        Self::new(label, gap, colour_of(verdict))
    }
}

pub(crate) fn colour_of(verdict: Verdict) -> Colour {
    match verdict {
        Verdict::Fair => BLUE,
        Verdict::Unfair => VERMILION,
        Verdict::Inconclusive => MUTED,
    }
}

/// Plots gaps, with the tolerance as a shaded band.
pub(crate) fn gaps(title: &str, rows: &[Row], tolerance: f64) -> String {
    let tolerance_text = Unit::Points.format_tick((tolerance * 1e5).round() / 1e5);
    let about = &format!("In percentage points. Band: fair, up to {tolerance_text}");
    let band = Some(0.0..tolerance);
    Intervals { title, about, unit: Unit::Points, rows, band, line: None }.draw()
}

/// A plot of estimates, each with its value or its range printed at the right.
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

/// A row with more values than this shows evenly spaced quantiles instead.
const MAX_DOTS: usize = 200;
/// Multiples of the golden ratio give the dots an even vertical jitter without randomness.
const GOLDEN: f64 = 0.618_033_988_75;

impl Intervals<'_> {
    pub(crate) fn draw(&self) -> String {
        let Self { rows, unit, line, .. } = *self;
        let dots = rows.iter().flat_map(|row| &row.dots).map(|&(at, _)| at);
        let longest = rows.iter().map(|it| shortened(&it.label, 99).chars().count()).max();
        let (pixels, row_height, label_rise) = match longest.unwrap_or(0) {
            longest @ ..=MAX_SIDE_LABEL if dots.clone().next().is_none() => {
                (20.0 + longest as f64 * CHAR_WIDTH..WIDTH - 62.0, 26.0, 0.0)
            }
            _ => (16.0..WIDTH - 16.0, 44.0, 20.0),
        };
        let bounds = rows.iter().flat_map(|row| [row.estimate.low, row.estimate.high]);
        let band = self.band.iter().flat_map(|band| [band.start, band.end]);
        let x = Scale::covering(dots.chain(bounds).chain(band).chain(line), pixels);
        let decimals = match unit {
            Unit::Plain => usize::from(x.data.end - x.data.start < 20.0),
            _ => 1 + usize::from(x.data.end - x.data.start < 0.01),
        };
        let (mut canvas, height) = (Canvas::default(), rows.len().max(1) as f64 * row_height);

        if let Some(Range { start, end }) = self.band {
            canvas.rect((x.at(start), 0.0), (x.at(end) - x.at(start), height), 0.0, BAND);
        }
        x.x_axis(&mut canvas, 0.0..height, unit);
        if let Some(line) = line {
            canvas.line((x.at(line), 0.0), (x.at(line), height), MUTED, 1);
        }
        for (index, row) in rows.iter().enumerate() {
            let y = (index + 1) as f64 * row_height - 13.0;
            row.draw(&mut canvas, &x, y);
            let Interval { value, low, high } = row.estimate;
            let summary = match row.colour {
                Some(_) => unit.format(value, decimals),
                None => format!("{} to {}", unit.format(low, 1), unit.format(high, 1)),
            };
            let name = shortened(&row.label, 50usize.saturating_sub(summary.len()));
            canvas.label(name, (8.0, y - label_rise), INK, &[LEFT]);
            canvas.label(summary, (WIDTH - 8.0, y - label_rise), INK, &[RIGHT]);
        }
        canvas.titled(self.title, self.about, height + AXIS_HEIGHT)
    }
}

impl Row {
    fn draw(&self, canvas: &mut Canvas, x: &Scale, y: f64) {
        let Self { estimate: Interval { value, low, high }, colour, ref dots, .. } = *self;
        canvas.group(r#"fill-opacity=".6""#, |canvas| {
            let stride = dots.len().div_ceil(MAX_DOTS).max(1);
            for (rank, &(value, colour)) in dots.iter().step_by(stride).enumerate() {
                let jitter = (0.5 + rank as f64 * GOLDEN).fract() - 0.5;
                canvas.circle((x.at(value), y + 16.0 * jitter), 2.5, colour);
            }
        });
        let Some(colour) = colour else { return };
        canvas.line((x.at(low), y), (x.at(high), y), colour, 3);
        for end in [x.at(low), x.at(high)] {
            canvas.line((end, y - 6.0), (end, y + 6.0), colour, 2);
        }
        canvas.circle((x.at(value), y), 4.5, colour);
    }
}

/// With more names than this, the squares are too small for their numbers.
const MAX_NUMBERED: usize = 7;
/// The height of the row of column numbers.
const MATRIX_TOP: f64 = 20.0;

/// The lead of a row over a column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub row: usize,
    pub column: usize,
    /// A fraction, shown in percentage points.
    pub lead: f64,
    /// Whether the interval of the lead excludes zero. Only then is its square coloured.
    pub is_sure: bool,
}

/// Draws a matrix of `names` by `names`: blue where the row leads, and orange where it trails.
pub(crate) fn matrix(title: &str, subtitle: &str, names: &[String], entries: &[Entry]) -> String {
    let count = names.len().max(1);
    let label = |(number, name): (u32, &String)| format!("{number}  {}", shortened(name, 12));
    let labels = Vec::from_iter((1..).zip(names).map(label));
    let longest = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let left = 16.0 + longest as f64 * CHAR_WIDTH;
    let width = (WIDTH - 8.0 - left) / count as f64;
    let height = if count <= MAX_NUMBERED { 40.0 } else { 20.0 };
    let x = |column: usize| left + column as f64 * width;
    let y = |row: usize| MATRIX_TOP + row as f64 * height;
    let max_lead = entries.iter().map(|entry| entry.lead.abs()).fold(1e-9, f64::max);
    let is_signed = entries.iter().any(|entry| entry.lead < 0.0);

    let mut canvas = Canvas::default();
    for (row, text) in labels.iter().enumerate() {
        canvas.label(text, (8.0, y(row) + height / 2.0), INK, &[LEFT]);
    }
    for column in (0..names.len()).step_by((24.0 / width).ceil() as usize) {
        canvas.label(column + 1, (x(column) + width / 2.0, 8.0), MUTED, &[]);
    }
    for &Entry { row, column, lead, is_sure } in entries {
        // Even the smallest significant lead is tinted enough to differ from grey.
        let tint = lead.signum() * (0.25 + 0.75 * lead.abs() / max_lead);
        let fill = if is_sure { palette::diverging(tint) } else { WASH };
        canvas.rect((x(column), y(row)), (width - 1.0, height - 1.0), 0.0, fill);
        if count <= MAX_NUMBERED {
            let sign = if lead > 0.0 && is_signed { "+" } else { "" };
            let text = format!("{sign}{}", Unit::Points.format(lead, usize::from(width > 48.0)));
            canvas.label(text, (x(column) + width / 2.0, y(row) + height / 2.0), fill.ink(), &[]);
        }
    }
    canvas.titled(title, subtitle, y(count) + 8.0)
}

/// The height of a [`Trend`], without its axis.
const HEIGHT: f64 = 200.0;
/// The axes leave room for the ticks at the left, and for the lines' labels at the right.
const TREND_AREA: Range<f64> = 48.0..WIDTH - 84.0;
/// The least distance between two lines of text.
const LINE_HEIGHT: f64 = 18.0;

/// One line of a [`Trend`].
pub(crate) struct Series {
    pub label: String,
    pub colour: Colour,
    /// One for each step.
    pub points: Vec<Interval>,
}

/// Shares against named steps, such as agents of rising skill.
pub(crate) struct Trend<'a> {
    pub title: &'a str,
    pub steps: &'a [String],
    pub series: &'a [Series],
    /// It is drawn as a horizontal line.
    pub par: f64,
    /// The values that the axis must reach.
    pub covered: &'a [f64],
}

impl Trend<'_> {
    pub(crate) fn draw(&self) -> String {
        let bounds = self.covered.iter().chain([&self.par]);
        let scale = Scale::covering(bounds.map(|share| share * 100.0), HEIGHT..8.0);
        let y = |share: f64| scale.at(share * 100.0);
        let slot = (TREND_AREA.end - TREND_AREA.start) / self.steps.len().max(1) as f64;
        let centre = |step: usize| TREND_AREA.start + (step as f64 + 0.5) * slot;

        let mut canvas = Canvas::default();
        scale.y_axis(&mut canvas, TREND_AREA);
        canvas.line((TREND_AREA.start, y(self.par)), (TREND_AREA.end, y(self.par)), MUTED, 1);
        let mut ends = Vec::new();
        for (index, Series { label, colour, points }) in self.series.iter().enumerate() {
            // The series stand a little apart, so that their bars do not hide each other.
            let x =
                |step| centre(step) + (index as f64 - (self.series.len() - 1) as f64 / 2.0) * 5.0;
            let mut last = None;
            for (step, at) in points.iter().enumerate() {
                let point = (x(step), y(at.value));
                canvas.line(last.replace(point).unwrap_or(point), point, *colour, 2);
                canvas.line((x(step), y(at.low)), (x(step), y(at.high)), *colour, 2);
                canvas.circle(point, 4.5, *colour);
            }
            ends.extend(last.map(|end| (end, label, *colour)));
        }
        // Each line is named at its end, so that the picture does not rely on colour.
        ends.sort_by(|a, b| a.0.1.total_cmp(&b.0.1));
        let mut previous = f64::MIN;
        for (index, &(end, name, colour)) in ends.iter().enumerate() {
            let lowest = HEIGHT - 8.0 - (ends.len() - 1 - index) as f64 * LINE_HEIGHT;
            previous = end.1.min(lowest).max(previous + LINE_HEIGHT);
            canvas.line(end, (TREND_AREA.end, previous), colour, 1);
            canvas.label(name, (TREND_AREA.end + 4.0, previous), INK, &[LEFT]);
        }
        // Names that do not fit under the axis are numbered, and listed below it.
        let names_fit = self.steps.iter().all(|name| (name.len() + 1) as f64 * CHAR_WIDTH <= slot);
        let mut height = HEIGHT + AXIS_HEIGHT;
        for (step, name) in self.steps.iter().enumerate() {
            let number = (step + 1).to_string();
            let tick = if names_fit { name } else { &number };
            canvas.label(tick, (centre(step), HEIGHT + 16.0), INK, &[]);
            if !names_fit {
                let entry = format!("{number}: {}", shortened(name, 42));
                canvas.label(entry, (8.0, height + 6.0), INK, &[LEFT]);
                height += LINE_HEIGHT;
            }
        }
        let about = format!("Share of the wins in percent. Line: par, {}", percent(self.par));
        canvas.titled(self.title, &about, height)
    }
}
