//! Writing SVG.

use std::fmt::{self, Display, Write};

use super::palette::{Colour, PAPER};
use crate::report::safe::printable;

pub(super) const FONTS: &str = "Helvetica,Arial,sans-serif";
/// The most pixels across that a picture opens with.
const WIDEST: usize = 1600;

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($text:tt)+) => {{
        let _ = std::fmt::Write::write_fmt(&mut $out, format_args!($($text)+));
    }};
}

pub(super) use put;

/// A user's text without the characters that XML forbids.
pub(super) fn legible(text: &str) -> String {
    printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}

/// At most `most` characters. The middle goes, since paths and agents differ at either end.
pub(super) fn shortened(text: &str, most: usize) -> String {
    let all: Vec<char> = legible(text).chars().collect();
    if all.len() <= most {
        return all.into_iter().collect();
    }
    let tail = most.saturating_sub(1) / 2;
    let head = most.saturating_sub(tail + 1);
    all[..head].iter().chain(&['…']).chain(&all[all.len() - tail..]).collect()
}

/// Prints text so that it stays text in an element or an attribute.
pub(super) struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        legible(self.0).chars().try_for_each(|c| match c {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            '"' => f.write_str("&quot;"),
            _ => f.write_char(c),
        })
    }
}

/// One line of text. It is centred, black and regular until it is told otherwise.
pub(super) struct Text {
    at: (usize, usize),
    size: usize,
    words: String,
    attributes: String,
}

impl Text {
    /// `y` is the baseline.
    pub(super) fn new(words: impl Display, (x, y): (usize, usize), size: usize) -> Self {
        Self { at: (x, y), size, words: words.to_string(), attributes: String::new() }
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
        let Self { at: (x, y), size, words, attributes } = self;
        write!(
            f,
            r#"<text x="{x}" y="{y}" font-size="{size}"{attributes}>{}</text>"#,
            Escaped(words)
        )
    }
}

/// A rectangle with round corners.
pub(super) fn tile(
    (x, y): (usize, usize),
    (width, height): (usize, usize),
    radius: usize,
    fill: Colour,
) -> String {
    format!(
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}"/>"#
    )
}

/// A whole picture on white. `title` is what a screen reader says of it.
pub(super) fn picture(title: &str, (width, height): (usize, usize), body: &str) -> String {
    let (title, ink) = (Escaped(title), super::palette::INK);
    let shown = |length: usize| length * WIDEST / width.max(WIDEST);
    let (wide, high) = (shown(width), shown(height));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{wide}\" height=\"{high}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{title}\" \
         font-family=\"{FONTS}\" text-anchor=\"middle\" fill=\"{ink}\">\n{}\n{body}\n</svg>\n",
        tile((0, 0), (width, height), 0, PAPER)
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
