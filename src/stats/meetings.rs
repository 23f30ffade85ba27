//! Agents' results, clustered by deal.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::interval::Sample;
use super::{Confidence, Interval, UNIT, Wide, ratings, rounded};
use crate::error::{Error, Result, bail};
use crate::limits;

/// Who played in the games of a deal, regardless of seats.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Field {
    /// The agents that took part, in rising order.
    pub(super) agents: Vec<usize>,
    /// How many games had each mix: a number of sides for each of those agents.
    pub(super) games: Vec<(u32, Vec<u32>)>,
}

impl Field {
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
    fn sum(&self, figure: impl Fn(&[u32]) -> f64) -> f64 {
        self.games.iter().map(|(games, mix)| f64::from(*games) * figure(mix)).sum()
    }

    /// The sides that the agent at a place played, over all the games.
    fn sides(&self, place: usize) -> f64 {
        self.sum(|mix| mix[place].into())
    }

    /// The highest mean share that it can have had.
    fn ceiling(&self, place: usize) -> f64 {
        self.sum(|mix| mix[place].min(1).into()) / self.sides(place)
    }

    fn place(&self, agent: usize) -> Option<usize> {
        self.agents.binary_search(&agent).ok()
    }
}

/// Sums over the deals of one field, of what each of its agents won in a deal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Sums {
    pub deals: u64,
    pub shares: Vec<Wide>,
    /// For each two places, row by row.
    products: Vec<Wide>,
}

impl Sums {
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
#[serde(try_from = "Stored", into = "Stored")]
pub struct Meetings {
    pub(super) agents: usize,
    pub(super) fields: BTreeMap<Field, Sums>,
}

impl Meetings {
    /// No games yet, between agents numbered from 0.
    pub fn new(agents: usize) -> Result<Self> {
        if !(2..=limits::AGENTS).contains(&agents) {
            bail!(Setting, "it takes from 2 to {} agents to compare, not {agents}", limits::AGENTS);
        }
        Ok(Self { agents, fields: BTreeMap::new() })
    }

    /// Counts all the games of one deal. A game lists each side's agent and share.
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
            self.add(Field::new(&lineups), &won);
        }
        Ok(())
    }

    /// Counts a deal in which each agent won so many [`UNIT`]s.
    pub(crate) fn add(&mut self, field: Field, won: &[u64]) {
        let won: Vec<Wide> = field.agents.iter().map(|&agent| won[agent].into()).collect();
        let products = won.iter().flat_map(|a| won.iter().map(|b| Wide(a.0 * b.0)));
        self.fields.entry(field).or_default().add(1, &won, products);
    }

    /// Adds other deals between the same agents.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        if other.agents != self.agents {
            bail!(Setup, "tallies of {} and {} agents do not add up", self.agents, other.agents);
        }
        for (field, more) in &other.fields {
            let sums = self.fields.entry(field.clone()).or_default();
            sums.add(more.deals, &more.shares, more.products.iter().copied());
        }
        Ok(())
    }

    /// The number of agents.
    pub fn agents(&self) -> usize {
        self.agents
    }

    /// The number of deals.
    pub fn deals(&self) -> u64 {
        self.fields.values().fold(0, |deals, sums| deals.saturating_add(sums.deals))
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        let games = |(field, sums): (&Field, &Sums)| field.sum(|_| 1.0) * sums.deals as f64;
        self.fields.iter().map(games).sum::<f64>() as u64
    }

    /// The mean share of a side that an agent plays.
    pub fn share(&self, agent: usize, confidence: Confidence) -> Interval {
        let (deals, sides) = (self.total(agent, |_, _| 1.0), self.total(agent, Field::sides));
        if deals == 0.0 {
            return Interval::UNKNOWN;
        }
        let won: f64 = self.of(agent).map(|(_, sums, at)| sums.shares[at].shares()).sum();
        let mean = won / sides;
        let residue = |(field, sums, at): (&Field, &Sums, usize)| {
            let due = mean * field.sides(at);
            sums.product(at, at) - due * (2.0 * sums.shares[at].shares() - due * sums.deals as f64)
        };
        // The variance of a ratio, since an agent may play more sides in one deal than in another.
        let variance = self.of(agent).map(residue).sum::<f64>().max(0.0) * deals / (sides * sides);
        let most = self.of(agent).map(|(field, _, at)| field.ceiling(at)).fold(0.0, f64::max);
        Sample { mean, variance, count: deals }.interval(0.0, most, confidence)
    }

    /// The share that an agent would have if all were equal.
    pub fn par(&self, agent: usize) -> f64 {
        let part = |mix: &[u32], at: usize| {
            f64::from(mix[at]) / mix.iter().copied().map(f64::from).sum::<f64>()
        };
        let due = self.total(agent, |field, at| field.sum(|mix| part(mix, at)));
        rounded(due / self.total(agent, Field::sides).max(1.0))
    }

    /// An agent's share less a rival's, in the deals that both played; `None` if there are none.
    ///
    /// The bounds hold for all pairs of agents at once.
    pub fn lead(&self, agent: usize, rival: usize, confidence: Confidence) -> Option<Interval> {
        let (mut deals, mut sum, mut squares, mut least, mut most) = (0.0, 0.0, 0.0, 0f64, 0f64);
        for (field, sums, a) in self.of(agent) {
            let Some(b) = field.place(rival) else { continue };
            let (x, y) = (1.0 / field.sides(a), 1.0 / field.sides(b));
            deals += sums.deals as f64;
            sum += x * sums.shares[a].shares() - y * sums.shares[b].shares();
            squares += x * x * sums.product(a, a) + y * y * sums.product(b, b);
            squares -= 2.0 * x * y * sums.product(a, b);
            (least, most) = (least.min(-field.ceiling(b)), most.max(field.ceiling(a)));
        }
        let confidence = confidence.among_pairs(self.agents);
        (deals > 0.0)
            .then(|| Sample::from_sums(deals, sum, squares).interval(least, most, confidence))
    }

    /// Each agent's rating: 400 times the base-10 logarithm of its Luce strength, with mean zero.
    ///
    /// The prior gives every agent one more game: a drawn duel, spread evenly over its rivals.
    pub fn ratings(&self, confidence: Confidence) -> Vec<Interval> {
        ratings::fit(self, confidence)
    }

    /// The fields that an agent was in, with its place there.
    fn of(&self, agent: usize) -> impl Iterator<Item = (&Field, &Sums, usize)> {
        self.fields.iter().filter_map(move |(field, sums)| Some((field, sums, field.place(agent)?)))
    }

    /// The sum of a figure over an agent's deals.
    fn total(&self, agent: usize, figure: impl Fn(&Field, usize) -> f64) -> f64 {
        self.of(agent).map(|(field, sums, at)| sums.deals as f64 * figure(field, at)).sum()
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    agents: usize,
    fields: Vec<(Field, Sums)>,
}

impl From<Meetings> for Stored {
    fn from(meetings: Meetings) -> Self {
        Self { agents: meetings.agents, fields: meetings.fields.into_iter().collect() }
    }
}

impl TryFrom<Stored> for Meetings {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self> {
        let mut meetings = Self::new(stored.agents)?;
        for (field, sums) in stored.fields {
            let count = field.agents.len();
            let shaped = field.agents.is_sorted_by(|a, b| a < b)
                && field.agents.last().is_some_and(|&last| last < stored.agents)
                && field
                    .games
                    .iter()
                    .all(|(_, mix)| mix.len() == count && mix.iter().any(|&n| n > 0))
                && (sums.shares.len(), sums.products.len()) == (count, count * count)
                && (0..count).all(|place| field.sides(place) > 0.0);
            let games = field.sum(|_| 1.0) * sums.deals as f64;
            let won: f64 = sums.shares.iter().map(|shares| shares.shares()).sum();
            let sound = shaped && games > 0.0 && (won - games).abs() <= games * 1e-4;
            if !sound || meetings.fields.insert(field, sums).is_some() {
                bail!(Syntax, "a tally is damaged: the agents' shares do not match their games");
            }
        }
        Ok(meetings)
    }
}
