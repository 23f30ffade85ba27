//! The features of a position: those of the game, of each seat, and of each pair of seats.

use std::hint::select_unpredictable;

use super::{
    Encoder, FrontierGroup, Geometry, LEVELS, PEAK_WINDOW, PROSPECTS, PositionRows, Summary,
    compare, mask,
};
use crate::agents::local_game::{Deck, SEATS};
use crate::game::State;
use crate::rules::{Cards, Conquest, Contest, Passing, Sequence, Winner};

/// The rows for the stage of the game. One is always selected, so they also serve as biases.
pub(crate) const STAGE_ROWS: usize = 3 * 8;
const GAME_ROWS: usize = STAGE_ROWS + 2 * 3 * SEATS + 3 + 5 + 9;
/// The rows for the game and for single seats. Those for the six pairs of seats follow.
pub(crate) const ROWS_BEFORE_PAIRS: usize = GAME_ROWS + SEATS * SEAT_ROWS;
pub(crate) const POSITION_ROWS: usize = ROWS_BEFORE_PAIRS + 6 * PAIR_ROWS;

// The first category of each relation. Seats are *near* if their frontiers share a cell.
const BORDERING: usize = 0;
const NEAR: usize = BORDERING + 12 * 6;
const DISTANT: usize = NEAR + 12 * 6;
const PARTNERS: usize = DISTANT + 2 * 6;
const BORDERING_FACE_DOWN: usize = PARTNERS + 2 * 6;
const NEAR_FACE_DOWN: usize = BORDERING_FACE_DOWN + 3 * 16;
const RELATIONS: usize = NEAR_FACE_DOWN + 16;

const PAIR_ROWS: usize = RELATIONS + 2 * 12;

const FACE_UP_ROWS: usize = LEVELS + PROSPECTS + 16 + LEVELS + LEVELS + 1;
const FACE_DOWN_ROWS: usize = LEVELS + 8;
const SEAT_ROWS: usize = LEVELS + PROSPECTS + PEAK_WINDOW + 11 + FACE_UP_ROWS + FACE_DOWN_ROWS + 16;

/// A lead in cells of 0 to 9 or more, in five steps.
const LEAD_STEPS: [i32; 10] = [0, 1, 2, 3, 3, 4, 4, 4, 4, 5];

/// A seat's rank now and after its next moves. Other seats are known by their place in the order.
#[derive(Clone, Copy, Default)]
struct SeatOutlook {
    seat: usize,
    points: u32,
    rank: u32,
    /// The rank after its best annexation, or the mean one if the cards lie face down.
    best: u32,
    /// The rank after that annexation and then the best card of another value on its present
    /// frontier. It is 0 if the cards lie face down.
    second: u32,
    /// For each seat, 1 + the best rank after annexing a cell next to it. 0 if there is none.
    /// If the cards lie face down, it is just 1 or 0.
    contact: [u32; SEATS],
    /// The mask of the seats that it borders.
    bordering: u8,
}

impl Encoder<'_> {
    /// Writes the rows of a position whose local game is not over.
    #[inline(always)]
    pub(crate) fn position_rows<T: Geometry>(
        &self,
        state: &State<T>,
        deck: &Deck,
        rows: &mut PositionRows,
    ) -> Summary {
        let (seats, count) = self.local.turn_order(self.cx, state);
        self.game(state, &seats[..count], rows);
        let mut outlooks = [SeatOutlook::default(); SEATS];
        for (place, outlook) in outlooks.iter_mut().enumerate().take(count) {
            debug_assert_eq!(rows.next, GAME_ROWS + place * SEAT_ROWS);
            *outlook = self.seat(state, deck, (&seats, count), place, rows);
        }
        rows.next = ROWS_BEFORE_PAIRS;
        for later in 1..count.min(SEATS) {
            for first in 0..later {
                self.pair(state, deck, &outlooks, (first, later), rows);
            }
        }
        debug_assert_eq!(rows.next, ROWS_BEFORE_PAIRS + count * (count - 1) / 2 * PAIR_ROWS);
        Summary {
            seats: seats.map(|seat| seat as u16),
            count: count as u8,
            best: outlooks.map(|outlook| outlook.best),
            bordering: outlooks[0].bordering,
            near: mask(|place| outlooks[0].contact[place] > 0),
        }
    }

    /// The stage of the game, and the rules where they are not the default ones.
    #[inline(always)]
    fn game<T: Geometry>(&self, state: &State<T>, seats: &[usize], rows: &mut PositionRows) {
        let (cx, rules, progress) = (self.cx, &self.cx.rules, &state.progress);
        let held: u32 = seats.iter().map(|&seat| state.empire(seat).cells).sum();
        let crowding = f32::from(progress.seats_in.max(4)) / 4.0;
        let eighths = (held as f32 * crowding * 8.0 / cx.board.cells().len() as f32) as usize;
        rows.put((seats.len() - 2) * 8 + eighths.min(7), STAGE_ROWS);

        let sequence = (rules.sequence != Sequence::Cycle).then(|| {
            let in_this_round = |&&seat: &&usize| state.next_turn_of(cx, seat) < state.seats();
            let kind = usize::from(rules.sequence == Sequence::Rotate) * 3 + seats.len() - 2;
            kind * SEATS + seats[1..].iter().filter(in_this_round).count()
        });
        rows.put_some(sequence, 2 * 3 * SEATS);
        rows.put_some(usize::from(progress.passes.min(3)).checked_sub(1), 3);
        let rounds_left = cx.last_round - progress.rounds;
        rows.put_some((rounds_left < 32).then(|| rounds_left.ilog2() as usize), 5);
        for differs in [
            rules.cards == Cards::Hidden,
            rules.conquest == Conquest::Border,
            rules.contest == Contest::Weakness,
            rules.pass == Passing::Free,
            !rules.treaties,
            rules.equal_attacks,
            rules.neighbours == 8,
            rules.winner == Winner::Points,
            rules.winner == Winner::Strength,
        ] {
            rows.put_some(differs.then_some(0), 1);
        }
    }

    /// The features of one seat: its strength, and what it can become by annexing.
    #[inline(always)]
    fn seat<T: Geometry>(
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
        for FrontierGroup { value, touched, cells } in land.frontier_groups(cx, own.seat, seats) {
            let rank = after(value).rank;
            let key = u64::from(rank + 1) << 32 | u64::from(!value);
            best = key.max(best);
            quiet = select_unpredictable(touched & apart == 0, key, 0).max(quiet);
            for (other, contact) in own.contact.iter_mut().enumerate() {
                *contact = ((rank + 1) * u32::from(touched >> other & 1)).max(*contact);
            }
            frontier += cells;
            stronger += usize::from(rank > own.rank) * cells;
        }
        let (gain, first) = (gain_of(best), after(gain_of(best)));
        let (mut second, mut nearly_best) = (0, 0);
        for FrontierGroup { value, cells, .. } in land.frontier_groups(cx, own.seat, seats) {
            let key = u64::from(after(gain + value).rank + 1) << 32 | u64::from(!value);
            second = select_unpredictable(value != gain, key, 0).max(second);
            nearly_best += usize::from(after(value).level + 2 >= first.level) * cells;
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
        for group in state.land.frontier_groups(self.cx, own.seat, seats) {
            (frontier, near) = (frontier + group.cells, near | group.touched);
            quiet += usize::from(group.touched & apart == 0) * group.cells;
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

    /// The features of two seats, of which the one at place `first` moves before the one at `later`.
    ///
    /// Once two rivals border, each must keep up with the other's strength on every turn or be
    /// conquered. The categories are the outcomes of the first steps of that race.
    #[inline(always)]
    fn pair<T: Geometry>(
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
