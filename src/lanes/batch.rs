//! The positions of all lanes, side by side.

use super::tables::{LaneTables, PackedRank};

/// As many as a `u64` has bits, since a set of lanes is one.
pub(super) const LANES: usize = 64;

/// One item for each lane.
pub(super) type PerLane<T = u64> = [T; LANES];

/// Empires are given rows in the turn order of the round in which they are dealt, so the mover's
/// row is the same in every lane. An empire that is out, or that the game lacks, has no cells and no reach.
#[repr(C, align(64))]
pub(super) struct LaneBatch {
    pub(super) cells: [PerLane; 4],
    /// The cells that neighbour an empire's own.
    pub(super) reach: [PerLane; 4],
    pub(super) packed_ranks: [PerLane<PackedRank>; 4],
    pub(super) neutral: PerLane,
    /// The state of the generator for the next move.
    pub(super) keys: PerLane,
    /// The cell to annex this turn: the lowest of a set, or its place in the frontier.
    pub(super) chosen: PerLane,
    /// For greedy, the highest packed rank that could not attack after the chosen annexation.
    pub(super) highest_harmless: PerLane<PackedRank>,
    /// In pairs, a row XOR this is its partner's row. Otherwise it is 0.
    pub(super) to_partner: PerLane,
    /// Each cell's kind.
    pub(super) kinds: PerLane<[u8; 64]>,
    pub(super) details: PerLane<LaneDetails>,
    /// The lanes in which each empire is in a game that goes on.
    pub(super) is_in: [u64; 4],
    /// The lanes with at least three seats in.
    pub(super) has_treaties: u64,
    /// The lanes whose last move was a pass, and those that have passed in this turn.
    pub(super) after_pass: u64,
    pub(super) passing: u64,
}

/// What only the scalar code needs.
#[derive(Clone, Copy)]
pub(super) struct LaneDetails {
    pub(super) game: u64,
    /// The seat of each row, and the row of each seat.
    pub(super) seats: [u8; 4],
    pub(super) rows: [u8; 4],
    /// Each side's place in the first round.
    pub(super) turns: [u8; 4],
    pub(super) seats_in: u8,
    /// The set of rows that passed in the last run of passes.
    pub(super) passed: u8,
    /// The moves that were no annexations. Those are counted from the neutral cells.
    pub(super) other_moves: u32,
}

impl LaneDetails {
    pub(super) const START: Self = Self {
        game: 0,
        seats: [0, 1, 2, 3],
        rows: [0, 1, 2, 3],
        turns: [0; 4],
        seats_in: 0,
        passed: 0,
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
        highest_harmless: [PackedRank::OUT; LANES],
        chosen: [0; LANES],
        to_partner: [0; LANES],
        kinds: [[0; 64]; LANES],
        details: [LaneDetails::START; LANES],
        is_in: [0; 4],
        has_treaties: 0,
        after_pass: 0,
        passing: 0,
    };

    #[inline(always)]
    pub(super) fn playing(&self) -> u64 {
        self.is_in[0] | self.is_in[1] | self.is_in[2] | self.is_in[3]
    }

    #[inline(always)]
    pub(super) fn gain(&mut self, tables: &LaneTables, lane: usize, row: usize, cell: usize) {
        let (row, cell) = (row & 3, cell % 64);
        let points = self.packed_ranks[row][lane].points() + tables.value(self.kinds[lane][cell]);
        self.cells[row][lane] |= 1 << cell;
        self.reach[row][lane] |= tables.masks.near[cell];
        self.packed_ranks[row][lane] = tables.packed_rank(points);
    }
}

/// The lanes whose move the loops over all lanes have left to the scalar code.
pub(super) struct LeftOver {
    pub(super) lanes: u64,
    /// The lanes, left over or not, where the mover may have a treaty.
    pub(super) giving: u64,
}

/// `1 << lane` for each lane. In vector code a load is cheaper than a shift.
pub(super) const LANE_BITS: PerLane = {
    let (mut sets, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        sets[lane] = 1 << lane;
        lane += 1;
    }
    sets
};

/// `set` without its `count` lowest members, for a `count` of at most `MOST`.
#[inline(always)]
pub(super) fn drop_lowest<const MOST: i64>(mut set: u64, count: u64) -> u64 {
    for skipped in 0..MOST {
        // The sign of a difference, since not every instruction set compares 64 bits.
        set &= set.wrapping_sub((skipped as u64).wrapping_sub(count) >> 63);
    }
    set
}

/// The other three rows.
#[inline(always)]
pub(super) fn others(row: usize) -> [usize; 3] {
    [(row & 3) ^ 1, (row & 3) ^ 2, (row & 3) ^ 3]
}
