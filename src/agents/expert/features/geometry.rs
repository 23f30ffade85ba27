//! Questions about the neutral cells between empires. Bitboards answer them without a loop.

use crate::game::{Context, Large, Set, Small, Territory};
use crate::grid::Bits;

pub(in crate::agents::expert) trait Geometry: Territory {
    /// The cells that would join `seat`'s frontier if it took `cell`.
    fn opened(&self, cx: Context, cell: usize, seat: usize) -> impl Set {
        neutral_neighbours(self, cx, cell).filter(move |&near| !self.touches(cx, near, seat))
    }

    /// Whether `cell` neighbours `seat`'s frontier.
    fn approaches(&self, cx: Context, cell: usize, seat: usize) -> bool {
        neutral_neighbours(self, cx, cell).any(|near| self.touches(cx, near, seat))
    }

    /// Whether a cell of one seat's frontier neighbours the other's frontier.
    fn frontiers_touch(&self, cx: Context, seat: usize, other: usize) -> bool {
        self.frontier(cx, seat).any(|cell| self.approaches(cx, cell, other))
    }
}

fn neutral_neighbours(land: &impl Territory, cx: Context, cell: usize) -> impl Set {
    let neighbours = cx.shared.board.near(cell).iter().map(|&near| near as usize);
    neighbours.filter(|&near| land.owner(near).is_none())
}

impl Geometry for Large {}

impl Geometry for Small {
    #[inline(always)]
    fn opened(&self, cx: Context, cell: usize, seat: usize) -> impl Set {
        Bits::of(cx.masks.near[cell] & self.neutral & !self.reach[seat])
    }

    #[inline(always)]
    fn approaches(&self, cx: Context, cell: usize, seat: usize) -> bool {
        cx.masks.near[cell] & self.neutral & self.reach[seat] != 0
    }

    #[inline(always)]
    fn frontiers_touch(&self, cx: Context, seat: usize, other: usize) -> bool {
        cx.masks.around(self.reach[seat] & self.neutral) & self.reach[other] & self.neutral != 0
    }
}
