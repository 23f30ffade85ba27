//! Results become tables for people, and JSON and CSV for programs.
//!
//! Whatever the `kings` program prints is a [`Report`]. The results of experiments also have
//! [`Findings`]: their verdicts in plain words, and the command that gives them again.
//!
//! ```
//! use digit_kings::report::{Report, Strengths};
//! use digit_kings::strength::Measure;
//!
//! let csv = Strengths::new(&Measure::Actual, [19])?.csv();
//! assert!(csv.ends_with("19,10,18,0.555555556\n"));
//! # Ok::<(), digit_kings::Error>(())
//! ```

mod arena;
mod balance;
mod bench;
mod board;
mod choices;
mod command;
mod fairness;
mod figures;
mod findings;
pub mod html;
mod layouts;
mod own_game;
mod percent;
mod perft;
mod position;
mod safe;
mod sealed;
mod sheet;
mod strengths;
mod study;
pub mod svg;
mod table;
mod thought;
mod transcript;

pub use bench::Bench;
pub use choices::Choices;
pub use findings::{Finding, Findings};
pub use layouts::Layouts;
pub use perft::Perft;
pub use position::Position;
pub use safe::{printable, shell_word};
pub use strengths::Strengths;
pub use thought::Thought;
pub use transcript::{Start, Transcript};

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

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text::pick(
            "format",
            text,
            &[("table", Self::Table), ("json", Self::Json), ("csv", Self::Csv)],
        )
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
