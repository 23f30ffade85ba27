//! Colours for more seats than the palette has, such that neighbours differ.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::palette::{self, Colour, SERIES};
use crate::game::Seat;
use crate::grid::Cell;
use crate::record::Record;

/// A colour for each seat that serves for a whole game. Empires that ever touch differ, and so do
/// the last eleven.
pub(crate) fn of_game(record: &Record) -> Vec<Colour> {
    let mut game = record.deal().game();
    if game.seats() <= SERIES.len() {
        return SERIES[..game.seats()].to_vec();
    }
    let mut contacts = Contacts::new(game.seats());
    for &capital in record.deal().capitals() {
        contacts.add_around(capital, |cell| game.owner(cell));
    }
    let mut fallen = Vec::new();
    for &step in record.moves() {
        let (mover, other) = (game.view(&[]).seat(), game.other_party(step));
        game.play_unchecked(step);
        if let Some(cell) = step.cell() {
            contacts.add_around(cell, |cell| game.owner(cell));
        }
        if let Some(loser) = other.filter(|&other| !game.is_in(other)) {
            fallen.push(loser);
            let inherited = contacts.0[loser.index()].clone().into_iter();
            inherited.filter(|&seat| game.is_in(seat)).for_each(|seat| contacts.add(mover, seat));
        }
    }
    let mut left: Vec<Seat> = (0..game.seats()).map(Seat::at).filter(|&s| game.is_in(s)).collect();
    left.sort_by_key(|&seat| Reverse(game.cells(seat)));
    contacts.colours(left.into_iter().chain(fallen.into_iter().rev()))
}

/// A colour for each of `seats` seats, such that those whose cells touch differ.
pub(super) fn of_cells(seats: usize, cells: impl IntoIterator<Item = (Cell, Seat)>) -> Vec<Colour> {
    let owners: BTreeMap<Cell, Seat> =
        cells.into_iter().filter(|(_, seat)| seat.index() < seats).collect();
    let mut contacts = Contacts::new(seats);
    for &cell in owners.keys() {
        contacts.add_around(cell, |cell| owners.get(&cell).copied());
    }
    contacts.colours((0..seats).map(Seat::at))
}

/// By seat, the seats that it touches, if only at a corner.
struct Contacts(Vec<BTreeSet<Seat>>);

impl Contacts {
    fn new(seats: usize) -> Self {
        Self(vec![BTreeSet::new(); seats])
    }

    fn add(&mut self, one: Seat, other: Seat) {
        self.0[one.index()].insert(other);
        self.0[other.index()].insert(one);
    }

    fn add_around(&mut self, cell: Cell, owner: impl Fn(Cell) -> Option<Seat>) {
        let Some(seat) = owner(cell) else { return };
        let near = |index: usize| index.saturating_sub(1)..=index + 1;
        for row in near(cell.row()) {
            for other in near(cell.column()).filter_map(|column| owner(Cell::new(row, column))) {
                self.add(seat, other);
            }
        }
    }

    /// Greedy graph colouring, in which the first eleven seats count as touching each other. A seat
    /// gets its usual colour if that is free.
    fn colours(&self, order: impl Iterator<Item = Seat>) -> Vec<Colour> {
        let order: Vec<Seat> = order.collect();
        let mut chosen = vec![None; self.0.len()];
        for (place, seat) in order.iter().enumerate() {
            let leaders = if place < SERIES.len() { &order[..place] } else { &[] };
            let rivals = self.0[seat.index()].iter().chain(leaders);
            let taken: Vec<Colour> = rivals.filter_map(|rival| chosen[rival.index()]).collect();
            let usual = (0..SERIES.len()).map(|step| palette::series(seat.index() + step));
            // Ever new colours follow, for the rare empire whose neighbours use up the series.
            let spare = (11u32..).map(|index| palette::hex(index.wrapping_mul(0x9e3779)));
            chosen[seat.index()] = usual.chain(spare).find(|colour| !taken.contains(colour));
        }
        chosen.into_iter().flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;
    use crate::rules::Rules;
    use crate::setup::{Dealer, Layout};

    #[test]
    fn neighbours_differ_after_every_move_and_so_do_the_last_eleven() {
        let layout = Layout::builtin("empires").unwrap();
        for (seed, conquest) in [(1, "whole"), (2, "whole"), (3, "border")] {
            let mut rules = Rules::default();
            for (key, value) in
                [("width", "16"), ("height", "12"), ("players", "40"), ("conquest", conquest)]
            {
                rules.set(key, value).unwrap();
            }
            let dealer = Dealer::new(&layout, &rules, &layout.own_order(), seed).unwrap();
            let (mut record, mut rng) = (Record::new(dealer.deal(0).unwrap()), Rng::new(seed));
            while !record.position().is_over() {
                let moves = record.position().legal_moves();
                record.push(moves[rng.below(moves.len())]).unwrap();
            }
            let (colours, mut game) = (of_game(&record), record.deal().game());
            let colour = |seat: Seat| colours[seat.index()].to_string();
            for &step in record.moves() {
                game.play(step).unwrap();
                for &cell in game.board().cells() {
                    let Some(seat) = game.owner(cell) else { continue };
                    for other in game.board().neighbours(cell).filter_map(|cell| game.owner(cell)) {
                        assert!(seat == other || colours[seat.index()] != colours[other.index()]);
                    }
                }
                let left: Vec<Seat> = (0..40).map(Seat::at).filter(|&s| game.is_in(s)).collect();
                let different: BTreeSet<String> = left.iter().copied().map(colour).collect();
                assert!(left.len() > 11 || different.len() == left.len());
            }
        }
    }

    #[test]
    fn there_are_more_colours_when_twenty_seats_all_touch() {
        let pairs = (0..400).flat_map(|pair| {
            [(0, pair / 20), (1, pair % 20)]
                .map(|(column, seat)| (Cell::new(2 * pair, column), Seat::at(seat)))
        });
        let colours: BTreeSet<_> = of_cells(20, pairs).iter().map(ToString::to_string).collect();
        assert_eq!(colours.len(), 20);
    }

    #[test]
    fn the_pages_script_has_the_same_series() {
        let script = include_str!("../html/assets/colours.js");
        let places = SERIES.map(|colour| script.find(&colour.to_string()).unwrap());
        assert!(places.is_sorted());
    }
}
