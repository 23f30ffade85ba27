//! When two positions are the same, and their keys for transposition tables.
//!
//! Bitboards are hashed when a key is asked for, so their moves pay nothing. A large map keeps a
//! running [`Zobrist`] hash.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Context, Game, Large, Seat, Small, State, Store, Territory, on_state};
use crate::cpu::Cpu;
use crate::rng::{WORD_STEP, mix};
use crate::rules::Sequence;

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

    /// A 64-bit hash of the position, face-down cards included, for a transposition table.
    ///
    /// Positions that are [equal](#impl-PartialEq-for-Game) have the same key, whatever moves led
    /// to them. Others on the same board under the same rules differ but for a chance collision,
    /// even if they come from different deals. The board and the rules are not hashed.
    ///
    /// A key is the same on every platform, but may change between releases, so do not store it.
    /// Its cost does not grow with the area of the map.
    ///
    /// ```
    /// let start = digit_kings::Record::parse(r#"{"grid": ["3 19@1 4 # 5 19@2 6"]}"#)?.game();
    /// let (mut one, mut other) = (start.clone(), start.clone());
    /// for cell in ["a1", "e1", "c1"] {
    ///     one.play(format!("annex {cell}").parse()?)?;
    /// }
    /// for cell in ["c1", "e1", "a1"] {
    ///     other.play(format!("annex {cell}").parse()?)?;
    /// }
    /// assert!(one == other && one.key() == other.key() && one.key() != start.key());
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    #[inline]
    pub fn key(&self) -> u64 {
        self.key_of(false)
    }

    /// With `hides`, the neutral cards count only as a multiset.
    #[inline(always)]
    pub(super) fn key_of(&self, hides: bool) -> u64 {
        let cx = Context { shared: &self.shared, cpu: Cpu::PORTABLE };
        match &self.state {
            Store::Small(state) => state.bitboard_key(cx, &state.land, hides),
            Store::Large(state) => state.map_key(cx, hides),
        }
    }
}

/// By a byte, the word that has a full byte for each of its bits.
const BYTE_MASKS: [u64; 256] = {
    let (mut masks, mut byte) = ([0; 256], 1);
    while byte < 256 {
        masks[byte] = masks[byte >> 1] << 8 | (0xFF * (byte as u64 & 1));
        byte += 1;
    }
    masks
};

impl State<Large> {
    fn map_key(&self, cx: Context, hides: bool) -> u64 {
        // A dealer that may draw high values stores a small deal here, but its record does not.
        if let Some(land) = self.as_bitboards(cx) {
            return self.bitboard_key(cx, &land, hides);
        }
        let zobrist = &self.land.zobrist;
        let neutral = if hides { deck_hash(self.land.unseen()) } else { zobrist.neutral };
        self.with_turn(cx, zobrist.seen.wrapping_add(neutral), 0)
    }

    /// The values and owners in the small store, if they fit.
    fn as_bitboards(&self, cx: Context) -> Option<Small> {
        let cells = cx.board.cells().len();
        let fits = cells <= 64 && self.seats() <= Small::SEATS;
        (fits && (0..cells).all(|cell| self.land.value(cell) < 64)).then(|| {
            let mut land = Small::default();
            for cell in 0..cells {
                land.values[cell] = self.land.value(cell) as u8;
                match self.land.owner(cell) {
                    Some(seat) => land.cells[seat] |= 1 << cell,
                    None => land.neutral |= 1 << cell,
                }
            }
            land
        })
    }
}

impl<T: Territory> State<T> {
    #[inline(always)]
    fn bitboard_key(&self, cx: Context, land: &Small, hides: bool) -> u64 {
        let values = |word: usize| {
            let hidden =
                if hides { BYTE_MASKS[usize::from((land.neutral >> (8 * word)) as u8)] } else { 0 };
            u64::from_le_bytes(land.values.as_chunks().0[word]) & !hidden
        };
        let pair = |place, first, second| fold(first ^ salt(place), second ^ salt(place + 1));
        let mut hash =
            pair(0, land.cells[0], land.cells[1]) ^ pair(2, land.cells[2], land.cells[3]);
        for word in [0, 2, 4, 6] {
            hash ^= pair(4 + word as u64, values(word), values(word + 1));
        }
        if hides {
            let cards = (0..cx.board.cells().len()).map(|cell| (land.value(cell), 1));
            hash ^= cx.deck_hash.unwrap_or_else(|| deck_hash(cards));
        }
        // The small store's spare seats are all zeros, so they add nothing.
        let start = self.empires.as_ref().iter().enumerate().fold(0, |start, (seat, empire)| {
            start | u64::from(empire.capital << 2 | u32::from(empire.turn)) << (8 * seat)
        });
        self.with_turn(cx, hash, start)
    }

    /// Completes a `hash` of the cells with the mover, the passes and the round. `start` is 32 more
    /// bits to hash.
    #[inline(always)]
    fn with_turn(&self, cx: Context, mut hash: u64, start: u64) -> u64 {
        let (mover, passes) = (u64::from(self.progress.mover), u64::from(self.progress.passes));
        // In a cycle, those who have passed are the last to have moved, so their number names them.
        if passes > 0 && cx.rules.sequence != Sequence::Cycle {
            let passed = (0..self.seats()).filter(|&seat| self.has_passed(seat));
            hash = passed.fold(hash, |hash, seat| hash ^ salt(16 + seat as u64));
        }
        let turn = start << 32 | passes << 16 | mover;
        fold(hash ^ fold(turn ^ salt(12), self.round_key(cx) ^ salt(13)), salt(14))
    }
}

/// A Zobrist hash that adds in place of XOR, so that a conquest updates it in constant time.
///
/// Each card, meaning a cell with its value, has a random word, and each seat a random odd factor.
/// An owned card adds the product of the two.
#[derive(Debug, Default)]
pub(super) struct Zobrist {
    /// The sum of the products, and of the words of the capitals and the turn order. The players
    /// see all this even where neutral cards lie face down.
    seen: u64,
    /// The sum of the neutral cards' words.
    neutral: u64,
    /// By seat, the sum of its cards' words.
    owned: Vec<u64>,
}

impl Zobrist {
    /// As `clone_from`.
    pub(super) fn copy(&mut self, source: &Self) {
        (self.seen, self.neutral) = (source.seen, source.neutral);
        self.owned.clone_from(&source.owned);
    }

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

    /// Changes the value of a neutral cell.
    #[inline(always)]
    pub(super) fn revalue(&mut self, cell: usize, old: u32, new: u32) {
        self.neutral = self.neutral.wrapping_sub(card(cell, old)).wrapping_add(card(cell, new));
    }

    /// Hands a cell from its owner, if it has one, to `seat`.
    #[inline(always)]
    pub(super) fn transfer(&mut self, cell: usize, value: u32, owner: Option<usize>, seat: usize) {
        let card = card(cell, value);
        match owner {
            Some(owner) => self.add(owner, card.wrapping_neg()),
            None => self.neutral = self.neutral.wrapping_sub(card),
        }
        self.add(seat, card);
    }

    /// Hands all of `loser`'s cells to `winner`.
    pub(super) fn absorb(&mut self, winner: usize, loser: usize) {
        let cards = self.owned[loser];
        self.add(loser, cards.wrapping_neg());
        self.add(winner, cards);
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
fn salt(number: u64) -> u64 {
    mix(number.wrapping_add(WORD_STEP))
}

/// The folded multiply of wyhash and foldhash: it hashes two words with one multiplication.
#[inline(always)]
fn fold(first: u64, second: u64) -> u64 {
    let product = u128::from(first) * u128::from(second);
    product as u64 ^ (product >> 64) as u64
}
