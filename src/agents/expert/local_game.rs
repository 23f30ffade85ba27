//! The game that a search simulates: the mover and at most three other seats.

use crate::agents::scope::skip_frozen_seats;
use crate::game::{Context, State, Step, Territory};
use crate::rng::Rng;
use crate::rules::Sequence;

/// The most seats that move in a search.
pub(super) const SEATS: usize = 4;

/// An expected share for each side, by [`LocalGame::slot`].
pub(super) type Shares = [f32; SEATS];

/// With up to four seats in, this is the whole game. With more, only the mover's nearest rivals
/// move, the rest are frozen, and a share is the chance of outlasting those rivals.
#[derive(Clone, Copy, Debug)]
pub(super) struct LocalGame {
    /// The seat that searches comes first, and fills the places past `count`.
    seats: [usize; SEATS],
    count: usize,
    is_partial: bool,
}

impl LocalGame {
    pub(super) fn new<T: Territory>(cx: Context, root: &State<T>, rng: &mut Rng) -> Self {
        let seats_in = usize::from(root.progress.seats_in);
        let (mut seats, is_partial) = ([root.mover(); SEATS], seats_in > SEATS);
        if is_partial {
            seats[1..].copy_from_slice(&nearest_rivals(cx, root, rng)[..SEATS - 1]);
        } else {
            (1..seats_in).for_each(|at| seats[at] = root.empire(seats[at - 1]).next.into());
        }
        Self { seats, count: seats_in.min(SEATS), is_partial }
    }

    pub(super) fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// The side that has a slot.
    pub(super) fn side(&self, cx: Context, slot: usize) -> usize {
        cx.side(self.seats[slot])
    }

    /// The index of a seat's side in [`Shares`]. That of the side that searches is 0.
    #[inline(always)]
    pub(super) fn slot(&self, cx: Context, seat: usize) -> usize {
        let matches = |slot| u32::from(self.side(cx, slot) == cx.side(seat)) << slot;
        (matches(0) | matches(1) | matches(2) | 8).trailing_zeros() as usize
    }

    /// The seats that are in, from the mover on in the order of their next turns, and their number.
    /// The remaining places repeat some of them.
    #[inline(always)]
    pub(super) fn turn_order<T: Territory>(
        &self,
        cx: Context,
        state: &State<T>,
    ) -> ([usize; SEATS], usize) {
        let mut seats = [state.mover(); SEATS];
        if !self.is_partial && cx.rules.sequence == Sequence::Cycle {
            (1..SEATS).for_each(|at| seats[at] = state.empire(seats[at - 1]).next.into());
            return (seats, state.progress.seats_in.into());
        }
        let count = seats.iter_mut().zip(self.seats_in(state)).map(|(at, seat)| *at = seat).count();
        seats[..count].sort_unstable_by_key(|&seat| state.next_turn_of(cx, seat));
        (seats, count)
    }

    /// Makes a legal move. If that ends the local game, returns the shares.
    #[inline(always)]
    pub(super) fn play<T: Territory>(
        &self,
        cx: Context,
        state: &mut State<T>,
        step: Step,
    ) -> Option<Shares> {
        let mover = state.mover();
        state.play(cx, step);
        if self.is_partial && !state.progress.is_over {
            if mover == self.seats[0] && self.falls_to_frozen_seat(cx, state) {
                return Some(self.shared_by(cx, self.seats_in(state).skip(1)));
            }
            skip_frozen_seats(cx, state, &self.seats[..self.count]);
            state.progress.is_over |= self.seats_in(state).count() == 1;
        }
        state.progress.is_over.then(|| {
            let score = |seat| state.final_score(cx, cx.side(seat));
            let best = self.seats_in(state).map(score).max();
            self.shared_by(cx, self.seats_in(state).filter(|&seat| Some(score(seat)) == best))
        })
    }

    fn seats_in<T: Territory>(&self, state: &State<T>) -> impl Iterator<Item = usize> {
        self.seats[..self.count].iter().copied().filter(|&seat| state.empire(seat).cells > 0)
    }

    /// A frozen seat never moves in the search, but in the real game it would attack on its turn.
    fn falls_to_frozen_seat<T: Territory>(&self, cx: Context, state: &State<T>) -> bool {
        let rank = state.empire(self.seats[0]).rank;
        let mut frozen = state.land.bordering(self.seats[0], |seat| !self.seats.contains(&seat));
        let is_last_round = state.progress.rounds + 1 >= cx.last_round;
        let own_turn = state.next_turn_of(cx, self.seats[0]);
        let deadline = if is_last_round { own_turn.min(state.seats()) } else { own_turn };
        frozen.any(|seat| {
            cx.may_attack(state.empire(seat).rank, rank) && state.next_turn_of(cx, seat) < deadline
        })
    }

    fn shared_by(&self, cx: Context, winners: impl Iterator<Item = usize>) -> Shares {
        let mut shares = [0.0; SEATS];
        winners.for_each(|seat| shares[self.slot(cx, seat)] = 1.0);
        let sides = shares.iter().sum::<f32>().max(1.0);
        shares.map(|share| share / sides)
    }
}

/// At least three of the mover's rivals, by the neutral cells between them and it. Of those equally
/// near the stronger comes first, and then one drawn by lot, so that no direction is preferred.
fn nearest_rivals<T: Territory>(cx: Context, root: &State<T>, rng: &mut Rng) -> Vec<usize> {
    let (land, mover) = (&root.land, root.mover());
    let mut rivals = Vec::new();
    let mut add = |mut seats: Vec<usize>| {
        seats.sort_unstable();
        seats.dedup();
        seats.retain(|&seat| seat != mover && !rivals.contains(&seat));
        rng.shuffle(&mut seats);
        seats.sort_by_key(|&seat| std::cmp::Reverse(root.empire(seat).rank));
        rivals.extend(seats);
        rivals.len() >= SEATS - 1
    };
    let bordering = |seat| land.bordering(seat, |_| true);
    let mut has_enough = add(bordering(mover).collect());

    // A breadth-first search over the neutral cells, one ring at a time.
    let mut is_seen = vec![false; cx.board.cells().len()];
    let mut ring: Vec<usize> = land.frontier(cx, mover).collect();
    ring.iter().for_each(|&cell| is_seen[cell] = true);
    while !has_enough && !ring.is_empty() {
        has_enough = add(ring.iter().flat_map(|&cell| land.around(cx, cell)).collect());
        let around = ring.iter().flat_map(|&cell| cx.board.near(cell)).map(|&cell| cell as usize);
        let is_new = |&cell: &usize| !std::mem::replace(&mut is_seen[cell], true);
        ring = around.filter(|&cell| land.owner(cell).is_none()).filter(is_new).collect();
    }
    // The mover is walled in. Its neighbours' neighbours matter most, and then any seat will do.
    if !has_enough && !add(bordering(mover).flat_map(bordering).collect()) {
        add((0..root.seats()).filter(|&seat| root.empire(seat).cells > 0).collect());
    }
    rivals
}
