//! A turn of `greedy` in all lanes: choose an annexation, and make it unless another move may be better.

use std::hint::select_unpredictable;

use super::batch::{LANE_BITS, LaneBatch, LeftOver, drop_lowest, others};
use super::tables::LaneTables;
use crate::cpu::Cpu;
use crate::game::move_sets::only_if;
use crate::grid::Bits;
use crate::rng::{MOVE_STEP, Rng};

/// The cells that a draw can skip without a loop. More than that seldom tie for best.
const SKIPS: i64 = 2;

impl LaneBatch {
    /// Picks among the annexations that leave the mover strongest. With no attack in reach, that
    /// is right if one of them is safe. It is also right if a rival that borders the mover already
    /// would beat even these, unless a treaty escapes it.
    #[inline(always)]
    pub(super) fn annex_greedily<const PAIRS: bool>(
        &mut self,
        tables: &LaneTables,
        cpu: Cpu,
        row: usize,
    ) -> LeftOver {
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
            self.chosen[lane] = drop_lowest::<SKIPS>(self.chosen[lane], index as u64);
            needs_scalar |= u64::from(index as i64 > SKIPS) << lane;
        }
        let moving = self.is_in[mover];
        let giving = self.may_give(cpu, row, moving & (may_have_treaty | needs_scalar));
        for lane in Bits::of(moving & !needs_scalar & !giving) {
            let cell = self.chosen[lane].trailing_zeros() as usize;
            self.neutral[lane] ^= 1 << (cell % 64);
            self.gain(tables, lane, row, cell);
        }
        LeftOver { lanes: moving & needs_scalar | giving, giving }
    }

    /// Those of `lanes` where the mover may have a treaty. It may give false positives.
    #[inline(always)]
    fn may_give(&self, cpu: Cpu, row: usize, lanes: u64) -> u64 {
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
    fn rival_reach<const PAIRS: bool>(&self, lane: usize, row: usize, other: usize) -> u64 {
        only_if(!PAIRS || self.to_partner[lane] != (row ^ other) as u64, self.reach[other][lane])
    }
}
