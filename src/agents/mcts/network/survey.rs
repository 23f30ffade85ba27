//! How each empire stands: what it can become in one move, and whom it can reach.
//!
//! Strengths enter only as ranks, so one network serves every measure and both contests. No
//! face-down card is looked at.

use crate::agents::mcts::table::{SIDES, Table};
use crate::game::{Context, State, Territory};

/// The distinct values on a frontier that are looked at. A deck has 14.
const VALUES: usize = 20;

/// One seat of the table. Sets of seats are bits, by place at the table.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    pub(super) cells: u32,
    pub(super) points: u32,
    pub(super) rank: u32,
    /// The seats that move before it does.
    pub(super) wait: u32,
    pub(super) frontier: u32,
    /// The best rank after an annexation, or the mean one if cards lie face down. With nothing to
    /// annex it is the present rank.
    pub(super) best: u32,
    /// The points that give the best rank.
    pub(super) best_points: u32,
    pub(super) rivals: u8,
    pub(super) borders: u8,
    /// The seats that it can border after an annexation.
    pub(super) nears: u8,
    /// By place, the best rank with which it can do so.
    pub(super) strikes: [u32; SIDES],
    values: [u16; VALUES],
    distinct: usize,
}

pub(super) struct Survey<'a, T: Territory> {
    pub(super) cx: Context<'a>,
    pub(super) state: &'a State<T>,
    pub(super) table: &'a Table,
    pub(super) seats: [Standing; SIDES],
    pub(super) mover: usize,
    pub(super) still_in: u8,
    /// The cells of all seats at the table.
    pub(super) cells: u32,
}

impl<'a, T: Territory> Survey<'a, T> {
    pub(super) fn new(cx: Context<'a>, state: &'a State<T>, table: &'a Table) -> Self {
        let mover = table.seat_set([state.mover()].into_iter()).trailing_zeros() as usize;
        let seats = [Standing::default(); SIDES];
        let mut survey = Self { cx, state, table, seats, mover, still_in: 0, cells: 0 };
        let mut wait = 0;
        for place in (mover..table.seats().len()).chain(0..mover) {
            if state.empire(table.seats()[place]).cells > 0 {
                survey.look_at(place, wait);
                wait += 1;
            }
        }
        survey
    }

    fn look_at(&mut self, place: usize, wait: u32) {
        let (cx, land, table) = (self.cx, &self.state.land, self.table);
        let (seat, own) = (table.seats()[place], &mut self.seats[place]);
        let empire = self.state.empire(seat);
        (own.cells, own.points, own.rank, own.wait) =
            (empire.cells, empire.points, empire.rank, wait);
        own.rivals = !table.seat_set([seat].into_iter().chain(cx.partner(seat)));
        own.borders = table.seat_set(land.bordering(seat, |_| true));
        let mean = table.is_hidden().then(|| mean_rank(cx, self.state, own.points));
        let (mut seen, mut best) = (0u64, 0);
        for cell in land.frontier(cx, seat) {
            let value = if mean.is_some() { 0 } else { land.value(cell) };
            let rank = mean.unwrap_or_else(|| cx.ranks.of(own.points + value));
            best = best.max(u64::from(rank) << 32 | u64::from(value));
            if own.distinct < VALUES {
                own.values[own.distinct] = value as u16;
                own.distinct += usize::from(seen >> (value % 64) & 1 == 0);
                seen |= 1 << (value % 64);
            }
            let touched = table.seat_set(land.around(cx, cell)) & own.rivals & !own.borders;
            own.nears |= touched;
            for other in members(touched) {
                own.strikes[other] = own.strikes[other].max(rank);
            }
            own.frontier += 1;
        }
        own.best = if own.frontier > 0 { (best >> 32) as u32 } else { own.rank };
        own.best_points = own.points + best as u32;
        self.still_in |= 1 << place;
        self.cells += own.cells;
    }

    /// A rank from 0 to 1.
    pub(super) fn level(&self, rank: u32) -> f32 {
        rank as f32 * self.table.rank_scale()
    }

    /// The rank of some points, or of the most that there can be.
    pub(super) fn rank_of(&self, points: u32) -> u32 {
        let ranks = self.cx.ranks.all();
        ranks[(points as usize).min(ranks.len() - 1)]
    }

    /// The best rank that a seat could annex its way to if it had `points`, the card that took it
    /// there being gone.
    pub(super) fn best_from(&self, own: &Standing, points: u32) -> u32 {
        if self.table.is_hidden() {
            return if points == own.points {
                own.best
            } else {
                mean_rank(self.cx, self.state, points)
            };
        }
        let values = own.values[..own.distinct].iter().map(|&value| u32::from(value));
        let others = values.filter(|&value| own.points + value != points);
        others.map(|value| self.rank_of(points + value)).max().unwrap_or(self.rank_of(points))
    }

    /// The chance that a face-down card gives a seat at least this rank.
    pub(super) fn chance_of(&self, own: &Standing, rank: u32) -> f32 {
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

/// The places in a set.
pub(super) fn members(set: u8) -> impl Iterator<Item = usize> + Clone {
    crate::grid::Bits::of(set.into())
}
