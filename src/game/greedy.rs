//! The greedy policy: the best position one move ahead, by share, safety, cells and strength.
//!
//! A move is scored without making it, since a copy of a large map costs its area.

use std::cmp::Ordering;

use num_bigint::BigUint;

use super::rules::Effect;
use super::{Context, Empire, State, Step, Territory, Whole};
use crate::rng::scale;
use crate::rules::{Cards, Contest};
use crate::strength::Strength;

/// Greedy's four criteria in one number, the first in the highest bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct GreedyScore(u128);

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

impl<T: Whole> State<T> {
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

    /// The move at `index` among those that score `best`, for more ties than [`TiedMoves`] keeps.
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
    /// it needs to see no more moves.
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
            let winners = if is_last_move { self.outlook(cx, step).winners } else { 0 };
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
        let Outlook { winners, cells, points, threat } = self.outlook(cx, step);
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
            let Outlook { winners, cells, points, threat } = self.outlook(cx, step);
            let (safety, strength) = if let Step::Annex(_) = step {
                cached = cached.filter(|&(last, _)| last == threat);
                (cached.get_or_insert_with(|| (threat, unseen.safe_from(threat))).1, MEAN)
            } else {
                let rank = cx.ranks.of(points);
                let strength =
                    match (Some(cells) == cells_after_annexing).then(|| unseen.compare(points)) {
                        Some(Ordering::Greater) => MEAN + 1 + rank,
                        Some(Ordering::Equal) => MEAN,
                        _ => rank,
                    };
                (u32::from(rank >= threat) * unseen.cards.max(1), strength)
            };
            let share = if let Step::Annex(_) = step { mean_share } else { 2 * winners };
            visit(step, GreedyScore::new(share, safety, cells, strength));
        });
    }
}

/// The cells and points that change hands in a move.
#[derive(Clone, Copy)]
struct Transfer {
    from: Option<usize>,
    to: usize,
    cells: u32,
    points: u32,
}

/// The mover's position after a move.
#[derive(Clone, Copy, Debug)]
struct Outlook {
    /// The number of sides that would share the win, the mover's included. It is 0 if the game
    /// would go on or be lost.
    winners: u32,
    /// The cells of the mover's side.
    cells: u32,
    points: u32,
    /// The [threat](State::threat) of the rivals that would border the mover.
    threat: u32,
}

impl<T: Territory> State<T> {
    #[inline(always)]
    fn outlook(&self, cx: Context, step: Step) -> Outlook {
        let (mover, effect) = (self.mover(), self.effect(step));
        let transfer = self.transfer_of(effect);
        let cells = |seat| self.cells_after(transfer, seat);
        Outlook {
            winners: if self.would_end(cx, step) { self.winners_after(cx, transfer) } else { 0 },
            cells: cells(mover) + cx.partner(mover).map_or(0, cells),
            points: self.points_after(transfer, mover),
            threat: self.threat_after(cx, effect, transfer),
        }
    }

    /// The lowest rank with which none of `seats` may attack the mover; 0 if none is a rival.
    #[inline(always)]
    pub(crate) fn threat(&self, cx: Context, seats: impl Iterator<Item = usize>) -> u32 {
        let is_rival = |seat| cx.are_rivals(seat, self.mover());
        let rank = |seat| if is_rival(seat) { cx.safe_rank(self.empire(seat).rank) } else { 0 };
        seats.fold(0, |threat, seat| rank(seat).max(threat))
    }

    #[inline(always)]
    fn transfer_of(&self, effect: Effect) -> Transfer {
        match effect {
            Effect::Cell { cell, from, to } => {
                Transfer { from, to, cells: 1, points: self.land.value(cell) }
            }
            Effect::Conquest { loser } => {
                let Empire { cells, points, .. } = *self.empire(loser);
                Transfer { from: Some(loser), to: self.mover(), cells, points }
            }
            Effect::Nothing => Transfer { from: None, to: self.mover(), cells: 0, points: 0 },
        }
    }

    #[inline(always)]
    fn points_after(&self, Transfer { from, to, points, .. }: Transfer, seat: usize) -> u32 {
        let (gains, loses) = (u32::from(to == seat), u32::from(from == Some(seat)));
        self.empire(seat).points + gains * points - loses * points
    }

    #[inline(always)]
    fn cells_after(&self, Transfer { from, to, cells, .. }: Transfer, seat: usize) -> u32 {
        let (gains, loses) = (u32::from(to == seat), u32::from(from == Some(seat)));
        self.empire(seat).cells + gains * cells - loses * cells
    }

    /// [`Outlook::winners`] if the game ended with the mover annexing a card of this value.
    fn winners_with_card(&self, cx: Context, value: u32) -> u32 {
        self.winners_after(cx, Transfer { from: None, to: self.mover(), cells: 1, points: value })
    }

    fn winners_after(&self, cx: Context, transfer: Transfer) -> u32 {
        let holdings = |seat| (self.cells_after(transfer, seat), self.points_after(transfer, seat));
        let leaders = cx.shared.leaders(self.seats(), holdings);
        let wins = leaders.clone().any(|side| side == cx.side(self.mover()));
        if wins { leaders.count() as u32 } else { 0 }
    }

    #[inline(always)]
    fn threat_after(&self, cx: Context, effect: Effect, transfer: Transfer) -> u32 {
        let (mover, land) = (self.mover(), &self.land);
        let bordering = |seat| land.bordering(seat, |_| true);
        let cell = match effect {
            Effect::Cell { cell, .. } => cell,
            Effect::Conquest { loser } => {
                let seats = bordering(mover).chain(bordering(loser));
                return self.threat(cx, seats.filter(|&seat| seat != loser));
            }
            Effect::Nothing => return self.threat(cx, bordering(mover)),
        };
        // An old border stays if it does not depend on this cell, and the cell makes new ones.
        let kept = bordering(mover).filter(|&other| match transfer.from {
            Some(owner) if owner == mover => land.facing(mover, other).any(|own| own != cell),
            Some(owner) if owner == other => land.facing(other, mover).any(|theirs| theirs != cell),
            _ => true,
        });
        let new = land.around(cx, cell).filter_map(|other| match transfer.to == mover {
            true => Some(other),
            false => (other == mover).then_some(transfer.to),
        });
        let rivals = kept.chain(new).filter(|&seat| cx.are_rivals(seat, mover));
        let rank = |seat| cx.ranks.of(self.points_after(transfer, seat));
        rivals.fold(0, |threat, seat| cx.safe_rank(rank(seat)).max(threat))
    }
}

/// An empire's points, and the values that it may turn up with the number of cards of each.
struct UnseenCards<'a, I> {
    cx: Context<'a>,
    points: u32,
    values: I,
    cards: u32,
}

impl<'a, I: Iterator<Item = (u32, u32)> + Clone> UnseenCards<'a, I> {
    fn new(cx: Context<'a>, points: u32, values: I) -> Self {
        Self { cx, points, cards: values.clone().map(|(_, cards)| cards).sum(), values }
    }

    /// The number of cards after which the empire's rank is at least `threat`, and so safe.
    fn safe_from(&self, threat: u32) -> u32 {
        let is_safe = |value| self.cx.ranks.of(self.points + value) >= threat;
        self.values.clone().map(|(value, cards)| u32::from(is_safe(value)) * cards).sum()
    }

    /// The mean share over the cards, as `2 / share`: rounded to an odd number unless it is an even
    /// one, and 0 for no share. `winners(value)` is the number of sides that share the win, or 0.
    fn inverse_mean_share(&self, winners: impl Fn(u32) -> u32) -> u32 {
        let outcomes = self.values.clone().map(|(value, cards)| (winners(value), u64::from(cards)));
        // A card changes no rival's score, so every tie is among the same number of sides.
        let tied = outcomes.clone().fold(1, |most, (winners, _)| most.max(winners));
        let parts = |(winners, cards)| cards * u64::from(tied.checked_div(winners).unwrap_or(0));
        let (won, all) = (outcomes.map(parts).sum(), u64::from(self.cards) * u64::from(tied));
        let inverse = all.checked_div(won).map_or(0, |whole| 2 * whole + u64::from(all % won > 0));
        inverse.min(u32::MAX.into()) as u32
    }

    /// Whether the strength of `points` beats the mean strength after a card, exactly.
    fn compare(&self, points: u32) -> Ordering {
        let strength = |points: u32| {
            self.cx.rules.strength_of(points.into()).unwrap_or_else(|| Strength::from(0))
        };
        let own = strength(points);
        let terms =
            self.values.clone().map(|(value, cards)| (strength(self.points + value), cards));
        let sum: f64 = terms.clone().map(|(term, cards)| term.to_f64() * f64::from(cards)).sum();
        let approximate = own.to_f64() * f64::from(self.cards);
        // Rounding errors are far below this margin, so only a near tie needs exact arithmetic.
        let ordering = if (approximate - sum).abs() > 1e-9 * sum {
            approximate.total_cmp(&sum)
        } else {
            compare_exactly(own, self.cards, terms)
        };
        if self.cx.rules.contest == Contest::Weakness { ordering.reverse() } else { ordering }
    }
}

/// Compares `own * times` with the sum of `term * times` over `terms`.
fn compare_exactly(
    own: Strength,
    times: u32,
    terms: impl Iterator<Item = (Strength, u32)>,
) -> Ordering {
    let (mut numerator, mut denominator) = (BigUint::ZERO, BigUint::from(1u8));
    for (term, times) in terms {
        numerator = numerator * term.denominator() + &denominator * term.numerator() * times;
        denominator *= term.denominator();
    }
    (denominator * own.numerator() * times).cmp(&(numerator * own.denominator()))
}
