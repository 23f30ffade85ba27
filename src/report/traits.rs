//! What every report and every experiment's result can be asked for.

use super::document::{Document, Finding, Section, Summary};
use super::format::{Format, Screen};
use super::render;
use super::words::joined;

/// Something that can be printed in each [`Format`]. Each output ends with a line break.
///
/// A user's names stay text: no control character is passed on, no CSV field is a formula, and no
/// name is read as Markdown.
///
/// Only this crate implements it, so that it can gain formats.
pub trait Report: ToDocument {
    /// Plain text for a terminal. Tables and sentences fit 100 columns.
    fn table(&self, screen: Screen) -> String {
        render::text(&self.to_document(screen))
    }

    /// The sentences and tables of [`table`](Self::table) in GitHub Flavored Markdown.
    fn markdown(&self) -> String {
        render::markdown(&self.to_document(Screen::default()))
    }

    /// One JSON document, with its `"format"` version.
    fn json(&self) -> String;

    /// A header, and a row for each observation.
    fn csv(&self) -> String;

    /// The output in a chosen format.
    fn render(&self, format: Format, screen: Screen) -> String {
        match format {
            Format::Table => self.table(screen),
            Format::Json => self.json(),
            Format::Csv => self.csv(),
            Format::Markdown => self.markdown(),
        }
    }
}

/// The sentences of a result, for a table or a page of your own. They claim only what the
/// intervals support. They are plain text with users' names in it, so a page must escape them.
pub trait Findings: Report + Summarise {
    /// What was run. It first says if the result is partial or only a shard, and what in it
    /// carries no verdict.
    fn heading(&self) -> String {
        let summary = self.summary();
        joined(summary.warnings.iter().chain([&summary.description]), " ")
    }

    /// The verdicts: one for each layout, each agent of an arena, or each grid of a study.
    fn findings(&self) -> Vec<Finding> {
        self.summary().findings
    }

    /// How to read the figures, and how far they hold.
    fn caveats(&self) -> Vec<String> {
        self.summary().caveats().cloned().collect()
    }

    /// The shell command that reproduces this result: several if its layouts need different
    /// flags. There is none if the program could not run it: with a game or an agent written in
    /// Rust or Python, a strength table or function, or a layout or study without a name.
    fn commands(&self) -> Vec<String> {
        self.summary().commands
    }
}

/// What a report says to people. No other crate can name this trait, which seals [`Report`].
pub trait ToDocument {
    /// `screen` decides how boards are drawn in characters.
    #[doc(hidden)]
    fn to_document(&self, screen: Screen) -> Document;
}

/// The parts of the document of an experiment's result. No other crate can name this trait.
pub trait Summarise {
    #[doc(hidden)]
    fn summary(&self) -> Summary;

    #[doc(hidden)]
    fn sections(&self) -> Vec<Section>;

    /// The CSV files that a page offers, by name. If there are none, it offers [`Report::csv`].
    #[doc(hidden)]
    fn data_files(&self) -> Vec<(String, String)> {
        Vec::new()
    }
}

impl<T: Summarise> ToDocument for T {
    fn to_document(&self, _: Screen) -> Document {
        Document { summary: Some(self.summary()), sections: self.sections() }
    }
}
