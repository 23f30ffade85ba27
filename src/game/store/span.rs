//! A set of cells that lie close together on a large board.

use crate::cpu::Cpu;
use crate::grid::Bits;

/// The part of a bitboard from before the set's lowest member to after its highest.
#[derive(Debug, Default)]
pub(super) struct Span {
    /// The number of words that are left out before `words`.
    start: usize,
    words: Vec<u64>,
    len: usize,
}

/// A span grows by so many words more than it must.
const SLACK: usize = 2;

impl Span {
    pub(super) fn clear(&mut self) {
        self.words.clear();
        self.len = 0;
    }

    /// Makes a cell a member, or not, without a branch on that.
    #[inline(always)]
    pub(super) fn set(&mut self, cell: usize, is_member: bool) {
        let word = self.word_mut(cell / 64);
        let was_member = *word >> (cell % 64) & 1;
        *word ^= (was_member ^ u64::from(is_member)) << (cell % 64);
        self.len = self.len + usize::from(is_member) - was_member as usize;
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        for (index, &added) in (other.start..).zip(&other.words).filter(|(_, added)| **added != 0) {
            let word = self.word_mut(index);
            let new = added & !*word;
            *word |= new;
            self.len += new.count_ones() as usize;
        }
    }

    #[inline(always)]
    fn word_mut(&mut self, index: usize) -> &mut u64 {
        if index.wrapping_sub(self.start) >= self.words.len() {
            self.grow_to(index);
        }
        &mut self.words[index - self.start]
    }

    #[cold]
    fn grow_to(&mut self, word: usize) {
        let start = word.saturating_sub(SLACK);
        if self.words.is_empty() {
            self.start = start;
        } else if word < self.start {
            self.words.splice(..0, std::iter::repeat_n(0, self.start - start));
            self.start = start;
        }
        self.words.resize(self.words.len().max(word + SLACK + 1 - self.start), 0);
    }

    #[inline(always)]
    pub(super) fn iter(&self, cpu: Cpu) -> Members<'_> {
        Members {
            bits: Bits(0, cpu),
            end: 64 * self.start,
            words: self.words.iter(),
            left: self.len,
        }
    }
}

impl Clone for Span {
    fn clone(&self) -> Self {
        Self { words: self.words.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        (self.start, self.len) = (source.start, source.len);
        self.words.clone_from(&source.words);
    }
}

/// A span's cells from the lowest. It counts without a loop, and skips a word at a time.
#[derive(Clone)]
pub(super) struct Members<'a> {
    /// What is left of the word that ends before the cell `end`.
    bits: Bits,
    end: usize,
    words: std::slice::Iter<'a, u64>,
    left: usize,
}

impl Iterator for Members<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits.0 == 0 {
            (self.bits.0, self.end) = (*self.words.next()?, self.end + 64);
        }
        self.left -= 1;
        Some(self.end - 64 + self.bits.next()?)
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.left
    }

    #[inline(always)]
    fn nth(&mut self, mut skipped: usize) -> Option<usize> {
        self.left = self.left.saturating_sub(skipped + 1);
        while let Some(rest) = skipped.checked_sub(self.bits.count()) {
            (skipped, self.bits.0) = (rest, 0);
            (self.bits.0, self.end) = (*self.words.next()?, self.end + 64);
        }
        Some(self.end - 64 + self.bits.nth(skipped)?)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::rng::Rng;

    #[test]
    fn a_span_is_like_a_plain_set() {
        let mut rng = Rng::new(1);
        let mut sets: [(Span, BTreeSet<usize>); 2] = Default::default();
        for _ in 0..1000 {
            rng.shuffle(&mut sets);
            let [(span, plain), (other_span, other)] = &mut sets;
            match (rng.below(20), rng.below(30) * 50 + rng.below(3)) {
                (0, _) => (span.clear(), plain.clear()).0,
                (1, _) => (span.add_all(other_span), plain.extend(&*other)).0,
                (2, _) => (span.clone_from(other_span), plain.clone_from(other)).0,
                (..8, cell) => (span.set(cell, false), plain.remove(&cell)).0,
                (_, cell) => (span.set(cell, true), plain.insert(cell)).0,
            }
            let (mut members, mut expected) = (span.iter(Cpu::PORTABLE), plain.iter().copied());
            let skipped = rng.below(plain.len() + 2);
            assert!(members.clone().eq(expected.clone()));
            assert_eq!(members.nth(skipped), expected.nth(skipped));
            assert_eq!(members.clone().count(), expected.len());
            assert!(members.eq(expected));
        }
    }
}
