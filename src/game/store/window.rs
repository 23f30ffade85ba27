//! The store of a search on a large board. It borrows the game's own and copies only what changes,
//! so it costs no more on a larger map. It also indexes the frontiers of the four seats that move,
//! by cell and by value, since the network asks mostly about those.

use super::large::LabelledCell;
use super::patched::{Patched, Sparse};
use super::tracker::{Item, Tracker};
use super::{Large, State};
use crate::cpu::Cpu;
use crate::grid::Bits;

pub(crate) type Window<'a> = Large<Frontiers<'a>>;

#[derive(Debug)]
pub(crate) struct Frontiers<'a> {
    seats: [usize; 4],
    /// By cell, its marks: a bit for each of `seats` on whose frontier it lies.
    marks: Sparse,
    /// By place in `seats`, in no order.
    groups: [Vec<Group>; 4],
    /// The cells as the game has them. A search changes the value only of one that it then annexes.
    cells: &'a [LabelledCell],
}

/// The cells of a frontier that have the same value and marks. A long frontier has few groups.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    pub(crate) value: u16,
    pub(crate) marks: u16,
    pub(crate) cells: u32,
}

impl Frontiers<'_> {
    /// A seat's bit in the marks, or 0 if it does not move.
    #[inline(always)]
    fn mark_of(&self, seat: usize) -> u32 {
        let bit = |place: usize| u32::from(self.seats[place] == seat) << place;
        let bits = bit(0) | bit(1) | bit(2) | bit(3);
        bits & bits.wrapping_neg()
    }

    /// Adds a cell to its group in each frontier of `marks`, or takes it out.
    #[inline(always)]
    fn count(&mut self, value: u16, marks: u16, by: i32) {
        for place in Bits::of(marks.into()) {
            let groups = &mut self.groups[place % 4];
            match groups.iter().position(|group| (group.value, group.marks) == (value, marks)) {
                None => groups.push(Group { value, marks, cells: 1 }),
                Some(at) if by < 0 && groups[at].cells == 1 => _ = groups.swap_remove(at),
                Some(at) => groups[at].cells = groups[at].cells.wrapping_add_signed(by),
            }
        }
    }
}

impl<'a> Tracker for Frontiers<'a> {
    type List<T: Item> = Patched<'a, T>;

    fn set_frontier(&mut self, cell: usize, seat: usize, is_on: bool) {
        let (old, mark) = (self.marks.get(cell), self.mark_of(seat));
        let new = if is_on { old | mark } else { old & !mark };
        if new != old {
            self.marks.replace(cell, new);
            self.count(self.cells[cell].value, old as u16, -1);
            self.count(self.cells[cell].value, new as u16, 1);
        }
    }

    #[inline(always)]
    fn touches(&self, cell: usize, seat: usize) -> Option<bool> {
        let (marks, mark) = (self.marks.get(cell), self.mark_of(seat));
        (marks != 0 && mark != 0).then_some(marks & mark != 0)
    }
}

impl Clone for Frontiers<'_> {
    fn clone(&self) -> Self {
        Self { marks: self.marks.clone(), groups: self.groups.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        (self.seats, self.cells) = (source.seats, source.cells);
        self.marks.clone_from(&source.marks);
        self.groups.clone_from(&source.groups);
    }
}

impl State<Large> {
    /// This position, for a search in which only `seats` move. They may repeat.
    pub(crate) fn window(&self, seats: [usize; 4]) -> State<Window<'_>> {
        let Large { cells, label_owners, next_labels, borders, unseen, .. } = &self.land;
        let (marks, groups) = (Sparse::new(cells.len()), seats.map(|_| Vec::with_capacity(32)));
        let mut tracker = Frontiers { seats, marks, groups, cells };
        for seat in seats {
            borders[seat]
                .frontier
                .iter(Cpu::PORTABLE)
                .for_each(|cell| tracker.set_frontier(cell, seat, true));
        }
        let land = Window {
            cells: Patched::new(cells),
            label_owners: Patched::new(label_owners),
            next_labels: Patched::new(next_labels),
            borders: Patched::new(borders),
            unseen: Patched::new(unseen),
            tracker,
        };
        let (empires, order) = (Patched::new(&self.empires), Patched::new(&self.order));
        State { land, empires, order, progress: self.progress }
    }
}

/// Each `seat` here must be one that moves.
impl Window<'_> {
    /// The bits of the seats on whose frontiers a cell lies.
    #[inline(always)]
    pub(crate) fn marks(&self, cell: usize) -> u32 {
        self.tracker.marks.get(cell)
    }

    /// A seat's bit in the marks.
    #[inline(always)]
    pub(crate) fn mark_of(&self, seat: usize) -> u32 {
        debug_assert!(self.tracker.seats.contains(&seat));
        self.tracker.mark_of(seat)
    }

    #[inline(always)]
    pub(crate) fn groups(&self, seat: usize) -> &[Group] {
        &self.tracker.groups[self.mark_of(seat).trailing_zeros() as usize]
    }
}
