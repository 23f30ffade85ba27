//! The sizes of the arrays, which all games of one layout and one set of rules share.

use serde::{Deserialize, Serialize};

use crate::game::View;
use crate::rules::{Cards, Conquest, Sequence};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Shape {
    pub(super) cells: usize,
    pub(super) seats: usize,
    /// Whether an attack names a cell rather than a seat.
    pub(super) by_border: bool,
    pub(super) has_treaties: bool,
    pub(super) is_hidden: bool,
    /// Whether the order of the turns differs from round to round.
    #[serde(default)]
    pub(super) rounds_differ: bool,
}

impl Shape {
    #[inline]
    pub(super) fn of(view: &View<'_>) -> Self {
        let rules = view.rules();
        Self {
            cells: view.board().cells().len(),
            seats: view.seats(),
            by_border: rules.conquest == Conquest::Border,
            has_treaties: rules.treaties && view.seats() > 2,
            is_hidden: rules.cards == Cards::Hidden,
            rounds_differ: rules.sequence != Sequence::Cycle,
        }
    }

    /// `(seat + offset) % seats` without a division. `offset` is less than `seats`.
    #[inline]
    pub(super) fn seat_after(self, seat: usize, offset: usize) -> usize {
        let index = seat + offset;
        if index < self.seats { index } else { index - self.seats }
    }

    /// The inverse of `seat_after`: how far `other` is after `seat`.
    #[inline]
    pub(super) fn offset(self, seat: usize, other: usize) -> usize {
        other + if other < seat { self.seats } else { 0 } - seat
    }
}
