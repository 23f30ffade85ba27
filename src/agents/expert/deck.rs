//! The face-down cards, as the players know them: how many there are of each value.

use crate::game::{Context, State, Territory};
use crate::rules::Cards;

/// Pairs of a value and its number of cards, by value. It is empty when all cards lie face up.
#[derive(Debug, Default)]
pub(super) struct Deck {
    counts: Vec<(u32, u32)>,
    cards: u32,
}

impl Deck {
    /// Becomes the face-down cards of a position.
    pub(super) fn fill_from<T: Territory>(&mut self, cx: Context, state: &State<T>) {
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
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.counts.clone_from(&other.counts);
        self.cards = other.cards;
    }

    /// The mean of a function of the next card's value, rounded down.
    #[inline(always)]
    pub(super) fn mean(&self, of: impl Fn(u32) -> u32) -> u32 {
        let terms =
            self.counts.iter().map(|&(value, cards)| u64::from(of(value)) * u64::from(cards));
        (terms.sum::<u64>() / u64::from(self.cards.max(1))) as u32
    }

    /// Takes out one card of a value, or puts it back.
    #[inline(always)]
    pub(super) fn change(&mut self, value: u32, by: i32) {
        let index = self.counts.partition_point(|&(other, _)| other < value);
        self.counts[index].1 = self.counts[index].1.wrapping_add_signed(by);
        self.cards = self.cards.wrapping_add_signed(by);
    }

    /// A systematic sample: `size` cards at even steps through the deck sorted by `key`, shifted
    /// by `offset`, from 0 up to 1. `sample` becomes their values, each with its count.
    pub(super) fn sample(
        &self,
        (size, offset): (u32, f32),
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
