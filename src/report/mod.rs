//! Results become text, Markdown and pages for people, and JSON and CSV for programs.
//!
//! A result, a [`Position`] and a [`Transcript`] are each a [`Report`]. Results also have
//! [`Findings`]: their verdicts in plain words, and the command that reproduces them.
//!
//! ```
//! use digit_kings::report::{Findings, Report};
//! use digit_kings::{Fairness, Greedy, Layout};
//!
//! let result = Fairness::new(Layout::builtin("9x6")?).agent(Greedy).games(20_000).run()?;
//! assert!(result.findings()[0].text.starts_with("Unfair in fixed order"));
//! assert!(result.markdown().starts_with("# 9x6 is unfair in fixed order"));
//! assert!(result.csv().starts_with("layout,order,agent"));
//! # Ok::<(), digit_kings::Error>(())
//! ```

// `results` and `games` build a `document`. `render` writes it as text or Markdown, and `html` as
// a page.
mod csv_writer;
mod document;
mod escape;
mod format;
mod games;
pub mod html;
mod percent;
mod render;
pub(crate) mod results;
pub mod svg;
mod text_board;
mod traits;
mod words;

pub use document::Finding;
pub use escape::{printable, shell_word};
pub use format::{Format, Screen};
pub use games::{
    HOW_TO_SETTLE, Lesson, Narrator, News, Position, Transcript, bench, deal, how_to_play, layouts,
    perft, strengths, thought,
};
pub use percent::Percent;
pub use results::study::folder::study_files;
pub use results::training::Training;
pub use traits::{Findings, Report};

use csv_writer::CsvWriter;
use document::{Block, Drawing, Figure, FoundFile, Section, Summary, Table};
use percent::Unit;
use traits::Summarise;
