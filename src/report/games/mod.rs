//! The reports that are not of an experiment: positions, games, layouts and the engine's checks.

mod bench;
mod layouts;
mod legal_moves;
mod narrator;
mod news;
mod perft;
mod position;
mod review;
mod start;
mod strengths;
mod thought;
mod transcript;

pub use bench::Bench;
pub use layouts::Layouts;
pub use narrator::Narrator;
pub use news::news;
pub use perft::Perft;
pub use position::Position;
pub use start::Start;
pub use strengths::Strengths;
pub use thought::Thought;
pub use transcript::Transcript;
