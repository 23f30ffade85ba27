//! Which moves are allowed.

use crate::game::{Context, Empire, Improvements, Set, Shared, State, Step, Territory};
use crate::rules::{Conquest, Passing};

impl Shared {
    /// The lowest rank that an empire of rank `attacker` may not attack: its own, since the
    /// attacker's strength must beat the defender's (stated), or with equal attacks the next.
    #[inline(always)]
    pub(crate) fn safe_rank(&self, attacker: u32) -> u32 {
        attacker + u32::from(self.rules.equal_attacks)
    }

    /// Whether an empire of rank `attacker` is strong enough to attack one of rank `defender`.
    #[inline(always)]
    pub(crate) fn may_attack(&self, attacker: u32, defender: u32) -> bool {
        defender < self.safe_rank(attacker)
    }

    /// Whether a treaty may hand over a cell of the giver's: it is not the capital, and each
    /// empire's new strength beats its old one. Assumed.
    #[inline(always)]
    pub(crate) fn may_give(
        &self,
        giver: &Empire,
        partner: &Empire,
        cell: usize,
        value: u32,
    ) -> bool {
        (self.ranks.of(giver.points - value) > giver.rank)
            & (self.ranks.of(partner.points + value) > partner.rank)
            & (cell != giver.capital as usize)
    }
}

impl<T: Territory> State<T> {
    /// The cells to annex: neutral ones that neighbour the mover's. Assumed.
    #[inline(always)]
    pub(crate) fn annexable_cells(&self, cx: Context) -> impl Set {
        self.land.frontier(cx, self.mover())
    }

    /// The seats to attack: rivals that border the mover (assumed) and that it is strong enough
    /// for. With border conquest, each of their cells on that border is a move.
    #[inline(always)]
    pub(crate) fn attackable_seats(&self, cx: Context) -> impl Set {
        let (mover, rank) = (self.mover(), self.empire(self.mover()).rank);
        self.land.bordering(mover, move |other| {
            cx.are_rivals(mover, other) & cx.may_attack(rank, self.empire(other).rank)
        })
    }

    /// Whether treaties can be made: not once only two seats are in. Stated.
    #[inline(always)]
    pub(crate) fn allows_treaties(&self, cx: Context) -> bool {
        cx.rules.treaties & (self.progress.seats_in >= 3)
    }

    /// The seats to make a treaty with: in pairs only the partner. Stated.
    #[inline(always)]
    pub(crate) fn treaty_partners(&self, cx: Context) -> impl Set {
        let allowed = self.allows_treaties(cx);
        let teammate = cx.partner(self.mover());
        self.land
            .bordering(self.mover(), move |other| allowed & teammate.is_none_or(|p| p == other))
    }

    /// The cells to give to `partner`: those on their border that [`Shared::may_give`] allows.
    #[inline(always)]
    pub(crate) fn treaty_cells(&self, cx: Context, partner: usize) -> impl Set {
        let mover = self.mover();
        let (own, theirs) = (*self.empire(mover), *self.empire(partner));
        self.land.facing_where(
            cx,
            (mover, partner),
            move |cell, value| cx.may_give(&own, &theirs, cell, value),
            move || {
                (
                    !(1 << own.capital),
                    Improvements::for_both(&cx.improvements, own.points, theirs.points),
                )
            },
        )
    }

    /// Whether the mover may pass: if it can neither annex nor attack, or always. Assumed.
    #[inline(always)]
    pub(crate) fn may_pass(&self, cx: Context) -> bool {
        cx.rules.pass == Passing::Free
            || (self.annexable_cells(cx).next().is_none()
                && self.attackable_seats(cx).next().is_none())
    }

    /// Visits each attack in order.
    #[inline(always)]
    pub(crate) fn each_attack(&self, cx: Context, mut visit: impl FnMut(Step)) {
        if cx.rules.conquest == Conquest::Whole {
            for seat in self.attackable_seats(cx) {
                visit(Step::Attack(seat as u32));
            }
        } else {
            for cell in self.land.cells_touching(cx, self.mover(), self.attackable_seats(cx)) {
                visit(Step::AttackCell(cell as u32));
            }
        }
    }

    /// Visits each treaty in order.
    #[inline(always)]
    pub(crate) fn each_treaty(&self, cx: Context, mut visit: impl FnMut(Step)) {
        for partner in self.treaty_partners(cx) {
            for cell in self.treaty_cells(cx, partner) {
                visit(Step::Give(partner as u16, cell as u32));
            }
        }
    }

    /// Visits each legal move in order. A game that is over has none.
    #[inline(always)]
    pub(crate) fn each_step(&self, cx: Context, mut visit: impl FnMut(Step)) {
        if self.progress.is_over {
            return;
        }
        for cell in self.annexable_cells(cx) {
            visit(Step::Annex(cell as u32));
        }
        self.each_attack(cx, &mut visit);
        self.each_treaty(cx, &mut visit);
        if self.may_pass(cx) {
            visit(Step::Pass);
        }
    }

    /// Whether a move is legal. It may name any seat, but only a cell of the board.
    #[inline(always)]
    pub(crate) fn allows(&self, cx: Context, step: Step) -> bool {
        let touches = |cell| self.land.touches(cx, cell, self.mover());
        let is_target = |seat| self.attackable_seats(cx).any(|target| target == seat);
        let is_whole = cx.rules.conquest == Conquest::Whole;
        let allowed = match step {
            Step::Annex(cell) => self.land.owner(cell as usize).is_none() && touches(cell as usize),
            Step::Attack(seat) => is_whole && is_target(seat as usize),
            Step::AttackCell(cell) => {
                let cell = cell as usize;
                !is_whole && touches(cell) && self.land.owner(cell).is_some_and(is_target)
            }
            Step::Give(partner, cell) => {
                self.treaty_partners(cx).any(|seat| seat == usize::from(partner))
                    && self.treaty_cells(cx, partner.into()).any(|gift| gift == cell as usize)
            }
            Step::Pass => self.may_pass(cx),
        };
        allowed && !self.progress.is_over
    }
}
