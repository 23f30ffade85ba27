//! Observations. Everything is read from a `View`, so no face-down card can get into one.

use super::Encoding;
use crate::error::{Result, bail};
use crate::game::{Seat, Step, View};

/// A face-down card's value, and the end of the unseen cards.
const NONE: i16 = -1;

// The planes that follow those of the owners. The last is there only if it is needed.
const VALUE: usize = 0;
const CAPITAL: usize = 1;
const UNSEEN: usize = 4;

/// The number of an observation's fields that follow the planes and have an entry for each seat.
const SEAT_FIELDS: usize = 5;

/// The fields with an entry for each cell. They are updated move by move, since most moves change
/// only one cell.
#[derive(Debug, Default)]
pub(super) struct BoardPlanes {
    /// A plane of each seat's cells, and then the other planes.
    entries: Vec<i16>,
}

impl Encoding {
    /// What a seat sees, whether or not it is to move.
    ///
    /// # Errors
    /// If the game has another encoding, or no such seat.
    pub fn observation(&self, view: &View<'_>, seat: Seat) -> Result<Vec<i16>> {
        self.check(&[*view])?;
        if seat.index() >= self.seats() {
            bail!(Setting, "there is no seat {seat}, only 1 to {}", self.seats());
        }
        let (mut planes, mut entries) = (BoardPlanes::default(), Vec::new());
        planes.rebuild(*self, view);
        planes.write(*self, view, seat.index(), &mut entries);
        Ok(entries)
    }

    /// For each position, what the seat to move sees.
    ///
    /// # Errors
    /// If a game has another encoding, or the array would be above the limit.
    pub fn observations(&self, views: &[View<'_>]) -> Result<Vec<i16>> {
        self.check(views)?;
        let mut planes = BoardPlanes::default();
        let mut entries = Vec::with_capacity(views.len() * self.observation_size());
        for view in views {
            planes.rebuild(*self, view);
            planes.write(*self, view, view.seat().index(), &mut entries);
        }
        Ok(entries)
    }

    /// Each part of an observation and its length, in their order.
    pub(super) fn observation_fields(self) -> impl Iterator<Item = (&'static str, usize)> {
        let Self { cells, seats, .. } = self;
        let always = [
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
        ];
        let by_round = self.rounds_differ.then_some([("place", seats), ("passed", seats)]);
        always.into_iter().chain(by_round.into_iter().flatten())
    }
}

impl BoardPlanes {
    /// Fills the planes from scratch.
    pub(super) fn rebuild(&mut self, encoding: Encoding, view: &View<'_>) {
        let Encoding { cells, seats, .. } = encoding;
        let (board, count) = (view.board(), seats + UNSEEN + usize::from(encoding.is_hidden));
        self.entries.clear();
        self.entries.resize(count * cells, 0);
        let (owners, rest) = self.entries.split_at_mut(seats * cells);
        let (values, rest) = rest.split_at_mut(cells);
        let (capitals, rest) = rest.split_at_mut(cells);
        let (rows, rest) = rest.split_at_mut(cells);
        let (columns, unseen) = rest.split_at_mut(cells);
        for ((cell, row), column) in board.cells().iter().zip(rows).zip(columns) {
            (*row, *column) = (cell.row() as i16, cell.column() as i16);
        }
        view.each_cell(|cell, owner, value| {
            values[cell] = value.map_or(NONE, clipped);
            // A neutral cell writes 0 to the first plane, which spares a hard branch.
            owners[owner.unwrap_or(0) * cells + cell] = owner.is_some().into();
        });
        if encoding.is_hidden {
            unseen.fill(NONE);
            unseen.iter_mut().zip(view.unseen()).for_each(|(entry, value)| *entry = clipped(value));
        }
        for empire in view.empires()[..seats].iter().filter(|empire| empire.cells > 0) {
            capitals[empire.capital as usize] = 1;
        }
    }

    /// Applies the move by which `mover` has brought the game to `view`.
    #[inline(always)]
    pub(super) fn update(&mut self, encoding: Encoding, view: &View<'_>, mover: usize, step: Step) {
        let (Encoding { cells, seats, .. }, entries) = (encoding, &mut self.entries);
        let at = |plane: usize, cell: u32| plane * cells + cell as usize;
        match step {
            Step::Annex(cell) => {
                entries[at(mover, cell)] = 1;
                if encoding.is_hidden {
                    let value =
                        view.value(view.board().cells()[cell as usize]).map_or(NONE, clipped);
                    entries[at(seats + VALUE, cell)] = value;
                    remove(&mut entries[(seats + UNSEEN) * cells..], value);
                }
            }
            Step::Attack(loser) => self.conquer(encoding, mover, loser as usize),
            Step::AttackCell(cell) => {
                let loser = (0..seats).find(|&seat| entries[at(seat, cell)] == 1).unwrap_or(mover);
                match entries[at(seats + CAPITAL, cell)] {
                    0 => entries.swap(at(loser, cell), at(mover, cell)),
                    _ => self.conquer(encoding, mover, loser),
                }
            }
            Step::Give(taker, cell) => entries.swap(at(mover, cell), at(taker.into(), cell)),
            Step::Pass => {}
        }
    }

    fn conquer(&mut self, Encoding { cells, seats, .. }: Encoding, winner: usize, loser: usize) {
        let planes = [winner, loser, seats + CAPITAL].map(|at| at * cells..(at + 1) * cells);
        let Ok([won, lost, capitals]) = self.entries.get_disjoint_mut(planes) else { return };
        for ((won, lost), capital) in won.iter_mut().zip(lost).zip(capitals) {
            (*won, *capital, *lost) = (*won | *lost, *capital & !*lost, 0);
        }
    }

    /// Appends the observation of `observer`, with the seats rotated so that it is first.
    #[inline(always)]
    pub(super) fn write(
        &self,
        encoding: Encoding,
        view: &View<'_>,
        observer: usize,
        out: &mut Vec<i16>,
    ) {
        let (owners, others) = self.entries.split_at(encoding.seats * encoding.cells);
        for offset in 0..encoding.seats {
            let first = encoding.seat_after(observer, offset) * encoding.cells;
            out.extend_from_slice(&owners[first..][..encoding.cells]);
        }
        out.extend_from_slice(others);
        // With the usual number of seats as a constant, the loop over them is unrolled.
        match encoding.seats {
            4 => write_seat_fields(Encoding { seats: 4, ..encoding }, view, observer, out),
            _ => write_seat_fields(encoding, view, observer, out),
        }
        out.extend([clipped(view.round()), clipped(view.passes() as u64)]);
        if encoding.rounds_differ {
            let turns =
                (0..encoding.seats).map(|at| view.turn_of(encoding.seat_after(observer, at)));
            out.extend(turns.clone().map(|(place, _)| clipped(place as u64)));
            out.extend(turns.map(|(_, has_passed)| i16::from(has_passed)));
        }
    }
}

#[inline(always)]
fn write_seat_fields(encoding: Encoding, view: &View<'_>, observer: usize, out: &mut Vec<i16>) {
    let (start, count, empires) = (out.len(), encoding.seats, view.empires());
    out.extend(std::iter::repeat_n(0, SEAT_FIELDS * count));
    let (fields, own) = (&mut out[start..][..SEAT_FIELDS * count], &empires[observer]);
    for at in 0..count {
        let theirs = &empires[encoding.seat_after(observer, at)];
        let are_in = (own.cells > 0) & (theirs.cells > 0);
        fields[at] = clipped(theirs.cells);
        fields[count + at] = clipped(theirs.points);
        fields[2 * count + at] = i16::from(are_in) * own.rank.cmp(&theirs.rank) as i16;
        fields[3 * count + at] = clipped(theirs.turn);
    }
    if let Some(mover) = view.to_move() {
        fields[4 * count + encoding.offset(observer, mover.index())] = 1;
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
fn clipped(number: impl Into<u64>) -> i16 {
    number.into().min(i16::MAX as u64) as i16
}
