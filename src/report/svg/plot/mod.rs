//! Plots, drawn by `plotters`. They know figures and labels, and no game.
//!
//! All have one width, at which their lettering can be read on a phone, and carry their own title,
//! so that they make sense when saved.

mod axes;
mod histogram;
mod intervals;
mod matrix;
mod strips;

pub(crate) use axes::{Axes, axes};
pub(crate) use histogram::Histogram;
pub(crate) use intervals::{Intervals, Row, gaps};
pub(crate) use matrix::{Entry, matrix};
pub(crate) use strips::{Strip, Strips};

use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::markup::{FONTS, Text, picture, shortened};
use super::palette::{Colour, MUTED};
use crate::error::{Result, error};

/// The width of every plot.
pub(crate) const WIDTH: usize = 420;
/// The height of the title and the line under it.
const HEADING: usize = 52;
/// `plotters` rounds to whole units, so it draws this much larger than the picture is shown.
const FINE: i32 = 4;
/// The size of labels, and about how wide their characters are.
const LETTER: (f64, usize) = (14.0, 8);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn<T = ()> = std::result::Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// What the figures on an axis are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    /// A fraction, shown in percent.
    Percent,
    /// A difference of fractions, shown in percentage points.
    Points,
    /// A number as it is.
    Plain,
}

impl Unit {
    /// A figure with a given number of decimals.
    fn figure(self, figure: f64, decimals: usize) -> String {
        let (factor, sign) = self.factor_and_sign();
        let digits = format!("{:.decimals$}", (figure * factor).abs());
        let is_negative = figure < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit));
        format!("{}{digits}{sign}", if is_negative { "−" } else { "" })
    }

    /// A round figure on an axis, with no more decimals than it has.
    fn tick(self, figure: f64) -> String {
        let scaled = figure * self.factor_and_sign().0;
        let suffice = |&decimals: &usize| {
            let shifted = scaled * f64::from(10u32.pow(decimals as u32));
            (shifted - shifted.round()).abs() < 1e-6
        };
        self.figure(figure, (0..5).find(suffice).unwrap_or(5))
    }

    fn factor_and_sign(self) -> (f64, &'static str) {
        match self {
            Self::Percent => (100.0, "%"),
            Self::Points => (100.0, ""),
            Self::Plain => (1.0, ""),
        }
    }
}

/// A share to about three digits: `25.0%`, `1.72%`.
pub(crate) fn percent(share: f64) -> String {
    Unit::Percent.figure(share, if share > 0.0 && share < 0.02 { 2 } else { 1 })
}

/// A range that holds all `figures` with a little room, and is never empty or infinite.
fn span(figures: impl IntoIterator<Item = f64>) -> Range<f64> {
    let figures = figures.into_iter().filter(|figure| figure.is_finite());
    let ends = figures.map(|figure| figure.clamp(-1e9, 1e9)).fold(None, |ends, figure| {
        let (least, most) = ends.unwrap_or((figure, figure));
        Some((figure.min(least), figure.max(most)))
    });
    let (least, most): (f64, f64) = ends.unwrap_or((0.0, 1.0));
    let room = ((most - least) * 0.06).max(1e-6 * most.abs().max(1.0));
    (if least == 0.0 { 0.0 } else { least - room })..most + room
}

fn rgb(Colour(red, green, blue): Colour) -> RGBColor {
    RGBColor(red, green, blue)
}

fn fine(length: usize) -> i32 {
    length as i32 * FINE
}

fn line(colour: Colour, width: usize) -> ShapeStyle {
    rgb(colour).stroke_width(fine(width) as u32)
}

fn lettering(colour: Colour) -> TextStyle<'static> {
    // The SVG backend divides a font's size by this.
    (FONTS, LETTER.0 * 1.24 * f64::from(FINE)).into_font().color(&rgb(colour))
}

fn aligned(colour: Colour, side: HPos) -> TextStyle<'static> {
    lettering(colour).pos(Pos::new(side, VPos::Center))
}

/// A picture with a title, a line `about` it, and `height` for what `draw` draws.
fn plot<T>(
    title: &str,
    about: &str,
    height: usize,
    draw: impl FnOnce(&Area) -> Drawn<T>,
) -> Result<(String, T)> {
    let (mut drawing, height) = (String::new(), HEADING + height);
    let found = {
        let size = (fine(WIDTH) as u32, fine(height) as u32);
        let area = SVGBackend::with_string(&mut drawing, size).into_drawing_area();
        draw(&area.margin(fine(HEADING), 0, 0, 0)).and_then(|found| area.present().map(|()| found))
    };
    let found = found.map_err(|cause| error!(Write, "a plot cannot be drawn: {cause}"))?;
    // Our own root takes the place of the backend's, for its description and its true size.
    let shapes = drawing.split_once('\n').map_or("", |(_, rest)| rest.trim_end());
    let body = format!(
        "{}{}\n<g transform=\"scale({})\">\n{}</g>",
        Text::new(shortened(title, 44), (8, 22), 16).left().bold(),
        Text::new(about, (8, 42), 14).left().colour(MUTED),
        1.0 / f64::from(FINE),
        shapes.trim_end_matches("</svg>").replace(" opacity=\"1\"", ""),
    );
    Ok((picture(title, (WIDTH, height), &body), found))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_have_no_negative_zero_and_ticks_no_idle_decimals() {
        assert_eq!(Unit::Points.figure(-0.0001, 1), "0.0");
        assert_eq!(Unit::Points.figure(-0.012, 1), "−1.2");
        assert_eq!([0.25, 0.245, 0.0].map(|at| Unit::Percent.tick(at)), ["25%", "24.5%", "0%"]);
    }

    #[test]
    fn an_axis_always_has_a_length() {
        for figures in [&[][..], &[0.0], &[0.5, 0.5], &[f64::NAN], &[1e300, -1e300], &[1e300]] {
            let span = span(figures.iter().copied());
            assert!(span.start < span.end && (span.end - span.start).is_finite(), "{figures:?}");
        }
    }
}
