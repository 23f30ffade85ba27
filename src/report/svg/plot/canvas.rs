//! The shapes, labels and axes that all plots share. Coordinates are pixels below the heading.

use std::ops::Range;

use super::scale::{Scale, Unit};
use crate::report::svg::markup::{Text, WIDTH, heading, picture, put};
use crate::report::svg::palette::{Colour, MUTED, PAPER, RULE, WASH};

/// The width of a plot.
pub(super) const RIGHT: f64 = WIDTH as f64;
/// The approximate width of a label's character.
pub(super) const CHAR_WIDTH: f64 = 8.0;
/// The height of a horizontal axis with its labels.
pub(super) const AXIS_HEIGHT: f64 = 30.0;
/// The height of the title and the subtitle.
const HEADING_HEIGHT: usize = 56;

/// A label that is vertically centred on `y`.
pub(super) fn label(text: impl std::fmt::Display, x: f64, y: f64) -> Text {
    Text::new(text, (x.round() as usize, y.round() as usize + 5), 14)
}

/// The markup of a plot that is being drawn. Later shapes cover earlier ones.
#[derive(Default)]
pub(super) struct Canvas(String);

impl Canvas {
    pub(super) fn text(&mut self, text: Text) {
        put!(self.0, "{text}\n");
    }

    pub(super) fn line(&mut self, from: (f64, f64), to: (f64, f64), colour: Colour, width: u8) {
        let path = format!("M{:.1} {:.1}L{:.1} {:.1}", from.0, from.1, to.0, to.1);
        put!(self.0, r#"<path d="{path}" stroke="{colour}" stroke-width="{width}"/>"#);
    }

    pub(super) fn rect(&mut self, x: Range<f64>, y: Range<f64>, fill: Colour) {
        let (width, height) = ((x.end - x.start).max(0.0), y.end - y.start);
        put!(self.0, r#"<rect x="{:.1}" y="{:.1}" width="{width:.1}" "#, x.start, y.start);
        put!(self.0, r#"height="{height:.1}" fill="{fill}"/>"#);
    }

    /// A small translucent dot, for plotting many values.
    pub(super) fn dot(&mut self, x: f64, y: f64, fill: Colour) {
        put!(self.0, r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.5" fill="{fill}" opacity=".6"/>"#);
    }

    /// An estimate: a bar from `low` to `high`, with a marker at `value`.
    pub(super) fn error_bar(&mut self, [low, value, high]: [f64; 3], y: f64, fill: Colour) {
        self.line((low, y), (high, y), fill, 3);
        for end in [low, high] {
            self.line((end, y - 6.0), (end, y + 6.0), fill, 2);
        }
        self.marker(value, y, fill);
    }

    /// The point that marks an estimate.
    pub(super) fn marker(&mut self, x: f64, y: f64, fill: Colour) {
        put!(self.0, r#"<circle cx="{x:.1}" cy="{y:.1}" r="4.5" fill="{fill}" "#);
        put!(self.0, r#"stroke="{PAPER}"/>"#);
    }

    /// A horizontal axis at `y.end`, with grid lines that reach up to `y.start`.
    pub(super) fn x_axis(&mut self, scale: &Scale, y: Range<f64>, unit: Unit, min_step: f64) {
        // Long labels need a wider spacing than the usual one.
        let widths = scale.ticks(44.0, min_step).into_iter();
        let widest = widths.map(|tick| unit.format_tick(tick).chars().count()).max().unwrap_or(0);
        for tick in scale.ticks((widest as f64 * CHAR_WIDTH + 16.0).max(44.0), min_step) {
            let x = scale.at(tick);
            self.line((x, y.start), (x, y.end), WASH, 1);
            self.line((x, y.end), (x, y.end + 4.0), RULE, 1);
            self.text(label(unit.format_tick(tick), x, y.end + 14.0).colour(MUTED));
        }
        self.line((scale.pixels.start, y.end), (scale.pixels.end, y.end), RULE, 1);
    }

    /// A vertical axis at `x.start`, with grid lines that reach to `x.end`.
    pub(super) fn y_axis(&mut self, scale: &Scale, x: Range<f64>, min_step: f64) {
        for tick in scale.ticks(22.0, min_step) {
            let y = scale.at(tick);
            self.line((x.start - 4.0, y), (x.end, y), WASH, 1);
            self.text(label(Unit::Plain.format_tick(tick), x.start - 8.0, y).right().colour(MUTED));
        }
        self.line((x.start, scale.pixels.start), (x.start, scale.pixels.end), RULE, 1);
    }

    /// The finished picture: a heading, and below it `height` pixels of drawing.
    pub(super) fn finish(self, title: &str, subtitle: &str, height: f64) -> String {
        let heading = heading(title, subtitle, |length| length);
        let body =
            format!("{heading}<g transform=\"translate(0 {HEADING_HEIGHT})\">{}</g>", self.0);
        picture(title, (WIDTH, HEADING_HEIGHT + height as usize), &body)
    }
}
