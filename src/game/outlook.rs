//! What a legal move would do, found without making it: a copy of a large map costs its area.

use super::{Context, Empire, State, Step, Territory};

/// Cells that change hands.
#[derive(Clone, Copy)]
struct Shift {
    owner: Option<usize>,
    taker: usize,
    cells: u32,
    points: u32,
}

/// The mover's lot after a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outlook {
    /// The number of sides that would share the win with the mover's, that included. It is 0 if
    /// the game would go on or be lost.
    pub(crate) winners: u32,
    /// The cells of the mover's side.
    pub(crate) cells: u32,
    pub(crate) points: u32,
    /// The highest rank of a rival that would border the mover, or 0.
    pub(crate) threat: u32,
}

impl<T: Territory> State<T> {
    #[inline(always)]
    pub(crate) fn outlook(&self, cx: Context, step: Step) -> Outlook {
        let (mover, shift) = (self.mover(), self.shift(step));
        let winners = if self.would_end(cx, step) { self.winners_after(cx, shift) } else { 0 };
        Outlook {
            winners,
            cells: self.side_cells_after(cx, shift, cx.side(mover)),
            points: self.points_after(shift, mover),
            threat: self.threat_after(cx, step, shift),
        }
    }

    /// The highest rank among those of `seats` that are the mover's rivals, or 0.
    #[inline(always)]
    pub(crate) fn threat(&self, cx: Context, seats: impl Iterator<Item = usize>) -> u32 {
        let side = cx.side(self.mover());
        let rank = |seat| if cx.side(seat) == side { 0 } else { self.empire(seat).rank };
        seats.fold(0, |threat, seat| rank(seat).max(threat))
    }

    #[inline(always)]
    fn shift(&self, step: Step) -> Shift {
        let taker = self.mover();
        let one = |cell: u32, owner, taker| Shift {
            owner,
            taker,
            cells: 1,
            points: self.land.value(cell as usize),
        };
        match (self.loser(step), step) {
            (Some(loser), _) => {
                let Empire { cells, points, .. } = *self.empire(loser);
                Shift { owner: Some(loser), taker, cells, points }
            }
            (_, Step::Annex(cell)) => one(cell, None, taker),
            (_, Step::AttackCell(cell)) => one(cell, self.land.owner(cell as usize), taker),
            (_, Step::Give(taker, cell)) => one(cell, Some(self.mover()), taker.into()),
            _ => Shift { owner: None, taker, cells: 0, points: 0 },
        }
    }

    #[inline(always)]
    fn points_after(&self, shift: Shift, seat: usize) -> u32 {
        let if_so = |holds: bool| u32::from(holds) * shift.points;
        self.empire(seat).points + if_so(shift.taker == seat) - if_so(shift.owner == Some(seat))
    }

    #[inline(always)]
    fn side_cells_after(&self, cx: Context, shift: Shift, side: usize) -> u32 {
        let if_of_side = |seat: usize| u32::from(cx.side(seat) == side) * shift.cells;
        self.side_cells(cx, side) + if_of_side(shift.taker) - shift.owner.map_or(0, if_of_side)
    }

    fn winners_after(&self, cx: Context, shift: Shift) -> u32 {
        let own = self.side_cells_after(cx, shift, cx.side(self.mover()));
        let sides = (0..cx.sides(self.seats())).map(|side| self.side_cells_after(cx, shift, side));
        let leads = sides.clone().all(|cells| cells <= own);
        if leads { sides.filter(|&cells| cells == own).count() as u32 } else { 0 }
    }

    #[inline(always)]
    fn threat_after(&self, cx: Context, step: Step, shift: Shift) -> u32 {
        let (mover, land) = (self.mover(), &self.land);
        let bordering = |seat| land.bordering(seat, |_| true);
        let cell = match (self.loser(step), step) {
            (Some(loser), _) => {
                let seats = bordering(mover).chain(bordering(loser));
                return self.threat(cx, seats.filter(|&seat| seat != loser));
            }
            (_, Step::Annex(cell) | Step::AttackCell(cell) | Step::Give(_, cell)) => cell as usize,
            _ => return self.threat(cx, bordering(mover)),
        };
        // A border lasts if it has a contact without this cell; the cell makes borders of its own.
        let lasting = bordering(mover).filter(|&other| match shift.owner {
            Some(owner) if owner == mover => land.facing(mover, other).any(|own| own != cell),
            Some(owner) if owner == other => land.facing(other, mover).any(|theirs| theirs != cell),
            _ => true,
        });
        let made = land.around(cx, cell).filter_map(|other| match shift.taker == mover {
            true => Some(other),
            false => (other == mover).then_some(shift.taker),
        });
        let rivals = lasting.chain(made).filter(|&seat| cx.side(seat) != cx.side(mover));
        rivals.fold(0, |threat, seat| cx.ranks.of(self.points_after(shift, seat)).max(threat))
    }
}
