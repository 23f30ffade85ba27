//! What a search for a fairer layout finds.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::experiment::identity::Identity;
use crate::experiment::stored::{self, ResultFile};
use crate::experiment::{FairnessResult, Shard};
use crate::setup::Layout;

/// The result of [`Balance`](super::Balance).
///
/// It holds for this agent, under rules that are a reconstruction.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BalanceResult {
    pub(super) format: u64,
    pub(super) kind: String,
    /// The version of this crate that played the games.
    pub version: String,
    /// The seed.
    pub seed: u64,
    /// The best layout found, with its seats numbered in turn order. It prints as its file.
    pub layout: Layout,
    /// Whether that is another layout than the original.
    pub changed: bool,
    /// Whether capitals were free to move.
    pub moves_seats: bool,
    /// Whether holes were free to move.
    pub moves_holes: bool,
    /// The fewest steps that a candidate had to keep between two capitals.
    pub apart: usize,
    /// The most games that the search was to play.
    pub games_asked: u64,
    /// The games that it played, not counting those that confirm.
    pub games: u64,
    /// The layouts that it tried. Mirror images count once.
    pub candidates: usize,
    /// The original in its fixed order.
    pub before: FairnessResult,
    /// The answer in its fixed order, on games that had no part in choosing it.
    pub after: FairnessResult,
}

impl BalanceResult {
    /// The JSON that `kings balance --format json` prints.
    pub fn to_json(&self) -> String {
        stored::to_json(self)
    }
}

/// A search has no shards, so merging refuses it as a whole run.
impl ResultFile for BalanceResult {
    fn identities(&self) -> Vec<Identity> {
        Vec::new()
    }

    fn status(&self) -> (&str, Option<Shard>, bool) {
        (&self.version, None, false)
    }

    fn withheld_count(&self) -> usize {
        self.before.withheld.iter().chain(&self.after.withheld).count()
    }

    fn check(&self) -> Result<()> {
        self.before.check().and(self.after.check())
    }

    fn merge(&mut self, _: &[&Self]) -> Result<()> {
        self.before.merge(&[]).and(self.after.merge(&[]))
    }
}
