//! The vector loops, which choose an annexation in every lane and flag the lanes where the move may
//! be of another kind.

use super::batch::{LANES, LaneBatch, PerLane, others};
use super::tables::LaneTables;
use crate::cpu::Cpu;
use crate::game::move_sets::only_if;
use crate::grid::Bits;
use crate::rng::{MOVE_STEP, Rng};

/// The cells that `random` can skip without a loop. A frontier is seldom longer.
const RANDOM_SKIPS: i64 = 7;
/// The cells that `greedy` can skip without a loop. More than that seldom tie for best.
const GREEDY_SKIPS: i64 = 2;

/// The lanes where a turn's move may not be the annexation that the vector loops chose.
pub(super) struct TurnFlags {
    /// Where the scalar code must choose.
    pub(super) needs_scalar: u64,
    /// Where it must choose if a treaty turns out to be possible.
    pub(super) may_have_treaty: u64,
}

impl LaneBatch {
    /// Picks among the annexations, attacks and a free pass, which is right unless a treaty is possible.
    #[inline(always)]
    pub(super) fn choose_random<const PAIRS: bool>(
        &mut self,
        tables: &LaneTables,
        row: usize,
    ) -> TurnFlags {
        let (mover, mut needs_scalar, mut may_have_treaty) = (row & 3, 0, 0);
        for (lane, this) in LANE_BITS.iter().enumerate() {
            let (own, packed_rank) = (self.cells[mover][lane], self.packed_ranks[mover][lane]);
            let frontier = self.reach[mover][lane] & self.neutral[lane];
            let mut moves = u64::from(frontier.count_ones()) + u64::from(tables.passes_freely);
            let mut contacts = 0;
            for other in others(mover) {
                let borders = own & self.rival_reach::<PAIRS>(lane, mover, other) != 0;
                let theirs = self.packed_ranks[other][lane];
                moves += u64::from(borders & tables.may_attack(packed_rank, theirs));
                contacts |= own & self.reach[other][lane];
            }
            let index = scale_32(Rng::new(self.keys[lane]).word(), moves);
            self.keys[lane] = self.keys[lane].wrapping_add(only_if(own != 0, MOVE_STEP));
            let cells = drop_lowest::<RANDOM_SKIPS>(frontier, index);
            self.chosen[lane] = cells;
            needs_scalar |= only_if((cells == 0) | (index as i64 > RANDOM_SKIPS), *this);
            may_have_treaty |= only_if(contacts != 0, *this);
        }
        TurnFlags { needs_scalar, may_have_treaty }
    }

    /// Picks among the annexations that leave the mover strongest. With no attack in reach, that
    /// is right if one of them is safe. It is also right if a rival that borders the mover already
    /// would beat even these, unless a treaty escapes it.
    #[inline(always)]
    pub(super) fn choose_greedy<const PAIRS: bool>(
        &mut self,
        tables: &LaneTables,
        cpu: Cpu,
        row: usize,
    ) -> TurnFlags {
        let (mover, mut needs_scalar, mut may_have_treaty, mut tied) = (row & 3, 0, 0, 0);
        for lane in Bits::of(self.is_in[mover]) {
            let frontier = self.reach[mover][lane] & self.neutral[lane];
            let ranks = tables.ranks_after(self.packed_ranks[mover][lane].points());
            let (cells, rank) = cpu.highest(frontier, &self.kinds[lane], ranks);
            self.chosen[lane] = cells;
            self.highest_harmless[lane] = tables.highest_harmless(rank);
        }
        for (lane, this) in LANE_BITS.iter().enumerate() {
            let (own, packed_rank) = (self.cells[mover][lane], self.packed_ranks[mover][lane]);
            let (mut attackable_cells, mut weaker) = (0, 0);
            for other in others(mover) {
                let (reach, theirs) =
                    (self.rival_reach::<PAIRS>(lane, mover, other), self.packed_ranks[other][lane]);
                attackable_cells |= only_if(theirs > self.highest_harmless[lane], reach);
                weaker |= only_if(tables.may_attack(packed_rank, theirs), reach);
            }
            let best = self.chosen[lane] & !only_if(own & attackable_cells == 0, attackable_cells);
            self.chosen[lane] = best;
            self.keys[lane] = self.keys[lane].wrapping_add(only_if(own != 0, MOVE_STEP));
            needs_scalar |= only_if((best == 0) | (own & weaker != 0), *this);
            may_have_treaty |= only_if(own & attackable_cells != 0, *this);
            tied |= only_if(best & best.wrapping_sub(1) != 0, *this);
        }
        if tables.passes_freely {
            // A pass may escape as a treaty may, and after another pass it may end the game.
            needs_scalar |= may_have_treaty | self.after_pass;
        }
        for lane in Bits::of(tied & self.is_in[mover] & !needs_scalar) {
            let mut rng = Rng::new(self.keys[lane].wrapping_sub(MOVE_STEP));
            let index = rng.below(self.chosen[lane].count_ones() as usize);
            self.chosen[lane] = drop_lowest::<GREEDY_SKIPS>(self.chosen[lane], index as u64);
            needs_scalar |= u64::from(index as i64 > GREEDY_SKIPS) << lane;
        }
        may_have_treaty |= needs_scalar;
        TurnFlags { needs_scalar, may_have_treaty }
    }
}

/// `1 << lane` for each lane. In vector code a load is cheaper than a shift.
const LANE_BITS: PerLane = {
    let (mut sets, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        sets[lane] = 1 << lane;
        lane += 1;
    }
    sets
};

/// As [`crate::rng::scale`] for a bound below 2<sup>32</sup>, with the 32-bit multiplications that SIMD has.
#[inline(always)]
fn scale_32(word: u64, bound: u64) -> u64 {
    let bound = bound & 0xFFFF_FFFF;
    ((word >> 32) * bound + (((word & 0xFFFF_FFFF) * bound) >> 32)) >> 32
}

/// `set` without its `count` lowest members, for a `count` of at most `MOST`.
#[inline(always)]
fn drop_lowest<const MOST: i64>(mut set: u64, count: u64) -> u64 {
    for skipped in 0..MOST {
        set &= set.wrapping_sub(u64::from(count as i64 > skipped));
    }
    set
}
