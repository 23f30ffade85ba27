//! The choice of a random playout's shortcut, by store.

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
        // The type is known at compile time, so the downcasts cost nothing.
        let state: &mut dyn Any = self;
        match state.downcast_mut::<State<Small>>() {
            Some(small) => small.play_annexations(cx, play_key),
            None => state.downcast_ref::<State<Large>>()?.random_annexation(cx, play_key),
        }
    }
}
