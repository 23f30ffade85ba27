//! The position, its legal moves and outcome, and what a seat sees of it.
//!
//! The rules are a reconstruction: `docs/rules.md` marks what Alex Hart's article states and what
//! we assume.

// `rules` says what is legal, what a move does and when the game ends. `store` keeps who owns what.
// `policy` has the random and the greedy way to play. `fast` has the shortcuts, and their gate.

mod cell_set;
mod display;
mod equality;
mod fast;
mod illegal;
mod key;
mod moves;
mod policy;
mod position;
mod preview;
mod queries;
mod ranks;
mod refusal;
mod rules;
mod shared;
mod start;
mod store;
mod view;
mod zobrist;

pub use cell_set::CellSet;
pub use illegal::IllegalMove;
pub use moves::{Move, Seat};
pub use policy::Policy;
pub use position::Game;
pub use preview::Preview;
pub use view::View;

pub(crate) use fast::{Improvements, move_sets};
pub(crate) use moves::Step;
pub(crate) use position::{Store, on_cpu, on_state};
pub(crate) use ranks::ValuePool;
pub(crate) use shared::{Context, Shared};
pub(crate) use start::check_seats;
pub(crate) use store::{Empire, Large, Progress, Set, Small, State, Territory};
