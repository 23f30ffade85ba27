//! What a legal move would do, found without making it: a copy of a large map costs its area.

use crate::game::rules::Effect;
use crate::game::{Context, Empire, State, Step, Territory};

/// The cells and points that change hands in a move.
#[derive(Clone, Copy)]
struct Transfer {
    from: Option<usize>,
    to: usize,
    cells: u32,
    points: u32,
}

/// The mover's position after a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MovePreview {
    /// The number of sides that would share the win, the mover's included. It is 0 if the game
    /// would go on or be lost.
    pub(crate) winners: u32,
    /// The cells of the mover's side.
    pub(crate) cells: u32,
    pub(crate) points: u32,
    /// The [threat](State::threat) of the rivals that would border the mover.
    pub(crate) threat: u32,
}

impl<T: Territory> State<T> {
    #[inline(always)]
    pub(crate) fn preview(&self, cx: Context, step: Step) -> MovePreview {
        let (mover, effect) = (self.mover(), self.effect(step));
        let transfer = self.transfer_of(effect);
        let cells = |seat| self.cells_after(transfer, seat);
        MovePreview {
            winners: if self.would_end(cx, step) { self.winners_after(cx, transfer) } else { 0 },
            cells: cells(mover) + cx.partner(mover).map_or(0, cells),
            points: self.points_after(transfer, mover),
            threat: self.threat_after(cx, effect, transfer),
        }
    }

    /// The lowest rank with which none of `seats` may attack the mover; 0 if none is a rival.
    #[inline(always)]
    pub(crate) fn threat(&self, cx: Context, seats: impl Iterator<Item = usize>) -> u32 {
        let is_rival = |seat| cx.are_rivals(seat, self.mover());
        let rank = |seat| if is_rival(seat) { cx.safe_rank(self.empire(seat).rank) } else { 0 };
        seats.fold(0, |threat, seat| rank(seat).max(threat))
    }

    #[inline(always)]
    fn transfer_of(&self, effect: Effect) -> Transfer {
        match effect {
            Effect::Cell { cell, from, to } => {
                Transfer { from, to, cells: 1, points: self.land.value(cell) }
            }
            Effect::Conquest { loser } => {
                let Empire { cells, points, .. } = *self.empire(loser);
                Transfer { from: Some(loser), to: self.mover(), cells, points }
            }
            Effect::Nothing => Transfer { from: None, to: self.mover(), cells: 0, points: 0 },
        }
    }

    #[inline(always)]
    fn points_after(&self, Transfer { from, to, points, .. }: Transfer, seat: usize) -> u32 {
        let (gains, loses) = (u32::from(to == seat), u32::from(from == Some(seat)));
        self.empire(seat).points + gains * points - loses * points
    }

    #[inline(always)]
    fn cells_after(&self, Transfer { from, to, cells, .. }: Transfer, seat: usize) -> u32 {
        let (gains, loses) = (u32::from(to == seat), u32::from(from == Some(seat)));
        self.empire(seat).cells + gains * cells - loses * cells
    }

    /// [`MovePreview::winners`] if the game ended with the mover annexing a card of this value.
    pub(super) fn winners_with_card(&self, cx: Context, value: u32) -> u32 {
        self.winners_after(cx, Transfer { from: None, to: self.mover(), cells: 1, points: value })
    }

    fn winners_after(&self, cx: Context, transfer: Transfer) -> u32 {
        let holdings = |seat| (self.cells_after(transfer, seat), self.points_after(transfer, seat));
        let leaders = cx.shared.leaders(self.seats(), holdings);
        let wins = leaders.clone().any(|side| side == cx.side(self.mover()));
        if wins { leaders.count() as u32 } else { 0 }
    }

    #[inline(always)]
    fn threat_after(&self, cx: Context, effect: Effect, transfer: Transfer) -> u32 {
        let (mover, land) = (self.mover(), &self.land);
        let bordering = |seat| land.bordering(seat, |_| true);
        let cell = match effect {
            Effect::Cell { cell, .. } => cell,
            Effect::Conquest { loser } => {
                let seats = bordering(mover).chain(bordering(loser));
                return self.threat(cx, seats.filter(|&seat| seat != loser));
            }
            Effect::Nothing => return self.threat(cx, bordering(mover)),
        };
        // An old border stays if it does not depend on this cell, and the cell makes new ones.
        let kept = bordering(mover).filter(|&other| match transfer.from {
            Some(owner) if owner == mover => land.facing(mover, other).any(|own| own != cell),
            Some(owner) if owner == other => land.facing(other, mover).any(|theirs| theirs != cell),
            _ => true,
        });
        let new = land.around(cx, cell).filter_map(|other| match transfer.to == mover {
            true => Some(other),
            false => (other == mover).then_some(transfer.to),
        });
        let rivals = kept.chain(new).filter(|&seat| cx.are_rivals(seat, mover));
        let rank = |seat| cx.ranks.of(self.points_after(transfer, seat));
        rivals.fold(0, |threat, seat| cx.safe_rank(rank(seat)).max(threat))
    }
}
