//! What is settled once for a set of rules: which fast paths can play, and their table of treaties.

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
    /// The solver's `duel.rs`.
    pub(crate) duel: bool,
}

/// A row says whether each fast path handles the setting's value, in the order of their fields.
/// The pattern has no `..`, so a setting without a row does not compile.
macro_rules! handled {
    ($rules:expr, $($setting:ident: $row:expr,)+) => {{
        let Rules { $($setting: _),+ } = $rules;
        let rows: &[[bool; 6]] = &[$($row),+];
        std::array::from_fn(|path| rows.iter().all(|row| row[path]))
    }};
}

impl FastPaths {
    pub(crate) fn for_rules(rules: &Rules) -> Self {
        /// The setting reaches the fast paths only through the ranks, the board or the deal.
        const IN_TABLES: [bool; 6] = [true; 6];
        let whole = rules.conquest == Conquest::Whole;
        let forced = rules.pass == Passing::Forced;
        let unlimited = rules.round_limit.is_none();
        let solo = rules.sides == Sides::Solo;
        let open = rules.cards == Cards::Open;
        let [bitboards, random_playout, greedy_move, random_lanes, greedy_lanes, duel] = handled! {
            rules,
            strength: IN_TABLES,
            contest: IN_TABLES,
            conquest: [true, whole, true, whole, whole, whole],
            treaties: [true, true, true, true, true, true],
            pass: [true, forced, true, true, true, true],
            round_limit: [true, true, true, unlimited, unlimited, true],
            sides: [true, solo, true, true, true, true],
            cards: [true, true, true, true, open, true],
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
            equal_attacks: [true, true, true, true, true, true],
            base: IN_TABLES,
            winner: [true, true, true, true, true, true],
            sequence: [true, true, true, true, true, true],
            capitals: IN_TABLES,
        };
        Self { bitboards, random_playout, greedy_move, random_lanes, greedy_lanes, duel }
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
    pub(in crate::game) fn table(ranks: &[u32], rules: &Rules) -> Box<[Self]> {
        let values = if rules.treaties { 64 } else { 0 };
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
    pub(in crate::game) fn for_both(table: &[Self], giver: u32, partner: u32) -> u64 {
        table[giver as usize].losses & table[partner as usize].gains
    }
}
