//! How strong agents are: they meet on shared deals, with the seats balanced.

mod job;
mod league;
mod play;
mod result;
mod run;
mod schedule;
mod tallies;

pub use result::{AgentResult, ArenaResult, HeadToHead};
pub use tallies::ArenaTallies;

pub(super) use job::ArenaJob;
pub(super) use tallies::RunningTallies;

use std::path::PathBuf;

use super::Runner;
use super::entrant::{Entrant, SharedFactory};
use super::settings::RunSettings;
use crate::agents::{AgentFactory, Spec};
use crate::error::Result;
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
    log: Option<PathBuf>,
    league: Option<PathBuf>,
    settings: RunSettings,
}

/// An agent as it was added.
#[derive(Clone, Debug)]
struct Entry {
    name: Option<String>,
    /// What to call it if it has no name, in place of its kind.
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
            log: None,
            league: None,
            settings: RunSettings::default(),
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
        self.agents.push(Entry { name: None, label: None, factory: SharedFactory::new(agent) });
        self
    }

    /// Adds an agent with a name.
    pub fn named(self, name: impl Into<String>, agent: impl AgentFactory + 'static) -> Self {
        self.enter(name, SharedFactory::new(agent))
    }

    pub(super) fn enter(mut self, name: impl Into<String>, factory: SharedFactory) -> Self {
        self.agents.push(Entry { name: Some(name.into()), label: None, factory });
        self
    }

    /// Adds agents by the names in their specs, such as those of a [sweep](Spec::sweep).
    pub fn specs(mut self, agents: impl IntoIterator<Item = Spec>) -> Self {
        for agent in agents {
            let label = Some(agent.name().to_owned());
            let name = label.clone().filter(|_| agent.is_named());
            self.agents.push(Entry { name, label, factory: SharedFactory::new(agent) });
        }
        self
    }

    /// Keeps the tallies of each lineup in a folder, and plays only the games that it lacks.
    /// [`Self::games`] then counts for each lineup, and with fewer agents than sides every two meet.
    ///
    /// The result does not depend on what the folder held, nor on the order of the agents. An agent
    /// is known by its name, or else by its [spec](crate::Agent::spec). The run is refused if the
    /// folder is in use, damaged or from another layout, rules, order or seed, or if an agent has
    /// changed under its name. A league takes no checkpoint, shard, saved games or early stopping.
    ///
    /// ```
    /// use digit_kings::agents::Spec;
    /// use digit_kings::{Arena, Greedy, Layout, Random};
    ///
    /// # let folder = tempfile::tempdir().unwrap();
    /// let league = Arena::new(Layout::builtin("9x6-duel")?).league(folder.path()).games(10);
    /// let league = league.agent(Greedy).agent(Random);
    /// assert_eq!(league.run()?.games, 10);
    /// // Only the five new pairs play.
    /// assert_eq!(league.specs(Spec::sweep("flat:sims=[4,8]")?).run()?.games, 60);
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    pub fn league(self, folder: impl Into<PathBuf>) -> Self {
        Self { league: Some(folder.into()), ..self }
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
        Self { log: Some(path.into()), ..self }
    }

    /// The number of games, 2,000 by default. It is rounded up until all seats balance.
    pub fn games(self, games: u64) -> Self {
        Self { settings: RunSettings { games: Some(games), ..self.settings }, ..self }
    }

    /// The seed that all chance comes from; 1 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { settings: RunSettings { seed, ..self.settings }, ..self }
    }

    /// The largest difference of shares that does not matter: by default 0.02, or with more than
    /// four sides 0.08 divided by their number.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { settings: RunSettings { tolerance: Some(tolerance), ..self.settings }, ..self }
    }

    /// Whether to stop as soon as every two agents are either apart or level.
    /// The number of games becomes a cap, and the bounds become anytime-valid, which is wider.
    pub fn until_decided(self, until_decided: bool) -> Self {
        Self { settings: RunSettings { until_decided, ..self.settings }, ..self }
    }

    /// The number of threads; all cores by default. It does not change the result.
    pub fn threads(self, threads: usize) -> Self {
        Self {
            settings: RunSettings {
                runner: self.settings.runner.threads(threads),
                ..self.settings
            },
            ..self
        }
    }

    /// Threads, progress, stopping, a checkpoint and a shard. It replaces [`Self::threads`].
    pub fn runner(self, runner: Runner) -> Self {
        Self { settings: RunSettings { runner, ..self.settings }, ..self }
    }

    pub(super) fn settings(self, settings: RunSettings) -> Self {
        Self { settings, ..self }
    }

    fn entrants(&self) -> Result<Vec<Entrant>> {
        // This checks the number of agents.
        ArenaTallies::new(self.agents.len())?;
        self.agents.iter().map(|entry| entry.factory.entrant()).collect()
    }
}
