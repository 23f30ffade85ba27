//! Games as arrays, for reinforcement learning.

pub mod arrays;
mod batch;
mod encoding;

pub use batch::Batch;
pub use encoding::Encoding;
