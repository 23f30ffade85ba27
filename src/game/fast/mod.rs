//! Shortcuts that repeat a part of the rules for speed. [`FastPaths`] is the gate to all of them.
//!
//! | where | what it repeats |
//! |---|---|
//! | [`Improvements`] | the condition for a treaty, as bit sets |
//! | `random.rs` | the legal moves, an annexation and the turn order on bitboards; the number of legal moves on a large board |
//! | `greedy.rs` | what each move does to greedy's safety, cells and strength; when a move may end the game |
//! | [`crate::lanes`] | all the rules and both policies, for 64 games at once |

mod greedy;
pub(crate) mod move_sets;
mod random;
#[cfg(test)]
mod tests;

use std::any::Any;

use super::shared::Ranks;
use super::{Context, Large, Small, State, Step, Territory};
use crate::rules::{Cards, Conquest, Passing, Rules, Sides};

/// The fast paths that handle a set of rules. Each may still refuse a board that is too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FastPaths {
    /// The small store, with its table of treaties.
    pub(crate) bitboards: bool,
    /// `random.rs`.
    pub(crate) random_playout: bool,
    /// `greedy.rs`.
    pub(crate) greedy_move: bool,
    pub(crate) random_lanes: bool,
    pub(crate) greedy_lanes: bool,
}

/// A row says whether each fast path handles the setting's value, in the order of their fields.
/// The pattern has no `..`, so a setting without a row does not compile.
macro_rules! handled {
    ($rules:expr, $($setting:ident: $row:expr,)+) => {{
        let Rules { $($setting: _),+ } = $rules;
        let rows: &[[bool; 5]] = &[$($row),+];
        std::array::from_fn(|path| rows.iter().all(|row| row[path]))
    }};
}

impl FastPaths {
    pub(crate) fn for_rules(rules: &Rules) -> Self {
        /// The setting reaches the fast paths only through the ranks, the board or the deal.
        const IN_TABLES: [bool; 5] = [true; 5];
        let whole = rules.conquest == Conquest::Whole;
        let forced = rules.pass == Passing::Forced;
        let unlimited = rules.round_limit.is_none();
        let solo = rules.sides == Sides::Solo;
        let open = rules.cards == Cards::Open;
        let [bitboards, random_playout, greedy_move, random_lanes, greedy_lanes] = handled! {
            rules,
            strength: IN_TABLES,
            contest: IN_TABLES,
            conquest: [true, whole, true, whole, whole],
            treaties: [true, true, true, true, true],
            pass: [true, forced, true, true, true],
            round_limit: [true, true, true, unlimited, unlimited],
            sides: [true, solo, true, true, true],
            cards: [true, true, true, true, open],
            joker: IN_TABLES,
            ace: IN_TABLES,
            jack: IN_TABLES,
            queen: IN_TABLES,
            king: IN_TABLES,
            placement: IN_TABLES,
            values: IN_TABLES,
            deck: IN_TABLES,
            seats: IN_TABLES,
            suit_order: IN_TABLES,
            width: IN_TABLES,
            height: IN_TABLES,
            land: IN_TABLES,
            players: IN_TABLES,
            neighbours: IN_TABLES,
            equal_attacks: [true, true, true, true, true],
            base: IN_TABLES,
            winner: [true, true, true, true, true],
            sequence: [true, true, true, true, true],
            capitals: IN_TABLES,
        };
        Self { bitboards, random_playout, greedy_move, random_lanes, greedy_lanes }
    }
}

/// The choice of a shortcut by store. The type is known at compile time, so downcasts cost nothing.
impl<T: Territory> State<T> {
    /// Makes the random policy's moves for as long as a shortcut can. It never ends the game, and
    /// returns the policy's next move if it has found that already.
    #[inline(always)]
    pub(super) fn random_shortcut(&mut self, cx: Context, play_key: u64) -> Option<Step> {
        if !cx.fast.random_playout {
            return None;
        }
        let state: &mut dyn Any = self;
        match state.downcast_mut::<State<Small>>() {
            Some(small) => small.play_annexations(cx, play_key),
            None => state.downcast_ref::<State<Large>>()?.random_annexation(cx, play_key),
        }
    }

    /// The greedy move that `word` picks, if a shortcut finds it.
    #[inline(always)]
    pub(super) fn greedy_shortcut(&self, cx: Context, word: u64) -> Option<Step> {
        if !cx.fast.greedy_move {
            return None;
        }
        let state: &dyn Any = self;
        match state.downcast_ref::<State<Small>>() {
            Some(small) => small.greedy_on_bitboards(cx, word),
            None => state.downcast_ref::<State<Large>>()?.greedy_annexation(cx, word),
        }
    }
}

/// The values whose gain, and whose loss, gives an empire a rank that beats its present one: the
/// condition for a treaty, worked out in advance for every total and every value below 64.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Improvements {
    pub(crate) gains: u64,
    pub(crate) losses: u64,
}

impl Improvements {
    /// An entry for each total of points. Without treaties all the sets are empty.
    pub(super) fn table(ranks: &Ranks, rules: &Rules) -> Box<[Self]> {
        let (ranks, values) = (ranks.all(), if rules.treaties { 64 } else { 0 });
        let at = |points: usize| {
            let better = |change: fn(usize, usize) -> Option<usize>| {
                let after = |value| ranks.get(change(points, value)?);
                (0..values).filter(|&v| after(v) > Some(&ranks[points])).map(|v| 1 << v).sum()
            };
            Self { gains: better(usize::checked_add), losses: better(usize::checked_sub) }
        };
        (0..ranks.len()).map(at).collect()
    }

    /// The values that a treaty may hand over between empires with these points.
    #[inline(always)]
    pub(super) fn for_both(table: &[Self], giver: u32, partner: u32) -> u64 {
        table[giver as usize].losses & table[partner as usize].gains
    }
}
