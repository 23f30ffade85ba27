//! The reports that are not of an experiment: positions, games, layouts and the engine's checks.

mod bench;
pub(super) mod commentary;
mod listings;
mod narrator;
mod outcome;
mod record;
mod review;
mod teaching;

pub use bench::bench;
pub use listings::{layouts, perft, strengths, thought};
pub use narrator::{Narrator, News};
pub(super) use record::heading;
pub use record::{Position, Transcript, deal};
pub use teaching::{HOW_TO_SETTLE, Lesson, how_to_play};
