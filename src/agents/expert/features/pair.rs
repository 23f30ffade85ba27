//! The features of two seats: how near they are, and who would win a race of annexations.
//!
//! Once two rivals border, each must keep up with the other's strength on every turn or be
//! conquered. The categories are the outcomes of the first steps of that race.

use super::encoder::{Encoder, PositionRows, compare};
use super::geometry::Geometry;
use super::seat::SeatOutlook;
use crate::agents::expert::deck::Deck;
use crate::agents::expert::local_game::SEATS;
use crate::game::State;

// The first category of each relation. Seats are *near* if their frontiers share a cell.
const BORDERING: usize = 0;
const NEAR: usize = BORDERING + 12 * 6;
const DISTANT: usize = NEAR + 12 * 6;
const PARTNERS: usize = DISTANT + 2 * 6;
const BORDERING_FACE_DOWN: usize = PARTNERS + 2 * 6;
const NEAR_FACE_DOWN: usize = BORDERING_FACE_DOWN + 3 * 16;
const RELATIONS: usize = NEAR_FACE_DOWN + 16;

pub(super) const PAIR_ROWS: usize = RELATIONS + 2 * 12;

impl Encoder<'_> {
    /// The seat at place `first` moves before the one at `later`.
    #[inline(always)]
    pub(super) fn pair<T: Geometry>(
        &self,
        state: &State<T>,
        deck: &Deck,
        outlooks: &[SeatOutlook; SEATS],
        (first, later): (usize, usize),
        rows: &mut PositionRows,
    ) {
        let (cx, a, b) = (self.cx, &outlooks[first], &outlooks[later]);
        let withstands = |rank: u32, attacker: u32| usize::from(!cx.may_attack(attacker, rank));
        let (borders, is_near) = (usize::from(a.bordering >> later & 1), a.contact[later] > 0);
        let race = compare(b.best, a.best) * 2 + usize::from(b.second > a.second);

        let are_rivals = cx.are_rivals(a.seat, b.seat);
        let can_fight = are_rivals && (borders == 1 || is_near);
        let relation = if !are_rivals {
            PARTNERS + borders * 6 + race
        } else if !can_fight {
            DISTANT + usize::from(state.land.frontiers_touch(cx, a.seat, b.seat)) * 6 + race
        } else if self.is_hidden() {
            // The chance, in quarters, that a seat's next card withstands a rank.
            let chance = |own: &SeatOutlook, attacker: u32| {
                let rank_after = |value| self.totals.of(own.points + value).rank;
                deck.mean(|value| 255 * withstands(rank_after(value), attacker) as u32) as usize
                    / 64
            };
            let odds = chance(a, b.rank) * 4 + chance(b, a.rank.max(a.best));
            match borders {
                1 => BORDERING_FACE_DOWN + compare(a.rank, b.rank) * 16 + odds,
                _ => NEAR_FACE_DOWN + odds,
            }
        } else if borders == 1 {
            let keeps_up = withstands(a.best, b.rank) * 2 + withstands(a.second, b.best);
            BORDERING + (compare(a.rank, b.rank) * 4 + keeps_up) * 6 + race
        } else {
            // What each gets by making contact: 0 if it would be conquered at once.
            let (own, theirs) = (a.contact[later] - 1, b.contact[first] - 1);
            let own = withstands(own, b.rank) * (1 + compare(own, b.best));
            let theirs = withstands(theirs, a.best) * (1 + usize::from(theirs > a.second));
            NEAR + (own * 3 + theirs) * 6 + race
        };
        rows.put(relation, RELATIONS);

        // The strength of whichever conquers the other.
        let merged = usize::from(self.totals.of(a.points + b.points).percentile) * 12 / 256;
        rows.put_some(can_fight.then_some(borders * 12 + merged), 2 * 12);
    }
}
