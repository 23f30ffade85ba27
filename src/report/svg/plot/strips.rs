//! Many figures a row, each as a dot, so that their spread shows.

use std::ops::Range;

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{Unit, WIDTH, aligned, fine, lettering, line, plot, rgb, span};
use crate::error::Result;
use crate::report::svg::markup::shortened;
use crate::report::svg::palette::{BAND, Colour, INK, MUTED, PAPER, RULE, WASH};
use crate::stats::Interval;

const ROW: usize = 48;
const AXIS: usize = 30;
/// The most dots of a strip. Of more, every so many in rising order are drawn.
const DOTS: usize = 200;
/// Steps of this size never line up, so they spread the dots over a strip's height without chance.
const GOLDEN: f64 = 0.618_033_988_75;

#[derive(Clone, Debug)]
pub(crate) struct Strip {
    pub label: String,
    pub dots: Vec<(f64, Colour)>,
    /// The mean of the dots, or a figure that has none.
    pub estimate: Option<(Interval, Colour)>,
}

/// A plot of strips. At the right of each is its estimate, or else the range of its dots.
#[derive(Clone, Debug)]
pub(crate) struct Strips<'a> {
    pub title: &'a str,
    /// What the dots and the band are, in up to 60 characters.
    pub about: &'a str,
    pub unit: Unit,
    pub strips: &'a [Strip],
    /// A shaded range, such as the tolerance.
    pub band: Option<Range<f64>>,
}

impl Strips<'_> {
    pub(crate) fn draw(&self) -> Result<String> {
        let Self { strips, unit, .. } = *self;
        let dots = strips.iter().flat_map(|strip| &strip.dots).map(|&(at, _)| at);
        let bounds =
            strips.iter().flat_map(|strip| strip.estimate).flat_map(|(at, _)| [at.low, at.high]);
        let band = self.band.iter().flat_map(|band| [band.start, band.end]);
        let (across, count) = (span(dots.chain(bounds).chain(band)), strips.len().max(1) as f64);
        let inside = |figure: f64| figure.clamp(across.start, across.end);

        let drawn = plot(self.title, self.about, strips.len().max(1) * ROW + AXIS + 4, |area| {
            let mut chart = ChartBuilder::on(area)
                .margin_top(fine(4))
                .margin_left(fine(16))
                .margin_right(fine(16))
                .x_label_area_size(fine(AXIS))
                .build_cartesian_2d(across.clone(), 0.0..count)?;
            // The band and the rules leave the line of each label clear.
            let (canvas, tops) =
                (chart.plotting_area().clone(), (0..strips.len()).map(|n| count - n as f64));
            chart
                .configure_mesh()
                .disable_mesh()
                .x_labels(7)
                .x_label_formatter(&|&tick| unit.tick(tick))
                .label_style(lettering(MUTED))
                .axis_style(line(RULE, 1))
                .set_all_tick_mark_size(fine(4))
                .draw()?;
            for (strip, top) in strips.iter().zip(tops) {
                let lane = |range: &Range<f64>, colour| {
                    let corners =
                        [(inside(range.start), top - 0.94), (inside(range.end), top - 0.46)];
                    Rectangle::new(corners, rgb(colour).filled())
                };
                canvas.draw(&lane(&across, WASH.towards(PAPER, 0.4)))?;
                self.band.iter().try_for_each(|band| canvas.draw(&lane(band, BAND)))?;
                let mut dots = strip.dots.clone();
                dots.sort_by(|a, b| a.0.total_cmp(&b.0));
                let every = dots.len().div_ceil(DOTS).max(1);
                for (place, &(at, colour)) in dots.iter().step_by(every).enumerate() {
                    let y = top - 0.87 + 0.34 * (0.5 + place as f64 * GOLDEN).fract();
                    canvas.draw(&Circle::new(
                        (inside(at), y),
                        fine(5) / 2,
                        rgb(colour).mix(0.6).filled(),
                    ))?;
                }
                if let Some((Interval { value, low, high }, colour)) = strip.estimate {
                    let [value, low, high] = [value, low, high].map(inside);
                    let (y, colour) = (top - 0.7, if dots.is_empty() { colour } else { INK });
                    canvas.draw(&PathElement::new([(low, y), (high, y)], line(colour, 3)))?;
                    canvas.draw(&Circle::new((value, y), fine(5), rgb(PAPER).filled()))?;
                    canvas.draw(&Circle::new((value, y), fine(4), rgb(colour).filled()))?;
                }
                let figure = match (strip.estimate, dots.first().zip(dots.last())) {
                    (Some((estimate, _)), _) => unit.figure(estimate.value, 1),
                    (_, Some((least, most))) => {
                        format!("{} to {}", unit.figure(least.0, 1), unit.figure(most.0, 1))
                    }
                    _ => String::new(),
                };
                let level =
                    chart.backend_coord(&(across.start, top - 0.25)).1 - area.get_base_pixel().1;
                let label = shortened(&strip.label, 52usize.saturating_sub(figure.len()));
                area.draw_text(&label, &aligned(INK, HPos::Left), (fine(16), level))?;
                area.draw_text(&figure, &aligned(INK, HPos::Right), (fine(WIDTH - 16), level))?;
            }
            Ok(())
        });
        Ok(drawn?.0)
    }
}
