//! What differs between the large store of a game and that of a search.

use std::fmt::Debug;
use std::ops::IndexMut;

/// What a list holds.
pub(crate) trait Item: Clone + Debug + 'static {}

impl<T: Clone + Debug + 'static> Item for T {}

/// A list of a fixed length.
pub(crate) trait List<T>: Clone + Debug + IndexMut<usize, Output = T> {
    fn len(&self) -> usize;
}

impl<T: Item> List<T> for Vec<T> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.len()
    }
}

/// Chooses the lists of a large store, and is told of its changes.
pub(crate) trait Tracker: Clone + Debug {
    type List<T: Item>: List<T>;

    /// A neutral cell changes its value.
    fn revalue(&mut self, _cell: usize, _old: u32, _new: u32) {}

    /// A cell goes from its owner, if it has one, to `seat`.
    fn transfer(&mut self, _cell: usize, _value: u32, _owner: Option<usize>, _seat: usize) {}

    /// All of `loser`'s cells go to `winner`.
    fn absorb(&mut self, _winner: usize, _loser: usize) {}

    /// A cell is now on a seat's frontier, or is not.
    fn set_frontier(&mut self, _cell: usize, _seat: usize, _is_on: bool) {}

    /// Whether `seat` owns a neighbour of `cell`, if that is known without a look at them.
    fn touches(&self, _cell: usize, _seat: usize) -> Option<bool> {
        None
    }
}
