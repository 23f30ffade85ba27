//! The store for up to 64 cells, four seats and values to 63: one `u64` a set.

use super::tracker::Item;
use super::{Set, Territory, Whole};
use crate::game::Context;
use crate::grid::Bits;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Small {
    pub(crate) values: [u8; 64],
    pub(crate) neutral: u64,
    /// By seat.
    pub(crate) cells: [u64; 4],
    /// By seat, the cells that neighbour one of its own.
    pub(crate) reach: [u64; 4],
}

impl Small {
    pub(crate) const SEATS: usize = 4;

    #[inline(always)]
    fn seats_where(test: impl Fn(usize) -> bool) -> Bits {
        let bit = |seat| u64::from(test(seat)) << seat;
        Bits::of(bit(0) | bit(1) | bit(2) | bit(3))
    }
}

impl Default for Small {
    fn default() -> Self {
        Self { values: [0; 64], neutral: 0, cells: [0; 4], reach: [0; 4] }
    }
}

impl Whole for Small {
    #[inline(always)]
    fn restart(&mut self, cx: Context<'_>, values: &[u16], capitals: &[u32]) {
        self.values.iter_mut().zip(values).for_each(|(own, &value)| *own = value as u8);
        (self.neutral, self.cells, self.reach) = (cx.masks.all, [0; 4], [0; 4]);
        for (seat, &capital) in capitals.iter().enumerate() {
            self.transfer(cx, capital as usize, None, seat);
        }
    }
}

impl Territory for Small {
    type BySeat<I: Item> = [I; 4];

    #[inline(always)]
    fn value(&self, cell: usize) -> u32 {
        self.values[cell].into()
    }

    #[inline(always)]
    fn revalue(&mut self, cell: usize, value: u32) {
        self.values[cell] = value as u8;
    }

    #[inline(always)]
    fn owner(&self, cell: usize) -> Option<usize> {
        Self::seats_where(|seat| self.cells[seat] >> cell & 1 == 1).next()
    }

    #[inline(always)]
    fn neutral(&self) -> impl Set {
        Bits::of(self.neutral)
    }

    #[inline(always)]
    fn unseen(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        self.neutral().map(|cell| (self.value(cell), 1))
    }

    #[inline(always)]
    fn frontier(&self, cx: Context<'_>, seat: usize) -> impl Set {
        Bits(self.reach[seat] & self.neutral, cx.cpu)
    }

    #[inline(always)]
    fn bordering(&self, seat: usize, test: impl Fn(usize) -> bool + Clone) -> impl Set {
        let outside = self.reach[seat] & !self.cells[seat] & !self.neutral;
        if outside == 0 {
            return Bits::of(0);
        }
        Self::seats_where(
            #[inline(always)]
            |other| (outside & self.cells[other] != 0) & test(other),
        )
    }

    #[inline(always)]
    fn around(&self, _: Context<'_>, cell: usize) -> impl Set {
        Self::seats_where(|seat| self.reach[seat] >> cell & 1 == 1)
    }

    #[inline(always)]
    fn touches(&self, _: Context<'_>, cell: usize, seat: usize) -> bool {
        self.reach[seat] >> cell & 1 == 1
    }

    #[inline(always)]
    fn facing(&self, seat: usize, other: usize) -> impl Set {
        Bits::of(self.cells[seat] & self.reach[other])
    }

    #[inline(always)]
    fn cells_touching(&self, cx: Context<'_>, seat: usize, others: impl Set) -> impl Set {
        Bits(others.fold(0, |cells, other| cells | self.cells[other]) & self.reach[seat], cx.cpu)
    }

    #[inline(always)]
    fn facing_where(
        &self,
        cx: Context<'_>,
        (seat, other): (usize, usize),
        _: impl Fn(usize, u32) -> bool + Clone,
        as_sets: impl FnOnce() -> (u64, u64),
    ) -> impl Set {
        let (cells, values) = as_sets();
        let cells = cells & self.cells[seat] & self.reach[other];
        Bits(cx.cpu.with_values(cells, &self.values, values), cx.cpu)
    }

    #[inline(always)]
    fn transfer(&mut self, cx: Context<'_>, cell: usize, owner: Option<usize>, seat: usize) {
        self.cells[seat] |= 1 << cell;
        self.reach[seat] |= cx.masks.near[cell];
        match owner {
            None => self.neutral ^= 1 << cell,
            Some(owner) => {
                self.cells[owner] ^= 1 << cell;
                self.reach[owner] = cx.masks.around(self.cells[owner]);
            }
        }
    }

    #[inline(always)]
    fn absorb(&mut self, winner: usize, loser: usize) {
        self.cells[winner] |= std::mem::take(&mut self.cells[loser]);
        self.reach[winner] |= std::mem::take(&mut self.reach[loser]);
    }
}
