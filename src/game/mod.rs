//! The position, its legal moves and outcome, and what a seat sees of it.
//!
//! The rules are a reconstruction: `docs/rules.md` marks what Alex Hart's article states and what
//! we assume.

// `rules` says what is legal, what a move does and when the game ends. `store` keeps who owns what.
// `playout` and `greedy` are the two built-in ways to play. `fast` has the shortcuts and their gate.

mod cell_set;
mod fast;
mod greedy;
mod illegal;
mod key;
mod moves;
mod playout;
mod position;
mod preview;
mod queries;
mod rules;
mod shared;
mod store;
mod view;
mod zobrist;

pub use cell_set::CellSet;
pub use illegal::IllegalMove;
pub use moves::{Move, Seat};
pub use playout::Policy;
pub use position::Game;
pub use preview::Preview;
pub use view::View;

pub(crate) use fast::{Improvements, move_sets};
pub(crate) use moves::Step;
pub(crate) use position::{Store, on_cpu, on_state, on_window};
pub(crate) use shared::{Context, Shared, ValuePool};
pub(crate) use store::{
    Empire, Large, Progress, Set, Small, Sparse, State, Territory, Whole, Window,
};
