//! The store for any board: an owner for each cell, and ordered borders for each seat.
//!
//! A move costs what the mover's border does, whatever the area. A whole bitboard for each seat
//! would make memory grow with the square of the area.

use std::hint::select_unpredictable;

use super::span::Span;
use super::tracker::{Item, List, Tracker};
use super::{Set, Territory, Whole};
use crate::cpu::Cpu;
use crate::game::Context;
use crate::game::zobrist::Zobrist;

const NEUTRAL: u16 = u16::MAX;

#[derive(Debug)]
pub(crate) struct Large<K: Tracker = Zobrist> {
    pub(super) cells: K::List<LabelledCell>,
    /// By label, the seat that now owns its cells: a union-find that is kept flat.
    pub(super) label_owners: K::List<u16>,
    /// By label, the next in a circular list of the labels that have the same owner.
    pub(super) next_labels: K::List<u16>,
    /// By seat.
    pub(in crate::game) borders: K::List<Borders>,
    /// By value, the number of neutral cells.
    pub(super) unseen: K::List<u32>,
    pub(in crate::game) tracker: K,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct LabelledCell {
    pub(super) value: u16,
    /// The seat that last took this cell by itself. A conquest changes only `label_owners`.
    label: u16,
}

impl Default for Large {
    fn default() -> Self {
        let (cells, label_owners, next_labels, borders, unseen, tracker) = Default::default();
        Self { cells, label_owners, next_labels, borders, unseen, tracker }
    }
}

impl<K: Tracker> Clone for Large<K> {
    fn clone(&self) -> Self {
        Self {
            cells: self.cells.clone(),
            label_owners: self.label_owners.clone(),
            next_labels: self.next_labels.clone(),
            borders: self.borders.clone(),
            unseen: self.unseen.clone(),
            tracker: self.tracker.clone(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.cells.clone_from(&source.cells);
        self.label_owners.clone_from(&source.label_owners);
        self.next_labels.clone_from(&source.next_labels);
        self.borders.clone_from(&source.borders);
        self.unseen.clone_from(&source.unseen);
        self.tracker.clone_from(&source.tracker);
    }
}

impl<K: Tracker> Large<K> {
    #[inline(always)]
    fn set_frontier(&mut self, cell: usize, seat: usize, is_on: bool) {
        self.borders[seat].frontier.set(cell, is_on);
        self.tracker.set_frontier(cell, seat, is_on);
    }

    #[inline(always)]
    fn contact(&self, cell: usize, other: usize) -> Contact {
        Contact::new(other, cell, self.cells[cell].value)
    }

    /// Takes `cell`, which already has its new label, out of the borders of `former`.
    fn detach(&mut self, cx: Context<'_>, cell: usize, former: usize) {
        for near in cx.board.near(cell).iter().map(|&near| near as usize) {
            let still_touches = self.around(cx, near).any(|seat| seat == former);
            match self.owner(near) {
                None if !still_touches => self.set_frontier(near, former, false),
                Some(other) if other != former => {
                    let (own, theirs) = (self.contact(cell, other), self.contact(near, former));
                    self.borders[former].contacts.remove(own);
                    if !still_touches {
                        self.borders[other].contacts.remove(theirs);
                    }
                }
                _ => {}
            }
        }
    }
}

impl Whole for Large {
    fn restart(&mut self, cx: Context<'_>, values: &[u16], capitals: &[u32]) {
        self.cells.clear();
        self.cells.extend(values.iter().map(|&value| LabelledCell { value, label: NEUTRAL }));
        self.label_owners.clear();
        self.label_owners.extend(0..capitals.len() as u16);
        self.next_labels.clone_from(&self.label_owners);
        self.borders.resize_with(capitals.len(), Borders::default);
        self.borders.iter_mut().for_each(Borders::clear);
        self.unseen.clear();
        self.unseen.resize(values.iter().max().map_or(0, |&most| usize::from(most) + 1), 0);
        values.iter().for_each(|&value| self.unseen[usize::from(value)] += 1);
        self.tracker.restart(values, capitals.len());
        for (seat, &capital) in capitals.iter().enumerate() {
            self.transfer(cx, capital as usize, None, seat);
        }
    }
}

impl<K: Tracker> Territory for Large<K> {
    type BySeat<I: Item> = K::List<I>;

    #[inline(always)]
    fn value(&self, cell: usize) -> u32 {
        self.cells[cell].value.into()
    }

    #[inline(always)]
    fn revalue(&mut self, cell: usize, value: u32) {
        self.tracker.revalue(cell, self.value(cell), value);
        self.cells[cell].value = value as u16;
    }

    #[inline(always)]
    fn owner(&self, cell: usize) -> Option<usize> {
        let label = usize::from(self.cells[cell].label);
        (label < self.label_owners.len()).then(|| self.label_owners[label].into())
    }

    fn neutral(&self) -> impl Set {
        (0..self.cells.len()).filter(|&cell| self.cells[cell].label == NEUTRAL)
    }

    fn unseen(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        let counts = (0..self.unseen.len()).map(|value| (value as u32, self.unseen[value]));
        counts.filter(|&(_, cells)| cells > 0)
    }

    #[inline(always)]
    fn frontier(&self, cx: Context<'_>, seat: usize) -> impl Set {
        self.borders[seat].frontier.iter(cx.cpu)
    }

    #[inline(always)]
    fn bordering(&self, seat: usize, test: impl Fn(usize) -> bool + Clone) -> impl Set {
        self.borders[seat].others().filter(move |&other| test(other))
    }

    #[inline(always)]
    fn around(&self, cx: Context<'_>, cell: usize) -> impl Set {
        cx.shared.board.near(cell).iter().filter_map(|&near| self.owner(near as usize))
    }

    #[inline(always)]
    fn touches(&self, cx: Context<'_>, cell: usize, seat: usize) -> bool {
        let known = self.tracker.touches(cell, seat);
        known.unwrap_or_else(|| self.around(cx, cell).any(|near| near == seat))
    }

    #[inline(always)]
    fn facing(&self, seat: usize, other: usize) -> impl Set {
        self.borders[seat].with(other).iter().map(|contact| contact.cell())
    }

    fn cells_touching(&self, _: Context<'_>, seat: usize, others: impl Set) -> impl Set {
        let mut cells: Vec<usize> = others.flat_map(|other| self.facing(other, seat)).collect();
        cells.sort_unstable();
        cells.into_iter()
    }

    #[inline(always)]
    fn facing_where(
        &self,
        _: Context<'_>,
        (seat, other): (usize, usize),
        test: impl Fn(usize, u32) -> bool + Clone,
        _: impl FnOnce() -> (u64, u64),
    ) -> impl Set {
        let contacts = self.borders[seat].with(other).iter();
        contacts.filter(move |at| test(at.cell(), at.value())).map(|at| at.cell())
    }

    fn transfer(&mut self, cx: Context<'_>, cell: usize, owner: Option<usize>, seat: usize) {
        self.tracker.transfer(cell, self.value(cell), owner, seat);
        self.cells[cell].label = seat as u16;
        match owner {
            Some(former) => self.detach(cx, cell, former),
            None => {
                self.unseen[usize::from(self.cells[cell].value)] -= 1;
                self.set_frontier(cell, seat, false);
            }
        }
        let mut last = seat;
        for near in cx.board.near(cell).iter().map(|&near| near as usize) {
            // A neutral neighbour counts as the seat's own, which spares an unpredictable branch.
            let label = self.cells[near].label;
            self.set_frontier(near, seat, label == NEUTRAL);
            let label = select_unpredictable(label == NEUTRAL, seat, label.into());
            let other = usize::from(self.label_owners[label]);
            if other == seat {
                continue;
            }
            let (own, theirs) = (self.contact(cell, other), self.contact(near, seat));
            self.borders[other].contacts.insert(theirs);
            // Neighbours often share an owner, and once is enough.
            if std::mem::replace(&mut last, other) != other {
                self.borders[seat].contacts.insert(own);
                if owner.is_none() {
                    self.set_frontier(cell, other, false);
                }
            }
        }
    }

    fn absorb(&mut self, winner: usize, loser: usize) {
        self.tracker.absorb(winner, loser);
        let mut lost = std::mem::take(&mut self.borders[loser]);
        for other in lost.others().filter(|&other| other != winner) {
            self.borders[other].replace_neighbour(loser, winner);
        }
        self.borders[winner].absorb(winner, &lost, loser);
        for cell in lost.frontier.iter(Cpu::PORTABLE) {
            self.tracker.set_frontier(cell, loser, false);
            self.tracker.set_frontier(cell, winner, true);
        }
        // The loser's lists keep their memory for the next deal.
        lost.clear();
        self.borders[loser] = lost;
        let mut label = loser;
        while usize::from(self.label_owners[label]) == loser {
            self.label_owners[label] = winner as u16;
            label = self.next_labels[label].into();
        }
        let swapped = (self.next_labels[loser], self.next_labels[winner]);
        (self.next_labels[winner], self.next_labels[loser]) = swapped;
    }
}

/// A cell of the empire that neighbours one of another seat's. It sorts by that seat, then by cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::game) struct Contact(u64);

impl Contact {
    #[inline(always)]
    fn new(other: usize, cell: usize, value: u16) -> Self {
        Self((other as u64) << 48 | (cell as u64) << 16 | u64::from(value))
    }

    #[inline(always)]
    pub(in crate::game) fn other(self) -> usize {
        (self.0 >> 48) as usize
    }

    #[inline(always)]
    pub(in crate::game) fn cell(self) -> usize {
        (self.0 >> 16) as u32 as usize
    }

    #[inline(always)]
    pub(in crate::game) fn value(self) -> u32 {
        (self.0 as u16).into()
    }
}

/// One empire's borders.
#[derive(Debug, Default)]
pub(in crate::game) struct Borders {
    /// The neutral cells that neighbour the empire.
    pub(super) frontier: Span,
    contacts: Contacts,
}

impl Clone for Borders {
    fn clone(&self) -> Self {
        Self { frontier: self.frontier.clone(), contacts: self.contacts.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.frontier.clone_from(&source.frontier);
        self.contacts.0.clone_from(&source.contacts.0);
    }
}

impl Borders {
    fn clear(&mut self) {
        self.frontier.clear();
        self.contacts.0.clear();
    }

    #[inline(always)]
    pub(in crate::game) fn contacts(&self) -> &[Contact] {
        &self.contacts.0
    }

    /// The seats that the empire borders.
    #[inline(always)]
    fn others(&self) -> impl Set {
        let mut rest = self.contacts.0.as_slice();
        std::iter::from_fn(move || {
            let other = rest.first()?.other();
            rest = &rest[rest.partition_point(|contact| contact.other() == other)..];
            Some(other)
        })
    }

    /// The contacts with one seat.
    #[inline(always)]
    fn with(&self, other: usize) -> &[Contact] {
        let contacts = &self.contacts.0;
        let rest = &contacts[contacts.partition_point(|contact| contact.other() < other)..];
        &rest[..rest.partition_point(|contact| contact.other() == other)]
    }

    /// Makes the contacts with `loser` contacts with `winner`.
    fn replace_neighbour(&mut self, loser: usize, winner: usize) {
        for contact in self.contacts.0.iter_mut().filter(|contact| contact.other() == loser) {
            *contact = Contact::new(winner, contact.cell(), contact.value() as u16);
        }
        self.contacts.sort_and_dedup();
    }

    /// Adds the borders that `loser` had to these, which are `winner`'s.
    fn absorb(&mut self, winner: usize, lost: &Self, loser: usize) {
        self.frontier.add_all(&lost.frontier);
        self.contacts.0.retain(|contact| contact.other() != loser);
        self.contacts.0.extend(lost.contacts.0.iter().filter(|contact| contact.other() != winner));
        self.contacts.sort_and_dedup();
    }
}

/// A set as a sorted list. Borders are short, so shifting items is cheaper than a tree.
#[derive(Clone, Debug, Default)]
struct Contacts(Vec<Contact>);

impl Contacts {
    #[inline(always)]
    fn insert(&mut self, contact: Contact) {
        if let Err(place) = self.0.binary_search(&contact) {
            self.0.insert(place, contact);
        }
    }

    #[inline(always)]
    fn remove(&mut self, contact: Contact) {
        if let Ok(place) = self.0.binary_search(&contact) {
            self.0.remove(place);
        }
    }

    /// The stable sort merges the few sorted runs that a conquest leaves in linear time.
    fn sort_and_dedup(&mut self) {
        self.0.sort();
        self.0.dedup();
    }
}
