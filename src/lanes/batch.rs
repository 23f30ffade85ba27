//! The positions of all lanes, side by side.

use std::hint::select_unpredictable;

use super::tables::{LaneTables, PackedRank};
use crate::cpu::Cpu;
use crate::grid::Bits;

/// As many as a `u64` has bits, since a set of lanes is one.
pub(super) const LANES: usize = 64;

/// One item for each lane.
pub(super) type Row<T = u64> = [T; LANES];

/// Empires are listed by their place in the turn order, so the mover's row is the same in every
/// lane. An empire that is out, or that the game lacks, has no cells and no reach.
#[repr(C, align(64))]
pub(super) struct LaneBatch {
    pub(super) cells: [Row; 4],
    /// The cells that neighbour an empire's own.
    pub(super) reach: [Row; 4],
    pub(super) packed_ranks: [Row<PackedRank>; 4],
    pub(super) neutral: Row,
    /// The state of the generator for the next move.
    pub(super) keys: Row,
    /// The cell to annex this turn, as the lowest of a set.
    pub(super) chosen: Row,
    /// For greedy, the rank that the chosen cell gives, with all other bits set.
    pub(super) rank_after_chosen: Row<PackedRank>,
    /// Each cell's kind.
    pub(super) kinds: Row<[u8; 64]>,
    pub(super) details: Row<LaneDetails>,
    /// The lanes in which each empire is in a game that goes on.
    pub(super) is_in: [u64; 4],
    /// The lanes with at least three seats in.
    pub(super) has_treaties: u64,
}

/// What only the scalar code needs.
#[derive(Clone, Copy)]
pub(super) struct LaneDetails {
    pub(super) game: u64,
    /// The seat of each turn, and the turn of each seat.
    pub(super) seats: [u8; 4],
    pub(super) turns: [u8; 4],
    pub(super) seats_in: u8,
    /// The length of the last run of passes, and the key that followed it.
    pub(super) passes: u8,
    pub(super) key_after_pass: u64,
    /// The moves that were no annexations. Those are counted from the neutral cells.
    pub(super) other_moves: u32,
}

/// The lanes where a turn's move may not be the annexation that the vector loops chose.
pub(super) struct TurnFlags {
    /// Where the scalar code must choose.
    pub(super) needs_scalar: u64,
    /// Where it must choose if a treaty turns out to be possible.
    pub(super) may_have_treaty: u64,
}

impl LaneDetails {
    pub(super) const START: Self = Self {
        game: 0,
        seats: [0, 1, 2, 3],
        turns: [0, 1, 2, 3],
        seats_in: 0,
        passes: 0,
        key_after_pass: 0,
        other_moves: 0,
    };
}

impl LaneBatch {
    pub(super) const EMPTY: Self = Self {
        cells: [[0; LANES]; 4],
        reach: [[0; LANES]; 4],
        packed_ranks: [[PackedRank::OUT; LANES]; 4],
        neutral: [0; LANES],
        keys: [0; LANES],
        rank_after_chosen: [PackedRank::OUT; LANES],
        chosen: [0; LANES],
        kinds: [[0; 64]; LANES],
        details: [LaneDetails::START; LANES],
        is_in: [0; 4],
        has_treaties: 0,
    };

    #[inline(always)]
    pub(super) fn playing(&self) -> u64 {
        self.is_in[0] | self.is_in[1] | self.is_in[2] | self.is_in[3]
    }

    /// Those of `lanes` where the mover may have a treaty. It may give false positives.
    #[inline(always)]
    pub(super) fn may_give(&self, cpu: Cpu, turn: usize, lanes: u64) -> u64 {
        let mut found = 0;
        for lane in Bits::of(lanes & self.has_treaties) {
            let (mut cells, mut gains) = (0, 0);
            for other in others(turn) {
                let facing = self.cells[turn & 3][lane] & self.reach[other][lane];
                cells |= facing;
                gains |=
                    select_unpredictable(facing != 0, self.packed_ranks[other][lane].gains(), 0);
            }
            let wanted = self.packed_ranks[turn & 3][lane].losses() & gains;
            let gifts = cpu.with_kinds(cells, &self.kinds[lane], wanted);
            found |= u64::from(gifts != 0) << lane;
        }
        found
    }

    /// In each of `lanes`, the mover annexes its chosen cell.
    #[inline(always)]
    pub(super) fn annex(&mut self, tables: &LaneTables, turn: usize, lanes: u64) {
        for lane in Bits::of(lanes) {
            let cell = self.chosen[lane].trailing_zeros() as usize;
            self.neutral[lane] ^= 1 << (cell % 64);
            self.gain(tables, lane, turn, cell);
        }
    }

    #[inline(always)]
    pub(super) fn gain(&mut self, tables: &LaneTables, lane: usize, turn: usize, cell: usize) {
        let (turn, cell) = (turn & 3, cell % 64);
        let points = self.packed_ranks[turn][lane].points() + tables.value(self.kinds[lane][cell]);
        self.cells[turn][lane] |= 1 << cell;
        self.reach[turn][lane] |= tables.masks.near[cell];
        self.packed_ranks[turn][lane] = tables.packed_rank(points);
    }
}

/// The other three turns.
#[inline(always)]
pub(super) fn others(turn: usize) -> [usize; 3] {
    [(turn & 3) ^ 1, (turn & 3) ^ 2, (turn & 3) ^ 3]
}

/// `set` or nothing, without a branch.
#[inline(always)]
pub(super) fn only_if(holds: bool, set: u64) -> u64 {
    select_unpredictable(holds, set, 0)
}

/// `1 << lane` for each lane. In vector code a load is cheaper than a shift.
pub(super) const LANE_BITS: Row = {
    let (mut sets, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        sets[lane] = 1 << lane;
        lane += 1;
    }
    sets
};

/// As [`crate::rng::scale`] for a bound below 2<sup>32</sup>, with the 32-bit multiplications that SIMD has.
#[inline(always)]
pub(super) fn scale_32(word: u64, bound: u64) -> u64 {
    let bound = bound & 0xFFFF_FFFF;
    ((word >> 32) * bound + (((word & 0xFFFF_FFFF) * bound) >> 32)) >> 32
}

/// `set` without its `count` lowest members, for a `count` of at most `MOST`.
#[inline(always)]
pub(super) fn drop_lowest<const MOST: i64>(mut set: u64, count: u64) -> u64 {
    for skipped in 0..MOST {
        set &= set.wrapping_sub(u64::from(count as i64 > skipped));
    }
    set
}
