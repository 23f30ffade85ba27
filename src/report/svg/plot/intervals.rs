//! Estimates with their bounds, one a row, against a band and a line.

use std::ops::Range;

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{LETTER, Unit, WIDTH, aligned, fine, lettering, line, plot, rgb, span};
use crate::error::Result;
use crate::report::percent::points;
use crate::report::svg::markup::{legible, shortened};
use crate::report::svg::palette::{BAND, BLUE, Colour, INK, MUTED, PAPER, RULE, VERMILION, WASH};
use crate::stats::{Interval, Verdict};

const ROW: usize = 26;
const AXIS: usize = 30;
/// The most characters of a label that stands beside its row. A longer one stands above it.
const BESIDE: usize = 17;

/// One estimate.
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

/// Gaps against the tolerance.
pub(crate) fn gaps(title: &str, rows: &[Row], tolerance: f64) -> Result<String> {
    let about = &format!("In points. Band: the tolerance of {}", points(tolerance));
    Intervals { title, about, unit: Unit::Points, rows, band: Some(0.0..tolerance), line: None }
        .draw()
}

/// A plot of estimates, each with its figure at the right.
#[derive(Clone, Debug)]
pub(crate) struct Intervals<'a> {
    pub title: &'a str,
    /// What the axis, the band and the line are, in up to 60 characters.
    pub about: &'a str,
    pub unit: Unit,
    pub rows: &'a [Row],
    /// A shaded range, such as the tolerance.
    pub band: Option<Range<f64>>,
    /// A line across the rows, such as par.
    pub line: Option<f64>,
}

impl Intervals<'_> {
    pub(crate) fn draw(&self) -> Result<String> {
        let Self { rows, unit, .. } = *self;
        let ends = rows.iter().flat_map(|Row { estimate, .. }| [estimate.low, estimate.high]);
        let band = self.band.iter().flat_map(|band| [band.start, band.end]);
        let across = span(ends.chain(band).chain(self.line));
        // A result that was edited by hand can hold any figure.
        let inside = |figure: f64| figure.clamp(across.start, across.end);
        let decimals = match unit {
            Unit::Plain => usize::from(across.end - across.start < 20.0),
            _ => 1 + usize::from(across.end - across.start < 0.01),
        };
        let longest = rows.iter().map(|row| legible(&row.label).chars().count()).max().unwrap_or(0);
        let is_beside = longest <= BESIDE;
        let (left, pitch) = if is_beside { (20 + longest * LETTER.1, ROW) } else { (16, ROW + 16) };
        let count = rows.len().max(1) as f64;

        let drawn = plot(self.title, self.about, rows.len().max(1) * pitch + AXIS + 4, |area| {
            let mut chart = ChartBuilder::on(area)
                .margin_top(fine(4))
                .margin_left(fine(left))
                .margin_right(fine(62))
                .x_label_area_size(fine(AXIS))
                .build_cartesian_2d(across.clone(), 0.0..count)?;
            let shade = |band: &Range<f64>| {
                Rectangle::new(
                    [(inside(band.start), 0.0), (inside(band.end), count)],
                    rgb(BAND).filled(),
                )
            };
            chart.draw_series(self.band.iter().map(shade))?;
            chart
                .configure_mesh()
                .disable_y_mesh()
                .max_light_lines(0)
                .x_labels(if left > 110 { 5 } else { 6 })
                .x_label_formatter(&|&tick| unit.tick(tick))
                .label_style(lettering(MUTED))
                .bold_line_style(line(WASH, 1))
                .axis_style(line(RULE, 1))
                .set_all_tick_mark_size(fine(4))
                .draw()?;
            let upright = |x| PathElement::new([(x, 0.0), (x, count)], line(MUTED, 1));
            chart.draw_series(self.line.map(inside).map(upright))?;

            let canvas = chart.plotting_area();
            for (place, row) in rows.iter().enumerate() {
                let y = count - place as f64 - if is_beside { 0.5 } else { 0.7 };
                let Interval { value, low, high } = row.estimate;
                let [dot, low, high] = [value, low, high].map(inside);
                canvas.draw(&PathElement::new([(low, y), (high, y)], line(row.colour, 3)))?;
                for end in [low, high] {
                    let cap = PathElement::new([(0, -fine(6)), (0, fine(6))], line(row.colour, 2));
                    canvas.draw(&(EmptyElement::at((end, y)) + cap))?;
                }
                canvas.draw(&Circle::new((dot, y), fine(5), rgb(PAPER).filled()))?;
                canvas.draw(&Circle::new((dot, y), fine(4), rgb(row.colour).filled()))?;

                let level = chart.backend_coord(&(across.start, y)).1 - area.get_base_pixel().1;
                let at = (fine(8), level - if is_beside { 0 } else { fine(17) });
                area.draw_text(&shortened(&row.label, 46), &aligned(INK, HPos::Left), at)?;
                let (figure, at) = (unit.figure(value, decimals), (fine(WIDTH - 8), level));
                area.draw_text(&figure, &aligned(INK, HPos::Right), at)?;
            }
            Ok(())
        });
        Ok(drawn?.0)
    }
}
