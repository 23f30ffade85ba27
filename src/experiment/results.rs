//! Result files of any kind: loading them, and joining shards.

use std::collections::BTreeSet;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::stored::{self, FORMAT, difference};
use super::{
    ArenaResult, BalanceResult, FairnessResult, FairnessRun, OwnGameResult, Shard, StudyResult,
};
use crate::error::{Error, Result, bail, error};
use crate::text;

/// The result of any experiment, as a file holds it.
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

    /// Joins all the shards of a run, in any order, into the result of the whole run.
    ///
    /// Parts that are missing, doubled, unfinished or from another run are refused.
    pub fn merge(parts: impl IntoIterator<Item = Self>) -> Result<Self> {
        let named = |(index, part)| (format!("result {}", index + 1), part);
        Self::merge_named(parts.into_iter().enumerate().map(named).collect())
    }

    /// Loads shards and [merges](Self::merge) them. Errors name the files.
    pub fn merge_files(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let load = |path: &Path| Ok((path.display().to_string(), Self::load(path)?));
        Self::merge_named(paths.into_iter().map(|path| load(path.as_ref())).collect::<Result<_>>()?)
    }

    fn merge_named(parts: Vec<(String, Self)>) -> Result<Self> {
        match parts.first() {
            None => bail!(Setting, "there are no shards to merge"),
            Some((_, Self::Fairness(_))) => join(parts, Self::into_fairness).map(Self::Fairness),
            Some((_, Self::Arena(_))) => {
                join(parts, Self::into_arena).map(Box::new).map(Self::Arena)
            }
            Some((_, Self::OwnGame(_))) => {
                join(parts, Self::into_own_game).map(Box::new).map(Self::OwnGame)
            }
            Some((_, Self::Study(_))) => join(parts, Self::into_study).map(Self::Study),
            Some((name, Self::Balance(_))) => {
                bail!(Setting, "{name}: it is a search for a fairer layout, which has no shards")
            }
        }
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

fn join<D: Document>(parts: Vec<(String, Results)>, open: fn(Results) -> Option<D>) -> Result<D> {
    let (mut seen, mut documents) = (BTreeSet::new(), Vec::new());
    let mut first: Option<(String, Value, u64)> = None;
    for (name, part) in parts {
        let refuse = |cause: String| Err(error!(Setting, "{name}: {cause}"));
        let Some(part) = open(part) else {
            return refuse("it is from another run: a different kind of experiment".into());
        };
        part.check().map_err(|error| error.context(&name))?;
        let Some(shard) = part.shard() else {
            return refuse("it is a whole run, not a shard".into());
        };
        let identity = part.identity();
        let (model, expected, count) =
            first.get_or_insert_with(|| (name.clone(), identity.clone(), shard.parts()));
        if let Some(difference) = difference(expected, &identity) {
            return refuse(format!("it is from another run than {model}: {difference}"));
        }
        if shard.parts() != *count {
            return refuse(format!("it is shard {shard}, but {model} is one of {count}"));
        }
        if part.is_partial() {
            return refuse(format!("shard {shard} was stopped early; run it to its end"));
        }
        if !seen.insert(shard.part()) {
            return refuse(format!("shard {shard} is given twice"));
        }
        documents.push(part);
    }
    let count = first.map_or(1, |(.., count)| count);
    if (seen.len() as u64) < count {
        return Err(missing(&seen, count));
    }
    let mut whole = documents.swap_remove(0);
    whole.join(&documents).map(|()| whole)
}

fn missing(seen: &BTreeSet<u64>, count: u64) -> Error {
    let absent = (1..=count).filter(|part| !seen.contains(part));
    let listed: Vec<String> = absent.take(10).map(|part| format!("{part}/{count}")).collect();
    let (list, absent) = (listed.join(", "), count - seen.len() as u64);
    match absent {
        1 => error!(Setting, "shard {list} is missing"),
        ..=10 => error!(Setting, "shards {list} are missing"),
        _ => error!(Setting, "shards {list} and {} more are missing", absent - 10),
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
