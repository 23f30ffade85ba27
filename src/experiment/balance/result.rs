//! What a search for a fairer layout finds.

use serde::{Deserialize, Serialize};

use super::space::Constraints;
use crate::error::Result;
use crate::experiment::FairnessResult;
use crate::experiment::envelope::{self, Envelope};
use crate::setup::Layout;

/// The result of [`Balance`](super::Balance).
///
/// It holds for its agents, under rules that are a reconstruction.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BalanceResult {
    #[serde(flatten)]
    pub(super) envelope: Envelope,
    pub(crate) version: String,
    pub(crate) seed: u64,
    /// The best layout found, with its seats numbered in turn order. It prints as its file.
    pub layout: Layout,
    /// Whether it, or the rules in [`after`](Self::after), differ from the original.
    pub changed: bool,
    #[serde(flatten)]
    pub(crate) constraints: Constraints,
    /// The most games that an agent was to play in the search.
    pub(crate) games_asked: u64,
    /// The same for a skilled agent, if it was set.
    pub(crate) skilled_games_asked: Option<u64>,
    /// The games that all agents played, not counting those that confirm.
    pub(crate) games: u64,
    /// The layouts that it tried. Mirror images count once.
    pub(crate) candidates: usize,
    /// The original in its fixed order, for the same agent as [`after`](Self::after).
    pub before: FairnessResult,
    /// The answer in its fixed order, on games that had no part in choosing it. Of several
    /// agents it is for the one with the worst verdict, so `fair` means fair for all.
    pub after: FairnessResult,
    /// With several agents, the results of each in the order given. It is empty with one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by_agent: Vec<Confirmation>,
}

/// One agent's results on fresh games.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Confirmation {
    /// On the original.
    pub before: FairnessResult,
    /// On the answer.
    pub after: FairnessResult,
}

impl BalanceResult {
    /// The JSON that `kings balance --format json` prints.
    pub fn to_json(&self) -> String {
        envelope::to_json(self)
    }

    /// A warning, if the answer was checked only with agents that do not look ahead.
    pub fn warning(&self) -> Option<&'static str> {
        let mut agents = self.confirmations().into_iter().map(|[_, after]| after.agent.as_str());
        agents.all(|agent| ["random", "greedy"].contains(&agent)).then_some(
            "this was checked only with agents that do not look ahead, and may be far less fair \
             for players who do. Add a searching agent, such as expert.",
        )
    }

    /// Each agent's results before and after.
    pub(crate) fn confirmations(&self) -> Vec<[&FairnessResult; 2]> {
        match &self.by_agent[..] {
            [] => vec![[&self.before, &self.after]],
            all => all.iter().map(|one| [&one.before, &one.after]).collect(),
        }
    }

    /// Checks the tallies, and computes the figures from them.
    pub(in crate::experiment) fn recompute(&mut self) -> Result<()> {
        let by_agent = self.by_agent.iter_mut().flat_map(|one| [&mut one.before, &mut one.after]);
        let mut all = by_agent.chain([&mut self.before, &mut self.after]);
        all.try_for_each(|result| result.check().map(|()| result.recompute(None)))
    }
}
