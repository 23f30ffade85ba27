//! Merging the shards of a run.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::identity::difference;
use super::stored::ResultFile;
use crate::error::{Error, Result, error};

/// Checks and merges shards. Each has a name for errors, and is `None` if it is of another kind.
pub(super) fn shards<R: ResultFile>(parts: Vec<(String, Option<R>)>) -> Result<R> {
    let (mut seen, mut results) = (BTreeSet::new(), Vec::new());
    let mut first: Option<(String, Value, u64)> = None;
    for (name, part) in parts {
        let refuse = |cause: String| Err(error!(Setting, "{name}: {cause}"));
        let Some(part) = part else {
            return refuse("it is from another run: a different kind of experiment".into());
        };
        part.check().map_err(|error| error.context(&name))?;
        let (version, Some(shard), is_partial) = part.status() else {
            return refuse("it is a whole run, not a shard".into());
        };
        let identity = json!({"results": part.identities(), "version": version});
        let (first_name, expected, count) =
            first.get_or_insert_with(|| (name.clone(), identity.clone(), shard.parts()));
        if let Some(difference) = difference("settings", expected, &identity) {
            return refuse(format!("it is from another run than {first_name}: {difference}"));
        }
        if shard.parts() != *count {
            return refuse(format!("it is shard {shard}, but {first_name} is one of {count}"));
        }
        if is_partial {
            return refuse(format!("shard {shard} was stopped early; run it to its end"));
        }
        if !seen.insert(shard.part()) {
            return refuse(format!("shard {shard} is given twice"));
        }
        results.push(part);
    }
    let count = first.map_or(1, |(.., count)| count);
    if (seen.len() as u64) < count {
        return Err(missing(&seen, count));
    }
    let mut whole = results.swap_remove(0);
    whole.merge(&results.iter().collect::<Vec<_>>()).map(|()| whole)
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
