//! How strong agents are: they meet on shared deals, with the seats balanced.

mod config;
mod job;
mod result;
mod run;
mod schedule;
mod tallies;

pub use config::ArenaDetails;
pub use result::{AgentResult, ArenaResult, HeadToHead};
pub use tallies::ArenaTallies;

pub(super) use config::{ArenaConfig, Contestant};
pub(super) use job::ArenaJob;
pub(super) use tallies::RunningTallies;

use std::path::PathBuf;

use super::entrant::SharedFactory;
use super::options::{RunOptions, setters};
use crate::agents::{AgentFactory, Spec};
use crate::rules::Rules;
use crate::setup::{Layout, Order};

/// Compares two or more agents.
///
/// Each deal is played in a block of games in which every agent in it has every side equally
/// often. An agent that forfeits gets nothing from that game. `random` plays on in its place, so that
/// the others' results stay their own, and whatever that stand-in wins goes to nobody. If only one
/// other agent is in the game, it wins at once.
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
    agents: Vec<Entry>,
    lineup: Option<Vec<String>>,
    anchor: Option<String>,
    /// Whether the first of two agents on four sides plays alone, as in a study.
    pub(super) first_alone: bool,
    pub(super) games_file: Option<PathBuf>,
    pub(super) league: Option<PathBuf>,
    pub(super) options: RunOptions,
}

/// An agent as it was added.
#[derive(Clone, Debug)]
struct Entry {
    /// The name that the user gave it.
    name: Option<String>,
    /// What a sweep or a study calls it. Unlike a name, this does not say which player it is.
    label: Option<String>,
    factory: SharedFactory,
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
            anchor: None,
            first_alone: false,
            games_file: None,
            league: None,
            options: RunOptions::default(),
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

    /// Adds an agent, named for its kind. Several of one kind are told apart by their options, as
    /// in `expert-10` and `expert-40`.
    pub fn agent(mut self, agent: impl AgentFactory + 'static) -> Self {
        self.agents.push(Entry { name: None, label: None, factory: SharedFactory::new(agent) });
        self
    }

    /// Adds an agent with a name. A name that is taken gets a number.
    pub fn named(mut self, name: impl Into<String>, agent: impl AgentFactory + 'static) -> Self {
        let (name, factory) = (Some(name.into()), SharedFactory::new(agent));
        self.agents.push(Entry { name, label: None, factory });
        self
    }

    pub(super) fn labelled(mut self, label: &str, factory: SharedFactory) -> Self {
        self.agents.push(Entry { name: None, label: Some(label.into()), factory });
        self
    }

    /// Adds agents by the names in their specs, such as those of a [sweep](Spec::sweep).
    pub fn specs(mut self, agents: impl IntoIterator<Item = Spec>) -> Self {
        for agent in agents {
            let name = agent.is_named().then(|| agent.name().to_owned());
            let is_kind = agent.spec().split(':').next() == Some(agent.name());
            let label = (!is_kind).then(|| agent.name().to_owned());
            self.agents.push(Entry { name, label, factory: SharedFactory::new(agent) });
        }
        self
    }

    /// Names an agent for each side. Who sits next to whom is still shuffled by deal.
    ///
    /// By default, on four sides two agents have two each, whichever was added first,
    /// and three agents each double in turn. More agents than sides play every subset equally.
    /// Fewer share the sides evenly in Empires, and wherever there are more than four.
    pub fn lineup(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { lineup: Some(names.into_iter().map(Into::into).collect()), ..self }
    }

    /// Fixes this agent's rating at 0. The other ratings and their bounds are then differences from
    /// it. By default the mean of all is 0.
    pub fn anchor(self, name: impl Into<String>) -> Self {
        Self { anchor: Some(name.into()), ..self }
    }

    /// The number of games, 2,000 by default. It is rounded up until all seats balance.
    pub fn games(mut self, games: u64) -> Self {
        self.options.games = Some(games);
        self
    }

    setters!(seed, tolerance, until_decided, runner);
}
