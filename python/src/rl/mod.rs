//! Games as arrays, for reinforcement learning.

pub mod arrays;
mod batch;
mod encoding;
mod search;

pub use batch::Batch;
pub use encoding::Encoding;
pub use search::{NativeSearch, SelfPlay};
