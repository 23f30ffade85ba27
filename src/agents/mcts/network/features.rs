//! What the networks see of a seat and of a move. Changing any of it calls for retraining.

use super::survey::{Standing, Survey, members};
use crate::game::{Step, Territory};
use crate::rules::Conquest;

pub(super) const OF_SEAT: usize = 42;
pub(super) const OF_MOVE: usize = 24;

/// How two rivals stand to each other, from the side of the first.
#[derive(Default)]
struct Pressure {
    /// It is the stronger of two neighbours, and moves first.
    takes: f32,
    /// It is the stronger, and no annexation will save the other.
    corners: f32,
    /// It is the stronger, but the other can catch up.
    presses: f32,
    /// Of two neighbours, it has the better annexation.
    outgrows: f32,
    /// It can come next to the other with a rank that no annexation matches.
    strikes: f32,
    /// The same, and it moves first.
    strikes_first: f32,
    /// It can come next to the other with a rank above the other's present one.
    menaces: f32,
}

impl Pressure {
    /// Adds what `own` can do to `other`, and tells whether that is likely to be its end.
    fn add(&mut self, own: &Standing, other: &Standing, place: usize) -> bool {
        let is_first = own.wait < other.wait;
        if own.borders >> place & 1 == 1 {
            let (is_stronger, is_beyond) = (own.rank > other.rank, own.rank > other.best);
            self.takes += f32::from(is_stronger & is_first);
            self.corners += f32::from(is_stronger & !is_first & is_beyond);
            self.presses += f32::from(is_stronger & !is_first & !is_beyond);
            self.outgrows += f32::from(own.best > other.best);
            is_stronger & (is_first | is_beyond)
        } else {
            let strikes = own.strikes[place] > other.best;
            self.strikes += f32::from(strikes);
            self.strikes_first += f32::from(strikes & is_first);
            self.menaces += f32::from(own.strikes[place] > other.rank);
            strikes & is_first
        }
    }
}

impl<T: Territory> Survey<'_, T> {
    pub(super) fn of_seat(&self, place: usize) -> [f32; OF_SEAT] {
        let (cx, own, progress) = (self.cx, &self.seats[place], &self.state.progress);
        let (mut exerts, mut bears) = (Pressure::default(), Pressure::default());
        let (mut loot, mut gorged, mut threat, mut rivals_best) = (0, 0, 0, 0);
        for other in members((own.borders | own.nears) & own.rivals) {
            let theirs = &self.seats[other];
            if exerts.add(own, theirs, other) {
                loot += theirs.cells;
                gorged = gorged.max(self.rank_of(own.points + theirs.points));
            }
            bears.add(theirs, own, place);
            let is_neighbour = own.borders >> other & 1 == 1;
            threat = threat.max(if is_neighbour { theirs.rank } else { theirs.strikes[place] });
            rivals_best = rivals_best.max(theirs.best);
        }
        let side_cells =
            |place: usize| self.state.side_cells(cx, cx.side(self.table.seats()[place]));
        let largest = members(self.still_in & own.rivals).map(side_cells).max().unwrap_or(0);
        let lead = side_cells(place) as f32 - largest as f32;
        let (part, seats) = (1.0 / self.cells as f32, self.still_in.count_ones());
        let later = |more: u32| self.level(self.rank_of(own.points + more));
        let is_hidden = self.table.is_hidden();
        [
            1.0,
            self.level(own.rank),
            self.level(own.best),
            self.level(self.best_from(own, own.best_points)),
            later(10),
            0.5 * (later(20) + later(30)),
            self.level(threat),
            self.level(rivals_best),
            if is_hidden { self.chance_of(own, threat) } else { f32::from(own.best >= threat) },
            own.cells as f32 * part,
            lead * part,
            (lead / 3.0).clamp(-1.0, 1.0),
            own.frontier.min(16) as f32 / 16.0,
            f32::from(own.frontier == 0),
            f32::from(own.wait == 0),
            own.wait as f32 / seats as f32,
            (own.borders & own.rivals).count_ones() as f32 * 0.5,
            own.nears.count_ones() as f32 * 0.5,
            f32::from(own.borders & !own.rivals != 0),
            exerts.takes,
            exerts.corners,
            exerts.presses,
            exerts.outgrows,
            exerts.strikes,
            exerts.strikes_first,
            exerts.menaces,
            bears.takes,
            bears.corners,
            bears.presses,
            bears.outgrows,
            bears.strikes,
            bears.strikes_first,
            bears.menaces,
            loot as f32 * part,
            self.level(gorged),
            f32::from(seats == 2),
            f32::from(seats == 3),
            self.table.settled(self.cells),
            1.0 / (cx.last_round - progress.rounds).min(1000) as f32,
            f32::from(is_hidden),
            f32::from(cx.rules.conquest == Conquest::Border),
            f32::from(cx.partner(0).is_some()),
        ]
    }

    pub(super) fn of_move(&self, step: Step) -> [f32; OF_MOVE] {
        let (cx, land, own) = (self.cx, &self.state.land, &self.seats[self.mover]);
        let after = self.state.outlook(cx, step);
        let is_blind = self.table.is_hidden() && matches!(step, Step::Annex(_));
        let (points, rank, safety) = match is_blind {
            true => (own.points, own.best, self.chance_of(own, after.threat)),
            false => {
                let rank = cx.ranks.of(after.points);
                (after.points, rank, f32::from(rank >= after.threat))
            }
        };
        let (mut touched, mut room, mut taker_rank) = (own.borders, 0, 0);
        match (self.state.loser(step), step) {
            (Some(loser), _) => {
                let lost = self.table.seat_set([loser].into_iter());
                touched = members(lost).fold(touched, |set, loser| set | self.seats[loser].borders)
                    & !lost;
            }
            (_, Step::Annex(cell) | Step::AttackCell(cell)) => {
                touched |= self.table.seat_set(land.around(cx, cell as usize));
                let near = cx.board.near(cell as usize).iter();
                room = near.filter(|&&near| land.owner(near as usize).is_none()).count();
            }
            (_, Step::Give(taker, cell)) => {
                let points = self.state.empire(taker.into()).points;
                taker_rank = cx.ranks.of(points + land.value(cell as usize));
            }
            _ => {}
        }
        let (touched, next) = (touched & own.rivals, self.best_from(own, points));
        let any = |set: u8, test: &dyn Fn(&Standing) -> bool| {
            f32::from(members(set).any(|other| test(&self.seats[other])))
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
            self.level(rank),
            self.level(rank) - self.level(own.best),
            self.level(next),
            self.level(self.rank_of(points + 10)),
            self.level(taker_rank),
            room as f32 / 3.0,
            f32::from(touched != 0),
            f32::from(touched & !own.borders != 0),
            any(touched, &|other| rank > other.rank),
            any(touched, &|other| rank > other.best),
            any(touched, &|other| other.best > rank),
            any(touched, &|other| other.best > next),
            any(own.nears & !touched, &|other| other.strikes[self.mover] > next),
            any(own.nears & !touched, &|other| next > other.best),
            f32::from(self.still_in.count_ones() == 2),
            f32::from(is_blind),
            f32::from(cx.rules.conquest == Conquest::Border),
        ]
    }
}
