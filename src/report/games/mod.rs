//! The reports that are not of an experiment: positions, games, layouts and the engine's checks.

mod bench;
mod layouts;
mod narrator;
mod perft;
mod position;
mod review;
mod start;
mod strengths;
mod thought;
mod transcript;

pub use bench::Bench;
pub use layouts::Layouts;
pub use narrator::{Event, Narrator, News};
pub use perft::Perft;
pub use position::Position;
pub use start::Start;
pub use strengths::Strengths;
pub use thought::Thought;
pub use transcript::Transcript;
