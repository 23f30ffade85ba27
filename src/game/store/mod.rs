//! A position as data: each seat's empire, how far the game has come, and who owns what.
//!
//! The rules are written once, over any [`Territory`]: bitboards for small boards, and an array of
//! owners for any other. A search changes the latter through a [`Window`].

mod large;
mod patched;
mod small;
mod span;
mod tracker;
mod window;

use std::fmt::Debug;
use std::ops::IndexMut;

use super::{Context, Seat};

pub(crate) use large::Large;
pub(crate) use patched::Sparse;
pub(crate) use small::Small;
pub(crate) use tracker::{Item, Tracker};
pub(crate) use window::Window;

/// A seat's holdings and its place in the turn order.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Empire {
    /// 0 once the seat is out.
    pub(crate) cells: u32,
    pub(crate) points: u32,
    /// The strength as an integer: the higher rank beats the lower.
    pub(crate) rank: u32,
    /// A cell index.
    pub(crate) capital: u32,
    /// The seat's place in the turn order, from 0.
    pub(crate) turn: u16,
    /// The seats that are still in form a circular linked list, in turn order.
    pub(crate) next: u16,
    pub(super) previous: u16,
    /// The last of the [`Progress::pass_runs`] in which the seat passed.
    pub(super) last_pass_run: u32,
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    pub(crate) seats: u16,
    pub(crate) seats_in: u16,
    pub(crate) mover: u16,
    /// The seats that have passed since the last other move.
    pub(crate) passes: u16,
    /// The number of unbroken runs of passes so far.
    pub(super) pass_runs: u32,
    pub(crate) is_over: bool,
    /// Complete rounds.
    pub(crate) rounds: u64,
    pub(crate) moves: u64,
}

/// All that changes in a game, with the cells in a store `T`.
#[derive(Debug)]
pub(crate) struct State<T: Territory> {
    pub(crate) land: T,
    pub(super) empires: T::BySeat<Empire>,
    order: T::BySeat<Seat>,
    pub(crate) progress: Progress,
}

impl<T: Whole> Default for State<T> {
    fn default() -> Self {
        let (empires, order) = (Seats::filled(Empire::default()), Seats::filled(Seat::at(0)));
        Self { land: T::default(), empires, order, progress: Progress::default() }
    }
}

impl<T: Territory> Clone for State<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        let (empires, order) = (self.empires.clone(), self.order.clone());
        Self { land: self.land.clone(), empires, order, progress: self.progress }
    }

    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        self.land.clone_from(&source.land);
        self.empires.clone_from(&source.empires);
        self.order.clone_from(&source.order);
        self.progress = source.progress;
    }
}

impl<T: Whole> State<T> {
    /// Sets up the first position, reusing the memory. `capitals` are cell indices by seat.
    #[inline(always)]
    pub(crate) fn restart(
        &mut self,
        cx: Context,
        values: &[u16],
        capitals: &[u32],
        order: &[Seat],
    ) {
        let seats = order.len();
        self.land.restart(cx, values, capitals);
        self.empires.refill(seats, Empire::default());
        self.order.refill(seats, order[0]);
        let mut previous = order[seats - 1].index();
        for (turn, &seat) in order.iter().enumerate() {
            self.order[turn] = seat;
            let (seat, empires) = (seat.index(), &mut self.empires);
            empires[seat].capital = capitals[seat];
            empires[seat].turn = turn as u16;
            (empires[seat].previous, empires[previous].next) = (previous as u16, seat as u16);
            self.add_holdings(cx, seat, 1, values[capitals[seat] as usize].into());
            previous = seat;
        }
        let (seats, mover) = (seats as u16, order[0].index() as u16);
        self.progress = Progress { seats, seats_in: seats, mover, ..Progress::default() };
    }

    pub(crate) fn order(&self) -> &[Seat] {
        &self.order.as_ref()[..self.seats()]
    }
}

impl<T: Territory> State<T> {
    #[inline(always)]
    pub(crate) fn mover(&self) -> usize {
        self.progress.mover.into()
    }

    #[inline(always)]
    pub(crate) fn seats(&self) -> usize {
        self.progress.seats.into()
    }

    #[inline(always)]
    pub(crate) fn empire(&self, seat: usize) -> &Empire {
        &self.empires[seat]
    }

    /// The cells of a side.
    #[inline(always)]
    pub(crate) fn side_cells(&self, cx: Context, side: usize) -> u32 {
        self.empire(side).cells + cx.partner(side).map_or(0, |partner| self.empire(partner).cells)
    }

    /// Moves one cell from its owner, if it has one, to `seat`.
    #[inline(always)]
    pub(super) fn hand_over(
        &mut self,
        cx: Context,
        cell: usize,
        owner: Option<usize>,
        seat: usize,
    ) {
        let value = self.land.value(cell) as i32;
        self.land.transfer(cx, cell, owner, seat);
        self.add_holdings(cx, seat, 1, value);
        if let Some(owner) = owner {
            self.add_holdings(cx, owner, -1, -value);
        }
    }

    /// Moves all of `loser`'s cells to the mover, and takes `loser` out of the turn order.
    #[inline(always)]
    pub(super) fn conquer(&mut self, cx: Context, loser: usize) {
        let (winner, empires) = (self.mover(), &mut self.empires);
        let Empire { cells, points, next, previous, .. } = empires[loser];
        (empires[loser].cells, empires[loser].points) = (0, 0);
        empires[usize::from(previous)].next = next;
        empires[usize::from(next)].previous = previous;
        self.land.absorb(winner, loser);
        self.add_holdings(cx, winner, cells as i32, points as i32);
    }

    #[inline(always)]
    fn add_holdings(&mut self, cx: Context, seat: usize, cells: i32, points: i32) {
        let empire = &mut self.empires[seat];
        empire.cells = empire.cells.wrapping_add_signed(cells);
        empire.points = empire.points.wrapping_add_signed(points);
        empire.rank = cx.ranks.of(empire.points);
    }
}

/// A set of cells or of seats, which yields its indices from the lowest.
pub(crate) trait Set: Iterator<Item = usize> + Clone {}

impl<T: Iterator<Item = usize> + Clone> Set for T {}

/// The cells of a position: their values, their owners and their borders.
pub(crate) trait Territory: Clone + Debug {
    /// A list with an item for each seat.
    type BySeat<I: Item>: Clone + Debug + IndexMut<usize, Output = I>;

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
    fn touches(&self, cx: Context<'_>, cell: usize, seat: usize) -> bool;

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

/// A store that borrows nothing, and so can hold a game.
pub(crate) trait Whole:
    Territory<BySeat<Empire>: Seats<Empire>, BySeat<Seat>: Seats<Seat>> + Default + 'static
{
    /// Starts a game in which each seat owns its capital alone.
    fn restart(&mut self, cx: Context<'_>, values: &[u16], capitals: &[u32]);
}

/// A list by seat: an array where the seats are few, so that a position needs no heap.
pub(crate) trait Seats<T>: AsRef<[T]> {
    fn filled(item: T) -> Self;

    /// Makes the list at least `seats` long, and every item `item`.
    fn refill(&mut self, seats: usize, item: T);
}

impl<T: Copy> Seats<T> for [T; 4] {
    fn filled(item: T) -> Self {
        [item; 4]
    }

    #[inline(always)]
    fn refill(&mut self, _: usize, item: T) {
        *self = [item; 4];
    }
}

impl<T: Copy> Seats<T> for Vec<T> {
    fn filled(_: T) -> Self {
        Vec::new()
    }

    fn refill(&mut self, seats: usize, item: T) {
        self.clear();
        self.resize(seats, item);
    }
}
