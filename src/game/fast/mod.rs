//! Shortcuts that repeat a part of the rules for speed. [`FastPaths`] is the gate to all of them.
//!
//! | where | what it repeats |
//! |---|---|
//! | [`Improvements`] | the condition for a treaty, as bit sets |
//! | `random.rs` | the legal moves, an annexation and the turn order on bitboards; the number of legal moves on a large board |
//! | `greedy.rs` | what each move does to greedy's safety, cells and strength; when a move may end the game |
//! | [`crate::lanes`] | all the rules and both policies, for 64 games at once |

mod gate;
mod greedy;
pub(crate) mod move_sets;
mod random;
#[cfg(test)]
mod tests;

use std::any::Any;

use super::{Context, Large, Small, State, Step, Whole};

pub(crate) use gate::{FastPaths, Improvements};

/// The choice of a shortcut by store. The type is known at compile time, so downcasts cost nothing.
impl<T: Whole> State<T> {
    /// Makes the random policy's moves for as long as a shortcut can. It never ends the game, and
    /// returns the policy's next move if it has found that already.
    #[inline(always)]
    pub(super) fn random_shortcut(&mut self, cx: Context, play_key: u64) -> Option<Step> {
        if !cx.fast.random_playout {
            return None;
        }
        let state: &mut dyn Any = self;
        match state.downcast_mut::<State<Small>>() {
            Some(small) => small.play_annexations(cx, play_key),
            None => state.downcast_ref::<State<Large>>()?.random_annexation(cx, play_key),
        }
    }

    /// The greedy move that `word` picks, if a shortcut finds it.
    #[inline(always)]
    pub(super) fn greedy_shortcut(&self, cx: Context, word: u64) -> Option<Step> {
        if !cx.fast.greedy_move {
            return None;
        }
        let state: &dyn Any = self;
        match state.downcast_ref::<State<Small>>() {
            Some(small) => small.greedy_on_bitboards(cx, word),
            None => state.downcast_ref::<State<Large>>()?.greedy_annexation(cx, word),
        }
    }
}
