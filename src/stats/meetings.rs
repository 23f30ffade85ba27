//! Agents' results, clustered by deal, and the verdict on two of them.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::interval::Sample;
use super::{Confidence, Interval, UNIT, Wide, rounded};
use crate::error::{Error, Result, bail};
use crate::limits;

/// Who played in the games of a deal, regardless of seats.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Matchup {
    /// The agents that took part, in ascending order.
    pub(super) agents: Vec<usize>,
    /// How many games had each mix: a number of sides for each of those agents.
    pub(super) games: Vec<(u32, Vec<u32>)>,
}

impl Matchup {
    /// From the agent of each side in each game.
    pub(crate) fn new<L: AsRef<[usize]>>(lineups: &[L]) -> Self {
        let mut agents: Vec<usize> = lineups.iter().flat_map(L::as_ref).copied().collect();
        agents.sort_unstable();
        agents.dedup();
        let mut mixes = BTreeMap::new();
        for lineup in lineups {
            let sides = |agent| lineup.as_ref().iter().filter(|&other| other == agent).count();
            *mixes.entry(agents.iter().map(|agent| sides(agent) as u32).collect()).or_default() +=
                1;
        }
        Self { agents, games: mixes.into_iter().map(|(mix, games)| (games, mix)).collect() }
    }

    /// The sum over the games of a figure of their mix.
    pub(super) fn sum(&self, figure: impl Fn(&[u32]) -> f64) -> f64 {
        self.games.iter().map(|(games, mix)| f64::from(*games) * figure(mix)).sum()
    }

    /// The sides that the agent at an index played, over all the games.
    fn sides(&self, index: usize) -> f64 {
        self.sum(|mix| mix[index].into())
    }

    /// The highest mean share that it can have had.
    fn max_share(&self, index: usize) -> f64 {
        self.sum(|mix| mix[index].min(1).into()) / self.sides(index)
    }

    fn index(&self, agent: usize) -> Option<usize> {
        self.agents.binary_search(&agent).ok()
    }
}

/// Sums over the deals of one matchup, of what each of its agents won in a deal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct MatchupSums {
    pub deals: u64,
    pub shares: Vec<Wide>,
    /// The cross-products of those, as a row-major matrix.
    products: Vec<Wide>,
    /// What stand-ins won after a forfeit, which goes to nobody.
    #[serde(default)]
    unclaimed: Wide,
}

impl MatchupSums {
    pub(super) fn product(&self, a: usize, b: usize) -> f64 {
        self.products[a * self.shares.len() + b].products()
    }

    fn add(&mut self, deals: u64, shares: &[Wide], products: impl Iterator<Item = Wide>) {
        self.deals = self.deals.saturating_add(deals);
        self.shares.resize(shares.len(), Wide(0));
        self.products.resize(shares.len() * shares.len(), Wide(0));
        self.shares.iter_mut().zip(shares).for_each(|(sum, &more)| *sum += more);
        self.products.iter_mut().zip(products).for_each(|(sum, more)| *sum += more);
    }
}

/// The results of agents that meet in games, where the games of one deal are not independent.
///
/// It holds integers, so it merges exactly in any order, and it does not grow with the games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "StoredMeetings", into = "StoredMeetings")]
pub struct Meetings {
    pub(super) agents: usize,
    pub(super) matchups: BTreeMap<Matchup, MatchupSums>,
}

impl Meetings {
    /// No games yet, between agents numbered from 0.
    ///
    /// # Errors
    /// If there are fewer than 2 agents, or more than 64.
    pub fn new(agents: usize) -> Result<Self> {
        if !(2..=limits::AGENTS).contains(&agents) {
            bail!(Setting, "it takes from 2 to {} agents to compare, not {agents}", limits::AGENTS);
        }
        Ok(Self { agents, matchups: BTreeMap::new() })
    }

    /// Counts all the games of one deal. A game lists each side's agent and share.
    ///
    /// # Errors
    /// If an agent is unknown, or a game's shares are negative or do not sum to 1.
    pub fn add_deal(&mut self, games: &[Vec<(usize, f64)>]) -> Result<()> {
        let (mut lineups, mut won) = (Vec::new(), vec![0; self.agents]);
        for game in games {
            let (lineup, shares): (Vec<usize>, Vec<f64>) = game.iter().copied().unzip();
            super::Tally::new(shares.len()).add(&shares)?;
            for &(agent, share) in game {
                let Some(won) = won.get_mut(agent) else {
                    bail!(Setting, "there is no agent {agent} among {}", self.agents);
                };
                *won += (share * UNIT as f64).round() as u64;
            }
            lineups.push(lineup);
        }
        if !games.is_empty() {
            self.add(Matchup::new(&lineups), &won, Wide(0));
        }
        Ok(())
    }

    /// Counts a deal in which each agent won so many [`UNIT`]s, and some went to nobody.
    pub(crate) fn add(&mut self, matchup: Matchup, won: &[u64], unclaimed: Wide) {
        let won: Vec<Wide> = matchup.agents.iter().map(|&agent| won[agent].into()).collect();
        let products = won.iter().flat_map(|a| won.iter().map(|b| Wide(a.0 * b.0)));
        let sums = self.matchups.entry(matchup).or_default();
        sums.add(1, &won, products);
        sums.unclaimed += unclaimed;
    }

    /// Adds other deals between the same agents.
    ///
    /// # Errors
    /// If the numbers of agents differ.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        if other.agents != self.agents {
            bail!(Setup, "tallies of {} and {} agents do not add up", self.agents, other.agents);
        }
        for (matchup, more) in &other.matchups {
            let sums = self.matchups.entry(matchup.clone()).or_default();
            sums.add(more.deals, &more.shares, more.products.iter().copied());
            sums.unclaimed += more.unclaimed;
        }
        Ok(())
    }

    /// The same deals among `agents` agents, where agent `i` is `numbers[i]`. These must ascend.
    pub(crate) fn renumbered(&self, numbers: &[usize], agents: usize) -> Self {
        let renumber = |(matchup, sums): (&Matchup, &MatchupSums)| {
            let agents = matchup.agents.iter().map(|&agent| numbers[agent]).collect();
            (Matchup { agents, games: matchup.games.clone() }, sums.clone())
        };
        Self { agents, matchups: self.matchups.iter().map(renumber).collect() }
    }

    pub(crate) fn agents(&self) -> usize {
        self.agents
    }

    /// The number of deals.
    pub fn deals(&self) -> u64 {
        self.matchups.values().fold(0, |deals, sums| deals.saturating_add(sums.deals))
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        let games =
            |(matchup, sums): (&Matchup, &MatchupSums)| matchup.sum(|_| 1.0) * sums.deals as f64;
        self.matchups.iter().map(games).sum::<f64>() as u64
    }

    /// The games of some deal, and the agent of each side in one of them.
    pub(crate) fn first_block(&self) -> (u64, Vec<usize>) {
        let Some(matchup) = self.matchups.keys().next() else { return (1, Vec::new()) };
        let sides = matchup.agents.iter().zip(&matchup.games[0].1);
        let lineup = sides.flat_map(|(&agent, &sides)| std::iter::repeat_n(agent, sides as usize));
        (matchup.sum(|_| 1.0) as u64, lineup.take(limits::SEATS).collect())
    }

    /// The games of the deals that both agents played.
    pub(crate) fn games_between(&self, agent: usize, rival: usize) -> u64 {
        let games =
            |matchup: &Matchup, _| matchup.index(rival).map_or(0.0, |_| matchup.sum(|_| 1.0));
        self.total(agent, games) as u64
    }

    /// The mean share of a side that an agent plays.
    pub fn share(&self, agent: usize, confidence: Confidence) -> Interval {
        let (deals, sides) = (self.total(agent, |_, _| 1.0), self.total(agent, Matchup::sides));
        if deals == 0.0 {
            return Interval::UNKNOWN;
        }
        let won: f64 = self.played_by(agent).map(|(_, sums, at)| sums.shares[at].shares()).sum();
        let mean = won / sides;
        let residual = |(matchup, sums, at): (&Matchup, &MatchupSums, usize)| {
            let expected = mean * matchup.sides(at);
            sums.product(at, at)
                - expected * (2.0 * sums.shares[at].shares() - expected * sums.deals as f64)
        };
        // The variance of a ratio, since an agent may play more sides in one deal than in another.
        let variance =
            self.played_by(agent).map(residual).sum::<f64>().max(0.0) * deals / (sides * sides);
        let most =
            self.played_by(agent).map(|(matchup, _, at)| matchup.max_share(at)).fold(0.0, f64::max);
        Sample { mean, variance, count: deals }.interval(0.0, most, confidence.for_deals())
    }

    /// The share that an agent would have if all were equal.
    pub(crate) fn par(&self, agent: usize) -> f64 {
        let part = |mix: &[u32], at: usize| {
            f64::from(mix[at]) / mix.iter().copied().map(f64::from).sum::<f64>()
        };
        let expected = self.total(agent, |matchup, at| matchup.sum(|mix| part(mix, at)));
        rounded(expected / self.total(agent, Matchup::sides).max(1.0))
    }

    /// An agent's share less a rival's, in the deals that both played; `None` if there are none.
    ///
    /// The bounds hold for all pairs of agents at once.
    pub fn lead(&self, agent: usize, rival: usize, confidence: Confidence) -> Option<Interval> {
        let (mut deals, mut sum, mut squares, mut least, mut most) = (0.0, 0.0, 0.0, 0f64, 0f64);
        for (matchup, sums, a) in self.played_by(agent) {
            let Some(b) = matchup.index(rival) else { continue };
            let (x, y) = (1.0 / matchup.sides(a), 1.0 / matchup.sides(b));
            deals += sums.deals as f64;
            sum += x * sums.shares[a].shares() - y * sums.shares[b].shares();
            squares += x * x * sums.product(a, a) + y * y * sums.product(b, b);
            squares -= 2.0 * x * y * sums.product(a, b);
            (least, most) = (least.min(-matchup.max_share(b)), most.max(matchup.max_share(a)));
        }
        let confidence = confidence.for_deals().among_pairs(self.agents);
        (deals > 0.0)
            .then(|| Sample::from_sums(deals, sum, squares).interval(least, most, confidence))
    }

    /// The matchups that an agent was in, with its index there.
    fn played_by(&self, agent: usize) -> impl Iterator<Item = (&Matchup, &MatchupSums, usize)> {
        self.matchups
            .iter()
            .filter_map(move |(matchup, sums)| Some((matchup, sums, matchup.index(agent)?)))
    }

    /// The sum of a figure over an agent's deals.
    fn total(&self, agent: usize, figure: impl Fn(&Matchup, usize) -> f64) -> f64 {
        self.played_by(agent)
            .map(|(matchup, sums, at)| sums.deals as f64 * figure(matchup, at))
            .sum()
    }
}

#[derive(Serialize, Deserialize)]
struct StoredMeetings {
    agents: usize,
    fields: Vec<(Matchup, MatchupSums)>,
}

impl From<Meetings> for StoredMeetings {
    fn from(meetings: Meetings) -> Self {
        Self { agents: meetings.agents, fields: meetings.matchups.into_iter().collect() }
    }
}

impl TryFrom<StoredMeetings> for Meetings {
    type Error = Error;

    fn try_from(stored: StoredMeetings) -> Result<Self> {
        let mut meetings = Self::new(stored.agents)?;
        for (matchup, sums) in stored.fields {
            let count = matchup.agents.len();
            let is_well_formed = matchup.agents.is_sorted_by(|a, b| a < b)
                && matchup.agents.last().is_some_and(|&last| last < stored.agents)
                && matchup
                    .games
                    .iter()
                    .all(|(_, mix)| mix.len() == count && mix.iter().any(|&n| n > 0))
                && (sums.shares.len(), sums.products.len()) == (count, count * count)
                && (0..count).all(|index| matchup.sides(index) > 0.0);
            let games = matchup.sum(|_| 1.0) * sums.deals as f64;
            let won: f64 =
                sums.shares.iter().chain([&sums.unclaimed]).map(|shares| shares.shares()).sum();
            let is_consistent =
                is_well_formed && games > 0.0 && (won - games).abs() <= games * 1e-4;
            if !is_consistent || meetings.matchups.insert(matchup, sums).is_some() {
                bail!(Syntax, "a tally is damaged: the agents' shares do not match their games");
            }
        }
        Ok(meetings)
    }
}

/// How an agent stands against a rival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// Its lead is surely above zero.
    Ahead,
    /// Its lead is surely below zero.
    Behind,
    /// Neither, and the lead is surely within the tolerance.
    Level,
    /// More games are needed.
    Undecided,
}

impl Standing {
    /// What the bounds of a lead say.
    pub fn of(lead: Interval, tolerance: f64) -> Self {
        if lead.low > 0.0 {
            Self::Ahead
        } else if lead.high < 0.0 {
            Self::Behind
        } else if lead.high.max(-lead.low) <= tolerance {
            Self::Level
        } else {
            Self::Undecided
        }
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
