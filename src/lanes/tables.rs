//! What the lanes look up. A card's *kind* is the place of its value among the deck's values.

use crate::game::{Improvements, Policy, Seat, Shared};
use crate::grid::Masks;
use crate::rules::Passing;
use crate::setup::ShuffledDeck;

/// The size of the table of a SIMD byte shuffle.
const KINDS: usize = 16;
/// A power of two, so that a mask takes the place of a bounds check.
const TOTALS: usize = 1024;

/// An empire's rank and all else that follows from its points, 16 bits each: the rank, the kinds whose gain improves
/// it, those whose loss does, and the points themselves. Without treaties both sets are empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
#[repr(transparent)]
pub(super) struct PackedRank(i64);

impl PackedRank {
    pub(super) const OUT: Self = Self(0);

    #[inline(always)]
    pub(super) fn new(rank: u16, gains: u16, losses: u16, points: u16) -> Self {
        Self([rank, gains, losses, points].iter().fold(0, |all, &part| all << 16 | i64::from(part)))
    }

    #[inline(always)]
    pub(super) fn rank(self) -> u32 {
        (self.0 >> 48) as u32
    }

    #[inline(always)]
    pub(super) fn gains(self) -> u16 {
        (self.0 >> 32) as u16
    }

    #[inline(always)]
    pub(super) fn losses(self) -> u16 {
        (self.0 >> 16) as u16
    }

    #[inline(always)]
    pub(super) fn points(self) -> usize {
        usize::from(self.0 as u16)
    }
}

#[derive(Debug)]
pub(super) struct LaneTables<'a> {
    pub(super) shared: &'a Shared,
    pub(super) passes_freely: bool,
    /// What an attacker adds to its packed rank: one rank with equal attacks, or else nothing.
    attack_bonus: i64,
    pub(super) masks: Masks,
    pub(super) seats: usize,
    /// By seat.
    pub(super) capitals: [u8; 4],
    pub(super) turns: [u8; 4],
    pub(super) by_lot: bool,
    /// The kinds on the cells that are not dealt.
    pub(super) fixed: [u8; 64],
    /// The kinds that are shuffled, and the cells that they go to.
    pub(super) deck: [u8; 64],
    pub(super) dealt: Vec<u8>,
    values: [u8; KINDS],
    packed_ranks: [PackedRank; TOTALS],
    /// By points and kind, the rank after gaining such a card. Only greedy needs it.
    ranks_after: [[u8; KINDS]; TOTALS],
}

impl<'a> LaneTables<'a> {
    pub(super) fn new(deck: &ShuffledDeck<'a>, policy: Policy) -> Option<Self> {
        let (shared, seats) = (&*deck.game.shared, deck.capitals.len());
        let ranks = shared.ranks.all();
        let mut values = [deck.values, deck.fixed].concat();
        values.sort_unstable();
        values.dedup();
        let is_handled = match policy {
            Policy::Random => shared.fast.random_lanes,
            Policy::Greedy => shared.fast.greedy_lanes && ranks.iter().all(|&rank| rank <= 255),
        };
        let fits = shared.is_small && seats <= 4 && values.len() <= KINDS && ranks.len() <= TOTALS;
        if !(fits && is_handled) {
            return None;
        }

        let kind = |value: &u16| values.partition_point(|lower| lower < value) as u8;
        let kinds = |set: u64| {
            let has = |value: u16| set >> value & 1 == 1;
            (0..values.len()).map(|kind| u16::from(has(values[kind])) << kind).sum()
        };
        let rank = |points: usize| ranks.get(points).copied().unwrap_or(0);
        let after = |points| padded(values.iter().map(|&v| rank(points + usize::from(v)) as u8));
        let packed_rank = |((points, &rank), sets): ((u16, &u32), &Improvements)| {
            PackedRank::new(rank as u16, kinds(sets.gains), kinds(sets.losses), points)
        };
        Some(Self {
            shared,
            passes_freely: shared.rules.pass == Passing::Free,
            attack_bonus: PackedRank::new(shared.safe_rank(0) as u16, 0, 0, 0).0,
            masks: shared.masks.clone(),
            seats,
            capitals: padded(deck.capitals.iter().map(|&cell| cell as u8)),
            turns: padded(deck.turns.iter().copied().map(Seat::index).map(|seat| seat as u8)),
            by_lot: deck.by_lot,
            fixed: padded(deck.fixed.iter().map(kind)),
            deck: padded(deck.values.iter().map(kind)),
            dealt: deck.cells.iter().map(|&cell| cell as u8).collect(),
            values: padded(values.iter().map(|&value| value as u8)),
            packed_ranks: padded((0..).zip(ranks).zip(&shared.improvements).map(packed_rank)),
            ranks_after: padded((0..ranks.len()).map(after)),
        })
    }

    /// As [`Shared::may_attack`]. It takes the sign of a difference, since not every instruction
    /// set compares 64 bits.
    #[inline(always)]
    pub(super) fn may_attack(&self, attacker: PackedRank, defender: PackedRank) -> bool {
        defender.0 - (attacker.0 & (-1 << 48)) - self.attack_bonus < 0
    }

    /// The highest packed rank that may not attack an empire of rank `defender`.
    #[inline(always)]
    pub(super) fn highest_harmless(&self, defender: u8) -> PackedRank {
        PackedRank(PackedRank::new(defender.into(), !0, !0, !0).0 - self.attack_bonus)
    }

    #[inline(always)]
    pub(super) fn value(&self, kind: u8) -> usize {
        self.values[usize::from(kind) % KINDS].into()
    }

    #[inline(always)]
    pub(super) fn packed_rank(&self, points: usize) -> PackedRank {
        self.packed_ranks[points % TOTALS]
    }

    #[inline(always)]
    pub(super) fn ranks_after(&self, points: usize) -> &[u8; KINDS] {
        &self.ranks_after[points % TOTALS]
    }
}

/// An array of `items`, padded with defaults.
fn padded<T: Default, const N: usize>(mut items: impl Iterator<Item = T>) -> [T; N] {
    std::array::from_fn(|_| items.next().unwrap_or_default())
}
