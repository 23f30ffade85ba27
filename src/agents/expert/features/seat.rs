//! The features of one seat: its strength, and what it can become by annexing.

use std::hint::select_unpredictable;

use super::encoder::{Encoder, PositionRows, mask};
use super::geometry::Geometry;
use crate::agents::expert::deck::Deck;
use crate::agents::expert::local_game::SEATS;
use crate::agents::expert::totals::{LEVELS, PEAK_WINDOW, PROSPECTS};
use crate::game::State;

const FACE_UP_ROWS: usize = LEVELS + PROSPECTS + 16 + LEVELS + LEVELS + 1;
const FACE_DOWN_ROWS: usize = LEVELS + 8;
pub(super) const SEAT_ROWS: usize =
    LEVELS + PROSPECTS + PEAK_WINDOW + 11 + FACE_UP_ROWS + FACE_DOWN_ROWS + 16;

/// A lead in cells of 0 to 9 or more, in five steps.
const LEAD_STEPS: [i32; 10] = [0, 1, 2, 3, 3, 4, 4, 4, 4, 5];

/// A seat's rank now and after its next moves. Other seats are known by their place in the order.
#[derive(Clone, Copy, Default)]
pub(super) struct SeatOutlook {
    pub(super) seat: usize,
    pub(super) points: u32,
    pub(super) rank: u32,
    /// The rank after its best annexation, or the mean one if the cards lie face down.
    pub(super) best: u32,
    /// The rank after that annexation and then the best card of another value on its present
    /// frontier. It is 0 if the cards lie face down.
    pub(super) second: u32,
    /// For each seat, 1 + the best rank after annexing a cell next to it. 0 if there is none.
    /// If the cards lie face down, it is just 1 or 0.
    pub(super) contact: [u32; SEATS],
    /// The mask of the seats that it borders.
    pub(super) bordering: u8,
}

impl Encoder<'_> {
    #[inline(always)]
    pub(super) fn seat<T: Geometry>(
        &self,
        state: &State<T>,
        deck: &Deck,
        (seats, count): (&[usize; SEATS], usize),
        place: usize,
        rows: &mut PositionRows,
    ) -> SeatOutlook {
        let (cx, seat) = (self.cx, seats[place]);
        let points = state.empire(seat).points;
        let now = self.totals.of(points);
        rows.put(now.level, LEVELS);
        rows.put(now.prospect, PROSPECTS);
        rows.put(now.to_peak, PEAK_WINDOW);

        let rivals = mask(|other| (other < count) & cx.are_rivals(seat, seats[other]));
        let cells = |place: usize| state.side_cells(cx, cx.side(seats[place])) as i32;
        let most = (0..SEATS).map(|other| cells(other) * i32::from(rivals >> other & 1)).max();
        let lead = cells(place) - most.unwrap_or(0);
        rows.put(
            (5 + lead.signum() * LEAD_STEPS[lead.unsigned_abs().min(9) as usize]) as usize,
            11,
        );

        let bordering = mask(|other| state.land.facing(seat, seats[other]).next().is_some());
        let mut own = SeatOutlook { seat, points, rank: now.rank, bordering, ..Default::default() };
        let frontier = if self.is_hidden() {
            rows.next += FACE_UP_ROWS;
            self.face_down_outlook(state, deck, seats, rivals & !bordering, &mut own, rows)
        } else {
            let frontier = self.face_up_outlook(state, seats, rivals & !bordering, &mut own, rows);
            rows.next += FACE_DOWN_ROWS;
            frontier
        };
        rows.put(frontier.min(15), 16);
        own
    }

    /// Returns the size of the frontier. `apart` is the mask of the rivals that it does not border
    /// yet, and an annexation is *quiet* if it touches none of them.
    #[inline(always)]
    fn face_up_outlook<T: Geometry>(
        &self,
        state: &State<T>,
        seats: &[usize; SEATS],
        apart: u8,
        own: &mut SeatOutlook,
        rows: &mut PositionRows,
    ) -> usize {
        let (cx, land, points) = (self.cx, &state.land, own.points);
        let after = |gain: u32| self.totals.of(points + gain);
        // Keys order annexations by rank, and then the lower card first. 0 stands for none.
        let gain_of = |key: u64| select_unpredictable(key == 0, 0, !(key as u32));
        let (mut best, mut quiet, mut frontier, mut stronger) = (0, 0, 0, 0);
        for cell in land.frontier(cx, own.seat) {
            let rank = after(land.value(cell)).rank;
            let key = u64::from(rank + 1) << 32 | u64::from(!land.value(cell));
            let touched = mask(|other| land.touches(cx, cell, seats[other]));
            best = key.max(best);
            quiet = select_unpredictable(touched & apart == 0, key, 0).max(quiet);
            for (other, contact) in own.contact.iter_mut().enumerate() {
                *contact = ((rank + 1) * u32::from(touched >> other & 1)).max(*contact);
            }
            frontier += 1;
            stronger += usize::from(rank > own.rank);
        }
        let (gain, first) = (gain_of(best), after(gain_of(best)));
        let (mut second, mut nearly_best) = (0, 0);
        for value in land.frontier(cx, own.seat).map(|cell| land.value(cell)) {
            let key = u64::from(after(gain + value).rank + 1) << 32 | u64::from(!value);
            second = select_unpredictable(value != gain, key, 0).max(second);
            nearly_best += usize::from(after(value).level + 2 >= first.level);
        }
        let second = after(gain + gain_of(second));
        (own.best, own.second) = (first.rank, second.rank);
        rows.put(first.level, LEVELS);
        rows.put(first.prospect, PROSPECTS);
        rows.put(stronger.min(3) * 4 + nearly_best.min(3), 16);
        rows.put(second.level, LEVELS);
        let quiet_level =
            select_unpredictable(quiet == 0, LEVELS as u8, after(gain_of(quiet)).level);
        rows.put(quiet_level, LEVELS + 1);
        frontier
    }

    /// As [`Encoder::face_up_outlook`], where every annexation draws from the same deck.
    #[inline(always)]
    fn face_down_outlook<T: Geometry>(
        &self,
        state: &State<T>,
        deck: &Deck,
        seats: &[usize; SEATS],
        apart: u8,
        own: &mut SeatOutlook,
        rows: &mut PositionRows,
    ) -> usize {
        let (mut frontier, mut quiet, mut near) = (0, 0, 0);
        for cell in state.land.frontier(self.cx, own.seat) {
            let touched = mask(|other| state.land.touches(self.cx, cell, seats[other]));
            (frontier, near) = (frontier + 1, near | touched);
            quiet += usize::from(touched & apart == 0);
        }
        own.contact = std::array::from_fn(|other| (near >> other & 1).into());
        let (mut percentile, points) = (self.totals.of(own.points).percentile.into(), own.points);
        own.best = own.rank;
        if frontier > 0 {
            percentile = deck.mean(|value| self.totals.of(points + value).percentile.into());
            own.best = deck.mean(|value| 2 * self.totals.of(points + value).rank).div_ceil(2);
        }
        rows.put(percentile as usize * LEVELS / 256, LEVELS);
        rows.put(quiet.min(7), 8);
        frontier
    }
}
