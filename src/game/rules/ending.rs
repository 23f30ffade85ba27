//! When the game ends, and who wins. All of it is assumed.

use crate::game::{Context, Progress, Set, Shared, State, Step, Territory};
use crate::rules::{Sequence, Winner};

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
        let (next, starts_round) = self.next_turn(cx, loser);
        progress.rounds += u64::from(starts_round);
        progress.moves += 1;
        progress.mover = next as u16;
        progress.is_over = progress.rounds >= cx.last_round;
        if is_pass {
            // Only in the other sequences can a seat move twice before another has moved once.
            let is_repeat = cx.rules.sequence != Sequence::Cycle && self.has_passed(mover);
            progress.pass_runs = progress.pass_runs.wrapping_add((progress.passes == 0).into());
            progress.passes += u16::from(!is_repeat);
            progress.is_over |= progress.passes >= progress.seats_in;
        } else {
            progress.passes = 0;
        }
        if loser.is_some() {
            progress.seats_in -= 1;
            let other = self.seat_after(mover, false, loser);
            progress.is_over |= (progress.seats_in <= 2) & !cx.are_rivals(mover, other);
        }
        progress
    }

    /// Whether a seat has passed since the last other move.
    #[inline(always)]
    pub(crate) fn has_passed(&self, seat: usize) -> bool {
        self.progress.passes > 0 && self.empire(seat).last_pass_run == self.progress.pass_runs
    }

    /// Whether a legal move would end the game, found without making it.
    #[inline(always)]
    pub(crate) fn would_end(&self, cx: Context, step: Step) -> bool {
        self.progress_after(cx, step == Step::Pass, self.loser(step)).is_over
    }

    /// What decides the game for a side: the highest score wins. A side that is out has 0.
    #[inline(always)]
    pub(crate) fn final_score(&self, cx: Context, side: usize) -> u32 {
        cx.final_score(side, |seat| (self.empire(seat).cells, self.empire(seat).points))
    }

    /// The sides that win if the game is over.
    #[inline(always)]
    pub(crate) fn leaders(&self, cx: Context) -> impl Set {
        let holdings = move |seat| (self.empire(seat).cells, self.empire(seat).points);
        cx.shared.leaders(self.seats(), holdings)
    }
}

impl Shared {
    /// The sides that would win if each seat had the cells and points of `holdings(seat)`.
    #[inline(always)]
    pub(crate) fn leaders(
        &self,
        seats: usize,
        holdings: impl Fn(usize) -> (u32, u32) + Copy,
    ) -> impl Set {
        let sides = 0..self.sides(seats);
        let best = sides.clone().fold(0, |best, side| self.final_score(side, holdings).max(best));
        sides.filter(move |&side| self.final_score(side, holdings) == best)
    }

    #[inline(always)]
    fn final_score(&self, side: usize, holdings: impl Fn(usize) -> (u32, u32)) -> u32 {
        let (own, partner) = (holdings(side), self.partner(side).map_or((0, 0), &holdings));
        let cells = own.0 + partner.0;
        let rank = |(cells, points)| if cells > 0 { 1 + self.ranks.of(points) } else { 0 };
        match self.rules.winner {
            Winner::Cells => cells,
            Winner::Points => u32::from(cells > 0) + own.1 + partner.1,
            Winner::Strength => rank(own).max(rank(partner)),
        }
    }
}
