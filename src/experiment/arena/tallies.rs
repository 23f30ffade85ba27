//! What an arena counts.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::error::{Result, bail};
use crate::experiment::Forfeits;
use crate::experiment::clock::Clock;
use crate::experiment::distinct::DistinctGames;
use crate::stats::{Matchup, Meetings, UNIT, Wide};

/// The integers behind an arena's figures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArenaTallies {
    /// The agents' shares, by deal. Ask it for bounds at another error rate.
    pub meetings: Meetings,
    pub(super) events: GameCounts,
}

impl ArenaTallies {
    pub(in crate::experiment) fn new(agents: usize) -> Result<Self> {
        Ok(Self { meetings: Meetings::new(agents)?, events: GameCounts::new(agents) })
    }

    pub(in crate::experiment) fn merge(&mut self, other: &Self) -> Result<()> {
        self.events.add(&other.events);
        self.meetings.merge(&other.meetings)
    }

    /// Whether tallies from a file are those of so many agents.
    pub(in crate::experiment) fn has_agents(&self, agents: usize) -> bool {
        (self.meetings.agents(), self.events.forfeits.len()) == (agents, agents)
            && self.events.compared.iter().flat_map(|it| &it.lineup).all(|&agent| agent < agents)
    }

    /// The same games among `agents` agents, where agent `i` is `numbers[i]`. These must ascend.
    pub(in crate::experiment) fn renumbered(&self, numbers: &[usize], agents: usize) -> Self {
        let mut forfeits = vec![Forfeits::default(); agents];
        numbers.iter().zip(&self.events.forfeits).for_each(|(&at, own)| forfeits[at] = *own);
        let mut events = GameCounts { forfeits, ..self.events.clone() };
        let agents_compared = events.compared.iter_mut().flat_map(|it| &mut it.lineup);
        agents_compared.for_each(|agent| *agent = numbers[*agent]);
        Self { meetings: self.meetings.renumbered(numbers, agents), events }
    }
}

/// What happened in games, apart from who won.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct GameCounts {
    pub moves: Wide,
    pub ties: u64,
    /// By agent.
    pub forfeits: Vec<Forfeits>,
    /// Among three or more agents, the forfeits that did not end a game between the others. That is
    /// all of them, except in tallies from versions that had no stand-in.
    #[serde(default)]
    pub isolated_forfeits: u64,
    /// Only where the deal is fixed. It is in ascending order of lineups.
    #[serde(default)]
    pub compared: Vec<ComparedGames>,
}

/// The games of one lineup that were compared with each other, to find repeats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ComparedGames {
    /// Its agents, in ascending order.
    pub lineup: Vec<usize>,
    pub games: u64,
    pub distinct: DistinctGames,
}

impl GameCounts {
    fn new(agents: usize) -> Self {
        Self { forfeits: vec![Forfeits::default(); agents], ..Self::default() }
    }

    fn add(&mut self, more: &Self) {
        self.moves += more.moves;
        self.isolated_forfeits = self.isolated_forfeits.saturating_add(more.isolated_forfeits);
        self.ties = self.ties.saturating_add(more.ties);
        self.forfeits.iter_mut().zip(&more.forfeits).for_each(|(sum, more)| sum.add(more));
        more.compared.iter().for_each(|compared| self.add_compared(compared));
    }

    pub fn add_compared(&mut self, more: &ComparedGames) {
        match self.compared.binary_search_by(|own| own.lineup.cmp(&more.lineup)) {
            Ok(at) => {
                self.compared[at].games = self.compared[at].games.saturating_add(more.games);
                self.compared[at].distinct.merge(&more.distinct);
            }
            Err(at) => self.compared.insert(at, more.clone()),
        }
    }

    /// The number of distinct games, if some repeat.
    pub fn distinct_games(&self) -> Option<u64> {
        let counts =
            || self.compared.iter().map(|it| (it.distinct.if_repeated(it.games), it.games));
        let each = counts().map(|(distinct, games)| distinct.unwrap_or(games));
        counts().any(|(distinct, _)| distinct.is_some()).then(|| each.fold(0, u64::saturating_add))
    }
}

/// Some of the games of one deal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::experiment) struct Block {
    #[serde(rename = "field")]
    matchup: Matchup,
    pub games: u64,
    /// Each agent's summed shares, in [`UNIT`]s.
    pub won: Vec<u64>,
    /// What stand-ins won, which goes to nobody.
    #[serde(default)]
    pub unclaimed: Wide,
    pub(super) events: GameCounts,
}

impl Block {
    pub(super) fn new(matchup: Matchup, agents: usize) -> Self {
        let (won, events) = (vec![0; agents], GameCounts::new(agents));
        Self { matchup, games: 0, won, unclaimed: Wide(0), events }
    }
}

/// The tallies of a run under way.
///
/// Threads take single games, not blocks, so that slow agents keep them all busy. A deal
/// therefore waits here until its last game has come in.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::experiment) struct RunningTallies {
    #[serde(rename = "closed")]
    pub finished: Option<ArenaTallies>,
    /// By deal.
    #[serde(rename = "open")]
    pub unfinished: BTreeMap<u64, Block>,
    /// By agent. It is not stored, since it differs from run to run.
    #[serde(skip)]
    pub clocks: Vec<Clock>,
}

impl RunningTallies {
    /// The tallies of the deals whose games have all been played.
    pub fn whole_blocks(&self, agents: usize) -> Result<ArenaTallies> {
        self.finished.clone().map_or_else(|| ArenaTallies::new(agents), Ok)
    }

    /// Whether it could be the tally of these games, which start at the start of a block.
    pub(super) fn is_tally_of(&self, agents: usize, games: Range<u64>, block_size: u64) -> bool {
        let (deal, begun) = (games.end / block_size, games.end % block_size);
        let expected = games.end - games.start - begun;
        let finished = self.finished.as_ref().map_or(expected == 0, |tallies| {
            tallies.has_agents(agents) && tallies.meetings.games() == expected
        });
        let unfinished = self.unfinished.iter().all(|(&number, block)| {
            let won: f64 = block.won.iter().map(|&won| won as f64 / UNIT as f64).sum();
            let won = won + block.unclaimed.shares();
            (number, block.games) == (deal, begun)
                && (block.won.len(), block.events.forfeits.len()) == (agents, agents)
                && (won - begun as f64).abs() <= won * 1e-4
        });
        finished && unfinished && self.unfinished.len() == usize::from(begun > 0)
    }

    /// Counts games of a deal, which has `block_size` of them in all.
    pub(super) fn add_block(&mut self, deal: u64, mut block: Block, block_size: u64) -> Result<()> {
        if let Some(earlier) = self.unfinished.remove(&deal) {
            if earlier.matchup != block.matchup {
                bail!(Setup, "deal {deal} was begun by other agents");
            }
            block.games = block.games.saturating_add(earlier.games);
            let pairs = block.won.iter_mut().zip(earlier.won);
            pairs.for_each(|(won, earlier)| *won = won.saturating_add(earlier));
            block.unclaimed += earlier.unclaimed;
            block.events.add(&earlier.events);
        }
        if block.games < block_size {
            self.unfinished.insert(deal, block);
            return Ok(());
        }
        let finished = match &mut self.finished {
            Some(finished) => finished,
            none => none.insert(ArenaTallies::new(block.won.len())?),
        };
        finished.events.add(&block.events);
        finished.meetings.add(block.matchup, &block.won, block.unclaimed);
        Ok(())
    }

    pub(super) fn merge(&mut self, more: Self, block_size: u64) -> Result<()> {
        match (&mut self.finished, more.finished) {
            (Some(finished), Some(more)) => finished.merge(&more)?,
            (finished @ None, more) => *finished = more,
            (Some(_), None) => {}
        }
        self.clocks.resize(more.clocks.len(), Clock::default());
        self.clocks.iter_mut().zip(&more.clocks).for_each(|(clock, more)| clock.add(more));
        more.unfinished
            .into_iter()
            .try_for_each(|(deal, block)| self.add_block(deal, block, block_size))
    }
}
