//! Bitboards: sets of up to 64 cells.

use super::Board;
use crate::cpu::Cpu;

/// The members of a set, from the lowest. Counting and skipping them takes no loop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bits(pub(crate) u64, pub(crate) Cpu);

impl Bits {
    #[inline(always)]
    pub(crate) fn of(set: u64) -> Self {
        Self(set, Cpu::PORTABLE)
    }
}

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    fn nth(&mut self, skipped: usize) -> Option<usize> {
        if skipped >= self.0.count_ones() as usize {
            self.0 = 0;
            return None;
        }
        let member = self.1.nth_bit(self.0, skipped as u32);
        self.0 &= !1 << member;
        Some(member as usize)
    }
}

/// The neighbours of a board of up to 64 cells, as sets.
#[derive(Clone, Debug)]
pub(crate) struct Masks {
    pub(crate) all: u64,
    /// Each cell's neighbours.
    pub(crate) near: [u64; 64],
    /// Each shift that takes cells to neighbours, with the mask of the cells for which it does.
    /// A full rectangle has two: one along a row, and one down a column.
    pub(crate) shifts: Vec<(u32, u64)>,
}

impl Masks {
    pub(crate) const NONE: Self = Self { all: 0, near: [0; 64], shifts: Vec::new() };

    /// Cells have the bits of their indices. `None` if there are too many.
    pub(crate) fn new(board: &Board) -> Option<Self> {
        if board.cells().len() > 64 {
            return None;
        }
        let (mut all, mut near, mut by_distance) = (0, [0; 64], [0; 64]);
        for own in 0..board.cells().len() {
            all |= 1 << own;
            for other in board.near(own).iter().map(|&other| other as usize) {
                near[own] |= 1 << other;
                by_distance[own.abs_diff(other)] |= 1 << own.min(other);
            }
        }
        let shifts = (0..).zip(by_distance).filter(|&(_, cells)| cells != 0).collect();
        Some(Self { all, near, shifts })
    }

    /// The cells that neighbour any of `set`.
    #[inline(always)]
    pub(crate) fn around(&self, set: u64) -> u64 {
        let both_ways = |&(by, from): &(u32, u64)| (set & from) << by | (set >> by & from);
        self.shifts.iter().map(both_ways).fold(0, |around, some| around | some)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skipping_members_is_like_visiting_them() {
        let mut bits = Bits::of(1 << 63 | 0b1011_0100);
        assert_eq!((bits.nth(1), bits.count()), (Some(4), 3));
        assert_eq!((bits.nth(2), bits.next()), (Some(63), None));
        assert_eq!(Bits::of(0b11).nth(2), None);
    }
}
