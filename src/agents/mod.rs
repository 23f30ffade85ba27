//! Players: given a [`View`](crate::View) of a game, an [`Agent`] chooses a move.

mod agent;
mod analysis;
mod baseline;
pub(crate) mod bot;
mod expert;
mod kinds;
mod local_game;
mod mcts;
mod network;
mod options;
mod puct;
pub(crate) mod solver;
mod spec;
mod textbook;
pub mod training;

pub use agent::{Agent, AgentFactory};
pub use analysis::{Analysis, Candidate};
pub use baseline::{Greedy, Random};
pub use bot::{Bot, stoppable};
pub use expert::Expert;
pub use mcts::Mcts;
pub use solver::{Perfect, Solver};
pub use spec::Spec;
pub use textbook::{Flat, Uct};

pub(crate) use agent::game_over;
pub(crate) use analysis::Appraisal;
