//! Shortcuts that repeat a part of the rules for speed. [`FastPaths`] is the gate to all of them.
//!
//! | file | what it repeats |
//! |---|---|
//! | `treaty_table.rs` | the condition for a treaty, as bit sets |
//! | `random_small.rs` | the legal moves, an annexation and the turn order, on bitboards |
//! | `random_large.rs` | the number of legal moves, in one pass over a border |
//! | `greedy_small.rs` | what each move does to greedy's safety, cells and strength, on bitboards |
//! | `greedy_large.rs` | when a move may end the game, and greedy's choice among annexations |
//! | [`crate::lanes`] | all the rules and both policies, for 64 games at once |

mod by_store;
mod gate;
mod greedy_large;
mod greedy_small;
pub(crate) mod move_sets;
mod random_large;
mod random_small;
#[cfg(test)]
mod tests;
mod treaty_table;

pub(crate) use gate::FastPaths;
pub(crate) use treaty_table::Improvements;
