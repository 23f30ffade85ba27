//! A random turn in every lane.

use super::batch::{Batch, LANE, Plan, only_if, others, pick, skip};
use crate::rng::{MOVE_STEP, Rng};

/// The cells that the vector loop can skip. A frontier is seldom longer.
const SKIPS: i64 = 7;

impl Batch {
    /// Picks among the annexations and attacks, which is right unless a treaty is possible.
    #[inline(always)]
    pub(super) fn plan_random(&mut self, turn: usize) -> Plan {
        let (mover, mut unusual, mut treating) = (turn & 3, 0, 0);
        for (lane, this) in LANE.iter().enumerate() {
            let (own, standing) = (self.cells[mover][lane], self.standings[mover][lane]);
            let frontier = self.reach[mover][lane] & self.neutral[lane];
            let (mut moves, mut contacts) = (u64::from(frontier.count_ones()), 0);
            for other in others(mover) {
                let facing = own & self.reach[other][lane];
                moves += u64::from((facing != 0) & standing.beats(self.standings[other][lane]));
                contacts |= facing;
            }
            let index = pick(Rng::new(self.keys[lane]).word(), moves);
            self.keys[lane] = self.keys[lane].wrapping_add(only_if(own != 0, MOVE_STEP));
            let cells = skip::<SKIPS>(frontier, index);
            self.chosen[lane] = cells;
            unusual |= only_if((cells == 0) | (index as i64 > SKIPS), *this);
            treating |= only_if(contacts != 0, *this);
        }
        Plan { unusual, treating }
    }
}
