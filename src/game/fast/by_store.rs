//! The choice of a policy's shortcut, by store. The type is known at compile time, so the
//! downcasts cost nothing.

use std::any::Any;

use crate::game::{Context, Large, Small, State, Step, Territory};

impl<T: Territory> State<T> {
    /// Makes the random policy's moves for as long as a shortcut can. It never ends the game, and
    /// returns the policy's next move if it has found that already.
    #[inline(always)]
    pub(in crate::game) fn random_shortcut(&mut self, cx: Context, play_key: u64) -> Option<Step> {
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
    pub(in crate::game) fn greedy_shortcut(&self, cx: Context, word: u64) -> Option<Step> {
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
