//! What the runner needs to know of an experiment.

use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::experiment::roster::Roster;

/// Numbered games, each of which depends only on the job and its number.
pub(crate) trait Job: Sync {
    /// Counts that add up exactly. The default is no games.
    type Tally: Clone + Default + Send + Serialize + DeserializeOwned;

    /// A JSON object of all that the games and the result depend on, except how many there are.
    /// A checkpoint with other settings is refused.
    fn settings(&self) -> serde_json::Value;

    /// The number of games, a multiple of the grain.
    fn games_asked(&self) -> u64;

    /// The fewest games that make a balanced result. Shards and early stops fall on its multiples.
    fn grain(&self) -> u64 {
        1
    }

    /// The separate starts that playing a batch takes. Batches are made longer to pay for them.
    fn starts(&self) -> u64 {
        1
    }

    /// The grains after which to begin asking [`Self::is_decided`]; `None` plays all the games.
    fn first_look(&self) -> Option<u64>;

    /// Whether the question is answered.
    fn is_decided(&self, tally: &Self::Tally) -> Result<bool>;

    /// Whether a tally from a checkpoint could be that of these games.
    fn fits(&self, tally: &Self::Tally, games: Range<u64>) -> bool;

    /// Plays and counts some games. It fails with the error of the first one that fails.
    fn play(&self, games: Range<u64>, tally: &mut Self::Tally, worker: &mut Worker) -> Result<()>;

    /// Adds the games that follow.
    fn add(&self, tally: &mut Self::Tally, more: Self::Tally) -> Result<()>;
}

/// What came of a job.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Counted<T> {
    /// The games that are in the tally.
    pub games: Range<u64>,
    pub tally: T,
    /// Whether there are games left to play.
    #[serde(skip)]
    pub partial: bool,
}

/// What a thread keeps from batch to batch.
pub(crate) struct Worker<'a> {
    pub roster: Roster,
    /// The games of this batch as JSON Lines, if they are being saved.
    pub lines: Option<String>,
    /// Whether the run is being stopped. Slow games ask between moves.
    pub halted: &'a dyn Fn() -> bool,
}

impl<'a> Worker<'a> {
    pub(crate) fn new(halted: &'a dyn Fn() -> bool) -> Self {
        Self { roster: Roster::default(), lines: None, halted }
    }
}
