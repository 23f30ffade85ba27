//! Proofs that take a few moves' work, and spare an evaluation.
//!
//! Once the last two empires border, each move must keep up with the rival's strength or lose at
//! once. So few moves do that this *race* can be played out. Its outcome does not depend on the
//! order in which cells are tried, so it prefers no direction.

use crate::game::{Context, State, Step, Territory};
use crate::rules::{Cards, Conquest, Sequence};

/// The most positions in a race.
const POSITIONS: u32 = 30;

/// The seat that wins a game that is not over, if a race shows it: at once, or after the mover's
/// attack has left two seats.
#[inline(always)]
pub(super) fn proven_winner<T: Territory>(cx: Context, state: &State<T>) -> Option<usize> {
    let applies = state.progress.seats_in <= 3
        && cx.rules.cards != Cards::Hidden
        && cx.rules.conquest == Conquest::Whole
        && cx.rules.sequence == Sequence::Cycle
        && cx.last_round == u64::MAX;
    let mover = state.mover();
    if !applies {
        None
    } else if state.progress.seats_in == 2 {
        race(cx, state, POSITIONS)
    } else {
        let wins_by_attacking = |loser| {
            let after = after(cx, state, Step::Attack(loser as u32));
            after.progress.is_over || race(cx, &after, POSITIONS) == Some(mover)
        };
        state.attackable_seats(cx).any(wins_by_attacking).then_some(mover)
    }
}

/// The winner when two seats are left, as far as so many `positions` show.
fn race<T: Territory>(cx: Context, state: &State<T>, positions: u32) -> Option<usize> {
    let (land, mover) = (&state.land, state.mover());
    let (own, rival) = (state.empire(mover), usize::from(state.empire(mover).next));
    let borders = land.facing(mover, rival).next().is_some();
    if borders && cx.may_attack(own.rank, state.empire(rival).rank) {
        return Some(mover);
    }
    let is_safe =
        |cell| !cx.may_attack(state.empire(rival).rank, cx.ranks.of(own.points + land.value(cell)));
    let cells = state
        .annexable_cells(cx)
        .filter(|&cell| (borders || land.touches(cx, cell, rival)) && is_safe(cell));
    // The mover can stay out of the race while they do not border, or perhaps by passing.
    let mut is_lost = borders && !state.may_pass(cx);
    let count = cells.clone().count();
    let each = (positions - 1) / (count as u32).max(1);
    for cell in cells.take(count) {
        let next = (each > 0).then(|| after(cx, state, Step::Annex(cell as u32)))?;
        match race(cx, &next, each) {
            Some(winner) if winner == mover => return Some(mover),
            winner => is_lost &= winner.is_some(),
        }
    }
    is_lost.then_some(rival)
}

#[inline(always)]
fn after<T: Territory>(cx: Context, state: &State<T>, step: Step) -> State<T> {
    let mut next = state.clone();
    next.play(cx, step);
    next
}
