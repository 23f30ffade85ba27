//! Empty axes, for a page whose reader chooses the lines.

use plotters::prelude::*;
use serde::Serialize;

use super::{FINE, Unit, fine, lettering, line, plot, span};
use crate::error::Result;
use crate::report::svg::palette::{MUTED, RULE, WASH};

/// Where figures go in a picture of [`axes`]: `(x, y)` is at `origin + (x, y) * scale`.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Axes {
    origin: (f64, f64),
    scale: (f64, f64),
    /// Where the upright axis ends.
    top: f64,
}

/// Axes from zero to `most`, along which whole numbers are marked.
pub(crate) fn axes(title: &str, about: &str, most: (f64, f64)) -> Result<(String, Axes)> {
    let (across, up) = (0.0..most.0.max(1.0), span([0.0, most.1]));
    plot(title, about, 160, |area| {
        let mut chart = ChartBuilder::on(area)
            .margin_top(fine(6))
            .margin_right(fine(16))
            .x_label_area_size(fine(28))
            .y_label_area_size(fine(if up.end < 10_000.0 { 48 } else { 66 }))
            .build_cartesian_2d(across.clone(), up.clone())?;
        let whole = |&at: &f64| if at.fract() == 0.0 { at.to_string() } else { String::new() };
        chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .x_labels(8)
            .y_labels(6)
            .x_label_formatter(&whole)
            .y_label_formatter(&|&tick| Unit::Plain.tick(tick))
            .label_style(lettering(MUTED))
            .bold_line_style(line(WASH, 1))
            .axis_style(line(RULE, 1))
            .set_all_tick_mark_size(fine(4))
            .draw()?;
        let at = |point| {
            let (x, y) = chart.backend_coord(&point);
            (f64::from(x) / f64::from(FINE), f64::from(y) / f64::from(FINE))
        };
        let (origin, far) = (at((0.0, 0.0)), at((across.end, up.end)));
        let scale = ((far.0 - origin.0) / across.end, (far.1 - origin.1) / up.end);
        Ok(Axes { origin, scale, top: far.1 })
    })
}
