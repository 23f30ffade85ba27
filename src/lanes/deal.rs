//! A new game in one lane, dealt as [`Dealer`](crate::setup::Dealer) deals it.

use super::batch::{Batch, Notes};
use super::tables::{Standing, Tables};
use crate::rng::{Keys, Rng, draws_per_word, scale};

impl Batch {
    #[inline(always)]
    pub(super) fn deal(&mut self, tables: &Tables, lane: usize, game: u64, keys: &Keys) {
        self.kinds[lane] = tables.fixed;
        shuffle_onto(&mut self.kinds[lane], tables, Rng::new(keys.deal));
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

/// [`Rng::shuffle`], which lays each card on its cell as soon as it is drawn.
#[inline(always)]
fn shuffle_onto(kinds: &mut [u8; 64], tables: &Tables, mut rng: Rng) {
    let (mut deck, mut left) = (tables.deck, tables.dealt.len());
    for cells in tables.dealt.rchunks(draws_per_word(left)) {
        let mut word = rng.word();
        for &cell in cells.iter().rev() {
            let drawn;
            (drawn, word) = scale(word, left);
            left -= 1;
            kinds[usize::from(cell) % 64] = deck[drawn % 64];
            deck[drawn % 64] = deck[left % 64];
        }
    }
}
