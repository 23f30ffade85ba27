//! The greedy policy: the best position one move ahead, by share, safety, cells and strength.

use super::outlook::Outlook;
use super::state::Progress;
use super::unseen::Unseen;
use super::{Context, Set, State, Step, Territory};
use crate::rng::scale;
use crate::rules::Cards;

/// Greedy's four criteria in one number, the first in the highest bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(u128);

impl Score {
    /// `safety` is the number of possible cards with which the mover is safe.
    #[inline(always)]
    fn new(winners: u32, safety: u32, cells: u32, strength: u32) -> Self {
        // No winners wraps to 0, and fewer winners give more.
        let share = winners.wrapping_neg();
        let pair = |high: u32, low: u32| u128::from(u64::from(high) << 32 | u64::from(low));
        Self(pair(share, safety) << 64 | pair(cells, strength))
    }
}

/// The moves that tie for best. Only the first few are kept, so that a playout needs no heap.
struct Best {
    score: Score,
    count: usize,
    first: [Step; 8],
}

impl<T: Territory> State<T> {
    /// The best move that `word` picks. The game must not be over.
    #[inline(always)]
    pub(crate) fn greedy_step(&self, cx: Context, word: u64) -> Step {
        match self.plain_annexation(cx, word) {
            Some(step) => step,
            None => self.any_step(cx, word),
        }
    }

    /// The usual case, made short: the cards lie face up, no attack is possible, no move ends the
    /// game, and one of the annexations that leave the mover strongest is as safe as any move.
    #[inline(always)]
    fn plain_annexation(&self, cx: Context, word: u64) -> Option<Step> {
        let Progress { rounds, passes, seats_in, .. } = self.progress;
        let may_end = (rounds + 1 >= cx.last_round) | (passes + 1 >= seats_in);
        if may_end || cx.rules.cards == Cards::Hidden || self.prey(cx).next().is_some() {
            return None;
        }
        let (mover, points) = (self.mover(), self.empire(self.mover()).points);
        let rank = |cell| cx.ranks.of(points + self.land.value(cell));
        let (strongest, top) = self.land.highest(cx, mover, rank);
        let is_stronger = |seat| (cx.side(seat) != cx.side(mover)) & (self.empire(seat).rank > top);
        if self.land.bordering(mover, is_stronger).next().is_some() {
            let has_way_out = self.may_pass(cx)
                || self.takers(cx).any(|taker| self.gifts(cx, taker).next().is_some());
            return pick(strongest, word).filter(|_| !has_way_out);
        }
        pick(self.land.beyond(cx, strongest, is_stronger), word)
    }

    #[inline(always)]
    fn any_step(&self, cx: Context, word: u64) -> Step {
        let mut best = Best { score: Score::default(), count: 0, first: [Step::Pass; 8] };
        self.rate(
            cx,
            #[inline(always)]
            |step, score| {
                best.count = if score > best.score { 0 } else { best.count };
                best.score = best.score.max(score);
                if let Some(slot) = best.first.get_mut(best.count) {
                    *slot = step;
                }
                best.count += usize::from(score == best.score);
                best.score
            },
        );
        let (index, _) = scale(word, best.count);
        best.first.get(index).copied().unwrap_or_else(|| self.nth_with(cx, best.score, index))
    }

    /// All the best moves, in order.
    pub(crate) fn greedy_steps(&self, cx: Context) -> Vec<Step> {
        let mut rated = Vec::new();
        if !self.progress.is_over {
            self.rate(cx, |step, score| {
                rated.push((step, score));
                Score::default()
            });
        }
        let best = rated.iter().map(|&(_, score)| score).max();
        rated.into_iter().filter(|&(_, score)| Some(score) == best).map(|(step, _)| step).collect()
    }

    #[cold]
    fn nth_with(&self, cx: Context, best: Score, index: usize) -> Step {
        let (mut seen, mut found) = (0, Step::Pass);
        self.rate(cx, |step, score| {
            if score == best {
                found = if seen == index { step } else { found };
                seen += 1;
            }
            best
        });
        found
    }

    /// Visits the legal moves in order with their scores. `visit` returns the score below which
    /// moves are of no interest to it.
    #[inline(always)]
    fn rate(&self, cx: Context, mut visit: impl FnMut(Step, Score) -> Score) {
        if cx.rules.cards == Cards::Hidden {
            return self.rate_face_down(cx, &mut visit);
        }
        let mover = self.mover();
        let (points, cells) = (self.empire(mover).points, self.side_cells(cx, cx.side(mover)));
        let is_last = self.would_end(cx, Step::Annex(0));
        let threat = self.threat(cx, self.land.bordering(mover, |_| true));
        let mut bar = Score::default();
        for cell in self.annexes(cx) {
            let step = Step::Annex(cell as u32);
            let rank = cx.ranks.of(points + self.land.value(cell));
            let is_safe = (rank >= threat) & (rank >= self.threat(cx, self.land.around(cx, cell)));
            let winners = if is_last { self.outlook(cx, step).winners } else { 0 };
            bar = visit(step, Score::new(winners, is_safe.into(), cells + 1, rank));
        }
        self.each_attack(cx, |step| bar = visit(step, self.score(cx, step)));
        // A treaty or a pass gains no cell, so it can only be best for its share or its safety.
        if is_last || bar <= Score::new(0, 1, cells, u32::MAX) {
            self.each_treaty(cx, |step| bar = visit(step, self.score(cx, step)));
        }
        if self.may_pass(cx) {
            visit(Step::Pass, self.score(cx, Step::Pass));
        }
    }

    #[inline(always)]
    fn score(&self, cx: Context, step: Step) -> Score {
        let Outlook { winners, cells, points, threat } = self.outlook(cx, step);
        let rank = cx.ranks.of(points);
        Score::new(winners, (rank >= threat).into(), cells, rank)
    }

    /// Every annexation has the same mean strength, so it only matters on which side of that the
    /// strength after another move lies.
    fn rate_face_down(&self, cx: Context, visit: &mut dyn FnMut(Step, Score) -> Score) {
        const MEAN: u32 = 1 << 31;
        let mover = self.mover();
        let unseen = Unseen::new(cx, self.empire(mover).points, self.land.unseen());
        let grown = self.annexes(cx).next().map(|_| self.side_cells(cx, cx.side(mover)) + 1);
        let mut known = None;
        self.each_step(cx, |step| {
            let Outlook { winners, cells, points, threat } = self.outlook(cx, step);
            let (safety, strength) = if let Step::Annex(_) = step {
                known = known.filter(|&(last, _)| last == threat);
                (known.get_or_insert_with(|| (threat, unseen.safe_from(threat))).1, MEAN)
            } else {
                let rank = cx.ranks.of(points);
                let strength = match (Some(cells) == grown).then(|| unseen.compare(points)) {
                    Some(std::cmp::Ordering::Greater) => MEAN + 1 + rank,
                    Some(std::cmp::Ordering::Equal) => MEAN,
                    _ => rank,
                };
                (u32::from(rank >= threat) * unseen.cards().max(1), strength)
            };
            visit(step, Score::new(winners, safety, cells, strength));
        });
    }
}

/// The annexation of the cell that `word` picks, if there are any.
#[inline(always)]
fn pick(mut cells: impl Set, word: u64) -> Option<Step> {
    let (index, _) = scale(word, cells.clone().count());
    cells.nth(index).map(|cell| Step::Annex(cell as u32))
}
