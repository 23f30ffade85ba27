//! Reinforcement learning: positions and moves as arrays.
//!
//! `docs/learning.md` describes the arrays, which are those of the Python package.

mod actions;
mod encoding;
pub(crate) mod games;
mod observation;
mod shape;

pub use encoding::Encoding;
