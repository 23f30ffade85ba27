//! The report on an arena.

mod csv;
mod sections;
mod summary;

use crate::experiment::{AgentResult, ArenaResult, HeadToHead};
use crate::report::document::{Section, Summary};
use crate::report::escape;
use crate::report::format::Screen;
use crate::report::traits::{Findings, Report, Summarise};
use crate::stats::{Interval, Standing};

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

/// The agents with their indices, highest rating first.
fn ranked(result: &ArenaResult) -> Vec<(usize, &AgentResult)> {
    let mut ranked: Vec<_> = result.agents.iter().enumerate().collect();
    ranked.sort_by(|a, b| b.1.rating.total_cmp(&a.1.rating));
    ranked
}

/// Each agent against each rival that it met, both in the order of [`ranked`]. Without `both_ways`
/// a pair comes once, with the higher rating first.
fn ranked_pairs(result: &ArenaResult, both_ways: bool) -> Vec<HeadToHead> {
    let ranked = ranked(result);
    let rank = |agent| ranked.iter().position(|&(index, _)| index == agent);
    let pairs = result.head_to_head.iter().flat_map(|pair| [pair.clone(), reversed(pair)]);
    let mut pairs: Vec<_> =
        pairs.filter(|pair| both_ways || rank(pair.agent) < rank(pair.rival)).collect();
    pairs.sort_by_cached_key(|pair| (rank(pair.agent), rank(pair.rival)));
    pairs
}

/// A pair as the rival sees it.
fn reversed(pair: &HeadToHead) -> HeadToHead {
    let Interval { value, low, high } = pair.lead;
    HeadToHead {
        agent: pair.rival,
        rival: pair.agent,
        // Subtracting gives no negative zero.
        lead: Interval { value: 0.0 - value, low: 0.0 - high, high: 0.0 - low },
        standing: match pair.standing {
            Standing::Ahead => Standing::Behind,
            Standing::Behind => Standing::Ahead,
            even => even,
        },
        withheld: pair.withheld,
    }
}
