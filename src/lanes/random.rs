//! A turn of `random` in all lanes: count each mover's moves, draw one, and make the annexations.
//!
//! The loops are separate because a CPU overlaps the iterations of a short loop far better.

use super::batch::{LANE_BITS, LANES, LaneBatch, LeftOver, PerLane, drop_lowest, others};
use super::tables::LaneTables;
use crate::cpu::Cpu;
use crate::game::move_sets::only_if;
use crate::grid::Bits;
use crate::rng::{MOVE_STEP, Rng};

/// The cells that a draw can skip in vector code. A frontier is seldom longer.
const SKIPS: i64 = 7;

impl LaneBatch {
    #[inline(always)]
    pub(super) fn annex_at_random<const PAIRS: bool>(
        &mut self,
        tables: &LaneTables,
        cpu: Cpu,
        row: usize,
    ) -> LeftOver {
        let (mover, moving, mut left) = (row & 3, self.is_in[row & 3], 0);
        let (other_moves, giving) = self.count_other_moves::<PAIRS>(tables, cpu, mover);
        if cpu.has_fast_nth_bit() {
            for (lane, this) in LANE_BITS.iter().enumerate() {
                let (frontier, index) = self.draw(mover, lane, other_moves[lane]);
                self.chosen[lane] = index;
                left |= only_if(index as i64 >= frontier.count_ones().into(), *this);
            }
            for lane in Bits::of(moving & !left) {
                let frontier = self.reach[mover][lane] & self.neutral[lane];
                let cell = cpu.nth_bit(frontier, self.chosen[lane] as u32) as usize % 64;
                self.neutral[lane] ^= 1 << cell;
                self.gain(tables, lane, mover, cell);
            }
        } else {
            for (lane, this) in LANE_BITS.iter().enumerate() {
                let (frontier, index) = self.draw(mover, lane, other_moves[lane]);
                let is_near = (index as i64 <= SKIPS) & (moving & this != 0);
                let cells = only_if(is_near, drop_lowest::<SKIPS>(frontier, index));
                self.chosen[lane] = cells & cells.wrapping_neg();
                self.neutral[lane] ^= self.chosen[lane];
                left |= only_if(cells == 0, *this);
            }
            for lane in Bits::of(!left) {
                self.gain(tables, lane, mover, self.chosen[lane].trailing_zeros() as usize);
            }
        }
        LeftOver { lanes: moving & left, giving }
    }

    /// By lane, the number of attacks, treaties and free passes; and the lanes that have a treaty.
    #[inline(always)]
    fn count_other_moves<const PAIRS: bool>(
        &self,
        tables: &LaneTables,
        cpu: Cpu,
        mover: usize,
    ) -> (PerLane, u64) {
        let (mut moves, mut treaty_partners, mut giving) = ([0; LANES], [0; 3], 0);
        for (lane, this) in LANE_BITS.iter().enumerate() {
            let (own, packed_rank) = (self.cells[mover][lane], self.packed_ranks[mover][lane]);
            moves[lane] = tables.passes_freely.into();
            for (other, lanes) in others(mover).into_iter().zip(&mut treaty_partners) {
                let borders = own & self.reach[other][lane] != 0;
                let is_partner = PAIRS && self.to_partner[lane] == (mover ^ other) as u64;
                let is_weaker = tables.may_attack(packed_rank, self.packed_ranks[other][lane]);
                moves[lane] += only_if(borders & !is_partner, is_weaker.into());
                *lanes |= only_if(borders & (is_partner == PAIRS), *this);
            }
        }
        for (other, lanes) in others(mover).into_iter().zip(treaty_partners) {
            for lane in Bits::of(lanes & self.is_in[mover] & self.has_treaties) {
                let capital = tables.capitals[usize::from(self.details[lane].seats[mover]) & 3];
                let cells = self.cells[mover][lane] & self.reach[other][lane] & !(1 << capital);
                let [own, theirs] = [mover, other].map(|row| self.packed_ranks[row][lane]);
                let gifts = cpu.with_kinds(cells, &self.kinds[lane], own.losses() & theirs.gains());
                moves[lane] += u64::from(gifts.count_ones());
                giving |= u64::from(gifts != 0) << lane;
            }
        }
        (moves, giving)
    }

    /// The mover's frontier, and the place of its move among all its moves. It advances the key.
    #[inline(always)]
    fn draw(&mut self, mover: usize, lane: usize, other_moves: u64) -> (u64, u64) {
        let frontier = self.reach[mover][lane] & self.neutral[lane];
        let (word, is_in) = (Rng::new(self.keys[lane]).word(), self.cells[mover][lane] != 0);
        self.keys[lane] = self.keys[lane].wrapping_add(only_if(is_in, MOVE_STEP));
        (frontier, scale_32(word, u64::from(frontier.count_ones()) + other_moves))
    }
}

/// As [`crate::rng::scale`] for a bound below 2<sup>32</sup>, with the 32-bit multiplications that SIMD has.
#[inline(always)]
fn scale_32(word: u64, bound: u64) -> u64 {
    let bound = bound & 0xFFFF_FFFF;
    ((word >> 32) * bound + (((word & 0xFFFF_FFFF) * bound) >> 32)) >> 32
}
