//! What the games of one layout under one set of rules have in common.

use digit_kings::rules::{Cards, Conquest};
use digit_kings::{Dealer, View};
use serde::{Deserialize, Serialize};

use crate::errors::{Outcome, bad_input};

/// The most entries in all the observations and masks of one call.
const ENTRIES: usize = 1 << 30;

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
    pub fn of_all(dealer: &Dealer, games: usize) -> Outcome<Self> {
        if dealer.seats_vary() {
            return Err(bad_input("maps differ in their number of seats; for arrays set players"));
        }
        let game = dealer.deal(0)?.game();
        if game.is_over() {
            return Err(bad_input("the game is over, so no move is left"));
        }
        let shape = Self::of(&game.view(&[]));
        let each = shape.observation_size() + shape.action_count();
        if each.saturating_mul(games) > ENTRIES {
            let size = format!("{games} games of {each} entries each");
            return Err(bad_input(format_args!("{size} are above the limit of {ENTRIES} in all")));
        }
        Ok(shape)
    }

    /// The seat `places` after `seat`, by index and round the table. `places` is below the seats.
    #[inline]
    pub fn after(self, seat: usize, places: usize) -> usize {
        let index = seat + places;
        if index < self.seats { index } else { index - self.seats }
    }

    /// The places from `seat` to `other`.
    #[inline]
    pub fn places(self, seat: usize, other: usize) -> usize {
        other + if other < seat { self.seats } else { 0 } - seat
    }
}
