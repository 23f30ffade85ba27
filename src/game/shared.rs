//! What stays the same from position to position and from deal to deal.

use std::cell::LazyCell;
use std::sync::Arc;

use super::ranks::{self, Improvements, Pool, Ranks};
use crate::error::{Result, bail};
use crate::grid::{Board, Masks};
use crate::limits;
use crate::rules::{Rules, Sides};
use crate::strength::Measure;

#[derive(Debug)]
pub(crate) struct Shared {
    pub(crate) board: Arc<Board>,
    /// A user's strength function has become a table here.
    pub(crate) rules: Rules,
    pub(crate) ranks: Ranks,
    /// Whether the board and its values fit the bitboard store. If not, the next two are empty.
    pub(crate) is_small: bool,
    pub(crate) masks: Masks,
    /// By points.
    pub(crate) improvements: Box<[Improvements]>,
    /// The round limit in force, or a round that never comes.
    pub(crate) last_round: u64,
    side_bits: usize,
}

impl Shared {
    pub(super) fn new(
        board: Arc<Board>,
        rules: &Rules,
        values: &[u16],
        capitals: &[u32],
        pool: Pool,
    ) -> Result<Self> {
        let mut highest = values.iter().copied().max().unwrap_or(0);
        let mut total = values.iter().copied().map(u64::from).sum::<u64>();
        if let Pool::Drawn { highest: drawn, total: most } = pool {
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
        let reachable = LazyCell::new(|| ranks::reachable(values, capitals));
        let least = capitals.iter().map(|&cell| u64::from(values[cell as usize])).min();
        let ranks = Ranks::new(&rules, total, |points| match pool {
            Pool::Shuffled => reachable.bit(points),
            Pool::Drawn { .. } => Some(points) >= least,
        })?;
        let masks = Masks::new(&board).filter(|_| highest < 64);
        Ok(Self {
            is_small: masks.is_some(),
            improvements: if masks.is_some() { ranks.improvements(&rules) } else { Box::default() },
            masks: masks.unwrap_or(Masks::NONE),
            last_round: rules.last_round().map_or(u64::MAX, u64::from),
            side_bits: if rules.sides == Sides::Pairs { 1 } else { usize::MAX },
            board,
            rules,
            ranks,
        })
    }

    /// The side of a seat. Sides are numbered as their lowest seats are.
    #[inline(always)]
    pub(crate) fn side(&self, seat: usize) -> usize {
        seat & self.side_bits
    }

    /// The sides that a number of seats make.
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
