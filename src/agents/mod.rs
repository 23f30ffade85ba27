//! Players: given a [`View`](crate::View) of a game, an [`Agent`] chooses a move.

mod agent;
mod analysis;
mod appraisal;
mod baseline;
pub(crate) mod bot;
mod budget;
pub(crate) mod expert;
pub(crate) mod kinds;
pub(crate) mod mcts;
mod options;
mod scope;
mod softmax;
mod solver;
mod spec;
mod store;
mod sweep;
mod textbook;

pub use agent::{Agent, AgentFactory};
pub use analysis::{Analysis, Candidate};
pub use baseline::{Greedy, Random};
pub use bot::{Bot, stoppable};
pub use expert::Expert;
pub use mcts::Mcts;
pub use solver::Solver;
pub use spec::Spec;
pub use textbook::{Flat, Uct};

pub(crate) use agent::game_over;
pub(crate) use appraisal::Appraisal;
