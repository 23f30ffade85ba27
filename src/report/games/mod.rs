//! The reports that are not of an experiment: positions, games, layouts and the engine's checks.

mod checks;
mod layouts;
mod narrator;
mod record;
mod review;
mod strengths;
mod thought;

pub use checks::{Bench, Perft};
pub use layouts::Layouts;
pub use narrator::{Event, Narrator, News};
pub use record::{DealReport, Position, Transcript};
pub use strengths::Strengths;
pub use thought::Thought;
