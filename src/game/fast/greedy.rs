//! Greedy's usual move, an annexation, found without scoring every move.

use crate::game::{Context, Progress, Set, State, Step, Territory};
use crate::rng::scale;

impl<T: Territory> State<T> {
    /// The move that `word` picks, if no attack is possible, no move ends the game, and
    /// one of the annexations that leave the mover strongest is as safe as any move.
    #[inline(always)]
    pub(in crate::game) fn greedy_annexation(&self, cx: Context, word: u64) -> Option<Step> {
        let Progress { rounds, passes, seats_in, .. } = self.progress;
        let may_end = (rounds + 1 >= cx.last_round) | (passes + 1 >= seats_in);
        if may_end || !cx.fast.greedy_annexation || self.attackable_seats(cx).next().is_some() {
            return None;
        }
        let (mover, points) = (self.mover(), self.empire(self.mover()).points);
        let rank = |cell| cx.ranks.of(points + self.land.value(cell));
        let (strongest, top) = self.land.best_frontier(cx, mover, rank);
        let is_threat =
            |seat| cx.are_rivals(seat, mover) & cx.may_attack(self.empire(seat).rank, top);
        if self.land.bordering(mover, is_threat).next().is_some() {
            let may_escape = self.may_pass(cx)
                || self
                    .treaty_partners(cx)
                    .any(|partner| self.treaty_cells(cx, partner).next().is_some());
            return pick(strongest, word).filter(|_| !may_escape);
        }
        pick(self.land.not_touching(cx, strongest, is_threat), word)
    }
}

/// The annexation of the cell that `word` picks, if there are any.
#[inline(always)]
fn pick(mut cells: impl Set, word: u64) -> Option<Step> {
    let (index, _) = scale(word, cells.clone().count());
    cells.nth(index).map(|cell| Step::Annex(cell as u32))
}
