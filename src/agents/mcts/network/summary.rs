//! A summary of each empire, from which the features are computed: its strength now and after
//! one move, and the rivals that it can reach.
//!
//! Strengths enter only as ranks, so one network serves every measure and both contests. No
//! face-down card is looked at.

use crate::agents::scope::{MAX_SLOTS, SearchScope};
use crate::game::{Context, State, Territory};
use crate::rules::Sequence;

/// The most distinct card values that are kept for a frontier. A deck has 14.
const MAX_VALUES: usize = 20;

#[derive(Clone, Copy, Default)]
pub(super) struct SeatSummary {
    pub(super) cells: u32,
    pub(super) points: u32,
    /// The rank of its strength: the higher rank wins a contest.
    pub(super) rank: u32,
    /// The number of seats that move before it does.
    pub(super) turns_to_wait: u32,
    /// The number of neutral cells that it can annex.
    pub(super) frontier_size: u32,
    /// The best rank after one annexation, or the mean one if cards lie face down. With nothing to
    /// annex it is the current rank.
    pub(super) best_rank: u32,
    /// The points that give the best rank.
    pub(super) best_points: u32,
    /// Masks of seats: its rivals, its neighbours, and the rivals that one annexation would reach.
    pub(super) rivals: u8,
    pub(super) borders: u8,
    pub(super) reachable: u8,
    /// By a reachable rival's slot, the best rank after an annexation that reaches it.
    pub(super) contact_rank: [u32; MAX_SLOTS],
    frontier_values: [u16; MAX_VALUES],
    distinct_values: usize,
}

pub(super) struct PositionSummary<'a, T: Territory> {
    pub(super) cx: Context<'a>,
    pub(super) state: &'a State<T>,
    pub(super) scope: &'a SearchScope,
    pub(super) seats: [SeatSummary; MAX_SLOTS],
    pub(super) mover: usize,
    pub(super) still_in: u8,
    /// The cells of all seats in scope.
    pub(super) cells: u32,
}

impl<'a, T: Territory> PositionSummary<'a, T> {
    pub(super) fn new(cx: Context<'a>, state: &'a State<T>, scope: &'a SearchScope) -> Self {
        let mover = scope.seat_mask([state.mover()].into_iter()).trailing_zeros() as usize;
        let seats = [SeatSummary::default(); MAX_SLOTS];
        let mut summary = Self { cx, state, scope, seats, mover, still_in: 0, cells: 0 };
        let mut wait = 0;
        for slot in (mover..scope.seats().len()).chain(0..mover) {
            if state.empire(scope.seats()[slot]).cells > 0 {
                summary.add_seat(slot, wait);
                wait += 1;
            }
        }
        if cx.rules.sequence != Sequence::Cycle {
            let turn = |slot: usize| state.next_turn_of(cx, scope.seats()[slot]);
            for slot in slots_in(summary.still_in) {
                let earlier = slots_in(summary.still_in).filter(|&other| turn(other) < turn(slot));
                summary.seats[slot].turns_to_wait = earlier.count() as u32;
            }
        }
        summary
    }

    fn add_seat(&mut self, slot: usize, wait: u32) {
        let (cx, land, scope) = (self.cx, &self.state.land, self.scope);
        let (seat, own) = (scope.seats()[slot], &mut self.seats[slot]);
        let empire = self.state.empire(seat);
        (own.cells, own.points, own.rank, own.turns_to_wait) =
            (empire.cells, empire.points, empire.rank, wait);
        own.rivals = !scope.seat_mask([seat].into_iter().chain(cx.partner(seat)));
        own.borders = scope.seat_mask(land.bordering(seat, |_| true));
        let mean = scope.is_hidden().then(|| mean_rank(cx, self.state, own.points));
        // `best` packs a rank above a card's value, so that one maximum finds both.
        let (mut seen, mut best) = (0u64, 0);
        for cell in land.frontier(cx, seat) {
            let value = if mean.is_some() { 0 } else { land.value(cell) };
            let rank = mean.unwrap_or_else(|| cx.ranks.of(own.points + value));
            best = best.max(u64::from(rank) << 32 | u64::from(value));
            if own.distinct_values < MAX_VALUES {
                own.frontier_values[own.distinct_values] = value as u16;
                own.distinct_values += usize::from(seen >> (value % 64) & 1 == 0);
                seen |= 1 << (value % 64);
            }
            let touched = scope.seat_mask(land.around(cx, cell)) & own.rivals & !own.borders;
            own.reachable |= touched;
            for other in slots_in(touched) {
                own.contact_rank[other] = own.contact_rank[other].max(rank);
            }
            own.frontier_size += 1;
        }
        own.best_rank = if own.frontier_size > 0 { (best >> 32) as u32 } else { own.rank };
        own.best_points = own.points + best as u32;
        self.still_in |= 1 << slot;
        self.cells += own.cells;
    }

    /// A rank, scaled to between 0 and 1.
    pub(super) fn scaled(&self, rank: u32) -> f32 {
        rank as f32 * self.scope.rank_scale()
    }

    /// The rank of some points, which are capped at the board's total.
    pub(super) fn rank_of(&self, points: u32) -> u32 {
        let ranks = self.cx.ranks.all();
        ranks[(points as usize).min(ranks.len() - 1)]
    }

    /// The best rank after one more annexation, if a seat had `points`. The card that would bring
    /// it to `points` is left out, since it would have been taken.
    pub(super) fn best_rank_from(&self, own: &SeatSummary, points: u32) -> u32 {
        if self.scope.is_hidden() {
            return if points == own.points {
                own.best_rank
            } else {
                mean_rank(self.cx, self.state, points)
            };
        }
        let values =
            own.frontier_values[..own.distinct_values].iter().map(|&value| u32::from(value));
        let others = values.filter(|&value| own.points + value != points);
        others.map(|value| self.rank_of(points + value)).max().unwrap_or(self.rank_of(points))
    }

    /// The chance that a face-down card gives a seat at least this rank.
    pub(super) fn chance_of_rank(&self, own: &SeatSummary, rank: u32) -> f32 {
        let (mut good, mut all) = (0, 0);
        for (value, cards) in self.state.land.unseen() {
            good += u32::from(self.cx.ranks.of(own.points + value) >= rank) * cards;
            all += cards;
        }
        good as f32 / all.max(1) as f32
    }
}

fn mean_rank<T: Territory>(cx: Context, state: &State<T>, points: u32) -> u32 {
    let (mut total, mut all) = (0, 0);
    for (value, cards) in state.land.unseen() {
        total += u64::from(cx.ranks.of(points + value)) * u64::from(cards);
        all += u64::from(cards);
    }
    ((total + all / 2) / all.max(1)) as u32
}

/// The slots in a mask.
pub(super) fn slots_in(set: u8) -> impl Iterator<Item = usize> + Clone {
    crate::grid::Bits::of(set.into())
}
