//! The running hash of a large map, and the hash functions that all keys use.

use super::Seat;
use super::store::{Item, Tracker};
use crate::rng::{WORD_STEP, mix};

/// A Zobrist hash that adds in place of XOR, so that a conquest updates it in constant time.
///
/// Each card, meaning a cell with its value, has a random word, and each seat a random odd factor.
/// An owned card adds the product of the two.
#[derive(Debug, Default)]
pub(crate) struct Zobrist {
    /// The sum of the products, and of the words of the capitals and the turn order. The players
    /// see all this even where neutral cards lie face down.
    pub(super) seen: u64,
    /// The sum of the neutral cards' words.
    pub(super) neutral: u64,
    /// By seat, the sum of its cards' words.
    owned: Vec<u64>,
}

impl Clone for Zobrist {
    fn clone(&self) -> Self {
        Self { owned: self.owned.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        (self.seen, self.neutral) = (source.seen, source.neutral);
        self.owned.clone_from(&source.owned);
    }
}

impl Tracker for Zobrist {
    type List<T: Item> = Vec<T>;

    #[inline(always)]
    fn revalue(&mut self, cell: usize, old: u32, new: u32) {
        self.neutral = self.neutral.wrapping_sub(card(cell, old)).wrapping_add(card(cell, new));
    }

    #[inline(always)]
    fn transfer(&mut self, cell: usize, value: u32, owner: Option<usize>, seat: usize) {
        let card = card(cell, value);
        match owner {
            Some(owner) => self.add(owner, card.wrapping_neg()),
            None => self.neutral = self.neutral.wrapping_sub(card),
        }
        self.add(seat, card);
    }

    fn absorb(&mut self, winner: usize, loser: usize) {
        let cards = self.owned[loser];
        self.add(loser, cards.wrapping_neg());
        self.add(winner, cards);
    }
}

impl Zobrist {
    /// Makes every cell neutral.
    pub(super) fn restart(&mut self, values: &[u16], seats: usize) {
        let cards = values.iter().enumerate().map(|(cell, &value)| card(cell, value.into()));
        (self.seen, self.neutral) = (0, cards.fold(0, u64::wrapping_add));
        self.owned.clear();
        self.owned.resize(seats, 0);
    }

    /// Adds the seats' capitals and the turn order, once a game.
    pub(super) fn add_seats(&mut self, capitals: &[u32], order: &[Seat]) {
        for (turn, seat) in (0u64..).zip(order.iter().map(|seat| seat.index())) {
            let start = 1 << 63 | (seat as u64) << 48 | turn << 32 | u64::from(capitals[seat]);
            self.seen = self.seen.wrapping_add(salt(start));
        }
    }

    #[inline(always)]
    fn add(&mut self, seat: usize, cards: u64) {
        let factor = salt(1 << 62 | seat as u64) | 1;
        self.owned[seat] = self.owned[seat].wrapping_add(cards);
        self.seen = self.seen.wrapping_add(factor.wrapping_mul(cards));
    }
}

#[inline(always)]
fn card(cell: usize, value: u32) -> u64 {
    salt(1 << 61 | (cell as u64) << 16 | u64::from(value))
}

/// A hash of cards, given as `(value, count)`, that does not depend on their order.
pub(super) fn deck_hash(cards: impl Iterator<Item = (u32, u32)>) -> u64 {
    let word = |(value, count)| salt(1 << 60 | u64::from(value)).wrapping_mul(u64::from(count));
    cards.map(word).fold(0, u64::wrapping_add)
}

/// A random word for each number, in place of a table of them. High bits keep the uses apart.
#[inline(always)]
pub(super) fn salt(number: u64) -> u64 {
    mix(number.wrapping_add(WORD_STEP))
}

/// The folded multiply of wyhash and foldhash: it hashes two words with one multiplication.
#[inline(always)]
pub(super) fn fold(first: u64, second: u64) -> u64 {
    let product = u128::from(first) * u128::from(second);
    product as u64 ^ (product >> 64) as u64
}
