//! A new game in one lane, dealt as [`Dealer`](crate::setup::Dealer) deals it.

use super::batch::{Batch, Notes};
use super::stock::Stock;
use super::tables::{Standing, Tables};
use crate::rng::Rng;

impl Batch {
    #[inline(always)]
    pub(super) fn deal(&mut self, tables: &Tables, lane: usize, game: u64, stock: &mut Stock) {
        let keys = stock.take(tables, &mut self.kinds[lane]);
        let mut notes = Notes { game, seats_in: tables.seats as u8, ..Notes::START };
        let mut seats = tables.turns;
        if tables.by_lot {
            Rng::new(keys.order).shuffle(&mut seats[..tables.seats]);
        }
        let mut neutral = tables.masks.all;
        for (turn, seat) in seats.into_iter().enumerate() {
            (self.cells[turn][lane], self.reach[turn][lane]) = (0, 0);
            self.standings[turn][lane] = Standing::OUT;
            if turn < tables.seats {
                let capital = tables.capitals[usize::from(seat) & 3];
                self.gain(tables, lane, turn, capital.into());
                neutral ^= 1 << capital;
                (notes.seats[turn], notes.turns[usize::from(seat) & 3]) = (seat, turn as u8);
                self.is_in[turn] |= 1 << lane;
            }
        }
        (self.neutral[lane], self.keys[lane], self.notes[lane]) = (neutral, keys.play, notes);
        self.has_treaties |= u64::from(tables.seats >= 3) << lane;
    }
}
