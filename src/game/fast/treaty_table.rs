//! The condition for a treaty, worked out in advance for every total and every value below 64.

use crate::game::ranks::Ranks;
use crate::rules::Rules;

/// The values whose gain, and whose loss, gives an empire a rank that beats its present one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Improvements {
    pub(crate) gains: u64,
    pub(crate) losses: u64,
}

impl Improvements {
    /// An entry for each total of points. Without treaties all the sets are empty.
    pub(in crate::game) fn table(ranks: &Ranks, rules: &Rules) -> Box<[Self]> {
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
    pub(in crate::game) fn for_both(table: &[Self], giver: u32, partner: u32) -> u64 {
        table[giver as usize].losses & table[partner as usize].gains
    }
}
