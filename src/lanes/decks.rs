//! The decks of the next games, shuffled side by side as [`Rng::shuffle`] shuffles each.

use super::tables::LaneTables;
use crate::rng::{KeyStream, Keys, Rng, draws_per_word};

const DECKS: usize = 64;

const LOW: u64 = u32::MAX as u64;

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
    pub(super) fn take(&mut self, tables: &LaneTables, kinds: &mut [u8; 64]) -> Keys {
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
