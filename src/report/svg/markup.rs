//! Building blocks of SVG markup: escaped text, rectangles and the root element.

use std::fmt::{self, Display, Write};

use super::palette::{Colour, INK, MUTED, PAPER};
use crate::report::escape::printable;

/// The width of every plot and board diagram.
pub(super) const WIDTH: usize = 420;
const FONTS: &str = "Helvetica,Arial,sans-serif";
/// A wider picture is scaled down to this many pixels when it is opened.
const MAX_DISPLAY_WIDTH: usize = 1600;

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($text:tt)+) => {{
        let _ = std::fmt::Write::write_fmt(&mut $out, format_args!($($text)+));
    }};
}

pub(super) use put;

/// Replaces the characters that XML forbids in a user's text.
pub(super) fn xml_safe(text: &str) -> String {
    printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}

/// Cuts text to `max` characters by removing its middle, since paths and specs differ at the ends.
pub(super) fn shortened(text: &str, max: usize) -> String {
    let all: Vec<char> = xml_safe(text).chars().collect();
    if all.len() <= max {
        return all.into_iter().collect();
    }
    let tail = max.saturating_sub(1) / 2;
    let head = max.saturating_sub(tail + 1);
    all[..head].iter().chain(&['…']).chain(&all[all.len() - tail..]).collect()
}

/// Displays text with XML escapes, for use in an element or an attribute.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        xml_safe(self.0).chars().try_for_each(|c| match c {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            '"' => f.write_str("&quot;"),
            _ => f.write_char(c),
        })
    }
}

/// One line of text. By default it is centred, dark and of normal weight.
pub(super) struct Text {
    at: (usize, usize),
    size: usize,
    text: String,
    attributes: String,
}

impl Text {
    /// `y` is the baseline.
    pub(super) fn new(text: impl Display, (x, y): (usize, usize), size: usize) -> Self {
        Self { at: (x, y), size, text: text.to_string(), attributes: String::new() }
    }

    pub(super) fn colour(mut self, colour: Colour) -> Self {
        put!(self.attributes, r#" fill="{colour}""#);
        self
    }

    pub(super) fn bold(mut self) -> Self {
        self.attributes += r#" font-weight="bold""#;
        self
    }

    pub(super) fn left(mut self) -> Self {
        self.attributes += r#" text-anchor="start""#;
        self
    }

    pub(super) fn right(mut self) -> Self {
        self.attributes += r#" text-anchor="end""#;
        self
    }
}

impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { at: (x, y), size, text, attributes } = self;
        write!(
            f,
            r#"<text x="{x}" y="{y}" font-size="{size}"{attributes}>{}</text>"#,
            Escaped(text)
        )
    }
}

pub(super) fn rounded_rect(
    (x, y): (usize, usize),
    (width, height): (usize, usize),
    radius: usize,
    fill: Colour,
) -> String {
    format!(
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}"/>"#
    )
}

/// The title and subtitle at the top of a picture. `scaled` converts their lengths.
pub(super) fn heading(title: &str, subtitle: &str, scaled: impl Fn(usize) -> usize) -> String {
    let line = |text: &str, y, size| Text::new(text, (scaled(8), scaled(y)), scaled(size)).left();
    format!(
        "{}{}",
        line(&shortened(title, 44), 22, 16).bold(),
        line(subtitle, 42, 14).colour(MUTED)
    )
}

/// The root element, with a white background. `title` is its label for screen readers.
pub(super) fn picture(title: &str, (width, height): (usize, usize), body: &str) -> String {
    let title = Escaped(title);
    let shown = |length: usize| length * MAX_DISPLAY_WIDTH / width.max(MAX_DISPLAY_WIDTH);
    let (shown_width, shown_height) = (shown(width), shown(height));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{shown_width}\" height=\"{shown_height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{title}\" \
         font-family=\"{FONTS}\" text-anchor=\"middle\" fill=\"{INK}\">\n{}\n{body}\n</svg>\n",
        rounded_rect((0, 0), (width, height), 0, PAPER)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let text = Text::new("<b>\"x\"</b>&\u{0}\u{FFFF}", (1, 2), 3).to_string();
        assert!(text.ends_with(">&lt;b&gt;&quot;x&quot;&lt;/b&gt;&amp;\\u{0}\u{FFFD}</text>"));
    }

    #[test]
    fn a_long_name_keeps_both_ends() {
        assert_eq!(shortened("mcts:sims=10000", 10), "mcts:…0000");
        assert_eq!(shortened("короли", 6), "короли");
    }
}
