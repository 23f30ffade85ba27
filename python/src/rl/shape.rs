//! The sizes of the arrays, which all games of one layout and one set of rules share.

use digit_kings::rules::{Cards, Conquest};
use digit_kings::{Dealer, View};
use serde::{Deserialize, Serialize};

use crate::errors::{Outcome, bad_input};

/// The most entries in all the observations and masks of one call.
const MAX_ENTRIES: usize = 1 << 30;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    pub cells: usize,
    pub seats: usize,
    /// Whether an attack names a cell rather than a seat.
    pub by_border: bool,
    pub has_treaties: bool,
    pub is_hidden: bool,
}

impl Shape {
    pub fn of(view: &View<'_>) -> Self {
        let rules = view.rules();
        Self {
            cells: view.board().cells().len(),
            seats: view.seats(),
            by_border: rules.conquest == Conquest::Border,
            has_treaties: rules.treaties && view.seats() > 2,
            is_hidden: rules.cards == Cards::Hidden,
        }
    }

    /// The shape of all a dealer's games, of which `games` are to be encoded at once.
    pub fn of_dealer(dealer: &Dealer, games: usize) -> Outcome<Self> {
        if dealer.seats_vary() {
            return Err(bad_input("maps differ in their number of seats; for arrays set players"));
        }
        let game = dealer.deal(0)?.game();
        if game.is_over() {
            return Err(bad_input("the game is over, so no move is left"));
        }
        let shape = Self::of(&game.view(&[]));
        let each = shape.observation_size() + shape.action_count();
        if each.saturating_mul(games) > MAX_ENTRIES {
            let size = format!("{games} games of {each} entries each");
            return Err(bad_input(format_args!(
                "{size} are above the limit of {MAX_ENTRIES} in all"
            )));
        }
        Ok(shape)
    }

    /// `(seat + offset) % seats` without a division. `offset` is less than `seats`.
    #[inline]
    pub fn seat_after(self, seat: usize, offset: usize) -> usize {
        let index = seat + offset;
        if index < self.seats { index } else { index - self.seats }
    }

    /// The inverse of `seat_after`: how far `other` is after `seat`.
    #[inline]
    pub fn offset(self, seat: usize, other: usize) -> usize {
        other + if other < seat { self.seats } else { 0 } - seat
    }
}
