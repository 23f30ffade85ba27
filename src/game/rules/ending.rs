//! Who moves next, when the game ends, and who wins. All of it is assumed.

use crate::game::{Context, Progress, Set, State, Step, Territory};

impl<T: Territory> State<T> {
    /// The progress once the mover's turn is over. `loser` is a seat to count as out already.
    #[inline(always)]
    pub(super) fn progress_after(
        &self,
        cx: Context,
        is_pass: bool,
        loser: Option<usize>,
    ) -> Progress {
        let (mover, mut progress) = (self.mover(), self.progress);
        let mut next = usize::from(self.empire(mover).next);
        if loser == Some(next) {
            next = self.empire(next).next.into();
        }
        progress.seats_in -= u16::from(loser.is_some());
        progress.passes = if is_pass { progress.passes + 1 } else { 0 };
        progress.rounds += u64::from(self.empire(next).turn <= self.empire(mover).turn);
        progress.moves += 1;
        progress.mover = next as u16;

        let one_side_is_left = (progress.seats_in <= 2) & !cx.are_rivals(mover, next);
        let all_have_passed = progress.passes >= progress.seats_in;
        progress.is_over = one_side_is_left | all_have_passed | (progress.rounds >= cx.last_round);
        progress
    }

    /// Whether a legal move would end the game, found without making it.
    #[inline(always)]
    pub(crate) fn would_end(&self, cx: Context, step: Step) -> bool {
        self.progress_after(cx, step == Step::Pass, self.loser(step)).is_over
    }

    /// The sides that win if the game is over.
    #[inline(always)]
    pub(crate) fn leaders(&self, cx: Context) -> impl Set {
        self.leaders_with(cx, move |seat| self.empire(seat).cells)
    }

    /// The sides with the most cells, if each seat had `cells(seat)`.
    #[inline(always)]
    pub(in crate::game) fn leaders_with(
        &self,
        cx: Context,
        cells: impl Fn(usize) -> u32 + Copy,
    ) -> impl Set {
        let score = move |side| cells(side) + cx.partner(side).map_or(0, cells);
        let sides = 0..cx.sides(self.seats());
        let best = sides.clone().fold(0, |best, side| score(side).max(best));
        sides.filter(move |&side| score(side) == best)
    }
}
