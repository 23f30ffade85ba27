//! When two positions are the same.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Game, Seat, Store, on_state};

/// Positions are equal if they have the same board, rules, values, capitals, turn order, owners and
/// mover, and the same seats have just passed. Then the same moves lead on to the same results.
///
/// The moves that led there do not count, nor does their number. The round counts as far as play
/// depends on it: fully under a round limit, and otherwise for the order of a `snake` or `rotate`.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.has_same_turn(other)
            && match (&self.state, &other.state) {
                (Store::Small(own), Store::Small(theirs)) => {
                    own.land.cells == theirs.land.cells && own.land.values == theirs.land.values
                }
                _ => self.board().cells().iter().all(|&cell| {
                    (self.owner(cell), self.value(cell)) == (other.owner(cell), other.value(cell))
                }),
            }
    }
}

impl Eq for Game {}

/// Hashes the [key](Game::key).
impl Hash for Game {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.key());
    }
}

impl Game {
    /// Whether the positions are equal in all but the owners and values of their cells.
    pub(super) fn has_same_turn(&self, other: &Self) -> bool {
        let turn = |game: &Self| on_state!(&game, |state, cx| (state.mover(), state.round_key(cx)));
        let capital_and_pass = |game: &Self, seat: usize| {
            on_state!(&game, |state, _| (state.empire(seat).capital, state.has_passed(seat)))
        };
        let is_same_game = Arc::ptr_eq(&self.shared, &other.shared)
            || (self.board() == other.board() && self.rules() == other.rules());
        let mut seats = self.order().iter().copied().map(Seat::index);
        is_same_game
            && turn(self) == turn(other)
            && self.order() == other.order()
            && seats.all(|seat| capital_and_pass(self, seat) == capital_and_pass(other, seat))
    }
}
