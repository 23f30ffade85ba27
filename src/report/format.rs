//! The choice of an output format, and the terminal that text is drawn for.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::text;

/// The width of tables and paragraphs in text, in columns.
pub(super) const TEXT_WIDTH: usize = 100;

/// An output format, written `table`, `json`, `csv` or `markdown`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// See [`Report::table`](super::Report::table).
    #[default]
    Table,
    /// See [`Report::json`](super::Report::json).
    Json,
    /// See [`Report::csv`](super::Report::csv).
    Csv,
    /// See [`Report::markdown`](super::Report::markdown).
    Markdown,
}

const FORMATS: [(&str, Format); 4] = [
    ("table", Format::Table),
    ("json", Format::Json),
    ("csv", Format::Csv),
    ("markdown", Format::Markdown),
];

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text::pick("format", text, &FORMATS)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(FORMATS[*self as usize].0)
    }
}

/// The terminal that boards are drawn for. By default it has 100 columns and no colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Screen {
    pub(super) colour: bool,
    pub(super) width: usize,
}

impl Default for Screen {
    fn default() -> Self {
        Self { colour: false, width: TEXT_WIDTH }
    }
}

impl Screen {
    /// Whether to use ANSI colours. They only repeat what the characters say.
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// The columns that a board may take. A wider one is drawn in strips.
    pub fn width(self, width: usize) -> Self {
        Self { width, ..self }
    }
}
