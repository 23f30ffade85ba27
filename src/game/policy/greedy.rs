//! The greedy policy: the best position one move ahead, by share, safety, cells and strength.

use super::preview::MovePreview;
use super::unseen::UnseenCards;
use crate::game::{Context, State, Step, Territory};
use crate::rng::scale;
use crate::rules::Cards;

/// Greedy's four criteria in one number, the first in the highest bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GreedyScore(u128);

impl GreedyScore {
    /// `inverse_share` is twice the number of winners, which leaves the odd numbers for the means
    /// between two shares. `safety` is the number of possible cards with which the mover is safe.
    #[inline(always)]
    fn new(inverse_share: u32, safety: u32, cells: u32, strength: u32) -> Self {
        // No winners wraps to 0, and fewer winners give more.
        let share = inverse_share.wrapping_neg();
        let pair = |high: u32, low: u32| u128::from(u64::from(high) << 32 | u64::from(low));
        Self(pair(share, safety) << 64 | pair(cells, strength))
    }
}

/// The moves that tie for best. Only the first few are kept, so that a playout needs no heap.
struct TiedMoves {
    score: GreedyScore,
    count: usize,
    first: [Step; 8],
}

impl<T: Territory> State<T> {
    /// The best move that `word` picks. The game must not be over.
    #[inline(always)]
    pub(crate) fn greedy_step(&self, cx: Context, word: u64) -> Step {
        match self.greedy_shortcut(cx, word) {
            Some(step) => step,
            None => self.best_of_all_moves(cx, word),
        }
    }

    #[inline(always)]
    fn best_of_all_moves(&self, cx: Context, word: u64) -> Step {
        let mut best =
            TiedMoves { score: GreedyScore::default(), count: 0, first: [Step::Pass; 8] };
        self.score_moves(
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
        best.first.get(index).copied().unwrap_or_else(|| self.nth_with_score(cx, best.score, index))
    }

    /// All the best moves, in order.
    pub(crate) fn greedy_steps(&self, cx: Context) -> Vec<Step> {
        let mut scored = Vec::new();
        if !self.progress.is_over {
            self.score_moves(cx, |step, score| {
                scored.push((step, score));
                GreedyScore::default()
            });
        }
        let best = scored.iter().map(|&(_, score)| score).max();
        scored.into_iter().filter(|&(_, score)| Some(score) == best).map(|(step, _)| step).collect()
    }

    #[cold]
    fn nth_with_score(&self, cx: Context, best: GreedyScore, index: usize) -> Step {
        let (mut seen, mut found) = (0, Step::Pass);
        self.score_moves(cx, |step, score| {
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
    fn score_moves(&self, cx: Context, mut visit: impl FnMut(Step, GreedyScore) -> GreedyScore) {
        if cx.rules.cards == Cards::Hidden {
            return self.score_moves_face_down(cx, &mut visit);
        }
        let mover = self.mover();
        let (points, cells) = (self.empire(mover).points, self.side_cells(cx, cx.side(mover)));
        let is_last_move = self.would_end(cx, Step::Annex(0));
        let threat = self.threat(cx, self.land.bordering(mover, |_| true));
        let mut cutoff = GreedyScore::default();
        for cell in self.annexable_cells(cx) {
            let step = Step::Annex(cell as u32);
            let rank = cx.ranks.of(points + self.land.value(cell));
            let is_safe = (rank >= threat) & (rank >= self.threat(cx, self.land.around(cx, cell)));
            let winners = if is_last_move { self.preview(cx, step).winners } else { 0 };
            cutoff = visit(step, GreedyScore::new(2 * winners, is_safe.into(), cells + 1, rank));
        }
        self.each_attack(cx, |step| cutoff = visit(step, self.score(cx, step)));
        // A treaty or a pass gains no cell, so it can only be best for its share or its safety.
        if is_last_move || cutoff <= GreedyScore::new(0, 1, cells, u32::MAX) {
            self.each_treaty(cx, |step| cutoff = visit(step, self.score(cx, step)));
        }
        if self.may_pass(cx) {
            visit(Step::Pass, self.score(cx, Step::Pass));
        }
    }

    #[inline(always)]
    fn score(&self, cx: Context, step: Step) -> GreedyScore {
        let MovePreview { winners, cells, points, threat } = self.preview(cx, step);
        let rank = cx.ranks.of(points);
        GreedyScore::new(2 * winners, (rank >= threat).into(), cells, rank)
    }

    /// As [`State::score_moves`], with means over the face-down cards. Every annexation has the same
    /// mean strength, `MEAN` in a score, and another move's rank is placed above or below that.
    fn score_moves_face_down(
        &self,
        cx: Context,
        visit: &mut dyn FnMut(Step, GreedyScore) -> GreedyScore,
    ) {
        const MEAN: u32 = 1 << 31;
        let mover = self.mover();
        let unseen = UnseenCards::new(cx, self.empire(mover).points, self.land.unseen());
        let cells_after_annexing =
            self.annexable_cells(cx).next().map(|_| self.side_cells(cx, cx.side(mover)) + 1);
        let mean_share = match self.would_end(cx, Step::Annex(0)) {
            true => unseen.inverse_mean_share(|value| self.winners_with_card(cx, value)),
            false => 0,
        };
        let mut cached = None;
        self.each_step(cx, |step| {
            let MovePreview { winners, cells, points, threat } = self.preview(cx, step);
            let (safety, strength) = if let Step::Annex(_) = step {
                cached = cached.filter(|&(last, _)| last == threat);
                (cached.get_or_insert_with(|| (threat, unseen.safe_from(threat))).1, MEAN)
            } else {
                let rank = cx.ranks.of(points);
                let strength =
                    match (Some(cells) == cells_after_annexing).then(|| unseen.compare(points)) {
                        Some(std::cmp::Ordering::Greater) => MEAN + 1 + rank,
                        Some(std::cmp::Ordering::Equal) => MEAN,
                        _ => rank,
                    };
                (u32::from(rank >= threat) * unseen.cards().max(1), strength)
            };
            let share = if let Step::Annex(_) = step { mean_share } else { 2 * winners };
            visit(step, GreedyScore::new(share, safety, cells, strength));
        });
    }
}
