//! Long lists that cost only what is written to them: to make, to copy and to drop.

use std::cell::RefCell;
use std::ops::{Index, IndexMut};

use super::tracker::{Item, List};

/// A list of numbers, nearly all of them 0.
#[derive(Debug)]
pub(crate) struct Sparse {
    numbers: Vec<u32>,
    /// Every index whose number is not 0, and maybe others.
    written: Vec<u32>,
}

thread_local! {
    /// The memory of dropped lists, all 0 again.
    static SPARE: RefCell<Vec<(Vec<u32>, Vec<u32>)>> = const { RefCell::new(Vec::new()) };
}

impl Sparse {
    /// At least `len` zeros.
    pub(crate) fn new(len: usize) -> Self {
        let (mut numbers, written) = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        numbers.resize(len.max(numbers.len()), 0);
        Self { numbers, written }
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> u32 {
        self.numbers[index]
    }

    /// Sets a number, and returns the one before.
    #[inline(always)]
    pub(crate) fn replace(&mut self, index: usize, number: u32) -> u32 {
        let before = std::mem::replace(&mut self.numbers[index], number);
        if before == 0 {
            self.written.push(index as u32);
        }
        before
    }

    #[inline]
    fn clear(&mut self) {
        self.written.iter().for_each(|&index| self.numbers[index as usize] = 0);
        self.written.clear();
    }
}

impl Clone for Sparse {
    fn clone(&self) -> Self {
        let mut copy = Self::new(0);
        copy.clone_from(self);
        copy
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.clear();
        if self.numbers.len() < source.numbers.len() {
            self.numbers.resize(source.numbers.len(), 0);
        }
        self.written.extend_from_slice(&source.written);
        source.written.iter().for_each(|&at| self.numbers[at as usize] = source.get(at as usize));
    }
}

impl Drop for Sparse {
    fn drop(&mut self) {
        self.clear();
        let memory = (std::mem::take(&mut self.numbers), std::mem::take(&mut self.written));
        SPARE.with_borrow_mut(|spare| spare.push(memory));
    }
}

/// A borrowed list that copies an item when it is first written to.
#[derive(Debug)]
pub(crate) struct Patched<'a, T> {
    base: &'a [T],
    /// By index, the item's place in `patches` counted from 1, or 0 if it has none.
    places: Sparse,
    patches: Vec<T>,
}

impl<'a, T> Patched<'a, T> {
    pub(super) fn new(base: &'a [T]) -> Self {
        Self { base, places: Sparse::new(base.len()), patches: Vec::new() }
    }
}

impl<T: Item> List<T> for Patched<'_, T> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.base.len()
    }
}

impl<T> Index<usize> for Patched<'_, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        let place = (self.places.get(index) as usize).wrapping_sub(1);
        self.patches.get(place).unwrap_or(&self.base[index])
    }
}

impl<T: Clone> IndexMut<usize> for Patched<'_, T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        if self.places.get(index) == 0 {
            self.patches.push(self.base[index].clone());
            self.places.replace(index, self.patches.len() as u32);
        }
        &mut self.patches[self.places.get(index) as usize - 1]
    }
}

impl<T: Clone> Clone for Patched<'_, T> {
    fn clone(&self) -> Self {
        Self { base: self.base, places: self.places.clone(), patches: self.patches.clone() }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.base = source.base;
        self.places.clone_from(&source.places);
        self.patches.clone_from(&source.patches);
    }
}
