//! What an arena counts.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::error::{Result, bail};
use crate::experiment::Forfeits;
use crate::experiment::roster::Clock;
use crate::stats::{Field, Meetings, UNIT, Wide};

/// The integers behind an arena's figures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ArenaTallies {
    /// The agents' shares, by deal. Ask it for bounds at another error rate.
    pub meetings: Meetings,
    pub(super) events: Events,
}

impl ArenaTallies {
    pub(super) fn new(agents: usize) -> Result<Self> {
        Ok(Self { meetings: Meetings::new(agents)?, events: Events::new(agents) })
    }

    pub(super) fn merge(&mut self, other: &Self) -> Result<()> {
        self.events.add(&other.events);
        self.meetings.merge(&other.meetings)
    }
}

/// What happened in games, apart from who won.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Events {
    pub moves: Wide,
    pub ties: u64,
    /// By agent.
    pub forfeits: Vec<Forfeits>,
}

impl Events {
    fn new(agents: usize) -> Self {
        Self { moves: Wide(0), ties: 0, forfeits: vec![Forfeits::default(); agents] }
    }

    fn add(&mut self, more: &Self) {
        self.moves += more.moves;
        self.ties = self.ties.saturating_add(more.ties);
        self.forfeits.iter_mut().zip(&more.forfeits).for_each(|(sum, more)| sum.add(more));
    }
}

/// Some of the games of one deal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Block {
    field: Field,
    pub games: u64,
    /// By agent, in fixed point.
    pub won: Vec<u64>,
    pub events: Events,
}

impl Block {
    pub(super) fn new(field: Field, agents: usize) -> Self {
        Self { field, games: 0, won: vec![0; agents], events: Events::new(agents) }
    }
}

/// The tallies of a run under way.
///
/// Threads take single games, not blocks, so that slow agents keep them all busy. A deal
/// therefore waits here until its last game has come in.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    pub closed: Option<ArenaTallies>,
    /// By deal.
    open: BTreeMap<u64, Block>,
    /// By agent. It is not stored, since it differs from run to run.
    #[serde(skip)]
    pub(super) clocks: Vec<Clock>,
}

impl Ledger {
    /// Whether it could have counted these games, which begin with a deal.
    pub(super) fn fits(&self, agents: usize, games: Range<u64>, length: u64) -> bool {
        let (deal, begun) = (games.end / length, games.end % length);
        let due = games.end - games.start - begun;
        let closed = self.closed.as_ref().map_or(due == 0, |ArenaTallies { meetings, events }| {
            (meetings.agents(), events.forfeits.len(), meetings.games()) == (agents, agents, due)
        });
        let open = self.open.iter().all(|(&number, block)| {
            let won: f64 = block.won.iter().map(|&won| won as f64 / UNIT as f64).sum();
            (number, block.games) == (deal, begun)
                && (block.won.len(), block.events.forfeits.len()) == (agents, agents)
                && (won - begun as f64).abs() <= won * 1e-4
        });
        closed && open && self.open.len() == usize::from(begun > 0)
    }

    /// Counts games of a deal, which has `length` of them in all.
    pub(super) fn enter(&mut self, deal: u64, mut block: Block, length: u64) -> Result<()> {
        if let Some(earlier) = self.open.remove(&deal) {
            if earlier.field != block.field {
                bail!(Setup, "deal {deal} was begun by other agents");
            }
            block.games = block.games.saturating_add(earlier.games);
            let pairs = block.won.iter_mut().zip(earlier.won);
            pairs.for_each(|(won, earlier)| *won = won.saturating_add(earlier));
            block.events.add(&earlier.events);
        }
        if block.games < length {
            self.open.insert(deal, block);
            return Ok(());
        }
        let closed = match &mut self.closed {
            Some(closed) => closed,
            none => none.insert(ArenaTallies::new(block.won.len())?),
        };
        closed.events.add(&block.events);
        closed.meetings.add(block.field, &block.won);
        Ok(())
    }

    pub(super) fn merge(&mut self, more: Self, length: u64) -> Result<()> {
        match (&mut self.closed, more.closed) {
            (Some(closed), Some(more)) => closed.merge(&more)?,
            (closed @ None, more) => *closed = more,
            (Some(_), None) => {}
        }
        self.clocks.resize(more.clocks.len(), Clock::default());
        for (clock, more) in self.clocks.iter_mut().zip(more.clocks) {
            clock.time += more.time;
            clock.moves += more.moves;
        }
        more.open.into_iter().try_for_each(|(deal, block)| self.enter(deal, block, length))
    }
}
