//! The two ways to play that are built into the engine, and playouts with them.

mod greedy;
mod playout;
mod preview;
mod random;
mod unseen;

pub use playout::Policy;
