//! The results of several layouts, orders and agents, as one document.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::FairnessResult;
use super::share_self_checks;
use crate::error::{Result, bail};
use crate::experiment::Shard;
use crate::experiment::envelope::{self, Envelope};

/// All that one `kings fairness` finds.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FairnessRun {
    #[serde(flatten)]
    envelope: Envelope,
    /// The version of this crate that played the games.
    pub version: String,
    /// The seed.
    pub seed: u64,
    /// Whether the run was stopped before its end. Some results may then have no games.
    pub partial: bool,
    /// The part of a run that this is.
    pub shard: Option<Shard>,
    /// The layouts that were skipped, and why.
    pub notes: Vec<String>,
    /// By layout, then by order, then by agent.
    pub results: Vec<FairnessResult>,
    /// For comparison with random placement: the same layouts, orders and agents on their marked seats.
    #[serde(default)]
    pub marked: Vec<FairnessResult>,
}

impl FairnessRun {
    /// The JSON that `kings fairness --format json` prints.
    pub fn to_json(&self) -> String {
        envelope::to_json(self)
    }

    /// There must be at least one result.
    pub(in crate::experiment) fn new(
        results: Vec<FairnessResult>,
        marked: Vec<FairnessResult>,
        notes: Vec<String>,
    ) -> Self {
        let FairnessResult { seed, shard, ref version, .. } = results[0];
        let (envelope, version) = (Envelope::new("fairness"), version.clone());
        let partial = results.iter().chain(&marked).any(|result| result.partial);
        let mut run = Self { envelope, version, seed, partial, shard, notes, results, marked };
        run.share_self_checks();
        run
    }

    fn share_self_checks(&mut self) {
        share_self_checks(self.results.iter_mut().chain(&mut self.marked).collect());
    }

    fn all(&self) -> impl Iterator<Item = &FairnessResult> {
        self.results.iter().chain(&self.marked)
    }
}

impl FairnessResult {
    /// The JSON that `kings fairness --format json` prints for this layout and order alone.
    pub fn to_json(&self) -> String {
        FairnessRun::from(self.clone()).to_json()
    }
}

impl From<FairnessResult> for FairnessRun {
    fn from(result: FairnessResult) -> Self {
        Self::new(vec![result], Vec::new(), Vec::new())
    }
}

impl FairnessRun {
    pub(in crate::experiment) fn configs(&self) -> Vec<Value> {
        self.all().map(|result| json!(result.config())).collect()
    }

    /// Checks that a result from a file is consistent, and holds the games that it claims.
    pub(in crate::experiment) fn check(&self) -> Result<()> {
        let fits = |it: &FairnessResult| it.shard == self.shard && (self.partial || !it.partial);
        if self.results.is_empty() || self.all().any(|result| !fits(result)) {
            bail!(Syntax, "this result is damaged: its layouts are missing, or of another shard");
        }
        self.all().try_for_each(FairnessResult::check)
    }

    /// Adds the tallies of the other shards, and computes the figures of the whole run.
    pub(in crate::experiment) fn merge(&mut self, others: &[&Self]) -> Result<()> {
        self.shard = None;
        for (index, result) in self.results.iter_mut().chain(&mut self.marked).enumerate() {
            let parts: Vec<_> = others.iter().filter_map(|other| other.all().nth(index)).collect();
            result.merge(&parts)?;
        }
        self.share_self_checks();
        Ok(())
    }
}
