//! Results become tables for people, and JSON and CSV for programs.
//!
//! A result, a [`Position`] and a [`Transcript`] are each a [`Report`]. Results also have
//! [`Findings`]: their verdicts in plain words, and the command that gives them again.
//!
//! ```
//! use digit_kings::report::{Findings, Report};
//! use digit_kings::{Fairness, Layout};
//!
//! let result = Fairness::new(Layout::builtin("9x6")?).games(20_000).run()?;
//! assert!(result.findings()[0].text.starts_with("Unfair in fixed order"));
//! assert!(result.csv().starts_with("layout,order,agent"));
//! # Ok::<(), digit_kings::Error>(())
//! ```

mod arena;
mod balance;
pub(crate) mod bench;
mod board;
mod choices;
mod command;
mod fairness;
mod figures;
mod findings;
pub mod html;
pub(crate) mod layouts;
mod own_game;
mod percent;
pub(crate) mod perft;
mod position;
pub(crate) mod safe;
mod sealed;
mod sheet;
pub(crate) mod start;
pub(crate) mod strengths;
mod study;
pub mod svg;
mod table;
pub(crate) mod thought;
mod transcript;

pub use findings::{Finding, Findings};
pub use position::Position;
pub use transcript::Transcript;

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::text;

/// The columns that a table may take.
const WIDTH: usize = 100;

/// Something that can be printed in each [`Format`]. Each text ends with a line break.
///
/// A user's names stay text: no control character is passed on, and no field is a formula.
///
/// Only this crate implements it, so that it can gain formats.
pub trait Report: sealed::Sealed {
    /// For a person. Tables and sentences fit 100 columns.
    fn table(&self, screen: Screen) -> String;

    /// One JSON document, with its `"format"`.
    fn json(&self) -> String;

    /// A header, and a row for each observation.
    fn csv(&self) -> String;

    /// The text in a chosen format.
    fn render(&self, format: Format, screen: Screen) -> String {
        match format {
            Format::Table => self.table(screen),
            Format::Json => self.json(),
            Format::Csv => self.csv(),
        }
    }
}

/// A form of output, written `table`, `json` or `csv`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// See [`Report::table`].
    #[default]
    Table,
    /// See [`Report::json`].
    Json,
    /// See [`Report::csv`].
    Csv,
}

const FORMATS: [(&str, Format); 3] =
    [("table", Format::Table), ("json", Format::Json), ("csv", Format::Csv)];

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

/// What boards are drawn on. By default it has 100 columns and no colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Screen {
    colour: bool,
    width: usize,
}

impl Default for Screen {
    fn default() -> Self {
        Self { colour: false, width: WIDTH }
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
