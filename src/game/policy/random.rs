//! The random policy: one word picks among the legal moves, which are counted but never listed.

use crate::game::{Context, State, Step, Territory};
use crate::rng::scale;
use crate::rules::Conquest;

impl<T: Territory> State<T> {
    /// The legal move that `word` picks. The game must not be over.
    #[inline(always)]
    pub(crate) fn random_step(&self, cx: Context, word: u64) -> Step {
        let annexes = self.annexable_cells(cx).count();
        let attacks = match cx.rules.conquest {
            Conquest::Whole => self.attackable_seats(cx).count(),
            Conquest::Border => self
                .attackable_seats(cx)
                .map(|seat| self.land.facing(seat, self.mover()).count())
                .sum(),
        };
        let mut all = annexes + attacks + usize::from(self.may_pass(cx));
        for partner in self.treaty_partners(cx) {
            all += self.treaty_cells(cx, partner).count();
        }
        let (mut index, _) = scale(word, all);
        if let Some(cell) = self.annexable_cells(cx).nth(index) {
            return Step::Annex(cell as u32);
        }
        index -= annexes;
        if index < attacks {
            let mut targets = self.attackable_seats(cx);
            let attack = match cx.rules.conquest {
                Conquest::Whole => targets.nth(index).map(|seat| Step::Attack(seat as u32)),
                Conquest::Border => {
                    let cell = self.land.cells_touching(cx, self.mover(), targets).nth(index);
                    cell.map(|cell| Step::AttackCell(cell as u32))
                }
            };
            return attack.unwrap_or(Step::Pass);
        }
        index -= attacks;
        for partner in self.treaty_partners(cx) {
            let gifts = self.treaty_cells(cx, partner);
            if let Some(cell) = gifts.clone().nth(index) {
                return Step::Give(partner as u16, cell as u32);
            }
            index -= gifts.count();
        }
        Step::Pass
    }
}
