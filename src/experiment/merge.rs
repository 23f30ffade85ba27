//! Joining the shards of a run.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use super::results::{Document, Results};
use super::stored::difference;
use crate::error::{Error, Result, bail, error};

impl Results {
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
