//! All that is known of one row, in the form of its measure.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::job::Tally;
use super::survey::Survey;
use crate::error::{Result, bail};
use crate::experiment::results::{Document, check_games};
use crate::experiment::{ArenaResult, FairnessResult, Shard};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Outcome {
    Fairness(Box<FairnessResult>),
    Arena(Box<ArenaResult>),
    Survey(Box<Survey>),
}

impl Outcome {
    /// The games that the whole study was to play for this row, or for each of its placements.
    pub(super) fn games_asked(&self) -> u64 {
        match self {
            Self::Fairness(result) => result.games_asked,
            Self::Arena(result) => result.games_asked,
            Self::Survey(survey) => survey.games_asked,
        }
    }

    /// Likewise, the games played.
    pub(super) fn games(&self) -> u64 {
        match self {
            Self::Fairness(result) => result.games,
            Self::Arena(result) => result.games,
            Self::Survey(survey) => survey.games(),
        }
    }

    /// Everything that the shards of this row have in common.
    pub(super) fn identity(&self) -> Value {
        let run = match self {
            Self::Fairness(result) => result.settings(),
            Self::Arena(result) => result.identity(),
            Self::Survey(survey) => survey.settings(),
        };
        json!({"run": run, "games": self.games_asked()})
    }

    /// Takes in what the runner has counted.
    pub(super) fn count(&mut self, tally: &Tally, partial: bool) -> Result<()> {
        match self {
            Self::Fairness(result) => {
                result.partial = partial;
                result
                    .add(tally.fairness.iter().map(|(&placement, tallies)| (placement, tallies)))?;
            }
            Self::Arena(result) => {
                result.partial = partial;
                result.add(&tally.arena.closed)?;
            }
            Self::Survey(survey) => survey.counts.merge(&tally.survey),
        }
        Ok(())
    }

    /// Adds the same row of another shard.
    pub(super) fn join(&mut self, other: &Self) -> Result<()> {
        match (self, other) {
            (Self::Fairness(result), Self::Fairness(other)) => {
                result.add(other.tallies.iter().enumerate())?;
            }
            (Self::Arena(result), Self::Arena(other)) => result.add([&other.tallies])?,
            (Self::Survey(survey), Self::Survey(other)) => survey.counts.merge(&other.counts),
            _ => bail!(Setting, "the shards are from studies that measure different things"),
        }
        Ok(())
    }

    /// Marks it as no shard, once all have been joined, and works out its figures anew.
    pub(super) fn make_whole(&mut self) -> Result<()> {
        match self {
            Self::Fairness(result) => {
                result.shard = None;
                result.add([])
            }
            Self::Arena(result) => result.join(&[]),
            Self::Survey(_) => Ok(()),
        }
    }

    /// Checks that a row from a file hangs together, and holds the games of its shard.
    pub(super) fn check(&self, shard: Option<Shard>, partial: bool) -> Result<()> {
        match self {
            Self::Fairness(result) if (result.shard, result.partial) == (shard, partial) => {
                result.check()
            }
            Self::Arena(result) if (result.shard, result.partial) == (shard, partial) => {
                result.check()
            }
            Self::Survey(survey) => {
                let due = Shard::games(shard, survey.games_asked, survey.grain());
                check_games(survey.games(), due, partial)
            }
            _ => bail!(Syntax, "this result is damaged: a row is from another shard or run"),
        }
    }
}
