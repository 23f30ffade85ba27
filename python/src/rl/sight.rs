//! Observations. All is read from a `View`, so no face-down card can get into one.

use digit_kings::{Move, Seat, View};

use super::shape::Shape;

/// A neutral cell's owner, a face-down card's value, and the end of the unseen cards.
const NONE: i16 = -1;

// The planes of a sight, each with an entry for each cell. The last is there only if it is needed.
const OWNER: usize = 0;
const VALUE: usize = 1;
const CAPITAL: usize = 2;
const UNSEEN: usize = 5;

/// What lies on the cells, kept from move to move since most moves change only one.
#[derive(Default)]
pub struct Sight {
    /// The planes, and then each seat's place in the turn order.
    entries: Vec<i16>,
    passes: usize,
}

impl Shape {
    /// Each part of an observation and its length, in their order.
    pub fn observation_fields(self) -> [(&'static str, usize); 13] {
        let Self { cells, seats, .. } = self;
        [
            ("owner", seats * cells),
            ("value", cells),
            ("capital", cells),
            ("row", cells),
            ("column", cells),
            ("unseen", if self.is_hidden { cells } else { 0 }),
            ("cells", seats),
            ("points", seats),
            ("beats", seats),
            ("turn", seats),
            ("to_move", seats),
            ("round", 1),
            ("passes", 1),
        ]
    }

    pub fn observation_size(self) -> usize {
        self.observation_fields().iter().map(|(_, size)| size).sum()
    }
}

impl Sight {
    /// Looks at the whole board.
    pub fn look(&mut self, shape: Shape, view: &View<'_>) {
        let (board, entries) = (view.board(), &mut self.entries);
        let cells = board.cells().iter().copied();
        entries.clear();
        entries.extend(cells.clone().map(|at| view.owner(at).map_or(NONE, index)));
        entries.extend(cells.clone().map(|at| view.value(at).map_or(NONE, clipped)));
        entries.extend(cells.clone().map(|_| 0));
        entries.extend(cells.clone().map(|at| clipped(at.row() as u64)));
        entries.extend(cells.map(|at| clipped(at.column() as u64)));
        if shape.is_hidden {
            entries.extend(view.unseen().into_iter().map(clipped));
            entries.resize((UNSEEN + 1) * shape.cells, NONE);
        }
        let turns = entries.len();
        entries.resize(turns + shape.seats, 0);
        for (turn, &seat) in (0..).zip(view.order()) {
            entries[turns + seat.index()] = turn;
            if let Some(capital) = view.capital(seat).and_then(|cell| board.index(cell)) {
                entries[CAPITAL * shape.cells + capital] = 1;
            }
        }
        self.passes = view.history().iter().rev().take_while(|&&past| past == Move::Pass).count();
    }

    /// Takes note of the move by which `mover` has brought the game to `view`.
    #[inline]
    pub fn follow(&mut self, shape: Shape, view: &View<'_>, mover: Seat, chosen: Move) {
        let at = |plane, cell| plane * shape.cells + view.board().index(cell).unwrap_or_default();
        self.passes = if chosen == Move::Pass { self.passes + 1 } else { 0 };
        match chosen {
            Move::Annex(cell) => {
                self.entries[at(OWNER, cell)] = index(mover);
                if shape.is_hidden {
                    let value = view.value(cell).map_or(NONE, clipped);
                    self.entries[at(VALUE, cell)] = value;
                    remove(&mut self.entries[UNSEEN * shape.cells..][..shape.cells], value);
                }
            }
            Move::Attack(loser) => self.conquer(shape, index(mover), index(loser)),
            Move::AttackCell(cell) if self.entries[at(CAPITAL, cell)] == 1 => {
                self.conquer(shape, index(mover), self.entries[at(OWNER, cell)]);
            }
            Move::AttackCell(cell) => self.entries[at(OWNER, cell)] = index(mover),
            Move::Give(taker, cell) => self.entries[at(OWNER, cell)] = index(taker),
            _ => {}
        }
    }

    fn conquer(&mut self, shape: Shape, winner: i16, loser: i16) {
        let (before, capitals) = self.entries.split_at_mut(CAPITAL * shape.cells);
        for (owner, capital) in before[..shape.cells].iter_mut().zip(capitals) {
            (*owner, *capital) = if *owner == loser { (winner, 0) } else { (*owner, *capital) };
        }
    }

    /// Appends the observation of `observer`, in which seats are counted from it.
    #[inline]
    pub fn write(&self, shape: Shape, view: &View<'_>, observer: Seat, out: &mut Vec<i16>) {
        let (planes, turns) = self.entries.split_at(self.entries.len() - shape.seats);
        let (owners, others) = planes.split_at(shape.cells);
        let seats = (0..shape.seats).map(|steps| shape.after(observer, steps));
        for seat in seats.clone().map(index) {
            out.extend(owners.iter().map(|&owner| i16::from(owner == seat)));
        }
        out.extend_from_slice(others);
        let (start, count) = (out.len(), shape.seats);
        out.resize(start + 5 * count, 0);
        let (figures, mover) = (&mut out[start..], view.to_move());
        for (at, seat) in seats.enumerate() {
            figures[at] = clipped(view.cells(seat) as u64);
            figures[count + at] = clipped(view.points(seat));
            figures[2 * count + at] =
                i16::from(view.beats(observer, seat)) - i16::from(view.beats(seat, observer));
            figures[3 * count + at] = turns[seat.index()];
            figures[4 * count + at] = i16::from(mover == Some(seat));
        }
        out.extend([clipped(view.round()), clipped(self.passes as u64)]);
    }
}

/// Takes a value out of a sorted list that is padded at its end.
fn remove(list: &mut [i16], value: i16) {
    if let Some(place) = list.iter().position(|&entry| entry == value) {
        list.copy_within(place + 1.., place);
        list[list.len() - 1] = NONE;
    }
}

#[inline]
fn index(seat: Seat) -> i16 {
    seat.index() as i16
}

#[inline]
fn clipped(number: impl Into<u64>) -> i16 {
    number.into().min(i16::MAX as u64) as i16
}
