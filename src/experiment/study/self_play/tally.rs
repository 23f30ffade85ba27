//! What the measures `course` and `causes` count.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::experiment::Forfeits;
use crate::stats::Moments;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::experiment::study) struct SelfPlayTally {
    /// An observation is a game for `course`, and a family of games for `causes`.
    pub moments: Moments,
    /// For each round, a histogram of the number of empires left.
    pub empires: BTreeMap<u64, BTreeMap<u64, u64>>,
    pub forfeits: Forfeits,
}

impl SelfPlayTally {
    pub fn merge(&mut self, more: &Self) {
        self.moments.merge(&more.moments);
        self.forfeits.add(&more.forfeits);
        for (&round, histogram) in &more.empires {
            for (&empires, &games) in histogram {
                let sum = self.empires.entry(round).or_default().entry(empires).or_default();
                *sum = sum.saturating_add(games);
            }
        }
    }
}
