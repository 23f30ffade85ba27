//! The part of a game that a search simulates: which seats move, and how face-down cards fall.
//!
//! A map may have thousands of seats, but a search follows at most eight. It numbers them, and
//! their sides, from 0. Such a number is a *slot*, and a *mask* is a byte with a bit for each slot.

use std::collections::VecDeque;

use crate::game::{Context, State, Step, Territory};
use crate::rng::Rng;
use crate::rules::{Cards, Sequence};

pub(super) const MAX_SLOTS: usize = 8;

/// An expected share for each side, by slot.
pub(super) type SideValues = [f32; MAX_SLOTS];

/// On a crowded map only the mover and the seats nearest to it move during a search, and the rest
/// are frozen. So the cost of a simulated round does not grow with the number of players.
#[derive(Clone, Debug, Default)]
pub(super) struct SearchScope {
    /// The seats that move, in turn order. A seat's slot is its index here.
    seats: Vec<usize>,
    /// Their sides, sorted. A side's slot is its index here.
    sides: Vec<usize>,
    /// Whether some seat that is still in the game is frozen.
    is_partial: bool,
    /// The cells whose cards lie face down at the root.
    face_down: Vec<u32>,
    /// For each seat of the game, the mask of its slot, or 0 if it is frozen.
    masks: Vec<u8>,
    /// For each seat's slot, the slot of its side.
    side_slots: [usize; MAX_SLOTS],
    /// 1 / the highest strength rank.
    rank_scale: f32,
    /// 1 / the cells that the seats in scope can expect to hold in the end.
    cell_scale: f32,
}

impl SearchScope {
    pub(super) fn new<T: Territory>(cx: Context, root: &State<T>, max_seats: usize) -> Self {
        let is_partial = usize::from(root.progress.seats_in) > max_seats && cx.partner(0).is_none();
        let mut seats = match is_partial {
            true => nearest_seats(cx, root, max_seats),
            // Seats that are out keep their slots, which tree reuse relies on.
            false if root.seats() <= MAX_SLOTS => (0..root.seats()).collect(),
            false => (0..root.seats()).filter(|&seat| root.empire(seat).cells > 0).collect(),
        };
        seats.sort_unstable_by_key(|&seat| root.empire(seat).turn);
        let mut sides: Vec<_> = seats.iter().map(|&seat| cx.side(seat)).collect();
        sides.sort_unstable();
        sides.dedup();
        let mut face_down = Vec::new();
        if cx.rules.cards == Cards::Hidden {
            face_down.extend(root.land.neutral().map(|cell| cell as u32));
        }
        let (mut masks, mut side_slots) = (vec![0; root.seats()], [0; MAX_SLOTS]);
        for (slot, &seat) in seats.iter().enumerate() {
            masks[seat] = 1 << slot;
            side_slots[slot] = sides.partition_point(|&side| side < cx.side(seat));
        }
        let rank_scale = 1.0 / cx.ranks.all().iter().copied().fold(1, u32::max) as f32;
        let part =
            if is_partial { seats.len() as f32 / f32::from(root.progress.seats_in) } else { 1.0 };
        let cell_scale = 1.0 / (part * cx.board.cells().len() as f32);
        Self { seats, sides, is_partial, face_down, masks, side_slots, rank_scale, cell_scale }
    }

    /// Whether no seat is frozen and no card is face down. Proofs and tree reuse need that.
    pub(super) fn is_exact(&self) -> bool {
        !self.is_partial && !self.is_hidden()
    }

    pub(super) fn is_partial(&self) -> bool {
        self.is_partial
    }

    pub(super) fn is_hidden(&self) -> bool {
        !self.face_down.is_empty()
    }

    pub(super) fn sides(&self) -> &[usize] {
        &self.sides
    }

    pub(super) fn seats(&self) -> &[usize] {
        &self.seats
    }

    /// The mask of those of `seats` that are in scope.
    pub(super) fn seat_mask(&self, seats: impl Iterator<Item = usize>) -> u8 {
        seats.fold(0, |set, seat| set | self.masks[seat])
    }

    /// Maps a seat's slot to its side's slot.
    pub(super) fn side_slot(&self, slot: usize) -> usize {
        self.side_slots[slot]
    }

    pub(super) fn sum_by_side(&self, by_seat: &[f32; MAX_SLOTS]) -> SideValues {
        let mut values = [0.0; MAX_SLOTS];
        by_seat.iter().zip(self.side_slots).for_each(|(value, side)| values[side] += value);
        values
    }

    pub(super) fn rank_scale(&self) -> f32 {
        self.rank_scale
    }

    /// The fraction of their expected final land that the seats in scope have with `cells`.
    pub(super) fn claimed_fraction(&self, cells: u32) -> f32 {
        (cells as f32 * self.cell_scale).min(1.0)
    }

    /// The slot of the mover's side, in a game that is not over.
    pub(super) fn mover_slot<T: Territory>(&self, state: &State<T>) -> usize {
        self.side_slot(self.masks[state.mover()].trailing_zeros() as usize)
    }

    /// Makes a legal move, and hands the turn to the next seat in scope.
    pub(super) fn play<T: Territory>(
        &self,
        cx: Context,
        state: &mut State<T>,
        step: Step,
        rng: &mut Rng,
    ) {
        if let (true, Step::Annex(cell)) = (self.is_hidden(), step) {
            self.draw_face_down_card(state, cell as usize, rng);
        }
        state.play(cx, step);
        if self.is_partial && !state.progress.is_over {
            skip_frozen_seats(cx, state, &self.seats);
        }
    }

    /// Draws a cell's card from those still unseen. Nothing in a search looks at a card before it
    /// is annexed, so this equals a full shuffle for each simulation, at far less cost.
    fn draw_face_down_card<T: Territory>(&self, state: &mut State<T>, cell: usize, rng: &mut Rng) {
        let drawn = loop {
            let drawn = self.face_down[rng.below(self.face_down.len())] as usize;
            if state.land.owner(drawn).is_none() {
                break drawn;
            }
        };
        let (own, other) = (state.land.value(cell), state.land.value(drawn));
        state.land.revalue(cell, other);
        state.land.revalue(drawn, own);
    }

    /// The mask of the sides that still have cells or, if the game is over, of its winners.
    pub(super) fn possible_winners<T: Territory>(&self, cx: Context, state: &State<T>) -> u8 {
        let scores = self.sides.iter().map(|&side| state.final_score(cx, side));
        let needed = if state.progress.is_over { scores.clone().fold(1, u32::max) } else { 1 };
        scores.enumerate().fold(0, |set, (slot, score)| set | u8::from(score >= needed) << slot)
    }
}

/// After a move, hands the turn to the next of `seats` that is still in.
pub(super) fn skip_frozen_seats<T: Territory>(cx: Context, state: &mut State<T>, seats: &[usize]) {
    let still_in = seats.iter().copied().filter(|&seat| state.empire(seat).cells > 0);
    // The seat that has just moved is still in.
    let turns = still_in.clone().map(|seat| (state.next_turn_of(cx, seat), seat));
    let (turn, next) = turns.min().unwrap_or_default();
    // In a cycle every pass counts, so the passes of these seats end the game in time.
    let all_have_passed =
        cx.rules.sequence != Sequence::Cycle && still_in.clone().all(|seat| state.has_passed(seat));
    state.progress.mover = next as u16;
    state.progress.rounds += u64::from(turn >= state.seats());
    state.progress.is_over = all_have_passed || state.progress.rounds >= cx.last_round;
}

/// Splits the win equally among a mask of sides.
pub(super) fn equal_shares(winners: u8) -> SideValues {
    let share = 1.0 / winners.count_ones().max(1) as f32;
    std::array::from_fn(|slot| f32::from(winners >> slot & 1) * share)
}

/// The mover and the seats with the fewest neutral cells between them and it, up to `max_seats`.
fn nearest_seats<T: Territory>(cx: Context, root: &State<T>, max_seats: usize) -> Vec<usize> {
    let mover = root.mover();
    let mut seats: Vec<_> = root.land.bordering(mover, |_| true).collect();
    seats.sort_by_key(|&seat| std::cmp::Reverse(root.empire(seat).rank));
    seats.insert(0, mover);
    let mut is_seen = vec![false; cx.board.cells().len()];
    let mut queue: VecDeque<_> = root.land.frontier(cx, mover).collect();
    queue.iter().for_each(|&cell| is_seen[cell] = true);
    while let Some(cell) = queue.pop_front().filter(|_| seats.len() < max_seats) {
        for near in cx.board.near(cell).iter().map(|&near| near as usize) {
            match root.land.owner(near) {
                None if !std::mem::replace(&mut is_seen[near], true) => queue.push_back(near),
                Some(seat) if !seats.contains(&seat) => seats.push(seat),
                _ => {}
            }
        }
    }
    // If neutral land leads to too few seats, the neighbours' neighbours are added.
    let mut next = 1;
    while next < seats.len() && seats.len() < max_seats {
        let beyond: Vec<_> =
            root.land.bordering(seats[next], |seat| !seats.contains(&seat)).collect();
        seats.extend(beyond);
        next += 1;
    }
    seats.truncate(max_seats);
    seats
}
