//! Games as arrays, for reinforcement learning.

mod actions;
mod batch;
mod encoding;
mod shape;
mod sight;
mod tables;

pub use batch::Batch;
pub use encoding::Encoding;
