//! What stays the same from position to position and from deal to deal: the board, the rules, and
//! the strengths as small integers, with which every measure and both contests cost the same.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigUint;

use super::fast::{FastPaths, Improvements};
use super::zobrist::deck_hash;
use crate::cpu::Cpu;
use crate::error::{Result, bail};
use crate::grid::{Board, Masks};
use crate::limits;
use crate::rules::{Contest, Rules, Sides};
use crate::strength::{Measure, Strength};

/// What every operation on a position takes: the game's fixed part, and the instruction set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Context<'a> {
    pub(crate) shared: &'a Shared,
    pub(crate) cpu: Cpu,
}

impl std::ops::Deref for Context<'_> {
    type Target = Shared;

    #[inline(always)]
    fn deref(&self) -> &Shared {
        self.shared
    }
}

/// The board, the rules and the tables derived from them, which all positions of a run share.
#[derive(Debug)]
pub(crate) struct Shared {
    pub(crate) board: Arc<Board>,
    /// A user's strength function has become a table here.
    pub(crate) rules: Rules,
    pub(crate) ranks: Ranks,
    pub(crate) fast: FastPaths,
    /// Whether the board and its values fit the bitboard store. If not, the next two are empty.
    pub(crate) is_small: bool,
    pub(crate) masks: Masks,
    /// By points.
    pub(crate) improvements: Box<[Improvements]>,
    /// The round limit in force, or `u64::MAX`.
    pub(crate) last_round: u64,
    /// A hash of the cells' values in any order, if every deal has the same ones.
    pub(super) deck_hash: Option<u64>,
    /// A seat's index, masked with this, is its side.
    side_mask: usize,
}

impl Shared {
    pub(super) fn new(
        board: Arc<Board>,
        rules: &Rules,
        values: &[u16],
        capitals: &[u32],
        pool: ValuePool,
    ) -> Result<Self> {
        let mut highest = values.iter().copied().max().unwrap_or(0);
        let mut total = values.iter().copied().map(u64::from).sum::<u64>();
        if let ValuePool::Drawn { highest: drawn, total: most } = pool {
            (highest, total) = (highest.max(drawn), total.max(most));
        }
        if highest > limits::VALUE {
            bail!(Limit, "the value {highest} is above the limit of {}", limits::VALUE);
        }
        if total > limits::POINTS {
            bail!(Limit, "the cells' {total} points are above the limit of {}", limits::POINTS);
        }
        let mut rules = rules.clone();
        if let function @ Measure::Function(_) = &rules.strength {
            let rows = (0..=total).filter_map(|points| Some((points, function.of(points)?)));
            rules.strength = Measure::Table(rows.collect());
        }
        let reachable = LazyCell::new(|| reachable(values, capitals));
        let least = capitals.iter().map(|&cell| u64::from(values[cell as usize])).min();
        let ranks = Ranks::new(&rules, total, |points| match pool {
            ValuePool::Shuffled => reachable.bit(points),
            ValuePool::Drawn { .. } => Some(points) >= least,
        })?;
        let board = if rules.neighbours == 8 { Arc::new(board.with_corners()) } else { board };
        let fast = FastPaths::for_rules(&rules);
        let masks = Masks::new(&board).filter(|_| highest < 64 && fast.bitboards);
        Ok(Self {
            is_small: masks.is_some(),
            improvements: if masks.is_some() {
                Improvements::table(ranks.all(), &rules)
            } else {
                Box::default()
            },
            masks: masks.unwrap_or(Masks::NONE),
            last_round: rules.last_round().map_or(u64::MAX, u64::from),
            deck_hash: matches!(pool, ValuePool::Shuffled)
                .then(|| deck_hash(values.iter().map(|&value| (value.into(), 1)))),
            side_mask: if rules.sides == Sides::Pairs { 1 } else { usize::MAX },
            board,
            rules,
            ranks,
            fast,
        })
    }

    /// The side of a seat. Sides are numbered as their lowest seats are.
    #[inline(always)]
    pub(crate) fn side(&self, seat: usize) -> usize {
        seat & self.side_mask
    }

    #[inline(always)]
    pub(crate) fn are_rivals(&self, seat: usize, other: usize) -> bool {
        self.side(seat) != self.side(other)
    }

    /// The number of sides that so many seats make.
    #[inline(always)]
    pub(crate) fn sides(&self, seats: usize) -> usize {
        self.side(seats - 1) + 1
    }

    /// The other seat of a side, in pairs.
    #[inline(always)]
    pub(crate) fn partner(&self, seat: usize) -> Option<usize> {
        (self.rules.sides == Sides::Pairs).then_some(seat ^ 2)
    }
}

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
    fn new(rules: &Rules, total: u64, is_reachable: impl Fn(u64) -> bool) -> Result<Self> {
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
fn reachable(values: &[u16], capitals: &[u32]) -> BigUint {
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
