//! Reinforcement learning: positions as arrays, a search with your own network, and self-play.
//!
//! Give a [`Search`] an [`Evaluator`], which reads positions through their [`Encoding`]. The search
//! is an agent, and [`SelfPlay`] makes training data from its games. `docs/learning.md` describes
//! the arrays, which are those of the Python package.

mod actions;
pub(crate) mod encoding;
mod evaluator;
pub(crate) mod games;
mod observation;
mod samples;
mod search;
mod self_play;
mod shape;

pub use encoding::Encoding;
pub use evaluator::{Evaluation, Evaluator};
pub use samples::Samples;
pub use search::Search;
pub use self_play::SelfPlay;
