//! What the results of all experiments have around their figures.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Shard;
use crate::error::{Result, bail};

/// The format of results, checkpoints and leagues.
pub(super) const FORMAT: u64 = 1;
/// The version of this crate.
pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The first keys of every stored document, which say how to read the rest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Envelope {
    format: u64,
    pub kind: String,
}

impl Envelope {
    pub fn new(kind: &str) -> Self {
        Self { format: FORMAT, kind: kind.into() }
    }
}

/// Which of a configuration's games a result holds, and what played them.
#[derive(Clone, Debug)]
pub(super) struct Extent {
    /// The version of this crate that played the games.
    pub version: String,
    pub shard: Option<Shard>,
    /// Whether the run was stopped before its end.
    pub partial: bool,
}

impl Extent {
    /// The extent of games that this version has played.
    pub fn now(shard: Option<Shard>, partial: bool) -> Self {
        Self { version: VERSION.into(), shard, partial }
    }
}

pub(super) fn to_json(result: &impl Serialize) -> String {
    // Only a strength function cannot be stored, and a run has turned it into a table.
    serde_json::to_string_pretty(result)
        .unwrap_or_else(|cause| serde_json::json!({"error": cause.to_string()}).to_string())
}

/// Checks the number of games in a result's tallies against the games of its shard.
pub(super) fn check_held(held: u64, expected: Range<u64>, may_be_fewer: bool) -> Result<()> {
    let count = expected.end - expected.start;
    if held > count || (held < count && !may_be_fewer) {
        bail!(Syntax, "this result is damaged: its tallies hold {held} games instead of {count}");
    }
    Ok(())
}
