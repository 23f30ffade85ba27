//! The agents that take part in a run.

use std::fmt;
use std::sync::Arc;

use crate::agents::{Agent, AgentFactory};
use crate::error::{Result, guarded};
use crate::game::Policy;
use crate::limits;

/// An agent factory as a builder holds it. Clones are equal to each other and to nothing else.
#[derive(Clone)]
pub(super) struct SharedFactory(Arc<dyn AgentFactory>);

/// A factory, with what its agents say about themselves.
#[derive(Clone)]
pub(super) struct Entrant {
    pub factory: SharedFactory,
    pub spec: String,
    pub reproducible: bool,
    pub prefers_no_direction: bool,
    /// Set if the engine can play this agent's games without calling it.
    pub policy: Option<Policy>,
    /// At least 1.
    pub batch_size: usize,
    /// Whether each of its sides has an agent that may hold much: a process, a tree or a network.
    pub is_heavy: bool,
}

impl Entrant {
    /// Whether one agent moves for all its sides of many games.
    pub fn is_batched(&self) -> bool {
        self.batch_size > 1
    }
}

/// The games to play side by side, so that every entrant's batches can be full.
pub(super) fn games_at_once(entrants: &[Entrant]) -> usize {
    let batched = entrants.iter().filter(|entrant| entrant.is_batched());
    batched.map(|entrant| entrant.batch_size).sum::<usize>().clamp(1, limits::BATCH)
}

impl SharedFactory {
    pub fn new(factory: impl AgentFactory + 'static) -> Self {
        Self(Arc::new(factory))
    }

    pub fn spawn(&self) -> Result<Box<dyn Agent>> {
        guarded("the agent", || self.0.spawn())?
    }

    /// Spawns one agent to ask it, which also finds a bot that cannot start before any game.
    pub fn entrant(&self) -> Result<Entrant> {
        let agent = self.spawn()?;
        guarded("the agent", move || {
            let (policy, batch_size) = (agent.policy(), agent.batch_size().clamp(1, limits::BATCH));
            Entrant {
                factory: self.clone(),
                spec: agent.spec(),
                reproducible: agent.is_reproducible(),
                prefers_no_direction: agent.prefers_no_direction(),
                policy,
                batch_size,
                is_heavy: batch_size == 1 && !agent.is_lightweight(),
            }
        })
    }
}

impl PartialEq for SharedFactory {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for SharedFactory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("AgentFactory")
    }
}
