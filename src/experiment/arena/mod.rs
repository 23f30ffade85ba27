//! How strong agents are: they meet on shared deals, with the seats balanced.

mod job;
mod plan;
mod result;
mod schedule;
mod tallies;

pub use result::{AgentResult, ArenaResult, HeadToHead};
pub use tallies::ArenaTallies;

pub(super) use plan::Plan;
pub(super) use tallies::Ledger;

use std::path::PathBuf;

use super::roster::Source;
use super::settings::common_settings;
use super::{Match, Runner};
use crate::agents::AgentFactory;
use crate::error::Result;
use crate::record::Record;
use crate::rules::Rules;
use crate::setup::{Layout, Order};

/// Compares two or more agents.
///
/// Each deal is played in a block of games in which every agent in it has every side equally
/// often. When an agent forfeits, all the sides that it plays get nothing, and the other sides
/// that are still in share the game equally.
///
/// ```
/// use digit_kings::{Arena, Greedy, Layout, Random};
///
/// let result = Arena::new(Layout::builtin("8x8")?).agent(Greedy).agent(Random).games(400).run()?;
/// let greedy = &result.agents[0];
/// assert!(greedy.low > greedy.par);
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Arena {
    layout: Layout,
    rules: Rules,
    order: Order,
    agents: Vec<(Option<String>, Source)>,
    lineup: Option<Vec<String>>,
    saved: Option<PathBuf>,
    games: Option<u64>,
    seed: u64,
    tolerance: Option<f64>,
    until_decided: bool,
    runner: Runner,
}

impl Arena {
    /// An arena on a layout, in its own order and under its own rules, with no agents yet.
    pub fn new(layout: Layout) -> Self {
        Self {
            rules: layout.rules(),
            order: layout.own_order(),
            layout,
            agents: Vec::new(),
            lineup: None,
            saved: None,
            games: None,
            seed: 1,
            tolerance: None,
            until_decided: false,
            runner: Runner::new(),
        }
    }

    /// The rules.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The turn order. By lot, it is drawn once for each deal.
    pub fn order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// Adds an agent, named for its kind. A name that is taken gets a number, as in `mcts-2`.
    pub fn agent(mut self, agent: impl AgentFactory + 'static) -> Self {
        self.agents.push((None, Source::new(agent)));
        self
    }

    /// Adds an agent with a name.
    pub fn named(mut self, name: impl Into<String>, agent: impl AgentFactory + 'static) -> Self {
        self.agents.push((Some(name.into()), Source::new(agent)));
        self
    }

    /// Names an agent for each side. Who sits next to whom is still shuffled by deal.
    ///
    /// By default, on four sides the first of two agents plays alone against three of the second,
    /// and three agents each double in turn. More agents than sides play every subset equally.
    /// Fewer share the sides evenly in Empires, and wherever there are more than four.
    pub fn lineup(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { lineup: Some(names.into_iter().map(Into::into).collect()), ..self }
    }

    /// Writes every game's record to a file, a line each and in order, in place of what it held.
    pub fn save_games(self, path: impl Into<PathBuf>) -> Self {
        Self { saved: Some(path.into()), ..self }
    }

    common_settings! {
        games: "The number of games, 2,000 by default. It is rounded up until all seats balance.",
        until_decided: "Whether to stop as soon as every two agents are either apart or level."
    }

    /// Plays the games.
    pub fn run(&self) -> Result<ArenaResult> {
        let plan = Plan::new(self)?;
        let mut result = plan.blank.clone();
        for counted in self.runner.run(&[plan], self.saved.as_deref())? {
            result.partial = counted.partial;
            result.add(&counted.tally.closed)?;
            for (agent, clock) in result.agents.iter_mut().zip(counted.tally.clocks) {
                agent.time_per_move =
                    (clock.moves > 0).then(|| clock.time.div_f64(clock.moves as f64));
            }
        }
        Ok(result)
    }

    /// The start of game `game` of the run, from 0, and for each side the place of its agent
    /// among those added.
    pub fn game(&self, game: u64) -> Result<(Match, Vec<usize>)> {
        let plan = Plan::new(self)?;
        let (deal, seating) = plan.deal(game / plan.schedule.block())?;
        let (deal, lineup) = plan.game(game, &deal, &seating);
        let mut start = Match::new(deal);
        *start.notes_mut() = plan.notes(game, &lineup);
        Ok((start, lineup))
    }

    /// Plays [one game](Self::game) of the run alone.
    pub fn replay(&self, game: u64) -> Result<Record> {
        let (start, lineup) = self.game(game)?;
        let agents = lineup.iter().map(|&agent| self.agents[agent].1.spawn());
        start.finish(&mut agents.collect::<Result<Vec<_>>>()?)
    }
}
