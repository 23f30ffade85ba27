//! The reports on experiments. Each kind of result gives a summary, sections, JSON and CSV.

mod advantage;
mod arena;
mod balance;
mod benchmark;
mod character;
mod command;
mod fairness;
mod far_out;
mod glossary;
mod own_game;
mod remedies;
mod run_status;
mod shares;
pub(crate) mod study;
pub(crate) mod training;
mod withheld;

use super::{Findings, Report, Section, Summarise, Summary};
use crate::experiment::Results;

fn inner(results: &Results) -> &dyn Findings {
    match results {
        Results::Fairness(result) => result,
        Results::Arena(result) => &**result,
        Results::OwnGame(result) => &**result,
        Results::Study(result) => result,
        Results::Balance(result) => &**result,
        Results::Remedies(result) => result,
        Results::Benchmark(result) => &**result,
    }
}

impl Summarise for Results {
    fn summary(&self) -> Summary {
        inner(self).summary()
    }

    fn sections(&self) -> Vec<Section> {
        inner(self).sections()
    }

    fn data_files(&self) -> Vec<(String, String)> {
        inner(self).data_files()
    }
}

impl Report for Results {
    fn json(&self) -> String {
        inner(self).json()
    }

    fn csv(&self) -> String {
        inner(self).csv()
    }
}

impl Findings for Results {}
