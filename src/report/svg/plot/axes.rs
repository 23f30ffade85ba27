//! Empty axes, on which the replay page's script draws the lines that its reader selects.

use serde::Serialize;

use super::canvas::{AXIS_HEIGHT, Canvas, HEADING_HEIGHT, RIGHT};
use super::scale::{Scale, Unit};

const HEIGHT: f64 = 126.0;

/// The geometry of a picture from [`axes`]: the point `(x, y)` is at `origin + (x, y) * scale`.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Axes {
    origin: (f64, f64),
    scale: (f64, f64),
    /// The pixel at which the vertical axis ends.
    top: f64,
}

/// Draws axes from zero to `max`. The horizontal one has ticks at whole numbers only.
pub(crate) fn axes(title: &str, subtitle: &str, max: (f64, f64)) -> (String, Axes) {
    let y = Scale::covering([0.0, max.1], HEIGHT..2.0);
    let left = if y.data.end < 10_000.0 { 48.0 } else { 66.0 };
    let x = Scale { data: 0.0..max.0.max(1.0), pixels: left..RIGHT - 16.0 };
    let mut canvas = Canvas::default();
    canvas.y_axis(&y, x.pixels.clone(), 0.0);
    canvas.x_axis(&x, HEIGHT..HEIGHT, Unit::Plain, 1.0);
    let axes = Axes {
        origin: (left, HEADING_HEIGHT as f64 + HEIGHT),
        scale: (x.pixels_per_unit(), y.pixels_per_unit()),
        top: HEADING_HEIGHT as f64 + y.pixels.end,
    };
    (canvas.finish(title, subtitle, HEIGHT + AXIS_HEIGHT), axes)
}
