//! Random numbers and sampling that never change between releases.
//!
//! Only ChaCha's raw stream comes from a library. The shuffles and ranges of `rand` change between
//! versions, and would change every deal with them.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng as _, SeedableRng};

/// SplitMix64's increment.
pub(crate) const WORD_STEP: u64 = 0x9E37_79B9_7F4A_7C15;
/// The step from one move's generator to the next, unrelated to [`WORD_STEP`]: the first 64 bits
/// of the fraction of √2, made odd.
pub(crate) const MOVE_STEP: u64 = 0x6A09_E667_F3BC_C909;
/// The shifts and multipliers of SplitMix64's mixer, and its last shift.
pub(crate) const MIX: ([(u32, u64); 2], u32) =
    ([(30, 0xBF58_476D_1CE4_E5B9), (27, 0x94D0_49BB_1331_11EB)], 31);

/// A random number generator whose output never changes between releases or platforms.
///
/// It is SplitMix64, which costs nothing to start. That matters when a game lasts a microsecond
/// and every decision has a generator of its own. It is not cryptographic.
///
/// ```
/// let mut rng = digit_kings::Rng::new(1);
/// let mut deck = [1, 2, 3, 4];
/// rng.shuffle(&mut deck);
/// assert!(deck.contains(rng.pick(&[1, 2]).unwrap()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng {
    state: u64,
}

impl Rng {
    /// The generator of a seed.
    #[inline]
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// The generator for one decision. It does not depend on what earlier decisions drew.
    #[inline(always)]
    pub(crate) fn for_move(play_key: u64, move_number: u64) -> Self {
        Self::new(move_key(play_key, move_number))
    }

    /// 64 random bits.
    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.state = self.state.wrapping_add(WORD_STEP);
        mix(self.state)
    }

    /// A number below `bound`, or 0 if that is 0. It takes one word, so each chance is within
    /// 2<sup>-64</sup> of uniform.
    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        scale(self.word(), bound).0
    }

    /// A number from 0 up to but not including 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of `items`, unless there are none.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Puts `items` in a random order, which depends on their number and not on their type.
    #[inline(always)]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        let draws = draws_per_word(items.len());
        let mut left = items.len();
        while left > 1 {
            let mut word = self.word();
            for _ in 0..draws.min(left - 1) {
                let index;
                (index, word) = scale(word, left);
                left -= 1;
                items.swap(left, index);
            }
        }
    }
}

/// The draws that a shuffle of `items` takes from one word. They use at most 36 of its bits, which
/// keeps the chance of any outcome of them within one part in 2<sup>28</sup> of uniform.
#[inline(always)]
pub(crate) fn draws_per_word(items: usize) -> usize {
    (36 / ((items | 1).ilog2() as usize + 1)).max(1)
}

/// Multiply-shift: a word as a number below `bound`, and the low half for a further draw.
#[inline(always)]
pub(crate) fn scale(word: u64, bound: usize) -> (usize, u64) {
    let product = u128::from(word) * bound as u128;
    ((product >> 64) as usize, product as u64)
}

/// The seed of [`Rng::for_move`].
#[inline(always)]
pub(crate) fn move_key(play_key: u64, move_number: u64) -> u64 {
    play_key.wrapping_add(move_number.wrapping_mul(MOVE_STEP))
}

#[inline(always)]
pub(crate) fn mix(mut word: u64) -> u64 {
    for (shift, factor) in MIX.0 {
        word = (word ^ word >> shift).wrapping_mul(factor);
    }
    word ^ word >> MIX.1
}

/// A hash that never changes between releases or platforms. It is not cryptographic.
pub(crate) fn fingerprint(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0, |hash, byte| Rng::new(hash ^ u64::from(byte)).word())
}

/// A [`fingerprint`] as stored files write it: 16 hexadecimal digits.
pub(crate) fn hex_fingerprint(bytes: impl IntoIterator<Item = u8>) -> String {
    format!("{:016x}", fingerprint(bytes))
}

/// The seeds of one game's generators. They are independent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keys {
    pub(crate) deal: u64,
    pub(crate) order: u64,
    pub(crate) play: u64,
    pub(crate) placement: u64,
}

impl Keys {
    /// The keys of one game, without drawing those before it.
    pub(crate) fn of(seed: u64, stream: u64, game: u64) -> Self {
        KeyStream::new(seed, stream, game).draw()
    }
}

/// The keys of successive games. Game `i` takes four keys from one ChaCha8 stream, at word `8 * i`.
#[derive(Debug)]
pub(crate) struct KeyStream(ChaCha8Rng);

impl KeyStream {
    pub(crate) fn new(seed: u64, stream: u64, first_game: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut chacha = ChaCha8Rng::from_seed(key);
        chacha.set_stream(stream);
        chacha.set_word_pos(8 * u128::from(first_game));
        Self(chacha)
    }

    #[inline(always)]
    pub(crate) fn draw(&mut self) -> Keys {
        let mut word = || self.0.next_u64();
        Keys { deal: word(), order: word(), play: word(), placement: word() }
    }
}

impl Iterator for KeyStream {
    type Item = Keys;

    #[inline(always)]
    fn next(&mut self) -> Option<Keys> {
        Some(self.draw())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many standard deviations the chi-square statistic of uniform `counts` is from its mean.
    fn chi_square_z(counts: &[u32]) -> f64 {
        let even = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
        let chi_square: f64 = counts.iter().map(|&n| (f64::from(n) - even).powi(2) / even).sum();
        let freedom = counts.len() as f64 - 1.0;
        (chi_square - freedom).abs() / (2.0 * freedom).sqrt()
    }

    #[test]
    fn the_words_are_those_of_splitmix64_and_chacha8() {
        let mut rng = Rng::new(1_234_567);
        assert_eq!([rng.word(), rng.word()], [6457827717110365317, 3203168211198807973]);
        // The published first bytes of ChaCha8 with a zero key.
        assert_eq!(Keys::of(0, 0, 0).deal.swap_bytes(), 0x3E00_EF2F_895F_40D6);
    }

    #[test]
    fn sampling_is_pinned() {
        let mut items: Vec<u8> = (0..12).collect();
        Rng::new(1).shuffle(&mut items);
        let pinned = (items, Rng::for_move(1, 5).below(1000), fingerprint(*b"8x8"));
        assert_eq!(pinned, (vec![1, 5, 3, 4, 2, 10, 0, 11, 9, 7, 8, 6], 298, 4734074663851466901));
    }

    #[test]
    fn a_game_has_the_same_keys_wherever_the_stream_starts() {
        for (game, keys) in (0..40).zip(KeyStream::new(7, 3, 0)) {
            assert_eq!(Keys::of(7, 3, game), keys);
            assert_ne!(Keys::of(7, 4, game), keys);
        }
    }

    #[test]
    fn the_stream_is_that_of_another_implementation() {
        let mut other =
            rand_chacha::ChaCha8Rng::from_seed(std::array::from_fn(|at| (at == 0).into()));
        other.set_stream(u64::MAX - 5);
        // Around game 2^33, the counter of blocks outgrows 32 bits.
        for first in [0, 7, (1 << 33) - 20, 10u64.pow(15), u64::MAX - 20] {
            other.set_word_pos(8 * u128::from(first));
            for Keys { deal, order, play, placement } in
                KeyStream::new(1, u64::MAX - 5, first).take(40)
            {
                assert_eq!([deal, order, play, placement], [(); 4].map(|()| other.next_u64()));
            }
        }
    }

    #[test]
    fn every_card_is_as_likely_in_every_place() {
        let mut counts = vec![0; 52 * 52];
        for keys in KeyStream::new(1, 0, 0).take(40_000) {
            let mut deck: Vec<usize> = (0..52).collect();
            Rng::new(keys.deal).shuffle(&mut deck);
            deck.iter().enumerate().for_each(|(place, card)| counts[52 * place + card] += 1);
        }
        assert!(chi_square_z(&counts) < 4.0);
    }

    #[test]
    fn every_order_of_five_is_as_likely() {
        let mut counts = std::collections::BTreeMap::new();
        for seed in 0..60_000 {
            let mut items = [0, 1, 2, 3, 4];
            Rng::new(seed).shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 120);
        assert!(chi_square_z(&counts.into_values().collect::<Vec<_>>()) < 4.0);
    }

    #[test]
    fn one_move_tells_nothing_of_the_next() {
        let mut counts = [0; 343];
        for first in (0..300_000u64).step_by(3) {
            let draw = |ahead: u64| Rng::for_move(9, first + ahead).below(7);
            counts[49 * draw(0) + 7 * draw(1) + draw(2)] += 1;
        }
        assert!(chi_square_z(&counts) < 4.0);
    }
}
