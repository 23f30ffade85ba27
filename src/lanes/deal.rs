//! New games for the lanes, dealt as [`Dealer`](crate::setup::Dealer) deals them.

use super::batch::{LaneBatch, LaneDetails};
use super::tables::{LaneTables, PackedRank};
use crate::rng::{KeyStream, Keys, Rng, draws_per_word};

const DECKS: usize = 64;

const LOW: u64 = u32::MAX as u64;

/// The decks of the next games, shuffled side by side as [`Rng::shuffle`] shuffles each.
#[repr(C, align(64))]
pub(super) struct DeckBatch {
    /// By place in a shuffled deck and then by deck, the place that its card had before.
    places: [[u8; DECKS]; 64],
    keys: [Keys; DECKS],
    stream: KeyStream,
    taken: usize,
}

impl DeckBatch {
    pub(super) fn new(stream: KeyStream) -> Self {
        Self { places: [[0; DECKS]; 64], keys: [Keys::default(); DECKS], stream, taken: DECKS }
    }

    /// Lays out the next game's cards, and gives its keys.
    #[inline(always)]
    fn take(&mut self, tables: &LaneTables, kinds: &mut [u8; 64]) -> Keys {
        if self.taken == DECKS {
            self.draw(tables.dealt.len());
            self.resolve_swaps(tables.dealt.len());
            self.taken = 0;
        }
        let deck = self.taken % DECKS;
        *kinds = tables.fixed;
        for (&cell, places) in tables.dealt.iter().zip(&self.places) {
            kinds[usize::from(cell) % 64] = tables.deck[usize::from(places[deck]) % 64];
        }
        self.taken += 1;
        self.keys[deck]
    }

    /// Draws the swaps of a Fisher-Yates shuffle for every deck.
    #[inline(always)]
    fn draw(&mut self, cards: usize) {
        let mut rngs = [const { Rng::new(0) }; DECKS];
        for (keys, rng) in self.keys.iter_mut().zip(&mut rngs) {
            *keys = self.stream.draw();
            *rng = Rng::new(keys.deal);
        }
        let (mut low, mut high, mut left) = ([0; DECKS], [0; DECKS], cards as u32);
        for places in self.places[..cards].rchunks_mut(draws_per_word(cards)) {
            for deck in 0..DECKS {
                low[deck] = rngs[deck].word();
                high[deck] = low[deck] >> 32;
            }
            for drawn in places.iter_mut().rev() {
                // This is `scale`, with the 32-bit multiplications that SIMD has.
                for deck in 0..DECKS {
                    low[deck] = (low[deck] & LOW) * u64::from(left);
                    high[deck] = (high[deck] & LOW) * u64::from(left) + (low[deck] >> 32);
                    drawn[deck] = (high[deck] >> 32) as u8;
                }
                left -= 1;
            }
        }
    }

    /// Follows each drawn card back through the swaps that came before its own. That is quadratic
    /// in the cards, but unlike swapping it vectorises across the decks.
    #[inline(always)]
    fn resolve_swaps(&mut self, cards: usize) {
        for place in 1..cards {
            let drawn = self.places[place];
            for places in &mut self.places[..place] {
                for (from, &drawn) in places.iter_mut().zip(&drawn) {
                    *from = (*from).max(if *from == drawn { place as u8 } else { 0 });
                }
            }
        }
    }
}

impl LaneBatch {
    /// Starts a game in `lane`. `rows` are those that will move in the coming round, in order.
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
