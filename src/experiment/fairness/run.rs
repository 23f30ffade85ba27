//! The results of several layouts and orders, as one document.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::FairnessResult;
use crate::error::{Result, bail};
use crate::experiment::results::Document;
use crate::experiment::{Shard, stored};

/// All that one `kings fairness` finds.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FairnessRun {
    format: u64,
    kind: String,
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
    /// Layout by layout, and for each the orders.
    pub results: Vec<FairnessResult>,
    /// For comparison with random placement: the same layouts and orders on their marked seats.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marked: Vec<FairnessResult>,
}

impl FairnessRun {
    /// The JSON that `kings fairness --format json` prints.
    pub fn to_json(&self) -> String {
        stored::to_json(self)
    }

    pub(super) fn push(&mut self, result: FairnessResult) {
        self.partial |= result.partial;
        self.results.push(result);
    }

    fn all(&self) -> impl Iterator<Item = &FairnessResult> {
        self.results.iter().chain(&self.marked)
    }
}

impl From<FairnessResult> for FairnessRun {
    fn from(result: FairnessResult) -> Self {
        Self {
            format: stored::FORMAT,
            kind: "fairness".into(),
            version: result.version.clone(),
            seed: result.seed,
            partial: result.partial,
            shard: result.shard,
            notes: Vec::new(),
            results: vec![result],
            marked: Vec::new(),
        }
    }
}

impl Document for FairnessRun {
    fn identity(&self) -> Value {
        let run = |result: &FairnessResult| json!({"run": result.settings(), "games": result.games_asked});
        let runs: Vec<Value> = self.all().map(run).collect();
        json!({"results": runs, "version": self.version})
    }

    fn shard(&self) -> Option<Shard> {
        self.shard
    }

    fn is_partial(&self) -> bool {
        self.partial || self.all().any(|result| result.partial)
    }

    fn check(&self) -> Result<()> {
        if self.results.is_empty() || self.all().any(|result| result.shard != self.shard) {
            bail!(Syntax, "this result is damaged: its layouts are missing, or of another shard");
        }
        self.all().try_for_each(FairnessResult::check)
    }

    fn join(&mut self, others: &[Self]) -> Result<()> {
        self.shard = None;
        for (index, result) in self.results.iter_mut().chain(&mut self.marked).enumerate() {
            result.shard = None;
            let parts = others.iter().filter_map(|other| other.all().nth(index));
            result.add(parts.flat_map(|part| part.tallies.iter().enumerate()))?;
        }
        Ok(())
    }
}
