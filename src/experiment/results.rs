//! Result files of any kind.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::stored::{self, FORMAT};
use super::{
    ArenaResult, BalanceResult, FairnessResult, FairnessRun, OwnGameResult, Shard, StudyResult,
};
use crate::error::{Result, bail};
use crate::text;

/// The result of any experiment, as a file holds it.
///
/// Read files with [`Results::load`] or [`Results::parse`]. They check the format and the tallies,
/// which the `Deserialize` of the types inside does not.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Results {
    /// Of [`Fairness`](super::Fairness).
    Fairness(FairnessRun),
    /// Of an [`Arena`](super::Arena).
    Arena(Box<ArenaResult>),
    /// Of an [`OwnGame`](super::OwnGame).
    OwnGame(Box<OwnGameResult>),
    /// Of a [`Study`](super::Study).
    Study(StudyResult),
    /// Of [`Balance`](super::Balance).
    Balance(Box<BalanceResult>),
}

macro_rules! results_from {
    ($($result:ty => $variant:ident,)*) => {$(
        impl From<$result> for Results {
            fn from(result: $result) -> Self {
                Self::$variant(From::from(result))
            }
        }
    )*};
}

results_from! {
    FairnessResult => Fairness,
    FairnessRun => Fairness,
    ArenaResult => Arena,
    OwnGameResult => OwnGame,
    StudyResult => Study,
    BalanceResult => Balance,
}

/// A result that can be stored, and put together from shards.
pub(super) trait Document: Serialize + DeserializeOwned {
    /// Everything that the parts of one run have in common.
    fn identity(&self) -> Value;

    fn shard(&self) -> Option<Shard>;

    fn is_partial(&self) -> bool;

    /// Checks that what was read hangs together, and holds the games that it says it does.
    fn check(&self) -> Result<()>;

    /// Adds the tallies of the other parts, and works out the statistics of the whole.
    fn join(&mut self, others: &[Self]) -> Result<()>;
}

impl Results {
    /// Reads a result file. Errors name it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::parse(&stored::read(path)?).map_err(|error| error.in_file(path))
    }

    /// Reads the JSON of a result.
    pub fn parse(json: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            kind: Option<String>,
        }
        fn read<D: Document>(json: &str) -> Result<D> {
            let document: D = text::from_json("result", FORMAT, json)?;
            document.check().map(|()| document)
        }
        match text::from_json::<Header>("result", FORMAT, json)?.kind.as_deref() {
            Some("fairness") => read(json).map(Self::Fairness),
            Some("arena") => read(json).map(Box::new).map(Self::Arena),
            Some("own_game") => read(json).map(Box::new).map(Self::OwnGame),
            Some("study") => read(json).map(Self::Study),
            Some("balance") => BalanceResult::read(json).map(Box::new).map(Self::Balance),
            Some("checkpoint") => {
                bail!(Syntax, "this is a checkpoint; run its command again to get the result")
            }
            Some(kind) => bail!(Syntax, "no result is of the kind {}", text::quoted(kind)),
            None => bail!(Syntax, "this is not the result of a run: it has no \"kind\""),
        }
    }

    /// The JSON that the program prints.
    pub fn to_json(&self) -> String {
        stored::to_json(self)
    }

    /// The result, if it is of a fairness run.
    pub fn into_fairness(self) -> Option<FairnessRun> {
        if let Self::Fairness(run) = self { Some(run) } else { None }
    }

    /// The result, if it is of an arena.
    pub fn into_arena(self) -> Option<ArenaResult> {
        if let Self::Arena(result) = self { Some(*result) } else { None }
    }

    /// The result, if it is of a game of one's own.
    pub fn into_own_game(self) -> Option<OwnGameResult> {
        if let Self::OwnGame(result) = self { Some(*result) } else { None }
    }

    /// The result, if it is of a study.
    pub fn into_study(self) -> Option<StudyResult> {
        if let Self::Study(result) = self { Some(result) } else { None }
    }

    /// The result, if it is of a search for a fairer layout.
    pub fn into_balance(self) -> Option<BalanceResult> {
        if let Self::Balance(result) = self { Some(*result) } else { None }
    }
}

/// Checks that a result which says it is finished holds the games of its shard.
pub(super) fn check_games(held: u64, due: std::ops::Range<u64>, may_be_fewer: bool) -> Result<()> {
    let due = due.end - due.start;
    if held > due || (held < due && !may_be_fewer) {
        bail!(Syntax, "this result is damaged: its tallies hold {held} games instead of {due}");
    }
    Ok(())
}
