//! The choice of an output format, and the terminal that text is drawn for.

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

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        use Format::*;
        let formats = [("table", Table), ("json", Json), ("csv", Csv), ("markdown", Markdown)];
        text::pick("format", text, &formats)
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
