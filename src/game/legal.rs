//! Which moves are allowed. Each rule is marked as the article states it or as we assume it.

use super::{Context, Set, State, Step, Territory};
use crate::rules::{Conquest, Passing};

impl<T: Territory> State<T> {
    /// The cells to annex: neutral ones that neighbour the mover's. Assumed.
    #[inline(always)]
    pub(crate) fn annexes(&self, cx: Context) -> impl Set {
        self.land.frontier(cx, self.mover())
    }

    /// The seats to attack: rivals whose strength the mover's beats (stated) and that border it
    /// (assumed). With border conquest, each of their cells on that border is a move.
    #[inline(always)]
    pub(crate) fn prey(&self, cx: Context) -> impl Set {
        let (mover, rank) = (self.mover(), self.empire(self.mover()).rank);
        self.land.bordering(mover, move |other| {
            (cx.side(other) != cx.side(mover)) & (rank > self.empire(other).rank)
        })
    }

    /// Whether treaties can be made: not once only two seats are in. Stated.
    #[inline(always)]
    pub(super) fn allows_treaties(&self, cx: Context) -> bool {
        cx.rules.treaties & (self.progress.seats_in >= 3)
    }

    /// The seats to make a treaty with: in pairs only the partner. Stated.
    #[inline(always)]
    pub(crate) fn takers(&self, cx: Context) -> impl Set {
        let is_open = self.allows_treaties(cx);
        let partner = cx.partner(self.mover());
        self.land.bordering(self.mover(), move |other| is_open & partner.is_none_or(|p| p == other))
    }

    /// The cells to give to `taker`: those on their border, but not the mover's capital, by which
    /// both gain. Assumed.
    #[inline(always)]
    pub(crate) fn gifts(&self, cx: Context, taker: usize) -> impl Set {
        let mover = self.mover();
        self.land.profitable(cx, (mover, *self.empire(mover)), (taker, *self.empire(taker)))
    }

    /// Whether the mover may pass: if it can neither annex nor attack, or always. Assumed.
    #[inline(always)]
    pub(crate) fn may_pass(&self, cx: Context) -> bool {
        cx.rules.pass == Passing::Free
            || (self.annexes(cx).next().is_none() && self.prey(cx).next().is_none())
    }

    /// Visits each attack in order.
    #[inline(always)]
    pub(crate) fn each_attack(&self, cx: Context, mut visit: impl FnMut(Step)) {
        if cx.rules.conquest == Conquest::Whole {
            for seat in self.prey(cx) {
                visit(Step::Attack(seat as u32));
            }
        } else {
            for cell in self.land.exposed(cx, self.mover(), self.prey(cx)) {
                visit(Step::AttackCell(cell as u32));
            }
        }
    }

    /// Visits each treaty in order.
    #[inline(always)]
    pub(crate) fn each_treaty(&self, cx: Context, mut visit: impl FnMut(Step)) {
        for taker in self.takers(cx) {
            for cell in self.gifts(cx, taker) {
                visit(Step::Give(taker as u16, cell as u32));
            }
        }
    }

    /// Visits each legal move in order. A game that is over has none.
    #[inline(always)]
    pub(crate) fn each_step(&self, cx: Context, mut visit: impl FnMut(Step)) {
        if self.progress.is_over {
            return;
        }
        for cell in self.annexes(cx) {
            visit(Step::Annex(cell as u32));
        }
        self.each_attack(cx, &mut visit);
        self.each_treaty(cx, &mut visit);
        if self.may_pass(cx) {
            visit(Step::Pass);
        }
    }

    /// Whether a move on any seat, and on a cell of the board, is legal.
    #[inline(always)]
    pub(crate) fn allows(&self, cx: Context, step: Step) -> bool {
        let touches = |cell| self.land.touches(cx, cell, self.mover());
        let is_prey = |seat| self.prey(cx).any(|prey| prey == seat);
        let is_whole = cx.rules.conquest == Conquest::Whole;
        let allowed = match step {
            Step::Annex(cell) => self.land.owner(cell as usize).is_none() && touches(cell as usize),
            Step::Attack(seat) => is_whole && is_prey(seat as usize),
            Step::AttackCell(cell) => {
                let cell = cell as usize;
                !is_whole && touches(cell) && self.land.owner(cell).is_some_and(is_prey)
            }
            Step::Give(taker, cell) => {
                self.takers(cx).any(|seat| seat == usize::from(taker))
                    && self.gifts(cx, taker.into()).any(|gift| gift == cell as usize)
            }
            Step::Pass => self.may_pass(cx),
        };
        allowed && !self.progress.is_over
    }
}
