//! What all features share: the encoder, and the list of rows that it writes.

use crate::agents::expert::local_game::{LocalGame, SEATS};
use crate::agents::expert::totals::Totals;
use crate::game::Context;
use crate::rules::Cards;

/// The rows that a position selects.
pub(in crate::agents::expert) type PositionRows = Rows<72>;

/// A list of up to `N` rows, written one feature at a time.
#[derive(Clone, Copy, Debug)]
pub(in crate::agents::expert) struct Rows<const N: usize> {
    pub(super) rows: [u16; N],
    len: usize,
    /// The first row of the next feature.
    pub(super) next: usize,
}

impl<const N: usize> Rows<N> {
    #[inline(always)]
    pub(in crate::agents::expert) fn new() -> Self {
        Self { rows: [0; N], len: 0, next: 0 }
    }

    #[inline(always)]
    pub(in crate::agents::expert) fn as_slice(&self) -> &[u16] {
        &self.rows[..self.len]
    }

    /// Adds a feature that has `categories` rows.
    #[inline(always)]
    pub(super) fn put(&mut self, category: impl Into<usize>, categories: usize) {
        let category = category.into();
        debug_assert!(category < categories);
        self.rows[self.len] = (self.next + category) as u16;
        self.len += 1;
        self.next += categories;
    }

    /// Adds a feature that may be absent.
    #[inline(always)]
    pub(super) fn put_some(&mut self, category: Option<usize>, categories: usize) {
        match category {
            Some(category) => self.put(category, categories),
            None => self.next += categories,
        }
    }
}

/// What the features of the moves need from those of their position.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::agents::expert) struct Summary {
    /// The seats in the order of their next turns. Only the first `count` matter.
    pub(in crate::agents::expert) seats: [u16; SEATS],
    pub(in crate::agents::expert) count: u8,
    /// Each seat's rank after its best annexation.
    pub(super) best: [u32; SEATS],
    /// Masks, by place in `seats`: those that border the mover, and that share frontier with it.
    pub(super) bordering: u8,
    pub(super) near: u8,
}

#[derive(Clone, Copy)]
pub(in crate::agents::expert) struct Encoder<'a> {
    pub(in crate::agents::expert) cx: Context<'a>,
    pub(in crate::agents::expert) totals: &'a Totals,
    pub(in crate::agents::expert) local: LocalGame,
}

impl Encoder<'_> {
    #[inline(always)]
    pub(in crate::agents::expert) fn is_hidden(&self) -> bool {
        self.cx.rules.cards == Cards::Hidden
    }
}

/// 0, 1 or 2 as `a` is below, equal to or above `b`.
#[inline(always)]
pub(super) fn compare(a: u32, b: u32) -> usize {
    usize::from(a >= b) + usize::from(a > b)
}

/// A bit for each place that passes a test.
#[inline(always)]
pub(super) fn mask(test: impl Fn(usize) -> bool) -> u8 {
    u8::from(test(0)) | u8::from(test(1)) << 1 | u8::from(test(2)) << 2 | u8::from(test(3)) << 3
}
