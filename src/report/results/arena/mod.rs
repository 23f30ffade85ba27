//! The report on an arena.

mod csv;
mod ranking;
mod sections;
mod summary;

use crate::experiment::ArenaResult;
use crate::report::document::{Section, Summary};
use crate::report::escape;
use crate::report::format::Screen;
use crate::report::traits::{Findings, Report, Summarise};

impl Summarise for ArenaResult {
    fn summary(&self) -> Summary {
        summary::summary(self)
    }

    fn sections(&self, _: Screen) -> Vec<Section> {
        match self.games {
            0 => Vec::new(),
            _ => vec![sections::ratings(self), sections::head_to_head(self)],
        }
    }
}

impl Findings for ArenaResult {}

/// CSV has a row for each agent.
impl Report for ArenaResult {
    fn json(&self) -> String {
        escape::json_text(&self.to_json())
    }

    fn csv(&self) -> String {
        csv::agents(self)
    }
}
