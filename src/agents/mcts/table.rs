//! The table at which a search plays: who takes part, and what face-down cards turn out to be.

use std::collections::VecDeque;

use crate::game::{Context, State, Step, Territory};
use crate::rng::Rng;
use crate::rules::Cards;

/// The most sides that a search follows. Sets of them are the bits of a byte.
pub(super) const SIDES: usize = 8;

/// A value for each side that is followed.
pub(super) type Values = [f32; SIDES];

/// On a crowded map only the mover and the seats nearest to it move during a search, and the rest
/// stand still. So a round costs a few moves and a value a few numbers, however many play.
#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    /// The seats that move, in turn order.
    seats: Vec<usize>,
    /// Their sides. Values and sets of sides go by the places in this list.
    sides: Vec<usize>,
    /// Whether some seat that is still in stands still.
    is_partial: bool,
    /// The cells whose cards lie face down at the root.
    face_down: Vec<u32>,
    /// By seat of the game, the set of its place in `seats`, which is empty if it has none.
    places: Vec<u8>,
    /// By place in `seats`, the place of its side.
    side_places: [usize; SIDES],
    /// One over the highest rank.
    rank_scale: f32,
    /// One over the cells that the seats here can expect to hold in the end.
    cell_scale: f32,
}

impl Table {
    pub(super) fn new<T: Territory>(cx: Context, root: &State<T>, most: usize) -> Self {
        let is_partial = usize::from(root.progress.seats_in) > most && cx.partner(0).is_none();
        let mut seats = match is_partial {
            true => nearest(cx, root, most),
            // Seats that are out keep their places, which a kept tree relies on.
            false if root.seats() <= SIDES => (0..root.seats()).collect(),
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
        let (mut places, mut side_places) = (vec![0; root.seats()], [0; SIDES]);
        for (place, &seat) in seats.iter().enumerate() {
            places[seat] = 1 << place;
            side_places[place] = sides.partition_point(|&side| side < cx.side(seat));
        }
        let rank_scale = 1.0 / cx.ranks.all().iter().copied().fold(1, u32::max) as f32;
        let part =
            if is_partial { seats.len() as f32 / f32::from(root.progress.seats_in) } else { 1.0 };
        let cell_scale = 1.0 / (part * cx.board.cells().len() as f32);
        Self { seats, sides, is_partial, face_down, places, side_places, rank_scale, cell_scale }
    }

    /// Whether the search plays the real game with nothing left to chance, as a proof needs.
    pub(super) fn is_exact(&self) -> bool {
        !self.is_partial && !self.is_hidden()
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

    /// The places of those of `seats` that take part.
    pub(super) fn seat_set(&self, seats: impl Iterator<Item = usize>) -> u8 {
        seats.fold(0, |set, seat| set | self.places[seat])
    }

    /// The place of a side, from that of one of its seats.
    pub(super) fn side_of(&self, place: usize) -> usize {
        self.side_places[place]
    }

    /// Adds up values by seat.
    pub(super) fn by_side(&self, by_seat: &[f32; SIDES]) -> Values {
        let mut values = [0.0; SIDES];
        by_seat.iter().zip(self.side_places).for_each(|(value, side)| values[side] += value);
        values
    }

    pub(super) fn rank_scale(&self) -> f32 {
        self.rank_scale
    }

    /// How far the land is shared out, from 0 to 1, when the seats here hold `cells`.
    pub(super) fn settled(&self, cells: u32) -> f32 {
        (cells as f32 * self.cell_scale).min(1.0)
    }

    /// The place of the mover's side, in a game that is not over.
    pub(super) fn place<T: Territory>(&self, state: &State<T>) -> usize {
        self.side_of(self.places[state.mover()].trailing_zeros() as usize)
    }

    /// Makes a legal move, and hands the turn to the next seat that takes part.
    pub(super) fn play<T: Territory>(
        &self,
        cx: Context,
        state: &mut State<T>,
        step: Step,
        rng: &mut Rng,
    ) {
        if let (true, Step::Annex(cell)) = (self.is_hidden(), step) {
            self.turn_up(state, cell as usize, rng);
        }
        state.play(cx, step);
        if self.is_partial && !state.progress.is_over {
            self.skip(cx, state);
        }
    }

    /// Draws a cell's card from those still unseen. Nothing in a search looks at a card before it
    /// is annexed, so this is as good as a shuffle for each simulation and far cheaper.
    fn turn_up<T: Territory>(&self, state: &mut State<T>, cell: usize, rng: &mut Rng) {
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

    fn skip<T: Territory>(&self, cx: Context, state: &mut State<T>) {
        let turn = state.empire(state.mover()).turn;
        let mut still_in = self.seats.iter().copied().filter(|&seat| state.empire(seat).cells > 0);
        let later = still_in.clone().find(|&seat| state.empire(seat).turn >= turn);
        // The seat that has just moved is still in.
        let next = later.or_else(|| still_in.next()).unwrap_or(0);
        state.progress.mover = next as u16;
        state.progress.rounds += u64::from(later.is_none());
        state.progress.is_over = state.progress.rounds >= cx.last_round;
    }

    /// The sides that are sure to have no share are left out of this set.
    pub(super) fn hopes<T: Territory>(&self, cx: Context, state: &State<T>) -> u8 {
        let cells = self.sides.iter().map(|&side| state.side_cells(cx, side));
        let needed = if state.progress.is_over { cells.clone().fold(1, u32::max) } else { 1 };
        cells.enumerate().fold(0, |set, (place, cells)| set | u8::from(cells >= needed) << place)
    }
}

/// Equal shares for a set of sides.
pub(super) fn shared_by(winners: u8) -> Values {
    let share = 1.0 / winners.count_ones().max(1) as f32;
    std::array::from_fn(|place| f32::from(winners >> place & 1) * share)
}

/// The mover and the seats with the fewest neutral cells between them and it, `most` in all.
fn nearest<T: Territory>(cx: Context, root: &State<T>, most: usize) -> Vec<usize> {
    let mover = root.mover();
    let mut seats: Vec<_> = root.land.bordering(mover, |_| true).collect();
    seats.sort_by_key(|&seat| std::cmp::Reverse(root.empire(seat).rank));
    seats.insert(0, mover);
    let mut is_seen = vec![false; cx.board.cells().len()];
    let mut queue: VecDeque<_> = root.land.frontier(cx, mover).collect();
    queue.iter().for_each(|&cell| is_seen[cell] = true);
    while let Some(cell) = queue.pop_front().filter(|_| seats.len() < most) {
        for near in cx.board.near(cell).iter().map(|&near| near as usize) {
            match root.land.owner(near) {
                None if !std::mem::replace(&mut is_seen[near], true) => queue.push_back(near),
                Some(seat) if !seats.contains(&seat) => seats.push(seat),
                _ => {}
            }
        }
    }
    // An empire that is walled in has to do with its neighbours' neighbours.
    let mut next = 1;
    while next < seats.len() && seats.len() < most {
        let beyond: Vec<_> =
            root.land.bordering(seats[next], |seat| !seats.contains(&seat)).collect();
        seats.extend(beyond);
        next += 1;
    }
    seats.truncate(most);
    seats
}
