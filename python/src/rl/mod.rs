//! Games as arrays, for reinforcement learning.

mod actions;
mod batch;
mod encoding;
mod games;
mod observation;
mod shape;

pub use batch::Batch;
pub use encoding::Encoding;
