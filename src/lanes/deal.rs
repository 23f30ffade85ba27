//! A new game in one lane, dealt as [`Dealer`](crate::setup::Dealer) deals it.

use super::batch::{LaneBatch, LaneDetails};
use super::decks::DeckBatch;
use super::tables::{LaneTables, PackedRank};
use crate::rng::Rng;

impl LaneBatch {
    /// `rows` are those that will move in the coming round, in order.
    #[inline(always)]
    pub(super) fn deal(
        &mut self,
        tables: &LaneTables,
        lane: usize,
        game: u64,
        rows: [usize; 4],
        decks: &mut DeckBatch,
    ) {
        let keys = decks.take(tables, &mut self.kinds[lane]);
        let mut details = LaneDetails { game, seats_in: tables.seats as u8, ..LaneDetails::START };
        let mut seats = tables.turns;
        if tables.by_lot {
            Rng::new(keys.order).shuffle(&mut seats[..tables.seats]);
        }
        let mut neutral = tables.masks.all;
        for row in 0..4 {
            (self.cells[row][lane], self.reach[row][lane]) = (0, 0);
            self.packed_ranks[row][lane] = PackedRank::OUT;
        }
        for turn in 0..tables.seats.min(4) {
            let (row, seat) = (rows[turn] & 3, usize::from(seats[turn]) & 3);
            self.gain(tables, lane, row, tables.capitals[seat].into());
            neutral ^= 1 << tables.capitals[seat];
            (details.seats[row], details.rows[seat]) = (seat as u8, row as u8);
            details.turns[seat] = turn as u8;
            self.is_in[row] |= 1 << lane;
        }
        if let Some(partner) = tables.shared.partner(0) {
            self.to_partner[lane] = (details.rows[0] ^ details.rows[partner]).into();
            let first = tables.shared.side(seats[0].into());
            details.turns = std::array::from_fn(|side| u8::from(side != first));
        }
        (self.neutral[lane], self.keys[lane], self.details[lane]) = (neutral, keys.play, details);
        self.has_treaties |= u64::from(tables.seats >= 3) << lane;
        self.after_pass &= !(1 << lane);
    }
}
