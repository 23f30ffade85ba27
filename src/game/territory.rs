//! Who owns what. The rules are written once, over any store of this kind.

use std::fmt::Debug;

use super::{Empire, Seat, Shared, State, Step};
use crate::cpu::Cpu;

/// A set of cells or of seats, which yields its indices from the lowest.
pub(crate) trait Set: Iterator<Item = usize> + Clone {}

impl<T: Iterator<Item = usize> + Clone> Set for T {}

/// The game's fixed part and the instructions in use: all that a position needs beside itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Context<'a> {
    pub(crate) shared: &'a Shared,
    pub(crate) cpu: Cpu,
}

impl std::ops::Deref for Context<'_> {
    type Target = Shared;

    #[inline(always)]
    fn deref(&self) -> &Shared {
        self.shared
    }
}

/// The cells of a position: their values, their owners and their borders.
pub(crate) trait Territory: Clone + Debug + Default {
    /// Room for an empire a seat.
    type Empires: Seats<Empire>;
    /// Room for the turn order.
    type Order: Seats<Seat>;

    /// A set of cells that can be kept.
    type Cells: Set;

    /// Starts a game in which each seat owns its capital alone.
    fn restart(&mut self, cx: Context<'_>, values: &[u16], capitals: &[u32]);

    fn value(&self, cell: usize) -> u32;

    /// Changes the value of a neutral cell. The neutral values must end up as they were, reordered.
    fn revalue(&mut self, cell: usize, value: u32);

    fn owner(&self, cell: usize) -> Option<usize>;

    fn neutral(&self) -> impl Set;

    /// The values of the neutral cells, each with a number of cells. A value may come again.
    fn unseen(&self) -> impl Iterator<Item = (u32, u32)> + Clone;

    /// The neutral cells that neighbour one of `seat`'s.
    fn frontier(&self, cx: Context<'_>, seat: usize) -> impl Set;

    /// The cells of `seat`'s frontier that have the highest score, and that score.
    fn highest(
        &self,
        cx: Context<'_>,
        seat: usize,
        score: impl Fn(usize) -> u32,
    ) -> (Self::Cells, u32);

    /// Those of `cells` that neighbour no cell of a seat that passes `test`, which may be asked of
    /// any seat.
    fn beyond(
        &self,
        cx: Context<'_>,
        cells: Self::Cells,
        test: impl Fn(usize) -> bool + Clone,
    ) -> impl Set;

    /// The other seats that border `seat` and pass `test`, which may be asked of any seat.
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
    fn exposed(&self, cx: Context<'_>, seat: usize, others: impl Set) -> impl Set;

    /// The cells of `giver` but its capital that neighbour one of `taker`'s, and whose change of
    /// hands would leave each with a strength that beats its present one.
    fn profitable(
        &self,
        cx: Context<'_>,
        giver: (usize, Empire),
        taker: (usize, Empire),
    ) -> impl Set;

    /// Hands `cell` from its owner, if it has one, to `seat`.
    fn transfer(&mut self, cx: Context<'_>, cell: usize, owner: Option<usize>, seat: usize);

    /// Hands all of `loser`'s cells to `winner`.
    fn absorb(&mut self, winner: usize, loser: usize);

    /// Plays on as the random policy does, for as long as the store has a quicker way to. It never
    /// ends the game, and gives the policy's next move if it has found that already.
    fn coast(state: &mut State<Self>, cx: Context<'_>, play_key: u64) -> Option<Step>;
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
