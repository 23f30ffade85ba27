//! Players: given a [`View`](crate::View) of a game, an [`Agent`] chooses a move.

mod agent;
mod analysis;
mod baseline;
#[cfg(feature = "bots")]
mod bot;
mod expert;
mod exploit;
mod kinds;
mod local_game;
mod mcts;
mod network;
mod options;
mod puct;
pub(crate) mod solver;
mod spec;
mod textbook;
#[cfg(feature = "learning")]
pub mod training;

pub use agent::{Agent, AgentFactory};
pub use analysis::{Analysis, Candidate};
pub use baseline::{Greedy, Random};
#[cfg(all(feature = "bots", fuzzing))]
pub use bot::read_bot_reply;
#[cfg(feature = "bots")]
pub use bot::{Bot, stoppable};
pub use expert::Expert;
pub use mcts::Mcts;
pub use solver::{Perfect, Solver};
pub use spec::Spec;

pub(crate) use analysis::{Appraisal, game_over};
pub(crate) use local_game::SEATS as SEARCHED_SEATS;
// Without bots there are no processes to wait for.
#[cfg(not(feature = "bots"))]
pub(crate) use crate::stop::watching as stoppable;
