//! A position of a duel, as the fast path holds it, and the map that it lies on.

use crate::grid::{Bits, Masks};

/// The pattern of turns repeats after this many moves, in any sequence of up to four seats.
pub(super) const PERIOD: u32 = 24;
/// `moves_left` in a game that ends before any limit.
pub(super) const NO_LIMIT: u16 = u16::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Empire {
    pub cells: u64,
    /// The cells that neighbour one of its own.
    pub reach: u64,
    pub points: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub mover: Empire,
    pub waiter: Empire,
    pub neutral: u64,
    /// Bit `i` says whether the seat that moves `i` moves from now also makes the move after it.
    pub double_moves: u32,
    /// Until the round limit or the question's deadline.
    pub moves_left: u16,
    /// The cells between the empires on the shortest way; 0 if they touch.
    pub distance: u8,
    /// Who has passed since the last annexation: bit 0 is the mover, and bit 1 the waiter.
    pub passed: u8,
    /// Whether the question is about the mover's share.
    pub is_askers_turn: bool,
}

impl Position {
    #[inline(always)]
    pub fn keeps_turn(&self) -> bool {
        self.double_moves & 1 == 1
    }
}

/// [`Position::double_moves`], one move later.
#[inline(always)]
pub(super) fn rotated(double_moves: u32) -> u32 {
    double_moves >> 1 | (double_moves & 1) << (PERIOD - 1)
}

/// The cards of a deal, and how far apart they lie.
#[derive(Debug)]
pub(super) struct Map {
    pub values: [u8; 64],
    /// By a number of steps and a cell, the cells within so many steps of it.
    pub within: Vec<[u64; 64]>,
}

impl Map {
    pub fn new(masks: &Masks, values: [u8; 64]) -> Self {
        let grow = |within: &[u64; 64]| {
            let near = |cell: usize| Bits::of(masks.near[cell]).map(|near| within[near]);
            let wider = std::array::from_fn(|cell| near(cell).fold(within[cell], |a, b| a | b));
            (wider != *within).then_some(wider)
        };
        let own = std::array::from_fn(|cell| 1 << cell);
        let mut within: Vec<_> = std::iter::successors(Some(own), grow).collect();
        // Empires that can never meet are one step further apart than any others.
        within.extend([within[within.len() - 1]; 2]);
        Self { values, within }
    }

    /// The [`Position::distance`] of two sets of cells.
    pub fn distance(&self, cells: u64, other: u64) -> u8 {
        let meets = |within: &[u64; 64]| Bits::of(cells).any(|cell| within[cell] & other != 0);
        self.within[1..].iter().position(meets).unwrap_or(self.within.len() - 1) as u8
    }
}
