//! Reinforcement learning: positions as arrays, a search with your own network, and self-play.
//!
//! Give a [`Search`] an [`Evaluator`], which reads positions through their [`Encoding`]. The search
//! is an agent, and [`SelfPlay`] makes training data from its games. `docs/learning.md` describes
//! the arrays, which are those of the Python package.

mod encoding;
mod games;
mod gumbel;
mod observation;
mod search;
mod self_play;

pub use encoding::Encoding;
pub use games::{BatchGames, StepArrays};
pub use search::{Evaluation, Evaluator, Search};
pub use self_play::{Samples, SelfPlay};
