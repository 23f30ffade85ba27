//! One empire's borders on a large board, as sorted lists.

use super::territory::Set;

/// A cell of the empire that neighbours one of another seat's. It sorts by that seat, then by cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::game) struct Contact(u64);

impl Contact {
    #[inline(always)]
    pub(in crate::game) fn new(other: usize, cell: usize, value: u16) -> Self {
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

#[derive(Debug, Default)]
pub(in crate::game) struct Borders {
    /// The neutral cells that neighbour the empire.
    pub(in crate::game) frontier: SortedSet<u32>,
    pub(in crate::game) contacts: SortedSet<Contact>,
}

impl Clone for Borders {
    fn clone(&self) -> Self {
        Self { frontier: self.frontier.clone(), contacts: self.contacts.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.frontier.0.clone_from(&source.frontier.0);
        self.contacts.0.clone_from(&source.contacts.0);
    }
}

impl Borders {
    pub(in crate::game) fn clear(&mut self) {
        self.frontier.0.clear();
        self.contacts.0.clear();
    }

    #[inline(always)]
    pub(in crate::game) fn frontier(&self) -> impl Set {
        Indices(self.frontier.0.iter())
    }

    #[inline(always)]
    pub(in crate::game) fn contacts(&self) -> &[Contact] {
        &self.contacts.0
    }

    /// The seats that the empire borders.
    #[inline(always)]
    pub(in crate::game) fn others(&self) -> impl Set {
        let mut rest = self.contacts.0.as_slice();
        std::iter::from_fn(move || {
            let other = rest.first()?.other();
            rest = &rest[rest.partition_point(|contact| contact.other() == other)..];
            Some(other)
        })
    }

    /// The contacts with one seat.
    #[inline(always)]
    pub(in crate::game) fn with(&self, other: usize) -> &[Contact] {
        let contacts = &self.contacts.0;
        let rest = &contacts[contacts.partition_point(|contact| contact.other() < other)..];
        &rest[..rest.partition_point(|contact| contact.other() == other)]
    }

    /// Makes the contacts with `loser` contacts with `winner`.
    pub(in crate::game) fn replace_neighbour(&mut self, loser: usize, winner: usize) {
        for contact in self.contacts.0.iter_mut().filter(|contact| contact.other() == loser) {
            *contact = Contact::new(winner, contact.cell(), contact.value() as u16);
        }
        self.contacts.sort_and_dedup();
    }

    /// Adds the borders that `loser` had to these, which are `winner`'s.
    pub(in crate::game) fn absorb(&mut self, winner: usize, lost: &Self, loser: usize) {
        self.frontier.0.extend(&lost.frontier.0);
        self.frontier.sort_and_dedup();
        self.contacts.0.retain(|contact| contact.other() != loser);
        self.contacts.0.extend(lost.contacts.0.iter().filter(|contact| contact.other() != winner));
        self.contacts.sort_and_dedup();
    }
}

/// A set as a sorted list. Borders are short, so shifting items is cheaper than a tree.
#[derive(Clone, Debug)]
pub(in crate::game) struct SortedSet<T>(Vec<T>);

impl<T> Default for SortedSet<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Ord + Copy> SortedSet<T> {
    #[inline(always)]
    pub(in crate::game) fn insert(&mut self, item: T) {
        if let Err(place) = self.0.binary_search(&item) {
            self.0.insert(place, item);
        }
    }

    #[inline(always)]
    pub(in crate::game) fn remove(&mut self, item: T) {
        if let Ok(place) = self.0.binary_search(&item) {
            self.0.remove(place);
        }
    }

    /// The stable sort merges the few sorted runs that a conquest leaves in linear time.
    fn sort_and_dedup(&mut self) {
        self.0.sort();
        self.0.dedup();
    }
}

/// Unlike `Iterator::map`, this counts and skips without a loop.
#[derive(Clone)]
struct Indices<'a>(std::slice::Iter<'a, u32>);

impl Iterator for Indices<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        self.0.next().map(|&index| index as usize)
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn nth(&mut self, skipped: usize) -> Option<usize> {
        self.0.nth(skipped).map(|&index| index as usize)
    }
}
