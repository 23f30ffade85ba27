//! What the runner needs to know of an experiment.

use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Result;
use crate::experiment::identity::Identity;
use crate::experiment::referee::Referee;

/// Numbered games, each of which depends only on the job and its number.
pub(in crate::experiment) trait Job: Sync {
    /// Integer counts, which add up exactly. The default is the tally of no games.
    type Tally: Clone + Default + Send + Serialize + DeserializeOwned;
    type Output: JobResult;

    fn size(&self) -> JobSize;

    /// How often [`Self::play`] pays a start-up cost. Batches are made longer in proportion.
    fn startups(&self) -> u64 {
        1
    }

    /// The games that [`Self::play`] would play side by side. A batch is no shorter, if enough are
    /// left.
    fn games_at_once(&self) -> u64 {
        1
    }

    /// For estimating time: the job's class, such as its agent, and the work of one game. Jobs of one
    /// class are taken to do work at one speed.
    fn cost(&self) -> (String, usize) {
        (String::new(), 1)
    }

    /// Plays some games into an empty tally. It fails with the error of the first game that fails.
    fn play(&self, games: Range<u64>, tally: &mut Self::Tally, worker: &mut Worker) -> Result<()>;

    /// Adds the tally of the games that come next.
    fn add(&self, tally: &mut Self::Tally, more: Self::Tally) -> Result<()>;

    /// Whether a tally from a checkpoint could be that of these games.
    fn is_tally_of(&self, tally: &Self::Tally, games: Range<u64>) -> bool;

    /// Computes the figures of a tally. It is `partial` if games are left to play.
    fn result(&self, tally: &Self::Tally, partial: bool) -> Result<Self::Output>;
}

/// What the runner needs to know of a job's result.
pub(in crate::experiment) trait JobResult {
    /// A checkpoint with another identity is refused.
    fn identity(&self) -> Identity;

    /// Whether the question is answered, so that a job that may stop early does.
    fn is_decided(&self) -> bool {
        false
    }
}

/// How many games a job has, and where it may be cut.
#[derive(Clone, Copy)]
pub(in crate::experiment) struct JobSize {
    /// The games asked for, a multiple of the grain.
    pub games: u64,
    /// The fewest games that make a balanced result. Shards and looks fall on its multiples.
    pub grain: u64,
    /// The grains before the first look. `None` plays all the games.
    pub first_look: Option<u64>,
}

impl JobSize {
    /// The game counts at which the runner asks whether to stop, each an eighth above the last.
    ///
    /// They depend neither on threads nor on the games asked for, so every run stops at the same one.
    pub fn looks(self) -> impl Iterator<Item = u64> {
        std::iter::successors(self.first_look, |&grains| grains.checked_add(grains.div_ceil(8)))
            .map_while(move |grains| grains.checked_mul(self.grain))
    }
}

/// What a worker thread lends to the batch that it plays.
pub(in crate::experiment) struct Worker<'a> {
    pub referee: Referee<'a>,
    /// If games are being saved, a job appends those of the batch here as JSON Lines.
    pub saved_games: Option<String>,
}
