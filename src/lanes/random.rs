//! A random turn in every lane.

use super::batch::{LANE_BITS, LaneBatch, TurnFlags, drop_lowest, others, scale_32};
use super::tables::LaneTables;
use crate::game::move_sets::only_if;
use crate::rng::{MOVE_STEP, Rng};

/// The cells that the vector loop can skip. A frontier is seldom longer.
const SKIPS: i64 = 7;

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
            let cells = drop_lowest::<SKIPS>(frontier, index);
            self.chosen[lane] = cells;
            needs_scalar |= only_if((cells == 0) | (index as i64 > SKIPS), *this);
            may_have_treaty |= only_if(contacts != 0, *this);
        }
        TurnFlags { needs_scalar, may_have_treaty }
    }
}
