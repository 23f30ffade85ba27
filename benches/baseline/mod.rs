//! The yardstick for speed: a plain scalar bitboard loop for `8x8` with the default rules.
//!
//! It is frozen. Speed-ups are stated as multiples of it, so it must be neither tuned nor slowed.
//! It shares no code with the library.

#![allow(unsafe_code, reason = "it is compiled for instruction sets that are found at run time")]

mod position;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use position::{BOARD, CAPITALS, KING, Move, Moves, Position, Table, bits};

/// What a number of games came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Wins by seat in twelfths of a game, so that ties divide evenly.
    pub twelfths: [u64; 4],
    /// Games with more than one winner.
    pub ties: u64,
    /// Moves played, passes included.
    pub moves: u64,
}

/// Plays `games` freshly dealt games between four random agents.
pub fn random(games: u64, seed: u64) -> Tally {
    dispatch::<false>(games, seed)
}

/// Plays `games` freshly dealt games between four greedy agents.
pub fn greedy(games: u64, seed: u64) -> Tally {
    dispatch::<true>(games, seed)
}

fn dispatch<const GREEDY: bool>(games: u64, seed: u64) -> Tally {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
    {
        // SAFETY: the CPU has every feature that the function is compiled for.
        return unsafe { run_with_bit_instructions::<GREEDY>(games, seed) };
    }
    run::<GREEDY, false>(games, seed)
}

/// AVX2 and AVX-512 are left out because the loop is faster without them: given either, the
/// compiler vectorises the loops over four seats, and greedy games take about a quarter longer.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2")]
fn run_with_bit_instructions<const GREEDY: bool>(games: u64, seed: u64) -> Tally {
    run::<GREEDY, true>(games, seed)
}

/// `PDEP` may be set only where the CPU has BMI2.
#[inline(always)]
fn run<const GREEDY: bool, const PDEP: bool>(games: u64, seed: u64) -> Tally {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut table = Table::new();
    let mut tally = Tally::default();
    for _ in 0..games {
        deal(&mut table.values, &mut rng);
        let mut position = Position::START;
        while !position.is_over() {
            let moves = position.moves(&table);
            let chosen = if GREEDY {
                choose_greedily(&position, &moves, &table, &mut rng)
            } else {
                choose_randomly::<PDEP>(&moves, &mut rng)
            };
            position.play(chosen, &table);
            tally.moves += 1;
        }
        let winners = position.winners();
        for seat in bits(winners) {
            tally.twelfths[seat] += u64::from(12 / winners.count_ones());
        }
        tally.ties += u64::from(winners.count_ones() > 1);
    }
    tally
}

#[inline(always)]
fn deal(values: &mut [u8; 64], rng: &mut ChaCha8Rng) {
    // A suit without its king, and with a joker.
    const SUIT: [u8; 13] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 15];
    let mut suits = [SUIT; 4];
    let deck = suits.as_flattened_mut();
    for last in (1..deck.len()).rev() {
        deck.swap(last, below(last as u32 + 1, rng) as usize);
    }
    let capitals = CAPITALS[0] | CAPITALS[1] | CAPITALS[2] | CAPITALS[3];
    *values = [KING; 64];
    for (cell, &value) in bits(BOARD & !capitals).zip(&*deck) {
        values[cell] = value;
    }
}

#[inline(always)]
fn choose_randomly<const PDEP: bool>(moves: &Moves, rng: &mut ChaCha8Rng) -> Move {
    let annexes = moves.annex.count_ones();
    let attacks = moves.attack.count_ones();
    let gifts = moves.give.map(u64::count_ones);
    let count = annexes + attacks + gifts.iter().sum::<u32>() + u32::from(moves.may_pass());
    let mut index = below(count, rng);
    if index < annexes {
        return Move::Annex(nth_bit::<PDEP>(moves.annex, index));
    }
    index -= annexes;
    if index < attacks {
        return Move::Attack(nth_bit::<PDEP>(moves.attack, index));
    }
    index -= attacks;
    for (seat, count) in gifts.into_iter().enumerate() {
        if index < count {
            return Move::Give(seat as u8, nth_bit::<PDEP>(moves.give[seat], index));
        }
        index -= count;
    }
    Move::Pass
}

#[inline(always)]
fn choose_greedily(from: &Position, moves: &Moves, table: &Table, rng: &mut ChaCha8Rng) -> Move {
    let mut best = Best::NONE;
    for cell in bits(moves.annex) {
        best.consider(Move::Annex(cell as u8), from, table);
    }
    for seat in bits(moves.attack) {
        best.consider(Move::Attack(seat as u8), from, table);
    }
    for seat in 0..4 {
        for cell in bits(moves.give[seat]) {
            best.consider(Move::Give(seat as u8, cell as u8), from, table);
        }
    }
    if moves.may_pass() {
        best.consider(Move::Pass, from, table);
    }
    best.moves[below(best.count as u32, rng) as usize]
}

/// The moves that tie for the best score so far.
struct Best {
    score: u32,
    count: usize,
    /// Moves tie only if they leave equal strengths and cell counts, and far fewer than 64 do.
    moves: [Move; 64],
}

impl Best {
    const NONE: Self = Self { score: 0, count: 0, moves: [Move::Pass; 64] };

    #[inline(always)]
    fn consider(&mut self, candidate: Move, from: &Position, table: &Table) {
        let mut copy = *from;
        copy.play(candidate, table);
        let score = copy.score(from.mover(), table);
        if score > self.score {
            (self.score, self.count) = (score, 0);
        }
        if score == self.score {
            self.moves[self.count] = candidate;
            self.count += 1;
        }
    }
}

/// A uniform draw below `bound`, by Lemire's method.
#[inline(always)]
fn below(bound: u32, rng: &mut ChaCha8Rng) -> u32 {
    loop {
        let product = u64::from(rng.next_u32()) * u64::from(bound);
        if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
            return (product >> 32) as u32;
        }
    }
}

#[inline(always)]
fn nth_bit<const PDEP: bool>(mut set: u64, index: u32) -> u8 {
    #[cfg(target_arch = "x86_64")]
    if PDEP {
        // SAFETY: `dispatch` sets `PDEP` only after it has detected BMI2.
        return unsafe { std::arch::x86_64::_pdep_u64(1 << index, set) }.trailing_zeros() as u8;
    }
    for _ in 0..index {
        set &= set - 1;
    }
    set.trailing_zeros() as u8
}
