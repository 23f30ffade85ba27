//! The networks' inputs for a seat and for a move. Changing any of it calls for retraining.

use super::summary::{PositionSummary, SeatSummary, slots_in};
use crate::game::{Context, Step, Territory};
use crate::rules::Conquest;

pub(super) const SEAT_FEATURES: usize = 42;
pub(super) const MOVE_FEATURES: usize = 24;

/// Counts of the rivals that one empire threatens, by the kind of threat.
#[derive(Default)]
struct Threats {
    /// It is the stronger neighbour, and moves first.
    attacks_first: f32,
    /// It is the stronger neighbour and moves second, but no annexation saves the rival.
    inescapable: f32,
    /// It is the stronger neighbour and moves second, and the rival can catch up.
    escapable: f32,
    /// It is a neighbour, and has the better annexation.
    outgrows: f32,
    /// It can reach the rival with a rank that none of the rival's annexations matches.
    reaches_above_best: f32,
    /// The same, and it moves first.
    reaches_first: f32,
    /// It can reach the rival with a rank above the rival's current one.
    reaches_above_current: f32,
}

impl Threats {
    /// Counts the threats of `own` to `other` in `slot`. Returns whether conquest is likely.
    fn add(&mut self, cx: Context, own: &SeatSummary, other: &SeatSummary, slot: usize) -> bool {
        let is_first = own.turns_to_wait < other.turns_to_wait;
        if own.borders >> slot & 1 == 1 {
            let is_stronger = cx.may_attack(own.rank, other.rank);
            let is_above_best = cx.may_attack(own.rank, other.best_rank);
            self.attacks_first += f32::from(is_stronger & is_first);
            self.inescapable += f32::from(is_stronger & !is_first & is_above_best);
            self.escapable += f32::from(is_stronger & !is_first & !is_above_best);
            self.outgrows += f32::from(own.best_rank > other.best_rank);
            is_stronger & (is_first | is_above_best)
        } else {
            let is_above_best = own.contact_rank[slot] > other.best_rank;
            self.reaches_above_best += f32::from(is_above_best);
            self.reaches_first += f32::from(is_above_best & is_first);
            self.reaches_above_current += f32::from(own.contact_rank[slot] > other.rank);
            is_above_best & is_first
        }
    }
}

impl<T: Territory> PositionSummary<'_, T> {
    pub(super) fn seat_features(&self, slot: usize) -> [f32; SEAT_FEATURES] {
        let (cx, own, progress) = (self.cx, &self.seats[slot], &self.state.progress);
        let (mut posed, mut faced) = (Threats::default(), Threats::default());
        let (mut cells_to_win, mut conquest_rank, mut threat, mut rivals_best) = (0, 0, 0, 0);
        for other in slots_in((own.borders | own.reachable) & own.rivals) {
            let theirs = &self.seats[other];
            if posed.add(cx, own, theirs, other) {
                cells_to_win += theirs.cells;
                conquest_rank = conquest_rank.max(self.rank_of(own.points + theirs.points));
            }
            faced.add(cx, theirs, own, slot);
            let is_neighbour = own.borders >> other & 1 == 1;
            threat = threat.max(cx.safe_rank(if is_neighbour {
                theirs.rank
            } else {
                theirs.contact_rank[slot]
            }));
            rivals_best = rivals_best.max(theirs.best_rank);
        }
        let side_cells = |slot: usize| self.state.side_cells(cx, cx.side(self.scope.seats()[slot]));
        let largest = slots_in(self.still_in & own.rivals).map(side_cells).max().unwrap_or(0);
        let lead = side_cells(slot) as f32 - largest as f32;
        let (per_cell, seats) = (1.0 / self.cells as f32, self.still_in.count_ones());
        let rank_after = |more: u32| self.scaled(self.rank_of(own.points + more));
        let is_hidden = self.scope.is_hidden();
        [
            1.0,
            self.scaled(own.rank),
            self.scaled(own.best_rank),
            self.scaled(self.best_rank_from(own, own.best_points)),
            rank_after(10),
            0.5 * (rank_after(20) + rank_after(30)),
            self.scaled(threat),
            self.scaled(rivals_best),
            if is_hidden {
                self.chance_of_rank(own, threat)
            } else {
                f32::from(own.best_rank >= threat)
            },
            own.cells as f32 * per_cell,
            lead * per_cell,
            (lead / 3.0).clamp(-1.0, 1.0),
            own.frontier_size.min(16) as f32 / 16.0,
            f32::from(own.frontier_size == 0),
            f32::from(own.turns_to_wait == 0),
            own.turns_to_wait as f32 / seats as f32,
            (own.borders & own.rivals).count_ones() as f32 * 0.5,
            own.reachable.count_ones() as f32 * 0.5,
            f32::from(own.borders & !own.rivals != 0),
            posed.attacks_first,
            posed.inescapable,
            posed.escapable,
            posed.outgrows,
            posed.reaches_above_best,
            posed.reaches_first,
            posed.reaches_above_current,
            faced.attacks_first,
            faced.inescapable,
            faced.escapable,
            faced.outgrows,
            faced.reaches_above_best,
            faced.reaches_first,
            faced.reaches_above_current,
            cells_to_win as f32 * per_cell,
            self.scaled(conquest_rank),
            f32::from(seats == 2),
            f32::from(seats == 3),
            self.scope.claimed_fraction(self.cells),
            1.0 / (cx.last_round - progress.rounds).min(1000) as f32,
            f32::from(is_hidden),
            f32::from(cx.rules.conquest == Conquest::Border),
            f32::from(cx.partner(0).is_some()),
        ]
    }

    pub(super) fn move_features(&self, step: Step) -> [f32; MOVE_FEATURES] {
        let (cx, land, own) = (self.cx, &self.state.land, &self.seats[self.mover]);
        let after = self.state.preview(cx, step);
        let is_face_down = self.scope.is_hidden() && matches!(step, Step::Annex(_));
        let (points, rank, safety) = match is_face_down {
            true => (own.points, own.best_rank, self.chance_of_rank(own, after.threat)),
            false => {
                let rank = cx.ranks.of(after.points);
                (after.points, rank, f32::from(rank >= after.threat))
            }
        };
        let (mut touched, mut free_neighbours, mut taker_rank) = (own.borders, 0, 0);
        match (self.state.loser(step), step) {
            (Some(loser), _) => {
                let lost = self.scope.seat_mask([loser].into_iter());
                touched = slots_in(lost)
                    .fold(touched, |set, loser| set | self.seats[loser].borders)
                    & !lost;
            }
            (_, Step::Annex(cell) | Step::AttackCell(cell)) => {
                touched |= self.scope.seat_mask(land.around(cx, cell as usize));
                let near = cx.board.near(cell as usize).iter();
                free_neighbours = near.filter(|&&near| land.owner(near as usize).is_none()).count();
            }
            (_, Step::Give(taker, cell)) => {
                let points = self.state.empire(taker.into()).points;
                taker_rank = cx.ranks.of(points + land.value(cell as usize));
            }
            _ => {}
        }
        let (touched, next) = (touched & own.rivals, self.best_rank_from(own, points));
        let any = |set: u8, test: &dyn Fn(&SeatSummary) -> bool| {
            f32::from(slots_in(set).any(|other| test(&self.seats[other])))
        };
        let (ends, own_side) = (self.state.would_end(cx, step), cx.side(self.state.mover()));
        let gain = after.cells as f32 - self.state.side_cells(cx, own_side) as f32;
        [
            1.0,
            f32::from(matches!(step, Step::Attack(_) | Step::AttackCell(_))),
            f32::from(matches!(step, Step::Give(..))),
            f32::from(step == Step::Pass),
            f32::from(ends) * if after.winners > 0 { 1.0 } else { -1.0 },
            gain / self.cells as f32,
            safety,
            self.scaled(rank),
            self.scaled(rank) - self.scaled(own.best_rank),
            self.scaled(next),
            self.scaled(self.rank_of(points + 10)),
            self.scaled(taker_rank),
            free_neighbours as f32 / 3.0,
            f32::from(touched != 0),
            f32::from(touched & !own.borders != 0),
            any(touched, &|other| cx.may_attack(rank, other.rank)),
            any(touched, &|other| cx.may_attack(rank, other.best_rank)),
            any(touched, &|other| cx.may_attack(other.best_rank, rank)),
            any(touched, &|other| other.best_rank > next),
            any(own.reachable & !touched, &|other| other.contact_rank[self.mover] > next),
            any(own.reachable & !touched, &|other| next > other.best_rank),
            f32::from(self.still_in.count_ones() == 2),
            f32::from(is_face_down),
            f32::from(cx.rules.conquest == Conquest::Border),
        ]
    }
}
