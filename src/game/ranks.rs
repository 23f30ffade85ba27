//! Strengths as small integers, so that every measure and both contests cost the same.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use crate::error::{Result, bail};
use crate::limits;
use crate::rules::{Contest, Rules};
use crate::strength::Strength;

/// The values that the cells can have in this and later deals.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ValuePool {
    /// Always the same ones, in any order.
    Shuffled,
    /// Any up to `highest`, which come to at most `total`.
    Drawn { highest: u16, total: u64 },
}

/// A rank for each total of points. The greater rank beats the smaller.
#[derive(Debug)]
pub(crate) struct Ranks(Box<[u32]>);

/// The table is padded with so many ranks, so that [`Ranks::starting_at`] can start at any total.
const PADDING: usize = 64;

impl Ranks {
    /// Ranks up to `total`. Where a table lacks a total, `is_reachable` says whether that matters.
    pub(super) fn new(
        rules: &Rules,
        total: u64,
        is_reachable: impl Fn(u64) -> bool,
    ) -> Result<Self> {
        // Strengths repeat, so each gets a number when first seen and only the distinct are sorted.
        let (mut distinct, mut numbers) = (BTreeMap::new(), Vec::with_capacity(total as usize + 1));
        for points in 0..=total {
            let strength = match rules.strength_of(points) {
                Some(strength) => strength,
                None if is_reachable(points) => bail!(
                    Setup,
                    "the strength table lacks {points} points, which an empire can reach; on this \
                     board totals go up to {total}"
                ),
                None => Strength::from(0),
            };
            let next = distinct.len() as u32;
            numbers.push(*distinct.entry(strength).or_insert(next));
        }
        let (mut ranks, top) = (vec![0; distinct.len()], distinct.len() as u32 - 1);
        for (place, &number) in (0..).zip(distinct.values()) {
            ranks[number as usize] = match rules.contest {
                Contest::Strength => place,
                Contest::Weakness => top - place,
            };
        }
        let by_total = numbers.into_iter().map(|number| ranks[number as usize]);
        Ok(Self(by_total.chain([0; PADDING]).collect()))
    }

    #[inline(always)]
    pub(crate) fn of(&self, points: u32) -> u32 {
        self.0[points as usize]
    }

    /// The rank of every total, from 0.
    pub(crate) fn all(&self) -> &[u32] {
        &self.0[..self.0.len() - PADDING]
    }

    /// The ranks of `points` and the next 63 totals. One that no empire can reach may be anything.
    #[inline(always)]
    pub(crate) fn starting_at(&self, points: u32) -> &[u32; PADDING] {
        self.0[points as usize..].first_chunk().expect("the table is padded")
    }
}

/// The totals of every set of cells that holds a capital, as a bit set.
pub(super) fn reachable(values: &[u16], capitals: &[u32]) -> BigUint {
    // By value, the cells and how many of them are capitals.
    let mut counts = vec![(0, 0); usize::from(limits::VALUE) + 1];
    values.iter().for_each(|&value| counts[usize::from(value)].0 += 1);
    capitals.iter().for_each(|&cell| counts[usize::from(values[cell as usize])].1 += 1);
    let (mut any, mut with_capital) = (BigUint::from(1u8), BigUint::ZERO);
    for (value, (cells, capitals)) in counts.into_iter().enumerate() {
        add_up_to(&mut with_capital, cells, value);
        if capitals > 0 {
            let mut with_this = &any << value;
            add_up_to(&mut with_this, cells - 1, value);
            with_capital |= with_this;
        }
        add_up_to(&mut any, cells, value);
    }
    with_capital
}

/// Adds the totals that up to `cards` more cards of one value make.
fn add_up_to(totals: &mut BigUint, mut cards: usize, value: usize) {
    // Subset sums by binary splitting: batches of 1, 2, 4, ... cards add up to any count.
    let mut batch = 1;
    while cards > 0 {
        *totals |= &*totals << (value * batch.min(cards));
        (cards, batch) = (cards.saturating_sub(batch), 2 * batch);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn reachable_totals_are_those_of_every_set_with_a_capital() {
        let mut rng = Rng::new(1);
        for _ in 0..200 {
            let values: Vec<u16> = (0..9).map(|_| [0, 3, 7, 7, 20][rng.below(5)]).collect();
            let capitals: Vec<u32> = (0..=rng.below(4) as u32).collect();
            let mut plain = BigUint::ZERO;
            for set in (0..1 << 9).filter(|set| set % (1 << capitals.len()) > 0) {
                let held = (0..9).filter(|cell| set >> cell & 1 == 1);
                plain.set_bit(held.map(|cell| u64::from(values[cell])).sum(), true);
            }
            assert_eq!(reachable(&values, &capitals), plain);
        }
    }
}
