//! What the result files of all experiments share.

use std::ops::Range;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::identity::Identity;
use super::shard::Shard;
use crate::error::{Result, bail};
use crate::{limits, text};

/// The format of result files.
pub(super) const FORMAT: u64 = 1;
/// The version of this crate.
pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A result that can be read from a file, and put together from shards.
pub(super) trait ResultFile: Clone + Serialize + DeserializeOwned {
    /// The identity of each job in it.
    fn identities(&self) -> Vec<Identity>;

    /// The version that played the games, the shard, and whether the run was stopped early.
    fn status(&self) -> (&str, Option<Shard>, bool);

    /// Checks that what was read is consistent, and holds the games that it claims.
    fn check(&self) -> Result<()>;

    /// How many of its verdicts are withheld.
    fn withheld_count(&self) -> usize;

    /// Adds the tallies of all the other shards, and recomputes the figures as those of a whole run.
    fn merge(&mut self, others: &[&Self]) -> Result<()>;
}

/// Reads a result or a checkpoint, which may be far larger than anything a person writes.
pub(super) fn read(path: &Path) -> Result<String> {
    text::read_up_to(path, limits::RESULT_BYTES)
}

/// Parses and checks a result. It keeps its stored figures, unless an earlier version gave a verdict
/// that its games do not support.
pub(super) fn from_json<R: ResultFile>(json: &str) -> Result<R> {
    let result: R = text::from_json("result", FORMAT, json)?;
    result.check()?;
    if result.status().1.is_some() {
        return Ok(result);
    }
    let mut recomputed = result.clone();
    recomputed.merge(&[])?;
    Ok(if recomputed.withheld_count() > result.withheld_count() { recomputed } else { result })
}

pub(super) fn to_json(result: &impl Serialize) -> String {
    // Only a strength function cannot be stored, and a run has turned it into a table.
    serde_json::to_string_pretty(result)
        .unwrap_or_else(|cause| serde_json::json!({"error": cause.to_string()}).to_string())
}

/// Checks the number of games in a result's tallies against the games of its shard.
pub(super) fn check_games(held: u64, expected: Range<u64>, may_be_fewer: bool) -> Result<()> {
    let count = expected.end - expected.start;
    if held > count || (held < count && !may_be_fewer) {
        bail!(Syntax, "this result is damaged: its tallies hold {held} games instead of {count}");
    }
    Ok(())
}
