//! Single games and their agents.
//!
//! A `View` answers questions, a `Position` is a view that can be played on, and a `Game` is a
//! position with a record.

mod agent;
mod answers;
mod game;
mod rng;
mod view;

pub use agent::{AnyAgent, PythonFactory, policy};
pub use game::Game;
pub use rng::Rng;
pub use view::{Position, View};
