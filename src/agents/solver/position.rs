//! A position of a duel, as the fast path holds it, and the board that it lies on.

use crate::game::{Shared, Small, State};
use crate::grid::{Bits, Masks};

/// The pattern of turns repeats after this many moves, in any sequence of up to four seats.
const PERIOD: u32 = 24;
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
    /// A state with two seats left, with the question about its mover.
    pub fn of(state: &State<Small>, shared: &Shared, board: &DuelBoard) -> Self {
        let (seats, rounds) = (state.seats(), state.progress.rounds);
        let (mover, waiter) = (state.mover(), usize::from(state.empire(state.mover()).next));
        let seat_at = |round: u64, place| {
            let round = (round % u64::from(PERIOD)) as usize;
            state.order()[shared.rules.sequence.turn_at(place, round, seats)].index()
        };
        let all_turns = (rounds..).flat_map(|round| (0..seats).map(move |place| (round, place)));
        let mut turns = (all_turns.map(|(round, place)| seat_at(round, place)))
            .filter(|&seat| seat == mover || seat == waiter)
            .peekable();
        let is_second_in_round = turns.next_if_eq(&waiter).is_some();
        let turns: Vec<_> = turns.take(PERIOD as usize + 1).collect();
        let moves_left =
            (shared.last_round - rounds).saturating_mul(2) - u64::from(is_second_in_round);
        let [mover_empire, waiter_empire] = [mover, waiter].map(|seat| Empire {
            cells: state.land.cells[seat],
            reach: state.land.reach[seat],
            points: state.empire(seat).points,
        });
        Self {
            mover: mover_empire,
            waiter: waiter_empire,
            neutral: state.land.neutral,
            double_moves: (0..PERIOD as usize)
                .map(|i| u32::from(turns[i] == turns[i + 1]) << i)
                .sum(),
            moves_left: moves_left.min(NO_LIMIT.into()) as u16,
            distance: board.distance(mover_empire.cells, waiter_empire.cells),
            passed: u8::from(state.has_passed(mover)) | u8::from(state.has_passed(waiter)) << 1,
            is_askers_turn: true,
        }
    }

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
pub(super) struct DuelBoard {
    pub values: [u8; 64],
    /// By a number of steps and a cell, the cells within so many steps of it.
    pub within: Vec<[u64; 64]>,
}

impl DuelBoard {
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
    fn distance(&self, cells: u64, other: u64) -> u8 {
        let meets = |within: &[u64; 64]| Bits::of(cells).any(|cell| within[cell] & other != 0);
        self.within[1..].iter().position(meets).unwrap_or(self.within.len() - 1) as u8
    }
}
