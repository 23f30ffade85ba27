//! Players: a view becomes a move.

mod agent;
mod analysis;
mod baseline;
mod bot;
mod budget;
mod mcts;
mod options;
mod solver;
mod spec;
mod store;
mod textbook;

pub use agent::{Agent, AgentFactory};
pub use analysis::{Analysis, Candidate};
pub use baseline::{Greedy, Random};
pub use bot::Bot;
#[cfg(fuzzing)]
pub use bot::read_bot_reply;
pub use mcts::Mcts;
#[doc(hidden)]
pub use mcts::train;
pub use solver::Solver;
pub use spec::Spec;
pub use textbook::{Flat, Uct};

pub(crate) use agent::decide;
pub(crate) use baseline::policy_of;
