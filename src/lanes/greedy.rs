//! A greedy turn in every lane.

use super::batch::{Batch, LANE, Plan, only_if, others, skip};
use super::tables::{Standing, Tables};
use crate::cpu::Cpu;
use crate::grid::Bits;
use crate::rng::{MOVE_STEP, Rng};

/// The cells that can be skipped without a loop. More seldom tie for best.
const SKIPS: i64 = 2;

impl Batch {
    /// Picks among the annexations that leave the mover strongest. With no attack in reach, that
    /// is right if one of them is safe. It is also right if a rival that borders the mover already
    /// would beat even these, unless a treaty offers a way out.
    #[inline(always)]
    pub(super) fn plan_greedy(&mut self, tables: &Tables, cpu: Cpu, turn: usize) -> Plan {
        let (mover, mut unusual, mut treating, mut tied) = (turn & 3, 0, 0, 0);
        for lane in Bits::of(self.is_in[mover]) {
            let frontier = self.reach[mover][lane] & self.neutral[lane];
            let ranks = tables.ranks_after(self.standings[mover][lane].points());
            let (cells, rank) = cpu.highest(frontier, &self.kinds[lane], ranks);
            self.chosen[lane] = cells;
            self.hopes[lane] = Standing::new(rank.into(), !0, !0, !0);
        }
        for (lane, this) in LANE.iter().enumerate() {
            let (own, standing) = (self.cells[mover][lane], self.standings[mover][lane]);
            let (mut risky, mut weaker) = (0, 0);
            for other in others(mover) {
                let (reach, theirs) = (self.reach[other][lane], self.standings[other][lane]);
                risky |= only_if(theirs > self.hopes[lane], reach);
                weaker |= only_if(standing.beats(theirs), reach);
            }
            let best = self.chosen[lane] & !only_if(own & risky == 0, risky);
            self.chosen[lane] = best;
            self.keys[lane] = self.keys[lane].wrapping_add(only_if(own != 0, MOVE_STEP));
            unusual |= only_if((best == 0) | (own & weaker != 0), *this);
            treating |= only_if(own & risky != 0, *this);
            tied |= only_if(best & best.wrapping_sub(1) != 0, *this);
        }
        for lane in Bits::of(tied & self.is_in[mover] & !unusual) {
            let mut rng = Rng::new(self.keys[lane].wrapping_sub(MOVE_STEP));
            let index = rng.below(self.chosen[lane].count_ones() as usize);
            self.chosen[lane] = skip::<SKIPS>(self.chosen[lane], index as u64);
            unusual |= u64::from(index as i64 > SKIPS) << lane;
        }
        treating |= unusual;
        Plan { unusual, treating }
    }
}
