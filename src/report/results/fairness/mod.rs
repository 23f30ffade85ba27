//! The report on a fairness run.

mod comparison;
mod csv;
mod explanation;
mod groups;
mod heat_map;
mod placements;
mod sections;
mod skill;
mod summary;
mod symmetry;
mod verdict;

pub(super) use placements::by_gap;
pub(super) use verdict::games_to_settle;

use crate::experiment::{FairnessResult, FairnessRun};
use crate::report::document::{Section, Summary};
use crate::report::escape;
use crate::report::format::Screen;
use crate::report::traits::{Findings, Report, Summarise};

impl Summarise for FairnessRun {
    fn summary(&self) -> Summary {
        summary::summary(self)
    }

    fn sections(&self, _: Screen) -> Vec<Section> {
        sections::sections(self)
    }
}

impl Findings for FairnessRun {}

/// CSV has a row for each share: by seat and by turn, for each layout, order and placement.
impl Report for FairnessRun {
    fn json(&self) -> String {
        escape::json_text(&self.to_json())
    }

    fn csv(&self) -> String {
        csv::rows(self)
    }
}

impl Summarise for FairnessResult {
    fn summary(&self) -> Summary {
        FairnessRun::from(self.clone()).summary()
    }

    fn sections(&self, screen: Screen) -> Vec<Section> {
        FairnessRun::from(self.clone()).sections(screen)
    }
}

/// As a [`FairnessRun`] of this result alone.
impl Findings for FairnessResult {}

/// As a [`FairnessRun`] of this result alone.
impl Report for FairnessResult {
    fn json(&self) -> String {
        escape::json_text(&self.to_json())
    }

    fn csv(&self) -> String {
        FairnessRun::from(self.clone()).csv()
    }
}
