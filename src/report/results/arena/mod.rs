//! The report on an arena, and its three tables for programs: agents, pairs and times.

mod ranking;
mod sections;
mod summary;

use std::time::Duration;

use self::ranking::ranked_pairs;
use self::summary::{lineup, name, withheld_from};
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
         withheld,lineup,distinct_games,anchor",
        );
        let (rules, shard) = (changed_settings(&self.rules), self.shard.map(|shard| shard.part()));
        for (index, agent) in self.agents.iter().enumerate() {
            let Forfeits { timeout, crash, illegal } = &agent.forfeits;
            let [low, high] = [agent.rating_low, agent.rating_high]
                .map(|bound| bound.is_finite().then_some(bound));
            csv.fields(&[&self.layout, &self.order, &rules, &self.seed, &self.games])
                .fields(&[&agent.name, &agent.spec, &agent.share, &agent.low, &agent.high])
                .fields(&[&agent.par, &agent.rating, &low, &high])
                .fields(&[timeout, crash, illegal, &self.partial, &shard, &self.reproducible])
                .fields(&[&withheld_from(self, index), &lineup(self), &self.distinct_games])
                .row(&[&self.anchor]);
        }
        csv.finish()
    }
}

impl ArenaResult {
    /// CSV with a row for each agent against each rival that it met, so that a pair has two. They
    /// are sorted by rating, and `games` are those of the deals that both played.
    pub fn head_to_head_csv(&self) -> String {
        let mut csv = CsvWriter::new(
            "layout,order,rules,seed,agent,rival,games,lead,low,high,standing,withheld,partial,shard",
        );
        let (rules, shard) = (changed_settings(&self.rules), self.shard.map(|shard| shard.part()));
        for pair in ranked_pairs(self, true) {
            let games = self.tallies.meetings.games_between(pair.agent, pair.rival);
            csv.fields(&[&self.layout, &self.order, &rules, &self.seed])
                .fields(&[&name(self, pair.agent), &name(self, pair.rival), &games])
                .interval(pair.lead)
                .row(&[&pair.standing.to_string(), &pair.withheld, &self.partial, &shard]);
        }
        csv.finish()
    }

    /// CSV with each agent's wall time and CPU time per move, in seconds. Unlike every other output
    /// it differs from run to run. A time that is not known is blank, as in a result that was read.
    pub fn times_csv(&self) -> String {
        let mut csv = CsvWriter::new("name,spec,seconds_per_move,cpu_seconds_per_move");
        for agent in &self.agents {
            let [wall, cpu] = [agent.time_per_move, agent.cpu_time_per_move]
                .map(|time| time.as_ref().map(Duration::as_secs_f64));
            csv.row(&[&agent.name, &agent.spec, &wall, &cpu]);
        }
        csv.finish()
    }
}
