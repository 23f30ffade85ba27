//! A row's whole result, in the form of its measure.

use serde::{Deserialize, Serialize};

use super::figures::{FigureList, StudyFigure};
use super::self_play::{self, SelfPlayResult};
use crate::error::{Result, bail};
use crate::experiment::identity::Identity;
use crate::experiment::runner::JobResult;
use crate::experiment::stored::{ResultFile, check_games};
use crate::experiment::{ArenaResult, FairnessResult, Forfeits, Shard, Withheld};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum RowDetail {
    Fairness(Box<FairnessResult>),
    Arena(Box<ArenaResult>),
    #[serde(rename = "survey")]
    SelfPlay(Box<SelfPlayResult>),
}

impl RowDetail {
    /// The games played; with placements, on each of them.
    pub fn games(&self) -> u64 {
        match self {
            Self::Fairness(result) => result.games,
            Self::Arena(result) => result.games,
            Self::SelfPlay(result) => result.games(),
        }
    }

    pub fn withheld(&self) -> Option<Withheld> {
        match self {
            Self::Fairness(result) => result.withheld,
            Self::Arena(result) => result.withheld,
            Self::SelfPlay(result) => result.withheld(),
        }
    }

    /// The figures of one of a grid's `rows`. A row without games has none.
    pub fn figures(&self, rows: usize) -> Vec<StudyFigure> {
        let (mut figures, mut forfeits) = (FigureList::new(rows), Forfeits::default());
        match self {
            _ if self.games() == 0 => {}
            Self::Fairness(result) => {
                figures.add_fairness(result);
                forfeits = result.forfeits;
            }
            Self::Arena(result) => {
                figures.add_arena(result);
                result.agents.iter().for_each(|agent| forfeits.add(&agent.forfeits));
            }
            Self::SelfPlay(result) => {
                result.add_figures(&mut figures);
                forfeits = result.counts.forfeits;
            }
        }
        if forfeits.total() > 0 {
            figures.plain("forfeits", forfeits.total() as f64);
        }
        figures.list
    }

    /// Adds the same row of the other shards. Equal identities have shown that the measures agree.
    pub fn merge(&mut self, others: &[&Self]) -> Result<()> {
        let (mut fairness, mut arenas) = (Vec::new(), Vec::new());
        for other in others {
            match (&mut *self, other) {
                (_, Self::Fairness(other)) => fairness.push(&**other),
                (_, Self::Arena(other)) => arenas.push(&**other),
                (Self::SelfPlay(result), Self::SelfPlay(other)) => {
                    result.counts.merge(&other.counts)
                }
                _ => {}
            }
        }
        match self {
            Self::Fairness(result) => result.merge(&fairness),
            Self::Arena(result) => result.merge(&arenas),
            Self::SelfPlay(_) => Ok(()),
        }
    }

    /// Checks that a row from a file is consistent, and holds the games of its shard.
    pub fn check(&self, shard: Option<Shard>, partial: bool) -> Result<()> {
        match self {
            Self::Fairness(row) if (row.shard, row.partial) == (shard, partial) => row.check(),
            Self::Arena(row) if (row.shard, row.partial) == (shard, partial) => row.check(),
            Self::SelfPlay(row) => {
                let expected = Shard::games(shard, row.games_asked, self_play::grain(row.measure));
                check_games(row.games(), expected, partial)
            }
            _ => bail!(Syntax, "this result is damaged: a row is from another shard or run"),
        }
    }

    pub fn identity(&self) -> Identity {
        match self {
            Self::Fairness(result) => result.identity(),
            Self::Arena(result) => result.identity(),
            Self::SelfPlay(result) => result.identity(),
        }
    }
}

/// A row's detail, and whether the run was stopped before the row's end.
impl JobResult for (RowDetail, bool) {
    fn identity(&self) -> Identity {
        self.0.identity()
    }
}
