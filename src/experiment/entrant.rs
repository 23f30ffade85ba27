//! The agents that take part in a run.

use std::fmt;
use std::sync::Arc;

use crate::agents::{Agent, AgentFactory, policy_of};
use crate::error::{Result, guarded};
use crate::game::Policy;

/// An agent factory as a builder holds it. Clones are equal to each other and to nothing else.
#[derive(Clone)]
pub(super) struct SharedFactory(Arc<dyn AgentFactory>);

/// A factory, with what its agents say about themselves.
#[derive(Clone)]
pub(super) struct Entrant {
    pub factory: SharedFactory,
    pub spec: String,
    pub reproducible: bool,
    /// Set if the engine can play this agent's games without calling it.
    pub policy: Option<Policy>,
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
        guarded("the agent", move || Entrant {
            factory: self.clone(),
            spec: agent.spec(),
            reproducible: agent.is_reproducible(),
            policy: policy_of(&*agent),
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
