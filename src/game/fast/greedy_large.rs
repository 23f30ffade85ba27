//! Greedy's usual move on a large board, an annexation, found without scoring every move.

use crate::game::{Context, Large, Progress, State, Step, Territory};
use crate::rng::scale;
use crate::rules::Cards;

impl State<Large> {
    /// The move that `word` picks, if no attack is possible, no move ends the game, and
    /// one of the annexations that leave the mover strongest is as safe as any move.
    #[inline(always)]
    pub(super) fn greedy_annexation(&self, cx: Context, word: u64) -> Option<Step> {
        let Progress { rounds, passes, seats_in, .. } = self.progress;
        let may_end = (rounds + 1 >= cx.last_round) | (passes + 1 >= seats_in);
        let is_hidden = cx.rules.cards == Cards::Hidden;
        if may_end || is_hidden || self.attackable_seats(cx).next().is_some() {
            return None;
        }
        let (mover, points) = (self.mover(), self.empire(self.mover()).points);
        let rank = |cell| cx.ranks.of(points + self.land.value(cell));
        let top = self.annexable_cells(cx).map(rank).max().unwrap_or(0);
        let mut strongest: Vec<_> =
            self.annexable_cells(cx).filter(|&cell| rank(cell) == top).collect();
        let is_threat =
            |seat| cx.are_rivals(seat, mover) & cx.may_attack(self.empire(seat).rank, top);
        if self.land.bordering(mover, is_threat).next().is_some() {
            let may_escape = self.may_pass(cx)
                || self
                    .treaty_partners(cx)
                    .any(|partner| self.treaty_cells(cx, partner).next().is_some());
            return pick(&strongest, word).filter(|_| !may_escape);
        }
        strongest.retain(|&cell| !self.land.around(cx, cell).any(is_threat));
        pick(&strongest, word)
    }
}

/// The annexation of the cell that `word` picks, if there are any.
#[inline(always)]
fn pick(cells: &[usize], word: u64) -> Option<Step> {
    let (index, _) = scale(word, cells.len());
    cells.get(index).map(|&cell| Step::Annex(cell as u32))
}
