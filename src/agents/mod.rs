//! Players: a view becomes a move.

mod agent;
mod baseline;

pub use agent::{Agent, AgentFactory};
pub use baseline::{Greedy, Random};

pub(crate) use agent::decide;
pub(crate) use baseline::policy_of;
