//! The game that a search simulates: the mover, at most three other seats, and a deck of the
//! face-down cards.

use crate::game::{Context, Sparse, State, Step, Territory};
use crate::rng::Rng;
use crate::rules::{Cards, Sequence};

/// The most seats that move in a search.
pub(crate) const SEATS: usize = 4;

/// An expected share for each side, by [`LocalGame::slot`].
pub(crate) type Shares = [f32; SEATS];

/// With up to four seats in, this is the whole game. With more, only the mover's nearest rivals
/// move, the rest are frozen, and a share is the chance of outlasting those rivals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LocalGame {
    /// The seat that searches comes first, and fills the places past `count`.
    pub(crate) seats: [usize; SEATS],
    count: usize,
    is_partial: bool,
}

impl LocalGame {
    pub(crate) fn new<T: Territory>(cx: Context, root: &State<T>, rng: &mut Rng) -> Self {
        let seats_in = usize::from(root.progress.seats_in);
        let (mut seats, is_partial) = ([root.mover(); SEATS], seats_in > SEATS);
        if is_partial {
            seats[1..].copy_from_slice(&nearest_rivals(cx, root, rng)[..SEATS - 1]);
        } else {
            (1..seats_in).for_each(|at| seats[at] = root.empire(seats[at - 1]).next.into());
        }
        Self { seats, count: seats_in.min(SEATS), is_partial }
    }

    pub(crate) fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// The side that a slot of [`Shares`] stands for.
    pub(crate) fn side(&self, cx: Context, slot: usize) -> usize {
        cx.side(self.seats[slot])
    }

    /// The slot and the number of each side that takes part.
    pub(crate) fn sides(&self, cx: Context) -> impl Iterator<Item = (usize, usize)> + Clone {
        let slots = (0..self.count).filter(move |&slot| self.slot(cx, self.seats[slot]) == slot);
        slots.map(move |slot| (slot, self.side(cx, slot)))
    }

    /// The index of a seat's side in [`Shares`]. That of the side that searches is 0.
    #[inline(always)]
    pub(crate) fn slot(&self, cx: Context, seat: usize) -> usize {
        let matches = |slot| u32::from(self.side(cx, slot) == cx.side(seat)) << slot;
        (matches(0) | matches(1) | matches(2) | 8).trailing_zeros() as usize
    }

    /// The seats that are in, from the mover on in the order of their next turns, and their number.
    /// The remaining places repeat some of them.
    #[inline(always)]
    pub(crate) fn turn_order<T: Territory>(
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
    pub(crate) fn play<T: Territory>(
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
            self.skip_frozen_seats(cx, state);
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

    /// After a move, hands the turn to the next seat of the local game that is still in.
    fn skip_frozen_seats<T: Territory>(&self, cx: Context, state: &mut State<T>) {
        // The seat that has just moved is still in.
        let turns = self.seats_in(state).map(|seat| (state.next_turn_of(cx, seat), seat));
        let (turn, next) = turns.min().unwrap_or_default();
        // In a cycle every pass counts, so the passes of these seats end the game in time.
        let all_have_passed = cx.rules.sequence != Sequence::Cycle
            && self.seats_in(state).all(|seat| state.has_passed(seat));
        state.progress.mover = next as u16;
        state.progress.rounds += u64::from(turn >= state.seats());
        state.progress.is_over = all_have_passed || state.progress.rounds >= cx.last_round;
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
    let mut is_seen = Sparse::new(cx.board.cells().len());
    let mut ring: Vec<usize> = land.frontier(cx, mover).collect();
    ring.iter().for_each(|&cell| _ = is_seen.replace(cell, 1));
    while !has_enough && !ring.is_empty() {
        has_enough = add(ring.iter().flat_map(|&cell| land.around(cx, cell)).collect());
        let around = ring.iter().flat_map(|&cell| cx.board.near(cell)).map(|&cell| cell as usize);
        let is_new = |&cell: &usize| is_seen.replace(cell, 1) == 0;
        ring = around.filter(|&cell| land.owner(cell).is_none()).filter(is_new).collect();
    }
    // The mover is walled in. Its neighbours' neighbours matter most, and then any seat will do.
    if !has_enough && !add(bordering(mover).flat_map(bordering).collect()) {
        add((0..root.seats()).filter(|&seat| root.empire(seat).cells > 0).collect());
    }
    rivals
}

/// The face-down cards, as the players know them. It is empty when all cards lie face up.
#[derive(Debug, Default)]
pub(crate) struct Deck {
    /// Pairs of a value and its number of cards, by value.
    counts: Vec<(u32, u32)>,
    cards: u32,
}

impl Deck {
    /// Becomes the face-down cards of a position.
    pub(crate) fn fill_from<T: Territory>(&mut self, cx: Context, state: &State<T>) {
        self.counts.clear();
        if cx.rules.cards == Cards::Hidden {
            self.counts.extend(state.land.unseen());
            self.counts.sort_unstable();
            self.counts.dedup_by(|later, kept| {
                kept.1 += u32::from(later.0 == kept.0) * later.1;
                later.0 == kept.0
            });
        }
        self.cards = self.counts.iter().map(|&(_, cards)| cards).sum();
    }

    #[inline(always)]
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.counts.clone_from(&other.counts);
        self.cards = other.cards;
    }

    /// The value of each card, from the lowest.
    pub(crate) fn values(&self) -> impl Iterator<Item = u32> {
        self.counts.iter().flat_map(|&(value, cards)| std::iter::repeat_n(value, cards as usize))
    }

    /// The mean of a function of the next card's value, rounded down.
    #[inline(always)]
    pub(crate) fn mean(&self, of: impl Fn(u32) -> u32) -> u32 {
        let terms =
            self.counts.iter().map(|&(value, cards)| u64::from(of(value)) * u64::from(cards));
        (terms.sum::<u64>() / u64::from(self.cards.max(1))) as u32
    }

    /// Takes out one card of a value, or puts it back.
    #[inline(always)]
    pub(crate) fn change(&mut self, value: u32, by: i32) {
        let index = self.counts.partition_point(|&(other, _)| other < value);
        self.counts[index].1 = self.counts[index].1.wrapping_add_signed(by);
        self.cards = self.cards.wrapping_add_signed(by);
    }

    /// A systematic sample: `size` cards at even steps through the deck sorted by `key`, shifted
    /// by `offset`, from 0 up to 1. `sample` becomes their values, each with its count.
    pub(crate) fn sample(
        &self,
        size: u32,
        offset: f32,
        key: impl Fn(u32) -> u32,
        sample: &mut Vec<(u32, u32)>,
    ) {
        sample.clone_from(&self.counts);
        sample.sort_unstable_by_key(|&(value, _)| (key(value), value));
        let (mut cards_so_far, mut drawn_so_far) = (0, 0);
        sample.retain_mut(|(_, cards)| {
            cards_so_far += *cards;
            let steps = f64::from(cards_so_far * size) / f64::from(self.cards);
            let drawn = (steps + f64::from(offset)) as u32;
            *cards = drawn - std::mem::replace(&mut drawn_so_far, drawn);
            *cards > 0
        });
    }
}
