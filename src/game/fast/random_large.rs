//! The random policy on a large board, when its move is an annexation.

use crate::game::{Context, Large, State, Step};
use crate::rng::Rng;

impl State<Large> {
    /// Counts the attacks and treaties in one pass over the border. `None` if the draw falls on one.
    #[inline(always)]
    pub(super) fn random_annexation(&self, cx: Context, play_key: u64) -> Option<Step> {
        let (own, borders) = (self.empire(self.mover()), &self.land.borders[self.mover()]);
        let mut moves = borders.frontier().count();
        if moves == 0 {
            return None;
        }
        let (has_treaties, mut last) = (self.allows_treaties(cx), usize::MAX);
        for &contact in borders.contacts() {
            let (theirs, cell) = (self.empire(contact.other()), contact.cell());
            moves += usize::from((contact.other() != last) & cx.may_attack(own.rank, theirs.rank));
            moves += usize::from(has_treaties & cx.may_give(own, theirs, cell, contact.value()));
            last = contact.other();
        }
        let index = Rng::for_move(play_key, self.progress.moves).below(moves);
        borders.frontier().nth(index).map(|cell| Step::Annex(cell as u32))
    }
}
