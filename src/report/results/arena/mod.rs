//! The report on an arena, and its three tables for programs: agents, pairs and times.

mod sections;
mod summary;

use std::time::Duration;

use super::command::changed_settings;
use crate::experiment::{AgentResult, ArenaResult, Forfeits, Withheld};
use crate::report::csv_writer::CsvWriter;
use crate::report::document::{Section, Summary};
use crate::report::escape;
use crate::report::format::Screen;
use crate::report::traits::{Findings, Report, Summarise};
use crate::stats::{Interval, Standing};

/// An agent against a rival that it met.
#[derive(Clone, Copy)]
struct Pair<'a> {
    agent: &'a str,
    rival: &'a str,
    /// The places of the two by rating, from 0.
    ranks: [usize; 2],
    games: u64,
    lead: Interval,
    standing: Standing,
    withheld: Option<Withheld>,
}

/// The agents with their indices, highest rating first.
fn ranked(result: &ArenaResult) -> Vec<(usize, &AgentResult)> {
    let mut ranked: Vec<_> = result.agents.iter().enumerate().collect();
    ranked.sort_by(|a, b| b.1.rating.total_cmp(&a.1.rating));
    ranked
}

/// Every pair from both sides, by rating.
fn pairs(result: &ArenaResult) -> Vec<Pair<'_>> {
    let (ranked, mut pairs) = (ranked(result), Vec::new());
    for met in &result.head_to_head {
        let rank = |agent| ranked.iter().position(|&(index, _)| index == agent);
        let Some((own, other)) = rank(met.agent).zip(rank(met.rival)) else { continue };
        let games = result.tallies.meetings.games_between(met.agent, met.rival);
        let Interval { value, low, high } = met.lead;
        // Subtracting gives no negative zero.
        let reversed = Interval { value: 0.0 - value, low: 0.0 - high, high: 0.0 - low };
        let opposite = match met.standing {
            Standing::Ahead => Standing::Behind,
            Standing::Behind => Standing::Ahead,
            even => even,
        };
        for (ranks, lead, standing) in
            [([own, other], met.lead, met.standing), ([other, own], reversed, opposite)]
        {
            let [agent, rival] = ranks.map(|rank| ranked[rank].1.name.as_str());
            pairs.push(Pair { agent, rival, ranks, games, lead, standing, withheld: met.withheld });
        }
    }
    pairs.sort_by_key(|pair| pair.ranks);
    pairs
}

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
        let (pairs, lineup, details) = (pairs(self), summary::lineup(self), &self.details);
        for agent in &self.agents {
            // An agent has a reason only if it is ranked against no rival.
            let own = pairs.iter().filter(|pair| pair.agent == agent.name);
            let reasons: Option<Vec<_>> = own.map(|pair| pair.withheld).collect();
            let withheld = reasons.and_then(|all| all.first().copied().or(self.withheld));
            let Forfeits { timeout, crash, illegal } = &agent.forfeits;
            let [low, high] = [agent.rating_low, agent.rating_high]
                .map(|bound| bound.is_finite().then_some(bound));
            csv.fields(&[&self.layout, &self.order, &rules, &self.seed, &self.games])
                .fields(&[&agent.name, &agent.spec, &agent.share, &agent.low, &agent.high])
                .fields(&[&agent.par, &agent.rating, &low, &high])
                .fields(&[timeout, crash, illegal, &self.partial, &shard, &details.reproducible])
                .row(&[&withheld, &lineup, &self.distinct_games, &details.anchor]);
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
        for pair in pairs(self) {
            csv.fields(&[&self.layout, &self.order, &rules, &self.seed])
                .fields(&[&pair.agent, &pair.rival, &pair.games])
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
