//! SVG markup: shapes, escaped text, groups and the root element.

use std::fmt::{Display, Write};

use super::palette::{Colour, INK, MUTED, PAPER};
use crate::report::escape::printable;
use crate::report::words::shortened;

/// Across and down, in pixels.
pub(super) type Point = (f64, f64);

/// The width of every plot and board diagram.
pub(super) const WIDTH: f64 = 420.0;
/// The height of their title and subtitle.
const HEADING: f64 = 56.0;

// The styles of a text, which is otherwise centred and of normal weight.
pub(super) const LEFT: &str = r#" text-anchor="start""#;
pub(super) const RIGHT: &str = r#" text-anchor="end""#;
pub(super) const BOLD: &str = r#" font-weight="bold""#;

/// A picture that is being drawn. Later shapes cover earlier ones.
#[derive(Default)]
pub(super) struct Canvas(pub String);

impl Canvas {
    /// Adds markup, which must hold no user's text.
    pub fn add(&mut self, markup: impl Display) {
        let _ = write!(self.0, "{markup}");
    }

    /// What `draw` adds inherits the attributes.
    pub fn group(&mut self, attributes: impl Display, draw: impl FnOnce(&mut Self)) {
        self.add(format_args!("\n<g {attributes}>"));
        draw(self);
        self.add("</g>");
    }

    /// What `draw` adds is scaled, and has its origin at a point.
    pub fn place(&mut self, (x, y): Point, scale: f64, draw: impl FnOnce(&mut Self)) {
        self.group(format_args!(r#"transform="translate({x:.1} {y:.1})scale({scale})""#), draw);
    }

    /// One line, with its middle at the height of the point.
    pub fn text(&mut self, text: impl Display, at: Point, size: f64, ink: Colour, style: &[&str]) {
        let (x, y, text, style) = (at.0, at.1 + 0.35 * size, escaped(text), style.concat());
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" fill="{ink}"{style}>{text}</text>"#
        ));
    }

    /// A text of the usual size.
    pub fn label(&mut self, text: impl Display, at: Point, ink: Colour, style: &[&str]) {
        self.text(text, at, 14.0, ink, style);
    }

    pub fn rect(&mut self, (x, y): Point, (width, height): Point, radius: f64, fill: Colour) {
        let size = format!(r#"width="{:.1}" height="{height:.1}""#, width.max(0.0));
        self.add(format_args!(
            r#"<rect x="{x:.1}" y="{y:.1}" {size} rx="{radius}" fill="{fill}"/>"#
        ));
    }

    pub fn circle(&mut self, (x, y): Point, radius: f64, fill: Colour) {
        self.add(format_args!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}"/>"#
        ));
    }

    pub fn line(&mut self, from: Point, to: Point, colour: Colour, width: u8) {
        let path = format!("M{:.1} {:.1}L{:.1} {:.1}", from.0, from.1, to.0, to.1);
        self.add(format_args!(r#"<path d="{path}" stroke="{colour}" stroke-width="{width}"/>"#));
    }

    pub fn path(&mut self, path: &str, fill: impl Display) {
        self.add(format_args!(r#"<path fill="{fill}" d="{path}"/>"#));
    }

    /// The whole picture, on white. `title` is its label for screen readers.
    pub fn finish(self, title: &str, (width, height): Point) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
             viewBox=\"0 0 {width:.0} {height:.0}\" role=\"img\" aria-label=\"{}\" \
             font-family=\"Helvetica,Arial,sans-serif\" text-anchor=\"middle\" fill=\"{INK}\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"{PAPER}\"/>\n{}\n</svg>\n",
            escaped(title),
            self.0
        )
    }

    /// A plot or a diagram: a heading, and below it `height` pixels of this drawing.
    pub fn titled(self, title: &str, subtitle: &str, height: f64) -> String {
        let mut picture = Self::default();
        picture.text(shortened(title, 44), (8.0, 16.0), 16.0, INK, &[LEFT, BOLD]);
        picture.label(subtitle, (8.0, 37.0), MUTED, &[LEFT]);
        picture.place((0.0, HEADING), 1.0, |picture| picture.add(self.0));
        picture.finish(title, (WIDTH, HEADING + height))
    }
}

/// Text for an element or an attribute, without the characters that XML forbids.
fn escaped(text: impl Display) -> String {
    let text = printable(&text.to_string()).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let text = escaped("<b>\"x\"</b>&\u{0}\u{FFFF}");
        assert_eq!(text, "&lt;b&gt;&quot;x&quot;&lt;/b&gt;&amp;\\u{0}\u{FFFD}");
    }
}
