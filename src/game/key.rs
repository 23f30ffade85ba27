//! When two positions are the same, and their keys for transposition tables.
//!
//! Bitboards are hashed when a key is asked for, so their moves pay nothing. A large map keeps a
//! running [`Zobrist`](super::zobrist::Zobrist) hash.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::zobrist::{deck_hash, fold, salt};
use super::{Context, Game, Large, Seat, Small, State, Store, Territory, Whole, on_state};
use crate::cpu::Cpu;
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

impl State<Small> {
    /// As [`Game::key`].
    #[inline(always)]
    pub(crate) fn key(&self, cx: Context) -> u64 {
        self.bitboard_key(cx, &self.land, false)
    }
}

impl State<Large> {
    fn map_key(&self, cx: Context, hides: bool) -> u64 {
        // A dealer that may draw high values stores a small deal here, but its record does not.
        if let Some(land) = self.as_bitboards(cx) {
            return self.bitboard_key(cx, &land, hides);
        }
        let zobrist = &self.land.tracker;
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

impl<T: Whole> State<T> {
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
