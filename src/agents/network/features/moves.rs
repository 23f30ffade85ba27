//! The features of a move: the mover's strength after it, and how it then stands to each seat.

use std::hint::select_unpredictable;

use super::{Encoder, Geometry, LEVELS, PEAK_WINDOW, PROSPECTS, Rows, Summary, compare};
use crate::agents::local_game::SEATS;
use crate::game::{State, Step};

/// The rows that a move selects: five for the mover, and one for each other place.
pub(crate) type MoveRows = [u16; 5 + SEATS - 1];

const KIND_ROWS: usize = 6 * 3 * 4;
/// One row for a place without a seat, and 18 for each [`Relation`].
const OTHER_ROWS: usize = 1 + 12 * 18;
pub(crate) const MOVE_ROWS: usize =
    KIND_ROWS + LEVELS + PROSPECTS + PEAK_WINDOW + LEVELS + 1 + (SEATS - 1) * OTHER_ROWS;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Conquest,
    AnnexFaceDown,
    Annex,
    AttackCell,
    Give,
    Pass,
}

/// What another seat is to the mover after the move. Some relations have two categories: the
/// number given, and the next one if a further condition holds.
#[derive(Clone, Copy)]
enum Relation {
    Conquered = 0,
    /// It gets the cell of a treaty. 2 if it is also the mover's partner.
    Receives = 1,
    /// It is the mover's partner. 4 if the cell that is taken touches it.
    Partner = 3,
    /// The move makes a border with this rival. 6 if it also takes the rival's best cell.
    Meets = 5,
    /// They bordered before. 8 if the move takes the rival's best cell.
    Borders = 7,
    /// None of the others. 10 if their frontiers share a cell.
    Apart = 9,
    /// The cell that is taken neighbours this rival's frontier.
    Approached = 11,
}

impl Encoder<'_> {
    #[inline(always)]
    pub(crate) fn move_rows<T: Geometry>(
        &self,
        state: &State<T>,
        summary: &Summary,
        step: Step,
    ) -> MoveRows {
        let (cx, land, totals) = (self.cx, &state.land, self.totals);
        let (mover, loser) = (state.mover(), state.loser(step));
        let (own, value) = (state.empire(mover).points, |cell: u32| land.value(cell as usize));
        let (kind, points, taken) = match (loser, step) {
            (Some(loser), _) => (Kind::Conquest, own + state.empire(loser).points, None),
            (_, Step::Annex(cell)) if self.is_hidden() => (Kind::AnnexFaceDown, own, Some(cell)),
            (_, Step::Annex(cell)) => (Kind::Annex, own + value(cell), Some(cell)),
            (_, Step::AttackCell(cell)) => (Kind::AttackCell, own + value(cell), Some(cell)),
            (_, Step::Give(_, cell)) => (Kind::Give, own - value(cell), None),
            _ => (Kind::Pass, own, None),
        };
        let (after, taken) = (totals.of(points), taken.map(|cell| cell as usize));
        let rank = if kind == Kind::AnnexFaceDown { summary.best[0] } else { after.rank };
        let opened = taken.map_or(0, |cell| land.opened(cx, cell, mover).count());
        let (next_rank, next_level) =
            self.best_follow_up(state, points, taken, loser).unwrap_or((rank, LEVELS));

        let mut rows = Rows::new();
        rows.put(
            (kind as usize * 3 + compare(rank, summary.best[0])) * 4 + opened.min(3),
            KIND_ROWS,
        );
        rows.put(after.level, LEVELS);
        rows.put(after.prospect, PROSPECTS);
        rows.put(after.to_peak, PEAK_WINDOW);
        rows.put(next_level, LEVELS + 1);
        for place in 1..SEATS {
            if place >= summary.count.into() {
                rows.put(0_usize, OTHER_ROWS);
                continue;
            }
            let (seat, best) = (usize::from(summary.seats[place]), summary.best[place]);
            let (other, is_partner) = (state.empire(seat), !cx.are_rivals(mover, seat));
            let touches = taken.is_some_and(|cell| land.touches(cx, cell, seat));
            let mut other_rank = other.rank;
            let relation = if loser == Some(seat) {
                Relation::Conquered as usize
            } else if let Step::Give(receiver, cell) = step
                && usize::from(receiver) == seat
            {
                other_rank = totals.of(other.points + value(cell)).rank;
                Relation::Receives as usize + usize::from(is_partner)
            } else if is_partner {
                Relation::Partner as usize + usize::from(touches)
            } else {
                let borders = summary.bordering >> place & 1 == 1;
                let meets =
                    loser.map_or(touches, |loser| land.facing(loser, seat).next().is_some());
                let with_cell = totals.of(other.points + points.saturating_sub(own)).rank;
                let takes_best = (kind == Kind::Annex) & touches & (with_cell == best);
                let in_contact = select_unpredictable(borders, Relation::Borders, Relation::Meets);
                let approaches = taken.is_some_and(|cell| land.approaches(cx, cell, seat));
                let apart = Relation::Apart as usize + usize::from(summary.near >> place & 1);
                select_unpredictable(
                    borders | meets,
                    in_contact as usize + usize::from(takes_best),
                    select_unpredictable(approaches, Relation::Approached as usize, apart),
                )
            };
            let keeps_up = usize::from(!cx.may_attack(best, next_rank));
            let race = (compare(rank, other_rank) * 3 + compare(rank, best)) * 2 + keeps_up;
            rows.put(1 + relation * 18 + race, OTHER_ROWS);
        }
        debug_assert_eq!(rows.next, MOVE_ROWS);
        rows.rows
    }

    /// The rank and level of the mover's best annexation on its next turn, when it has `points`
    /// from taking a cell or conquering `loser`. `None` if there is none, or it cannot be seen.
    #[inline(always)]
    fn best_follow_up<T: Geometry>(
        &self,
        state: &State<T>,
        points: u32,
        taken: Option<usize>,
        loser: Option<usize>,
    ) -> Option<(u32, usize)> {
        if self.is_hidden() {
            return None;
        }
        let (cx, land, mover) = (self.cx, &state.land, state.mover());
        let mut best = 0;
        let mut consider = |value: u32| {
            let total = self.totals.of(points + value);
            best = (u64::from(total.rank + 1) << 32 | u64::from(total.level)).max(best);
        };
        land.frontier_values(cx, mover, taken).for_each(&mut consider);
        if let Some(cell) = taken {
            land.opened(cx, cell, mover).for_each(|cell| consider(land.value(cell)));
        } else if let Some(loser) = loser {
            land.frontier(cx, loser).for_each(|cell| consider(land.value(cell)));
        }
        Some((((best >> 32) as u32).checked_sub(1)?, usize::from(best as u8)))
    }
}
