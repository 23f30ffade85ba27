//! What stays the same from position to position and from deal to deal.

use std::cell::LazyCell;
use std::sync::Arc;

use super::fast::{FastPaths, Improvements};
use super::ranks::{self, Ranks, ValuePool};
use super::zobrist::deck_hash;
use crate::cpu::Cpu;
use crate::error::{Result, bail};
use crate::grid::{Board, Masks};
use crate::limits;
use crate::rules::{Rules, Sides};
use crate::strength::Measure;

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
        let reachable = LazyCell::new(|| ranks::reachable(values, capitals));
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
                Improvements::table(&ranks, &rules)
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
