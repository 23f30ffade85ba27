//! Who owns what. The rules are written once, over any store of this kind.

use std::fmt::Debug;

use crate::game::Context;

/// A set of cells or of seats, which yields its indices from the lowest.
pub(crate) trait Set: Iterator<Item = usize> + Clone {}

impl<T: Iterator<Item = usize> + Clone> Set for T {}

/// The cells of a position: their values, their owners and their borders.
pub(crate) trait Territory: Clone + Debug + Default + 'static {
    /// A list with an item for each seat.
    type BySeat<I: Copy + Debug>: Seats<I>;

    /// Starts a game in which each seat owns its capital alone.
    fn restart(&mut self, cx: Context<'_>, values: &[u16], capitals: &[u32]);

    fn value(&self, cell: usize) -> u32;

    /// Changes the value of a neutral cell. A cell must hold one of the unseen values when it is
    /// annexed, and [`Territory::unseen`] is right only if the values have just been permuted.
    fn revalue(&mut self, cell: usize, value: u32);

    fn owner(&self, cell: usize) -> Option<usize>;

    fn neutral(&self) -> impl Set;

    /// The values of the neutral cells, as `(value, count)`. A value may be listed more than once.
    fn unseen(&self) -> impl Iterator<Item = (u32, u32)> + Clone;

    /// The neutral cells that neighbour one of `seat`'s.
    fn frontier(&self, cx: Context<'_>, seat: usize) -> impl Set;

    /// The other seats that border `seat` and pass `test`. The test may be called for any seat.
    fn bordering(&self, seat: usize, test: impl Fn(usize) -> bool + Clone) -> impl Set;

    /// The seats that own a neighbour of `cell`. Unlike a set, it may repeat one, in any order.
    fn around(&self, cx: Context<'_>, cell: usize) -> impl Set;

    /// Whether `seat` owns a neighbour of `cell`.
    #[inline(always)]
    fn touches(&self, cx: Context<'_>, cell: usize, seat: usize) -> bool {
        self.around(cx, cell).any(|near| near == seat)
    }

    /// The cells of `seat` that neighbour one of `other`'s.
    fn facing(&self, seat: usize, other: usize) -> impl Set;

    /// The cells that neighbour one of `seat`'s and belong to one of `others`.
    fn cells_touching(&self, cx: Context<'_>, seat: usize, others: impl Set) -> impl Set;

    /// The cells that [face](Territory::facing) the other seat and pass `test(cell, value)`.
    ///
    /// Bitboards use `as_sets` instead: the same test, as the cells and the values that pass.
    fn facing_where(
        &self,
        cx: Context<'_>,
        seats: (usize, usize),
        test: impl Fn(usize, u32) -> bool + Clone,
        as_sets: impl FnOnce() -> (u64, u64),
    ) -> impl Set;

    /// Hands `cell` from its owner, if it has one, to `seat`.
    fn transfer(&mut self, cx: Context<'_>, cell: usize, owner: Option<usize>, seat: usize);

    /// Hands all of `loser`'s cells to `winner`.
    fn absorb(&mut self, winner: usize, loser: usize);
}

/// A list by seat: an array where the seats are few, so that a position needs no heap.
pub(crate) trait Seats<T>: Clone + Debug + AsRef<[T]> + AsMut<[T]> {
    fn filled(item: T) -> Self;

    /// Makes the list at least `seats` long, and every item `item`.
    fn refill(&mut self, seats: usize, item: T);
}

impl<T: Copy + Debug> Seats<T> for [T; 4] {
    fn filled(item: T) -> Self {
        [item; 4]
    }

    #[inline(always)]
    fn refill(&mut self, _: usize, item: T) {
        *self = [item; 4];
    }
}

impl<T: Copy + Debug> Seats<T> for Vec<T> {
    fn filled(_: T) -> Self {
        Vec::new()
    }

    fn refill(&mut self, seats: usize, item: T) {
        self.clear();
        self.resize(seats, item);
    }
}
