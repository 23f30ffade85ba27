//! The positions of all lanes, side by side.

use std::hint::select_unpredictable;

use super::tables::{LaneTables, PackedRank};
use crate::cpu::Cpu;
use crate::game::move_sets::only_if;
use crate::grid::Bits;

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
    /// The cell to annex this turn, as the lowest of a set.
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

    /// Those of `lanes` where the mover may have a treaty. It may give false positives.
    #[inline(always)]
    pub(super) fn may_give(&self, cpu: Cpu, row: usize, lanes: u64) -> u64 {
        let mut found = 0;
        for lane in Bits::of(lanes & self.has_treaties) {
            let (mut cells, mut gains) = (0, 0);
            for other in others(row) {
                let facing = self.cells[row & 3][lane] & self.reach[other][lane];
                cells |= facing;
                gains |=
                    select_unpredictable(facing != 0, self.packed_ranks[other][lane].gains(), 0);
            }
            let wanted = self.packed_ranks[row & 3][lane].losses() & gains;
            let gifts = cpu.with_kinds(cells, &self.kinds[lane], wanted);
            found |= u64::from(gifts != 0) << lane;
        }
        found
    }

    /// The reach of the empire in row `other`, or nothing if that is the partner of `row`.
    #[inline(always)]
    pub(super) fn rival_reach<const PAIRS: bool>(
        &self,
        lane: usize,
        row: usize,
        other: usize,
    ) -> u64 {
        only_if(!PAIRS || self.to_partner[lane] != (row ^ other) as u64, self.reach[other][lane])
    }

    /// In each of `lanes`, the mover annexes its chosen cell.
    #[inline(always)]
    pub(super) fn annex(&mut self, tables: &LaneTables, row: usize, lanes: u64) {
        for lane in Bits::of(lanes) {
            let cell = self.chosen[lane].trailing_zeros() as usize;
            self.neutral[lane] ^= 1 << (cell % 64);
            self.gain(tables, lane, row, cell);
        }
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

/// The other three rows.
#[inline(always)]
pub(super) fn others(row: usize) -> [usize; 3] {
    [(row & 3) ^ 1, (row & 3) ^ 2, (row & 3) ^ 3]
}
