//! The order in which an arena's tables list agents and pairs.

use crate::experiment::{AgentResult, ArenaResult, HeadToHead};
use crate::stats::{Interval, Standing};

/// The agents with their indices, highest rating first.
pub(super) fn ranked(result: &ArenaResult) -> Vec<(usize, &AgentResult)> {
    let mut ranked: Vec<_> = result.agents.iter().enumerate().collect();
    ranked.sort_by(|a, b| b.1.rating.total_cmp(&a.1.rating));
    ranked
}

/// Each agent against each rival that it met, both in the order of [`ranked`]. Without `both_ways`
/// a pair comes once, with the higher rating first.
pub(super) fn ranked_pairs(result: &ArenaResult, both_ways: bool) -> Vec<HeadToHead> {
    let ranked = ranked(result);
    let rank = |agent| ranked.iter().position(|&(index, _)| index == agent);
    let pairs = result.head_to_head.iter().flat_map(|pair| [pair.clone(), reversed(pair)]);
    let mut pairs: Vec<_> =
        pairs.filter(|pair| both_ways || rank(pair.agent) < rank(pair.rival)).collect();
    pairs.sort_by_cached_key(|pair| (rank(pair.agent), rank(pair.rival)));
    pairs
}

/// A pair as the rival sees it.
pub(super) fn reversed(pair: &HeadToHead) -> HeadToHead {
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
