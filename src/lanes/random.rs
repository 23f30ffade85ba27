//! A random turn in every lane.

use super::batch::{LANE_BITS, LaneBatch, TurnFlags, drop_lowest, only_if, others, scale_32};
use crate::rng::{MOVE_STEP, Rng};

/// The cells that the vector loop can skip. A frontier is seldom longer.
const SKIPS: i64 = 7;

impl LaneBatch {
    /// Picks among the annexations and attacks, which is right unless a treaty is possible.
    #[inline(always)]
    pub(super) fn choose_random(&mut self, turn: usize) -> TurnFlags {
        let (mover, mut needs_scalar, mut may_have_treaty) = (turn & 3, 0, 0);
        for (lane, this) in LANE_BITS.iter().enumerate() {
            let (own, packed_rank) = (self.cells[mover][lane], self.packed_ranks[mover][lane]);
            let frontier = self.reach[mover][lane] & self.neutral[lane];
            let (mut moves, mut contacts) = (u64::from(frontier.count_ones()), 0);
            for other in others(mover) {
                let facing = own & self.reach[other][lane];
                moves +=
                    u64::from((facing != 0) & packed_rank.beats(self.packed_ranks[other][lane]));
                contacts |= facing;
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
