//! The reports that are not of an experiment: positions, games, layouts and the engine's checks.

mod bench;
mod layouts;
mod narrator;
mod perft;
mod record;
mod review;
mod strengths;
mod thought;

pub use bench::Bench;
pub use layouts::Layouts;
pub use narrator::{Event, Narrator, News};
pub use perft::Perft;
pub use record::{DealReport, Position, Transcript};
pub use strengths::Strengths;
pub use thought::Thought;
