//! A new game in one lane, dealt as [`Dealer`](crate::setup::Dealer) deals it.

use super::batch::{LaneBatch, LaneDetails};
use super::decks::DeckBatch;
use super::tables::{LaneTables, PackedRank};
use crate::rng::Rng;

impl LaneBatch {
    #[inline(always)]
    pub(super) fn deal(
        &mut self,
        tables: &LaneTables,
        lane: usize,
        game: u64,
        decks: &mut DeckBatch,
    ) {
        let keys = decks.take(tables, &mut self.kinds[lane]);
        let mut details = LaneDetails { game, seats_in: tables.seats as u8, ..LaneDetails::START };
        let mut seats = tables.turns;
        if tables.by_lot {
            Rng::new(keys.order).shuffle(&mut seats[..tables.seats]);
        }
        let mut neutral = tables.masks.all;
        for (turn, seat) in seats.into_iter().enumerate() {
            (self.cells[turn][lane], self.reach[turn][lane]) = (0, 0);
            self.packed_ranks[turn][lane] = PackedRank::OUT;
            if turn < tables.seats {
                let capital = tables.capitals[usize::from(seat) & 3];
                self.gain(tables, lane, turn, capital.into());
                neutral ^= 1 << capital;
                (details.seats[turn], details.turns[usize::from(seat) & 3]) = (seat, turn as u8);
                self.is_in[turn] |= 1 << lane;
            }
        }
        (self.neutral[lane], self.keys[lane], self.details[lane]) = (neutral, keys.play, details);
        self.has_treaties |= u64::from(tables.seats >= 3) << lane;
    }
}
