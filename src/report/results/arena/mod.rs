//! The report on an arena.

mod sections;
mod summary;

use super::command::changed_settings;
use crate::experiment::{ArenaResult, Forfeits};
use crate::report::csv_writer::CsvWriter;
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
        let mut csv = CsvWriter::new(
            "layout,order,rules,seed,games,name,spec,share,low,high,par,\
             rating,rating_low,rating_high,timeout,crash,illegal,partial,shard,reproducible,\
             withheld,lineup",
        );
        for (index, agent) in self.agents.iter().enumerate() {
            let Forfeits { timeout, crash, illegal } = &agent.forfeits;
            csv.fields(&[
                &self.layout,
                &self.order,
                &changed_settings(&self.rules),
                &self.seed,
                &self.games,
            ])
            .fields(&[&agent.name, &agent.spec])
            .fields(&[&agent.share, &agent.low, &agent.high])
            .fields(&[&agent.par, &agent.rating, &agent.rating_low, &agent.rating_high])
            .row(&[
                timeout,
                crash,
                illegal,
                &self.partial,
                &self.shard.map(|shard| shard.part()),
                &self.reproducible,
                &summary::withheld_from(self, index),
                &summary::lineup(self),
            ]);
        }
        csv.finish()
    }
}
