//! Cells, boards and neighbours.

mod bits;
mod board;
mod cell;

pub use board::Board;
pub use cell::Cell;

pub(crate) use bits::{Bits, Masks};
