//! The random policy: one word picks among the legal moves, which are counted but never listed.

use super::{Context, State, Step, Territory};
use crate::rng::scale;
use crate::rules::Conquest;

impl<T: Territory> State<T> {
    /// The legal move that `word` picks. The game must not be over.
    #[inline(always)]
    pub(crate) fn random_step(&self, cx: Context, word: u64) -> Step {
        let annexes = self.annexes(cx).count();
        let attacks = match cx.rules.conquest {
            Conquest::Whole => self.prey(cx).count(),
            Conquest::Border => {
                self.prey(cx).map(|seat| self.land.facing(seat, self.mover()).count()).sum()
            }
        };
        let mut all = annexes + attacks + usize::from(self.may_pass(cx));
        for taker in self.takers(cx) {
            all += self.gifts(cx, taker).count();
        }
        let (mut index, _) = scale(word, all);
        if let Some(cell) = self.annexes(cx).nth(index) {
            return Step::Annex(cell as u32);
        }
        index -= annexes;
        if index < attacks {
            let mut prey = self.prey(cx);
            let attack = match cx.rules.conquest {
                Conquest::Whole => prey.nth(index).map(|seat| Step::Attack(seat as u32)),
                Conquest::Border => {
                    let cell = self.land.exposed(cx, self.mover(), prey).nth(index);
                    cell.map(|cell| Step::AttackCell(cell as u32))
                }
            };
            return attack.unwrap_or(Step::Pass);
        }
        index -= attacks;
        for taker in self.takers(cx) {
            let gifts = self.gifts(cx, taker);
            if let Some(cell) = gifts.clone().nth(index) {
                return Step::Give(taker as u16, cell as u32);
            }
            index -= gifts.count();
        }
        Step::Pass
    }
}
